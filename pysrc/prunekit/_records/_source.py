"""Raw bytes from a file or a pipe, taken as they come."""

import io
import os
import select
import stat
import sys
from contextlib import suppress

from prunekit._errors import InvalidInputError

STDIN = "-"
FileName = str | os.PathLike[str]

# A block, and what a solver makes of it, should stay in the second-level cache.
READ_SIZE = 1 << 18


class Source:
    """An open input. ``size`` is None unless it is a regular file."""

    def __init__(self, path: FileName) -> None:
        self.name = "standard input" if path == STDIN else os.fspath(path)
        # Unbuffered, so that a read returns what is there and holds no lock while it waits.
        try:
            if path != STDIN:
                self._file = io.FileIO(path)
            elif sys.stdin is None:
                raise InvalidInputError("standard input is closed")
            else:
                self._file = io.FileIO(sys.stdin.fileno(), closefd=False)
        except OSError as error:
            raise InvalidInputError(f"cannot read {self.name}: {error.strerror or error}") from None
        status = os.fstat(self._file.fileno())
        self.size = status.st_size if stat.S_ISREG(status.st_mode) else None
        self.position = 0
        self._peeked, self._ended = b"", False
        self._modified = status.st_mtime_ns
        if sys.platform == "linux" and stat.S_ISFIFO(status.st_mode):
            import fcntl

            with suppress(OSError):
                if fcntl.fcntl(self._file, fcntl.F_GETPIPE_SZ) < READ_SIZE:
                    fcntl.fcntl(self._file, fcntl.F_SETPIPE_SZ, READ_SIZE)

    def __enter__(self) -> "Source":
        return self

    def __exit__(self, *error: object) -> None:
        self._file.close()

    def read(self, size: int = READ_SIZE) -> bytes:
        """What is there, up to ``size`` bytes. It is empty only at the end."""
        chunk, self._peeked = self._peeked[:size], self._peeked[size:]
        chunk = chunk or self._read(size)
        self.position += len(chunk)
        return chunk

    def peek(self, size: int) -> bytes:
        """The first bytes, which are left to be read. It does not wait past the end of a line."""
        while len(self._peeked) < size and self._peeked != b"\n" and (more := self._read(size)):
            self._peeked += more
        return self._peeked[:size]

    def _read(self, size: int) -> bytes:
        while not self._ended and (chunk := self._file.read(min(size, READ_SIZE))) is None:
            self.has_more(within=1)  # the writer made the pipe non-blocking
        # A terminal tells of its end only once.
        self._ended = self._ended or not chunk
        return b"" if self._ended else chunk

    def has_changed(self) -> bool:
        status = os.fstat(self._file.fileno())
        return (status.st_size, status.st_mtime_ns) != (self.size, self._modified)

    def has_more(self, within: float) -> bool:
        """Whether a read would return within so many seconds. False where that cannot be told."""
        if self.size is not None:
            return True
        try:
            return bool(select.select([self._file], [], [], within)[0])
        except (OSError, ValueError):
            return False
