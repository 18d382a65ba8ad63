"""The one table of the layout benchmarks that is kept, since many fresh processes read it."""

from functools import partial

import numpy as np

from prunekit._core import layouts as core
from prunekit.tables._catalog.twophase import PHASE1
from prunekit.tables._table import Block, Table

_BASE = 8
_RUN = 168 * 2048


def _count_depths(block: Block, threads: int) -> dict[str, list[int]]:
    """An entry tells its depth only above the base, and at most three above."""
    counts = np.zeros(_BASE + 4, np.int64)
    for first in range(0, sum(PHASE1), _RUN):
        bounds = core.read("cache-line", block, np.arange(first, first + _RUN, dtype=np.uint32))
        counts[_BASE + 1 :] += [np.count_nonzero(bounds == _BASE + over) for over in (1, 2, 3)]
    return {"the table": counts.tolist()}


TABLES = (
    Table(
        name="cache-line",
        summary="benchmarks: the cube's phase 1 as cache lines",
        version=1,
        size=core.table_size("cache-line"),
        build=partial(core.build, "cache-line"),
        extra_memory=core.SCRATCH_BYTES,
        depth_counts={"the table": (*[0] * (_BASE + 1), PHASE1[9], PHASE1[10], sum(PHASE1[11:]))},
        count_depths=_count_depths,
    ),
)
