"""Runs work in a child process, to learn whether it is the work that kills a process.

The child is forked, so it shares the tables, of which there may be no room for a second copy.
"""

import gc
import os
import pickle
import signal
import tempfile
import time
from collections.abc import Callable
from typing import IO, NoReturn, TypeVar

from prunekit._arguments import Progress

_Value = TypeVar("_Value")

_TICK = 0.01


class ChildDiedError(Exception):
    """The message is the signal or the exit code."""


def run_apart(work: Callable[[Progress], _Value], progress: Progress) -> _Value:
    """Returns or raises as ``work`` does. Raising from ``progress`` ends the child."""
    parent = os.getpid()
    # A pipe would stay open in the children that other threads fork.
    with tempfile.TemporaryFile() as reply:
        child = os.fork()
        if child == 0:
            _serve(work, parent, reply)
        code = _wait(child, progress)
        if code:
            raise ChildDiedError(f"signal {-code}" if code < 0 else f"exit code {code}")
        reply.seek(0)
        outcome: _Value | Exception = pickle.load(reply)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _serve(work: Callable[[Progress], object], parent: int, reply: IO[bytes]) -> NoReturn:
    def stop_if_orphaned(done: int, total: int) -> None:
        if os.getppid() != parent:
            os._exit(1)

    try:
        # Neither a finaliser nor a signal here may act on the parent's sockets.
        gc.freeze()
        signal.set_wakeup_fd(-1)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_DFL)
        try:
            outcome = work(stop_if_orphaned)
        except Exception as error:
            outcome = error
        pickle.dump(outcome, reply)
        reply.flush()
        os._exit(0)
    finally:
        os._exit(1)


def _wait(child: int, progress: Progress) -> int:
    while True:
        ended, status = os.waitpid(child, os.WNOHANG)
        if ended:
            return os.waitstatus_to_exitcode(status)
        try:
            progress(0, 0)
        except BaseException:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            raise
        time.sleep(_TICK)
