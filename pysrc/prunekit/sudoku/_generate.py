"""Random puzzles: any minimal ones, or those of a level, a symmetry and a number of clues."""

from collections.abc import Sequence

from prunekit._arguments import Progress, check_choice, check_integer, check_seed, check_threads
from prunekit._core import sudoku as native
from prunekit._errors import InvalidInputError, wrong_argument
from prunekit.sudoku._grid import Grids
from prunekit.sudoku._input import Cells
from prunekit.sudoku._rating import LEVELS

# In the order of the kernel's values, in which 0 is no symmetry.
SYMMETRIES = ("rotate180", "rotate90", "mirror", "flip", "diagonal")
MAX_EFFORT = 1_000_000
_MUTATIONS_PER_EFFORT = 1000
_FEWEST_CLUES = 17
_FIRST_PUZZLE_ATTEMPTS = 200_000
_ENDLESS = 2**63


def generate(
    count: int = 1,
    *,
    seed: int | None = None,
    level: str | None = None,
    symmetry: str | None = None,
    clues: int | Sequence[int] | None = None,
    effort: int = 0,
    start: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Grids:
    """Random puzzles: ``count`` of the seed's endless list, from place ``start`` on.

    ``level`` is one of those of `rate`. ``symmetry`` is that of the pattern of clues: rotate180,
    rotate90, mirror, flip or diagonal. ``clues`` is a number, or the fewest and the most; without
    it the puzzles are minimal, as far as the symmetry allows. A request that is impossible, or too
    rare to find, raises `prunekit.InvalidInputError`.

    ``effort`` goes with none of those three. Each unit tries 1,000 changes to each puzzle, in
    search of one that takes the solver more guesses. With no effort, a seed gives the same puzzles
    in every release.
    """
    count = check_integer("count", count, 0, 2**40)
    seed, threads = check_seed(seed), check_threads(threads)
    start = check_integer("start", start, 0, 2**63)
    mutations = check_integer("effort", effort, 0, MAX_EFFORT) * _MUTATIONS_PER_EFFORT
    if level is None and symmetry is None and clues is None:
        return Grids(native.generate(count, seed, start, mutations, threads, progress))
    if mutations:
        raise wrong_argument("effort", "does not go with a level, a symmetry or a number of clues")
    order = (
        seed,
        None if level is None else LEVELS.index(check_choice("level", level, LEVELS)),
        0
        if symmetry is None
        else 1 + SYMMETRIES.index(check_choice("symmetry", symmetry, SYMMETRIES)),
        None if clues is None else _check_clues(clues, symmetry),
    )

    def make(first: int, length: int, attempts: int, report: Progress | None) -> Cells:
        return native.generate_to_order(length, first, *order, attempts, threads, report)

    # The seed's first puzzle alone decides whether to give up, so no run fails half way.
    waiting = (lambda done, total: progress(0, count)) if callable(progress) else progress
    first_puzzle = make(0, 1, _FIRST_PUZZLE_ATTEMPTS, waiting)
    if not first_puzzle.any():
        raise InvalidInputError(
            f"found no such puzzle in {_FIRST_PUZZLE_ATTEMPTS:,} attempts; "
            "allow a number of clues nearer 28"
        )
    return Grids(
        first_puzzle if (start, count) == (0, 1) else make(start, count, _ENDLESS, progress)
    )


def _check_clues(clues: object, symmetry: str | None) -> tuple[int, int]:
    if isinstance(clues, range) and clues and clues.step == 1:
        clues = clues[0], clues[-1]
    ends = clues if isinstance(clues, tuple | list) else (clues, clues)
    if len(ends) != 2:
        raise wrong_argument("clues", "must be a number, or a pair of the fewest and the most")
    fewest, most = (check_integer("clues", end, _FEWEST_CLUES, 81) for end in ends)
    if fewest > most:
        raise wrong_argument("clues", f"must have the fewest first, not {fewest} before {most}")
    if symmetry == "rotate90" and all(number % 4 > 1 for number in range(fewest, most + 1)):
        raise wrong_argument(
            "clues", "must allow a multiple of 4, or one more, to have the symmetry rotate90"
        )
    return fewest, most
