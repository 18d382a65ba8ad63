"""Checks of the arguments that the puzzles share."""

import math
import numbers
import os
from collections.abc import Callable, Collection
from functools import cache

from prunekit._control_groups import cpu_quotas
from prunekit._errors import quoted, wrong_argument

# Called with the work done and the total, in one unit; raising from it stops the work.
Progress = Callable[[int, int], object]

MAX_THREADS = 1024


def check_integer(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise wrong_argument(name, f"must be a whole number, not {quoted(value)}")
    if not low <= int(value) <= high:
        raise wrong_argument(name, f"must be from {low} to {high}, not {quoted(int(value))}")
    return int(value)


def check_choice(name: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise wrong_argument(name, f"must be one of {', '.join(choices)}, not {quoted(value)}")
    return value


def check_seconds(name: str, value: object) -> float | None:
    """A time limit, where None and infinity both mean no limit."""
    if value is None:
        return None
    if isinstance(value, bool) or not as_float(value) >= 0:
        raise wrong_argument(name, f"must be 0 or more seconds, or None, not {quoted(value)}")
    return None if math.isinf(seconds := as_float(value)) else seconds


def seconds_or_forever(name: str, value: object) -> float:
    """As `check_seconds`, for a kernel, which takes infinity for no limit."""
    seconds = check_seconds(name, value)
    return math.inf if seconds is None else seconds


def as_float(value: object) -> float:
    """Infinite for a number too large for a float, and NaN for what is no number."""
    if not isinstance(value, numbers.Real):
        return math.nan
    try:
        return float(value)
    except OverflowError:
        return -math.inf if value < 0 else math.inf


def check_seed(seed: object) -> int:
    """The seed given, or one from the system's randomness."""
    if seed is None:
        return int.from_bytes(os.urandom(8), "little")
    return check_integer("seed", seed, 0, 2**64 - 1)


def check_threads(threads: object) -> int:
    """The thread count given, or one for each core that this process may use."""
    if threads is None:
        return usable_cores()
    return check_integer("threads", threads, 1, MAX_THREADS)


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    quota = cpu_quota()
    return min(cores, MAX_THREADS, math.ceil(quota) if quota else cores)


@cache
def cpu_quota() -> float | None:
    """The cores' worth of time that a container or a service is allowed, if it has a limit."""
    return min(cpu_quotas(), default=None)
