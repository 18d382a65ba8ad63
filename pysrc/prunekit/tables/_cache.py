"""The cache folder: which files belong to a table, and who may write them."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from prunekit._arguments import Progress
from prunekit._bars import reporting
from prunekit._locks import holding
from prunekit.tables._file import file_size
from prunekit.tables._settings import folder
from prunekit.tables._table import Table


def path_of(table: Table) -> Path:
    return folder() / f"{table.name}.v{table.version}.table"


def has_file(table: Table) -> bool:
    """Whether a file of the right version and length is there. Its contents are not read."""
    try:
        return path_of(table).stat().st_size == file_size(table)
    except OSError:
        return False


def files_of(table: Table) -> list[Path]:
    """The table's file, those of other versions, and unfinished ones."""
    patterns = (f"{table.name}.v*.table", f"{table.name}.v*.partial")
    return sorted(path for pattern in patterns for path in folder().glob(pattern))


def unused_bytes(table: Table) -> int:
    total = 0
    for path in set(files_of(table)) - {path_of(table)}:
        with suppress(OSError):
            total += path.stat().st_size
    return total


@contextmanager
def locked(table: Table, progress: Progress | None = None) -> Iterator[None]:
    """The right to write or delete the table's files. It is freed if the process dies."""
    folder().mkdir(parents=True, exist_ok=True)
    lock = folder() / f"{table.name}.lock"
    with ExitStack() as stack:
        with reporting(f"Waiting for another process to build '{table.name}'", progress) as report:
            stack.enter_context(holding(lock, lambda file, alive: report(0, table.size)))
        yield
