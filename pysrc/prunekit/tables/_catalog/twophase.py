"""The tables of the two-phase cube solver."""

from prunekit._core import twophase_tables as core
from prunekit.tables._table import Table

# fmt: off
PHASE1 = (
    1, 1, 8, 65, 587, 6984, 80397, 917722, 9507369, 62763602, 92316099, 4718709, 136,
)
_PHASE2 = (
    1, 3, 10, 52, 285, 1318, 5671, 26502, 115467, 470846, 1853056, 6535823, 18349792, 32843350,
    34118883, 15974563, 1310138,
)
_SMALL = {
    "twist": (1, 1, 8, 63, 555, 6005, 54808, 349284, 760402, 159162, 270, 1),
    "flip": (1, 4, 50, 532, 4804, 41832, 238263, 555636, 172314, 324),
    "edges": (
        1, 3, 11, 47, 287, 1608, 8957, 47609, 231773, 946382, 2219511, 1131701, 61623, 707, 20,
    ),
    "corners": (1, 3, 10, 44, 214, 846, 2413, 5122, 8639, 12128, 12571, 12985, 7754, 3366, 336),
}
# fmt: on

TABLES = (
    Table(
        name="small",
        summary="cube, two-phase: for single solves",
        version=1,
        size=core.SMALL_BYTES,
        build=core.build_small,
        depth_counts=_SMALL,
        count_depths=core.depth_counts,
    ),
    Table(
        name="full",
        summary="cube, two-phase: for batches",
        version=1,
        size=core.FULL_BYTES,
        build=core.build_full,
        extra_memory=core.FULL_SCRATCH_BYTES,
        depth_counts={"phase1": PHASE1, "phase2": _PHASE2},
        count_depths=core.depth_counts,
    ),
)
