"""Writing that is all or nothing: a file gets its name only once it is whole and on the disk."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any, TextIO


@contextmanager
def replacing(path: Path, draft: Path, mode: str, **options: Any) -> Iterator[Any]:
    """Opens ``draft``, which becomes ``path`` if the block ends normally, and is else removed."""
    file = draft.open(mode, **options)
    try:
        yield file
        flush_to_disk(file)
        file.close()
        rename(draft, path)
    except BaseException:
        # Neither may hide the failure that led here.
        with suppress(OSError):
            file.close()
        with suppress(OSError):
            draft.unlink()
        raise


def writing_text(path: Path) -> AbstractContextManager[TextIO]:
    """For a path that a user gave: a link is followed, and a device or pipe is just written to."""
    if path.exists() and not path.is_file():
        return path.open("w", encoding="utf-8", newline="\n")
    target = path.resolve()
    draft = target.with_name(f"{target.name}.{os.getpid()}.tmp")
    return replacing(target, draft, "w", encoding="utf-8", newline="\n")


def flush_to_disk(file: IO[Any]) -> None:
    file.flush()
    os.fsync(file.fileno())


def rename(draft: Path, path: Path) -> None:
    draft.replace(path)
    # Some systems cannot flush a folder. There, a crash may bring back the older file.
    with suppress(OSError), ExitStack() as stack:
        folder = os.open(path.parent, os.O_RDONLY)
        stack.callback(os.close, folder)
        os.fsync(folder)
