"""Lets `kill` and a closed terminal end a command as tidily as Ctrl-C does."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

# Tidying may block, as on a pipe that nobody reads. After this long, an alarm ends the process.
_GRACE_SECONDS = 10


@contextmanager
def tidy_on_signals() -> Iterator[None]:
    """The block gets a `KeyboardInterrupt`, and the process then dies of the signal after all."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return
    received: list[int] = []

    def interrupt(number: int, frame: FrameType | None) -> None:
        # `timeout` sends its signal twice, and the second must not cut the tidying short.
        if not received:
            received.append(number)
            signal.alarm(_GRACE_SECONDS)
            raise KeyboardInterrupt

    # One that is ignored, as under nohup, stays so.
    fatal = [
        each for each in (signal.SIGTERM, signal.SIGHUP) if signal.getsignal(each) == signal.SIG_DFL
    ]
    try:
        for number in fatal:
            signal.signal(number, interrupt)
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])
            # The first process of a container cannot die of its own signal.
            raise SystemExit(128 + received[0])
