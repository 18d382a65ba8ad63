"""Small steps on the files of a job."""

import select
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import xxhash

from prunekit._errors import InvalidInputError, ResourceError
from prunekit._locks import lease_of, lock_of


def partial_of(output: Path) -> Path:
    return output.with_name(output.name + ".partial")


def journal_of(output: Path) -> Path:
    return output.with_name(output.name + ".journal")


def draft_of(journal: Path) -> Path:
    return journal.with_name(journal.name + ".new")


def side_files(output: Path) -> list[Path]:
    """All that a job writes or removes beside its output."""
    journal, lock = journal_of(output), lock_of(output)
    return [partial_of(output), journal, draft_of(journal), lock, lease_of(lock)]


def refuse_existing(path: Path, overwrite: bool) -> None:
    if path.is_file() and not overwrite:
        raise InvalidInputError(f"{path} exists; give --overwrite to replace it")


@contextmanager
def writing(path: Path | str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise ResourceError(f"cannot write {path}: {error.strerror or error}") from error


def write_all(file: BinaryIO, data: bytes) -> None:
    """An unbuffered file may take only a part, and a non-blocking one nothing."""
    rest = memoryview(data)
    while rest:
        count = file.write(rest)
        if not count:
            select.select([], [file], [])
        rest = rest[count or 0 :]


def hash_file(path: Path, length: int) -> xxhash.xxh3_64:
    """The hash of the first ``length`` bytes, ready to take more."""
    digest = xxhash.xxh3_64()
    with path.open("rb", buffering=0) as file:
        while block := file.read(min(length, 1 << 18)):
            digest.update(block)
            length -= len(block)
    return digest
