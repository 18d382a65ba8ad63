"""One table file: its format, checked reading, and writing that is all or nothing."""

import errno
import mmap
import os
import shutil
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path
from typing import IO

import numpy as np
import xxhash

from prunekit import _core
from prunekit._atomic import flush_to_disk, replacing
from prunekit._errors import Error
from prunekit.tables._machine import format_bytes, require_memory
from prunekit.tables._table import Block, Table

FORMAT_VERSION = 1
# A whole page, so that a mapped table is aligned.
HEADER_SIZE = 4096

_MAGIC = b"PRUNEKIT"
# Magic, format version, generator version, size, checksum, name.
_HEADER = struct.Struct("<8sIIQQ32s")
# Small enough to be hashed from the cache straight after it is read.
_READ_STEP = 1 << 19
# Flushed one by one, so that Ctrl-C never waits for gigabytes to reach the disk.
_WRITE_STEP = 1 << 25


class DamagedError(Error):
    """The file does not hold the table. The message says how it differs."""


def file_size(table: Table) -> int:
    return HEADER_SIZE + table.size


def checksum(block: Block) -> int:
    digest = xxhash.xxh3_64()
    for piece in _pieces(block, _READ_STEP):
        digest.update(piece)
    return digest.intdigest()


def read(path: Path, table: Table, huge: bool) -> tuple[Block, int]:
    """The table in memory of its own, and its checksum."""
    with path.open("rb") as file:
        expected = _check_header(file, table)
        require_memory(table.size, f"the table '{table.name}'")
        block = _core.allocate(table.size, huge)
        digest = xxhash.xxh3_64()
        for piece in _pieces(block, _READ_STEP):
            file.readinto(piece)
            digest.update(piece)
    return block, _check_sum(digest.intdigest(), expected)


def read_mapped(path: Path, table: Table) -> tuple[Block, int]:
    """The table in pages that every process which maps it shares, and its checksum."""
    with path.open("rb") as file:
        expected = _check_header(file, table)
        mapping = mmap.mmap(file.fileno(), file_size(table), access=mmap.ACCESS_READ)
    block = np.frombuffer(mapping, np.uint8, offset=HEADER_SIZE)
    return block, _check_sum(checksum(block), expected)


@contextmanager
def reserved(path: Path, table: Table, like: os.stat_result | None = None) -> Iterator[IO[bytes]]:
    """A temporary file with room for the table, which becomes ``path`` if all goes well.

    The caller holds the table's lock, so a temporary file that is there is a dead writer's.
    ``like`` is the damaged file that it stands in for.
    """
    partial, size = path.with_suffix(".partial"), file_size(table)
    partial.unlink(missing_ok=True)
    free = shutil.disk_usage(path.parent).free
    if free < size:
        raise OSError(
            errno.ENOSPC,
            f"it needs {format_bytes(size)} of disk space, and only {format_bytes(free)} is free",
        )
    with replacing(path, partial, "xb", like) as file:
        _allocate_space(file, size)
        yield file


def fill(file: IO[bytes], table: Table, block: Block, digest: int) -> None:
    file.write(_header(table, digest))
    for index, piece in enumerate(_pieces(block, _WRITE_STEP)):
        if index:
            flush_to_disk(file)
        file.write(piece)


def _allocate_space(file: IO[bytes], size: int) -> None:
    if hasattr(os, "posix_fallocate"):
        try:
            os.posix_fallocate(file.fileno(), 0, size)
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.EOPNOTSUPP):
                raise


def _pieces(block: Block, step: int) -> Iterator[memoryview]:
    view = block.data
    return (view[start : start + step] for start in range(0, len(view), step))


def _header(table: Table, digest: int) -> bytes:
    fields = (_MAGIC, FORMAT_VERSION, table.version, table.size, digest, table.name.encode())
    return _HEADER.pack(*fields).ljust(HEADER_SIZE, b"\0")


def _check_header(file: BufferedReader, table: Table) -> int:
    """Returns the checksum that the header gives."""
    length = os.fstat(file.fileno()).st_size
    if length != file_size(table):
        raise DamagedError(f"it has {length} bytes, not {file_size(table)}")
    header = file.read(HEADER_SIZE).ljust(HEADER_SIZE, b"\0")
    magic, format_version, _, _, digest, _ = _HEADER.unpack_from(header)
    if magic != _MAGIC:
        raise DamagedError("it is not a table file")
    if format_version != FORMAT_VERSION:
        raise DamagedError(f"its format is version {format_version}, not {FORMAT_VERSION}")
    if header != _header(table, digest):
        raise DamagedError("its header does not describe this table")
    return int(digest)


def _check_sum(found: int, expected: int) -> int:
    if found != expected:
        raise DamagedError("its checksum is wrong")
    return found
