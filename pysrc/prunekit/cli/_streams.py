"""Makes standard output and standard error safe to write to, however the process was started."""

import codecs
import errno
import io
import os
import sys
from contextlib import suppress
from typing import Any

_CLOSED = "standard output is closed"


class _ClosedOutput(io.TextIOBase):
    def write(self, text: Any) -> int:
        raise OSError(errno.EBADF, _CLOSED)


def prepare_streams() -> None:
    if sys.stdout is None:
        _occupy(1, os.O_RDONLY)
        sys.stdout = _ClosedOutput()
    if sys.stderr is None:
        _occupy(2, os.O_WRONLY)
        sys.stderr = open(os.devnull, "w", errors="backslashreplace")  # noqa: PTH123, SIM115
    if isinstance(sys.stdout, io.TextIOWrapper) and not _takes_any_path(sys.stdout):
        sys.stdout.reconfigure(errors="backslashreplace")


def require_output() -> None:
    """Refuses work whose results would have nowhere to go."""
    if isinstance(sys.stdout, _ClosedOutput):
        raise OSError(errno.EBADF, _CLOSED)


def release_streams() -> None:
    """Drops output that cannot be written, or Python would complain of it again at exit."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _takes_any_path(stream: io.TextIOWrapper) -> bool:
    return (codecs.lookup(stream.encoding).name, stream.errors) == ("utf-8", "surrogateescape")


def _occupy(descriptor: int, flags: int) -> None:
    """Else the next file opened would get this number, and with it whatever is printed."""
    try:
        os.fstat(descriptor)
    except OSError:
        null = os.open(os.devnull, flags)
        if null != descriptor:
            os.dup2(null, descriptor)
            os.close(null)
        os.set_inheritable(descriptor, True)
