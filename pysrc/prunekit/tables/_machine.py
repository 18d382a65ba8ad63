"""How much memory this process can still take."""

import sys
from collections.abc import Iterator

from prunekit._control_groups import memory_rooms
from prunekit._errors import ResourceError

# Below this, asking takes about as long as the work, and a refusal comes at once anyway.
_WORTH_ASKING = 32_000_000


def format_bytes(count: int) -> str:
    for unit, scale in (("TB", 10**12), ("GB", 10**9), ("MB", 10**6), ("kB", 10**3)):
        if count >= scale * 0.9995:
            return f"{count / scale:.3g} {unit}"
    return f"{count} B"


def has_memory(size: int) -> bool:
    return size < _WORTH_ASKING or size <= available_memory()


def require_memory(size: int, purpose: str) -> None:
    if not has_memory(size):
        raise ResourceError(
            f"{purpose} needs {format_bytes(size)} of memory, "
            f"and only {format_bytes(available_memory())} is available"
        )


def available_memory() -> int:
    """The least of what the machine, a container and the process's own limits leave."""
    import psutil

    return max(0, min([psutil.virtual_memory().available, *memory_rooms(), *_process_room()]))


def _process_room() -> Iterator[int]:
    if sys.platform == "linux":
        import resource

        import psutil

        used = psutil.Process().memory_info()
        for kind, taken in ((resource.RLIMIT_AS, used.vms), (resource.RLIMIT_DATA, used.data)):
            limit = resource.getrlimit(kind)[0]
            if limit != resource.RLIM_INFINITY:
                yield limit - taken
