"""The limits that Linux's control groups put on this process, for containers and systemd."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

_MEMBERSHIP = Path("/proc/self/cgroup")
_GROUPS = Path("/sys/fs/cgroup")

_CPU_FILES = {1: ("cpu.cfs_quota_us", "cpu.cfs_period_us"), 2: ("cpu.max",)}
# The limit, the use, and how the statistics that include the groups below begin.
_MEMORY_NAMES = {
    1: ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_"),
    2: ("memory.max", "memory.current", ""),
}


def cpu_quotas() -> Iterator[float]:
    """The cores' worth of time that each group allows."""
    for version, group in _groups("cpu"):
        with suppress(OSError, ValueError):  # hidden from a container, or no limit ("max")
            text = " ".join((group / name).read_text() for name in _CPU_FILES[version])
            quota, period = map(int, text.split())
            if quota > 0:
                yield quota / period


def memory_rooms() -> Iterator[int]:
    """The bytes that each group has left."""
    for version, group in _groups("memory"):
        limit, use, prefix = _MEMORY_NAMES[version]
        with suppress(OSError, ValueError):
            room = int((group / limit).read_text()) - int((group / use).read_text())
            counts = dict(line.split() for line in (group / "memory.stat").read_text().splitlines())
            # Cached files count as used, but give way when the memory is needed.
            cached = (counts.get(f"{prefix}{age}_file", 0) for age in ("active", "inactive"))
            yield room + sum(map(int, cached))


def _groups(controller: str) -> Iterator[tuple[int, Path]]:
    """The cgroup version and the folder of this process's group, and of each group above it."""
    try:
        lines = _MEMBERSHIP.read_bytes().splitlines()
    except OSError:
        return
    for line in lines:
        _, controllers, group = os.fsdecode(line).split(":", 2)
        if not controllers:
            version, root = 2, _GROUPS
        elif controller in controllers.split(","):
            version, root = 1, _GROUPS / controller
        else:
            continue
        path = PurePosixPath(group.lstrip("/"))
        for level in (path, *path.parents):
            yield version, root / level
