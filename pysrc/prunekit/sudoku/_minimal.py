"""Minimal puzzles: those with one solution and no clue to spare."""

import numpy as np
from numpy.typing import NDArray

from prunekit._arguments import Progress, check_threads
from prunekit._core import sudoku as native
from prunekit.sudoku._grid import Grid
from prunekit.sudoku._input import Puzzle, Puzzles, read_puzzle
from prunekit.sudoku._solve import count as count_solutions
from prunekit.sudoku._solve import read_valid, solve


def spare_clues(puzzle: Puzzle) -> Grid:
    """The clues that could each go, alone, and leave one solution. Raises as `solve` does."""
    cells = read_puzzle(puzzle)
    solve(cells)
    return Grid(np.where(np.isin(np.arange(81), native.spare_clues(cells)), cells, 0))


def is_minimal(puzzle: Puzzle) -> bool:
    """Whether the puzzle has one solution, and would have more without any one of its clues."""
    cells = read_puzzle(puzzle)
    return count_solutions(cells, limit=2) == 1 and not native.spare_clues(cells)


def is_minimal_many(
    puzzles: Puzzles, *, threads: int | None = None, progress: Progress | None = None
) -> NDArray[np.bool_]:
    """`is_minimal` for each of a list or an n x 81 array of puzzles. Raises if one is invalid."""
    return native.check_minimal(read_valid(puzzles), check_threads(threads), progress)
