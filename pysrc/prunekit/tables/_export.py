"""Tables in the form that the C interface reads."""

from collections.abc import Iterator

from prunekit import _core
from prunekit._arguments import check_choice
from prunekit.tables import _store
from prunekit.tables._catalog import catalog


def check_exported(name: str) -> None:
    names = [table.name for table in catalog().values() if table.exported]
    check_choice("the name of a table for the C interface", name, names)


def image_of(name: str, threads: int | None) -> Iterator[bytes | memoryview]:
    """The bytes that ``prunekit_build`` makes, in pieces. `check_exported` comes first."""
    block = _store.load(name, threads=threads)
    yield _core.image_header(name, block)
    yield block.data
