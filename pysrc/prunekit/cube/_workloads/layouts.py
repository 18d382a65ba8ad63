"""One table, the cube's phase 1, in each layout: its bytes, a random read, and its build."""

from functools import cache, partial
from typing import Any

import numpy as np

from ..._measuring.model import Outcome, PinnedWorkload, random_words
from . import _checks as checks

_ENTRIES = 168 * 495 * 2048
_READS = 4_000_000
_BYTES = {
    "move-masks": 681_246_720,
    "4-bits": 85_155_840,
    "2-bits": 42_577_920,
    "1.6-bits": 34_062_336,
    "cache-line": 43_951_424,
}
_COMPARED = "cache-line"


def _indexes() -> Any:
    return (random_words(2048, _READS) % np.uint64(_ENTRIES)).astype(np.uint32)


def _recipe(layout: str) -> Any:
    from prunekit import _core
    from prunekit.tables import _catalog
    from prunekit.tables._table import Table

    if hasattr(_catalog, "registered"):
        return _catalog.registered()[layout]
    # Release 0.1.0 has no registry.
    old: Any = vars(_core)["layouts"]
    size, build = old.table_size(layout), partial(old.build, layout)
    return Table(name=layout, summary="", version=1, size=size, build=build)


def _generate(layout: str, threads: int | None = None) -> Any:
    from prunekit.tables import _store

    return _store.generate(_recipe(layout), threads=threads)


@cache
def _table(layout: str) -> Any:
    """No solver reads these tables, so only the one that comparisons need is kept on disk."""
    from prunekit.tables import _store

    return _store.load(_recipe(layout)) if layout == _COMPARED else _generate(layout)


def _lookup(layout: str, indexes: Any, threads: int) -> Outcome:
    from prunekit._core import layouts as core

    return Outcome(core.read(layout, _table(layout), indexes), len(indexes), len(indexes))


def _build(layout: str, inputs: None, threads: int) -> Outcome:
    return Outcome(_generate(layout, threads))


WORKLOADS = (
    *(
        PinnedWorkload(
            name="layouts.lookup",
            layout=layout,
            kind="lookup",
            unit="entry",
            operations=_READS,
            run=partial(_lookup, layout),
            check=partial(checks.depths, layout),
            inputs=_indexes,
            input_hash="254398fabbd98ab2",
            tier="commit" if layout == _COMPARED else "full",
            table_bytes=size,
        )
        for layout, size in _BYTES.items()
    ),
    *(
        PinnedWorkload(
            name="layouts.build",
            layout=layout,
            kind="build",
            unit="table",
            operations=1,
            run=partial(_build, layout),
            check=partial(checks.table, layout),
            tier="commit" if layout == _COMPARED else "full",
            entries=_ENTRIES,
            table_bytes=size,
        )
        for layout, size in _BYTES.items()
    ),
)
