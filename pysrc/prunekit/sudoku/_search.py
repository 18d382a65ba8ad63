"""The search for every puzzle with a few clues in one grid."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from prunekit._arguments import Progress, check_choice, check_integer, check_seconds, check_threads
from prunekit._core import sudoku_search as native
from prunekit._errors import InvalidInputError
from prunekit.sudoku._canonical import canonical
from prunekit.sudoku._grid import Grid, Grids
from prunekit.sudoku._input import Cells, Puzzle
from prunekit.sudoku._minimal import is_minimal
from prunekit.sudoku._solve import read_grid

MAX_CLUES = 18
MAX_TILE = 256

# In the order of the kernel's enumerations.
METHODS = ("direct", "chunks")
PASSES = ("three", "six", "all_thirds", "of_pair")
LOOPS = ("plain", "wide", "transposed")


class Limits(NamedTuple):
    """How much each of the kernel's tables holds. Less costs time, and changes no result."""

    pair_sets: int
    socket_sets: int
    cross_sets: int
    vector_bits: int
    fifo: int
    tile: int
    steps: int


FULL_LIMITS = Limits(*native.LIMITS)


@dataclass(frozen=True)
class Plan:
    """What the kernel is asked. Bit ``i`` of ``allowed`` says that cell ``i`` may be a clue."""

    clues: int
    method: str = "direct"
    passes: str = "three"
    loop: str = "transposed"
    limits: Limits = FULL_LIMITS
    allowed: int = 2**81 - 1


@dataclass(frozen=True, eq=False)
class Search:
    """The puzzles found, sorted. Only a search that is ``complete`` proves that there is no other.

    ``counts`` tells how much reached each stage. It is for study: its keys and values may change
    from one release to the next.
    """

    grid: Grid
    clues: int
    puzzles: Grids
    complete: bool
    counts: Mapping[str, int] = field(repr=False)

    @property
    def classes(self) -> int:
        """How many of the puzzles are essentially different."""
        return len({canonical(puzzle).form for puzzle in self.puzzles})


def search(
    grid: Puzzle,
    *,
    clues: int = 17,
    minimal: bool = False,
    all_third_bands: bool = False,
    pairs: bool = False,
    method: str = "direct",
    stack_limit: bool = False,
    tile: int = MAX_TILE,
    timeout: float | None = None,
    threads: int | None = None,
    on_find: Callable[[Grid], object] | None = None,
    progress: Progress | None = None,
) -> Search:
    """Every puzzle with ``clues`` clues, up to 18, whose only solution is ``grid``.

    A puzzle with one solution stands for its grid. ``minimal`` leaves out puzzles with a clue to
    spare. ``on_find`` is called with each puzzle as it is found, on the calling thread. When the
    time runs out, the result holds the puzzles so far and is not ``complete``.

    ``all_third_bands`` searches every grid that has this one's first six rows and first column,
    for the puzzles in which no band has more clues than the last. ``pairs`` searches only the
    share of that which falls to these two bands in a scan of ``grids(band, pairs=True)``.

    ``method`` ("direct" or "chunks"), ``stack_limit`` and ``tile`` change only the speed.
    """
    plan = make_plan(clues, all_third_bands, pairs, method, stack_limit, tile)
    seconds, threads = check_seconds("timeout", timeout), check_threads(threads)
    return run_plan(read_grid(grid), plan, threads, seconds, minimal, on_find, progress)


def make_plan(
    clues: int, all_third_bands: bool, pairs: bool, method: str, stack_limit: bool, tile: int
) -> Plan:
    if all_third_bands and pairs:
        raise InvalidInputError("search all third bands or a pair's share of them, not both")
    if (all_third_bands or pairs) and stack_limit:
        raise InvalidInputError("the stack limit does not apply to a search of all third bands")
    passes = "all_thirds" if all_third_bands else "six" if stack_limit else "three"
    return Plan(
        clues=check_integer("clues", clues, 1, MAX_CLUES),
        method=check_choice("method", method, METHODS),
        passes="of_pair" if pairs else passes,
        limits=FULL_LIMITS._replace(tile=check_integer("tile", tile, 1, MAX_TILE)),
    )


def run_plan(
    grid: Cells,
    plan: Plan,
    threads: int = 1,
    timeout: float | None = None,
    minimal: bool = False,
    on_find: Callable[[Grid], object] | None = None,
    progress: Progress | None = None,
) -> Search:
    finds = native.Finds()
    puzzles: list[Grid] = []

    def collect() -> None:
        for puzzle in map(Grid, finds.take()):
            if not minimal or is_minimal(puzzle):
                puzzles.append(puzzle)
                if on_find is not None:
                    on_find(puzzle)

    def poll(done: int, total: int) -> None:
        collect()
        if progress is not None:
            progress(done, total)

    complete, counts = native.search(
        grid,
        plan.clues,
        METHODS.index(plan.method),
        PASSES.index(plan.passes),
        LOOPS.index(plan.loop),
        plan.limits,
        (plan.allowed % 2**64, plan.allowed >> 64),
        finds,
        threads,
        timeout,
        poll,
    )
    collect()
    rows = np.array([np.asarray(puzzle) for puzzle in sorted(puzzles, key=str)], np.uint8)
    stages = dict(zip(native.STAGES, counts, strict=True))
    return Search(Grid(grid), plan.clues, Grids(rows.reshape(-1, 81)), complete, stages)
