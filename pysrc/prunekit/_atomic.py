"""Writing that is all or nothing: a file gets its name only once it is whole and on the disk."""

import errno
import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any, TextIO

_MAX_LINKS = 40


class GrowingFile(io.FileIO):
    """Appends, and can tell if something else has cut, extended, replaced or removed the file."""

    def __init__(self, path: Path, length: int = 0) -> None:
        super().__init__(path, "a")
        self._path = path
        self.length = length

    def write(self, data: Any, /) -> int:
        count = super().write(data)
        self.length += count
        return count

    def fault(self, *, may_be_longer: bool = False) -> str | None:
        named, held = status_of(self._path), os.fstat(self.fileno())
        if named is None:
            return "removed"
        if not os.path.samestat(named, held):
            return "replaced"
        if held.st_size < self.length or (held.st_size > self.length and not may_be_longer):
            return "changed"
        return None


@contextmanager
def replacing(
    path: Path, draft: Path, mode: str, like: os.stat_result | None = None
) -> Iterator[IO[bytes]]:
    """Opens ``draft``, which becomes ``path`` if the block ends normally, and is else removed.

    It gets the permissions of ``like``, or else of the file that it replaces.
    """
    with _removed_on_failure(draft), _flushed_and_closed(draft.open(mode)) as file:
        _take_permissions(draft, like or status_of(path), finished=False)
        yield file
    with _removed_on_failure(draft):
        rename(draft, path, like)


@contextmanager
def writing_text(path: Path) -> Iterator[TextIO]:
    """For a path that a user gave: a link is followed, and a stream is just written to."""
    if is_stream(path):
        with _as_text(open_stream(path)) as file:
            yield file
        return
    target = target_of(path)
    draft = target.with_name(f"{target.name}.{os.urandom(4).hex()}.tmp")
    with _removed_on_failure(draft):
        prepare_draft(draft, target)
        growing = GrowingFile(draft)
        with _flushed_and_closed(_as_text(growing)) as file:
            yield file
            file.flush()
            if fault := growing.fault():
                raise OSError(errno.EIO, f"it was {fault} while it was being written", str(draft))
        rename(draft, target)


def is_stream(path: Path) -> bool:
    """Whether it is a device, a pipe or an open descriptor, which no renaming may replace."""
    if _descriptor_entry(path):
        return True
    status = status_of(path)
    return status is not None and not stat.S_ISREG(status.st_mode)


def open_stream(path: Path) -> io.FileIO:
    # Opening /dev/stdout anew would empty the file behind `>> log`.
    entry = _descriptor_entry(path)
    if entry and entry.exists():
        return io.FileIO(int(entry.name), "w", closefd=False)
    return io.FileIO(path, "w")


def target_of(path: Path) -> Path:
    return Path(os.path.realpath(path)) if path.is_symlink() else path


def status_of(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None


def prepare_draft(draft: Path, path: Path) -> None:
    """Creates ``draft`` if need be, so that nobody reads it who may not read ``path``."""
    older = status_of(path)
    draft.touch(0o600 if older else 0o666)
    _take_permissions(draft, older, finished=False)


def flush_to_disk(file: IO[Any]) -> None:
    file.flush()
    _sync(file.fileno())


def rename(draft: Path, path: Path, like: os.stat_result | None = None) -> None:
    _take_permissions(draft, like or status_of(path), finished=True)
    draft.replace(path)
    # Some systems cannot flush a folder. There, a crash may bring back the older file.
    with suppress(OSError), ExitStack() as stack:
        folder = os.open(path.parent, os.O_RDONLY)
        stack.callback(os.close, folder)
        _sync(folder)


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's cache. Network shares offer nothing better.
        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOTTY, errno.EINVAL):
                raise
    os.fsync(descriptor)


def _take_permissions(draft: Path, older: os.stat_result | None, *, finished: bool) -> None:
    """An unfinished draft stays its writer's to read and write, who may have to open it again."""
    if older is None:
        return
    mode = older.st_mode & 0o777
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(draft, -1, older.st_gid)
        if draft.stat().st_gid != older.st_gid:
            # The rights were meant for another group, so this one gets no more than everybody.
            mode &= ~stat.S_IRWXG | (mode & stat.S_IRWXO) << 3
    # Some file systems have no modes, and only root may give a file away.
    with suppress(OSError):
        draft.chmod(mode if finished else mode | stat.S_IRUSR | stat.S_IWUSR)
        if finished and sys.platform != "win32":
            os.chown(draft, older.st_uid, -1)


def _descriptor_entry(path: Path) -> Path | None:
    """The entry of /dev/fd that the path leads to, as /dev/stdout does to /dev/fd/1."""
    for _ in range(_MAX_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) == os.path.realpath("/dev/fd"):
            return path
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def _as_text(file: io.FileIO) -> TextIO:
    return io.TextIOWrapper(
        io.BufferedWriter(file), "utf-8", "backslashreplace", "\n", line_buffering=file.isatty()
    )


@contextmanager
def _flushed_and_closed(file: IO[Any]) -> Iterator[Any]:
    try:
        yield file
        flush_to_disk(file)
        file.close()
    finally:
        # This may not hide the failure that led here.
        with suppress(OSError):
            file.close()


@contextmanager
def _removed_on_failure(draft: Path) -> Iterator[None]:
    try:
        yield
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
