"""Checks from time to time that the tables in this process's memory have not changed."""

import os
import threading
import time

from prunekit._errors import Error
from prunekit.tables import _store

INTERVAL = 60.0

_lock = threading.Lock()
_last_check = time.monotonic()


def _renew_lock() -> None:
    global _lock
    _lock = threading.Lock()


if hasattr(os, "register_at_fork"):
    # A child that was forked during a check would never make another.
    os.register_at_fork(after_in_child=_renew_lock)


class TableChangedError(Error):
    """Results of the last ``suspect_seconds`` may be wrong."""

    def __init__(self, message: str, suspect_seconds: float = float("inf")) -> None:
        super().__init__(message)
        self.suspect_seconds = suspect_seconds


def check_if_due() -> None:
    if time.monotonic() - _last_check >= INTERVAL and _lock.acquire(blocking=False):
        try:
            check()
        finally:
            _lock.release()


def check() -> None:
    global _last_check
    started = time.monotonic()
    try:
        _store.recheck()
    except Error as error:
        raise TableChangedError(str(error), time.monotonic() - _last_check) from None
    _last_check = started
