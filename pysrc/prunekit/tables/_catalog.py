"""The tables of the engine's registry, by name."""

from functools import cache, partial
from importlib import import_module

from prunekit import _core
from prunekit._arguments import Progress, check_choice
from prunekit.tables._table import Block, Table


@cache
def registered() -> dict[str, Table]:
    tables = {}
    for entry, builds in _core.tables():
        name = entry["name"]
        build = partial(_core.build, name) if builds else partial(_build, entry["solver"])
        count = partial(_core.count_depths, name) if entry["depth_counts"] else None
        tables[name] = Table(**entry, build=build, count_depths=count)
    return tables


@cache
def catalog() -> dict[str, Table]:
    """Those that users may name."""
    return {name: table for name, table in registered().items() if table.offered}


def find(table: str | Table) -> Table:
    if isinstance(table, Table):
        return table
    return catalog()[check_choice("the table's name", table, catalog())]


def _build(puzzle: str, block: Block, threads: int, progress: Progress | None) -> None:
    """A table that is made from data which only its puzzle's package has."""
    import_module(f"prunekit.{puzzle}._table").build(block, progress)
