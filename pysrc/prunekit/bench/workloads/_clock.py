"""A clock that keeps other programs out of the time of one thread, as far as the system allows."""

import time
from pathlib import Path

_SCHEDULER_COUNTS = Path("/proc/thread-self/schedstat")


def undisturbed() -> float:
    """Wall time, less the time that this thread waited for a core. Only Linux tells that.

    Unlike processor time, it still counts sleeping and waiting for files or locks.
    """
    while True:
        waited = _seconds_waited()
        now = time.perf_counter()
        if waited == _seconds_waited():
            return now - waited


def _seconds_waited() -> float:
    try:
        return int(_SCHEDULER_COUNTS.read_bytes().split()[1]) / 1e9
    except OSError:
        return 0.0
