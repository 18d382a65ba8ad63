"""Locks between processes, which never outlast a dead holder for long."""

import errno
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from prunekit._errors import PrunekitWarning, ResourceError

if TYPE_CHECKING:
    from filelock import BaseFileLock

# A lease that has not been renewed for this long is taken over.
LEASE_SECONDS = 30.0

_POLL_SECONDS = 0.05
_NO_LOCKS = (errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP)


def lease_of(lock: Path) -> Path:
    return lock.with_suffix(".lease")


def lock_of(output: Path) -> Path:
    return output.with_name(output.name + ".journal.lock")


@contextmanager
def holding(path: Path, waiting: Callable[[Path, bool], object]) -> Iterator[None]:
    """Holds the system's lock on ``path``, or a lease beside it if the file system has no locks.

    While another has it, ``waiting`` gets the file and whether that holder is surely alive.
    Raising from it gives up.
    """
    import filelock

    lease = lease_of(path)
    with ExitStack() as stack:
        # The library's own fallback would wait for ever for a host that has died.
        lock = filelock.FileLock(path, fallback_to_soft=False)
        has_locks = True
        while has_locks and not lock.is_locked:
            try:
                taken = _try(lock, stack)
            except OSError as error:
                if error.errno not in _NO_LOCKS:
                    raise
                has_locks = False
            else:
                if not taken:
                    waiting(path, True)
        if not has_locks or lease.exists():
            _take_lease(lease, stack, waiting)
        yield


@contextmanager
def only_writer(output: Path) -> Iterator[None]:
    """The right to write ``output`` and the files of its job."""

    def refuse(file: Path, alive: bool) -> None:
        if alive:
            raise ResourceError(f"another job is writing {output}: it holds {file}")

    with holding(lock_of(output), refuse):
        try:
            yield
        finally:
            with suppress(OSError):
                lock_of(output).unlink()


def _take_lease(path: Path, stack: ExitStack, waiting: Callable[[Path, bool], object]) -> None:
    import filelock

    lease = filelock.SoftFileLease(path, lease_duration=LEASE_SECONDS)
    if _try(lease, stack):
        return
    message = (
        f"waiting for {path}: it is taken over if its holder "
        f"shows no sign of life for {LEASE_SECONDS:g} seconds"
    )
    warnings.warn(message, PrunekitWarning, stacklevel=1)
    expired = time.monotonic() + 1.2 * LEASE_SECONDS
    while True:
        # Read first, so that one attempt begins after a dead holder's lease has run out.
        renewed = time.monotonic() > expired
        if _try(lease, stack):
            return
        waiting(path, renewed)


def _try(lock: "BaseFileLock", stack: ExitStack) -> bool:
    import filelock

    with suppress(filelock.Timeout):
        stack.enter_context(lock.acquire(_POLL_SECONDS, _POLL_SECONDS))
    return lock.is_locked
