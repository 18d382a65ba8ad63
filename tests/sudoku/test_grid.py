import numpy as np
import pytest

from prunekit import sudoku
from reference.sudoku import PUZZLE, SOLUTION

DIGITS = [int(symbol) for symbol in PUZZLE.replace(".", "0")]


def test_a_cell_has_a_number_or_a_row_and_a_column():
    grid = sudoku.Grid(PUZZLE)
    assert list(grid) == DIGITS
    assert [grid[row, column] for row in range(9) for column in range(9)] == DIGITS
    assert (grid[-4], grid[-1, -4], grid[np.int64(1)]) == (1, 1, 4)
    assert type(grid[1]) is type(grid[0, 1]) is int
    assert grid[:9] == grid[0, :] == DIGITS[:9]
    assert grid[:, 1] == DIGITS[1::9]
    assert grid[:2, :2] == [DIGITS[:2], DIGITS[9:11]]


@pytest.mark.parametrize("index", [81, -82, (0, 9), (9, 0), (0, 0, 0), "a", 1.0])
def test_a_cell_outside_the_grid_is_an_error(index):
    with pytest.raises(IndexError):
        sudoku.Grid(PUZZLE)[index]


def test_grids_sort_as_their_texts_do():
    grids = [sudoku.solve(PUZZLE), sudoku.Grid(PUZZLE), *sudoku.generate(20, seed=1)]
    assert list(map(str, sorted(grids))) == sorted(map(str, grids))
    assert sudoku.Grid(SOLUTION) >= sudoku.solve(PUZZLE) > sudoku.Grid(PUZZLE)
    with pytest.raises(TypeError):
        sorted([sudoku.Grid(PUZZLE), PUZZLE])
