"""Getting a table's bytes: from its file if that is sound, and else by building and saving it."""

import warnings
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from prunekit import _core
from prunekit._arguments import Progress, check_threads
from prunekit._atomic import status_of
from prunekit._bars import reporting
from prunekit._errors import Error, PrunekitWarning, ResourceError
from prunekit.tables import _cache, _file, _settings
from prunekit.tables._machine import format_bytes, require_memory
from prunekit.tables._table import Block, Table

_UNUSABLE = (_file.DamagedError, OSError)


class Contents(NamedTuple):
    block: Block
    checksum: int


def generate(table: Table, threads: int | None, progress: Progress | None, huge: bool) -> Block:
    threads = check_threads(threads)
    require_memory(table.size + table.extra_memory, f"building the table '{table.name}'")
    block = _core.allocate(table.size, huge)
    with reporting(f"Building the table '{table.name}'", progress) as report:
        # A kernel knows its total only once it has begun.
        table.build(block, threads, lambda done, total: total and report(done, total))
    return block


def obtain(
    table: Table, threads: int | None, progress: Progress | None, *, must_save: bool = False
) -> Contents:
    """If the cache cannot be written this warns, or with ``must_save`` raises ResourceError."""
    if _settings.storage() == "memory":
        return _generate_checked(table, threads, progress)
    path = _cache.path_of(table)
    try:
        if contents := _read_if_there(path, table):
            return contents
    except _UNUSABLE as error:
        _warn(f"the table file {path} cannot be used ({reason(error)}); building it again")

    with ExitStack() as stack:
        try:
            stack.enter_context(_cache.locked(table, progress))
            older = status_of(path)
            if contents := _look_again(path, table):
                return contents
            draft = stack.enter_context(ExitStack())
            file = draft.enter_context(_file.reserved(path, table, older))
        except OSError as error:
            _cannot_save(table, error, must_save)
            stack.close()
            return _generate_checked(table, threads, progress)
        contents = _generate_checked(table, threads, progress)
        try:
            with draft:
                _file.fill(file, table, *contents)
        except OSError as error:
            _cannot_save(table, error, must_save)
            return contents
    if _settings.storage() == "map":
        with suppress(*_UNUSABLE):
            return _read(path, table)
    return contents


def read_built(table: Table) -> Contents:
    """Like `obtain`, but raises ResourceError where that would build."""
    path, fault = _cache.path_of(table), "is not built"
    try:
        if _settings.storage() != "memory" and (contents := _read_if_there(path, table)):
            return contents
    except _UNUSABLE as error:
        fault = f"cannot be read from {path} ({reason(error)})"
    raise ResourceError(
        f"the table '{table.name}' {fault}; it takes {format_bytes(table.size)}, so only "
        f"`prunekit tables build {table.name}` or `tables.build` builds it"
    )


def reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def _read(path: Path, table: Table) -> Contents:
    if _settings.storage() == "map":
        return Contents(*_file.read_mapped(path, table))
    return Contents(*_file.read(path, table, _settings.huge_pages()))


def _read_if_there(path: Path, table: Table) -> Contents | None:
    with suppress(FileNotFoundError, NotADirectoryError):
        return _read(path, table)
    return None


def _look_again(path: Path, table: Table) -> Contents | None:
    """Another process may have built the table while this one waited for the lock."""
    try:
        return _read(path, table)
    except _file.DamagedError:
        path.unlink()  # its space may be needed
    except OSError:
        pass
    return None


def _generate_checked(table: Table, threads: int | None, progress: Progress | None) -> Contents:
    block = generate(table, threads, progress, _settings.huge_pages())
    if mismatch := table.count_mismatch(block, check_threads(threads)):
        raise Error(f"the table '{table.name}' came out wrong and was not kept: {mismatch}")
    return Contents(block, _file.checksum(block))


def _cannot_save(table: Table, error: OSError, must_save: bool) -> None:
    problem = f"the table '{table.name}' cannot be saved in {_settings.folder()} ({reason(error)})"
    advice = "PRUNEKIT_CACHE chooses another folder"
    if must_save:
        raise ResourceError(f"{problem}; {advice}") from error
    _warn(f"{problem}, so it is kept in memory alone; {advice}")


def _warn(message: str) -> None:
    warnings.warn(message, PrunekitWarning, stacklevel=2)
