import numpy as np
import pytest

from prunekit import InvalidInputError, sudoku
from reference import sudoku as reference
from reference.sudoku import PUZZLE, SOLUTION, with_cell

BLANK = "." * 81
FEW = reference.without(SOLUTION, set(range(27)))
UNSOLVABLE = with_cell(PUZZLE, 0, "7")
BATCHES = [sudoku.count_many, sudoku.canonical_many, sudoku.shuffle_many, sudoku.is_minimal_many]


@pytest.fixture(scope="module")
def mixed():
    return [FEW, PUZZLE, UNSOLVABLE, SOLUTION, *map(str, sudoku.generate(4, seed=1))]


@pytest.mark.parametrize("limit", [1, 2, 500])
def test_counts_are_those_of_single_calls(mixed, limit, each_isa):
    puzzles = [BLANK, *mixed]
    expected = [sudoku.count(puzzle, limit=limit) for puzzle in puzzles]
    assert sudoku.count_many(puzzles * 30, limit=limit, threads=1).tolist() == expected * 30
    assert sudoku.count_many(puzzles, limit=limit, threads=3).tolist() == expected


@pytest.mark.parametrize("threads", [1, 3])
def test_minimal_puzzles_are_those_of_single_calls(mixed, threads, each_isa):
    found = sudoku.is_minimal_many(mixed * 33, threads=threads)
    assert found.dtype == bool
    assert found.tolist() == list(map(sudoku.is_minimal, mixed)) * 33
    assert found.sum() == 4 * 33


@pytest.mark.parametrize("by", ["puzzle", "solution", "grid"])
def test_forms_are_those_of_single_calls(mixed, by):
    puzzles = mixed if by == "puzzle" else mixed[3:]
    found = sudoku.canonical_many(puzzles, by=by, threads=3)
    for one, puzzle in zip(found, puzzles, strict=True):
        alone = sudoku.canonical(puzzle, by=by)
        assert (one, one.automorphisms) == (alone, alone.automorphisms)
        assert one.transformation == alone.transformation
    assert list(found.forms) == [one.form for one in found]
    assert list(found[1:3]) == [found[1], found[2]]


def test_each_puzzle_is_shuffled_in_its_own_way():
    shuffled = sudoku.shuffle_many([PUZZLE] * 5000, seed=3)
    assert len(np.unique(shuffled, axis=0)) == 5000
    assert shuffled[0] == sudoku.shuffle(PUZZLE, seed=3)
    assert set(sudoku.canonical_many(shuffled[::500])) == {sudoku.canonical(PUZZLE)}
    assert list(sudoku.shuffle_many([PUZZLE] * 3, seed=3)) == list(shuffled[:3])


@pytest.mark.parametrize("function", BATCHES)
def test_a_bad_puzzle_is_named(function):
    with pytest.raises(InvalidInputError, match="index 1: row 1 holds two 1s"):
        function([PUZZLE, "11" + "." * 79, "123"])
    with pytest.raises(InvalidInputError, match=r"index 2: .*\b3\b"):
        function([PUZZLE, PUZZLE, "123"])
    with pytest.raises(InvalidInputError, match="index 0: row 1, column 1 holds 200"):
        function(np.full((1, 81), 200, np.uint8))
    with pytest.raises(InvalidInputError, match="not one str"):
        function(PUZZLE)
    assert len(function([])) == 0


def test_a_form_by_solution_needs_one_solution():
    with pytest.raises(InvalidInputError, match=r"index 1: .* more than one solution"):
        sudoku.canonical_many([PUZZLE, FEW], by="grid")


def test_progress_can_stop_an_endless_count():
    def stop(done, total):
        raise KeyError

    with pytest.raises(KeyError):
        sudoku.count_many([BLANK] * 4, limit=10**15, progress=stop)


@pytest.mark.parametrize("batch", [["." * 81] * 2, np.zeros((2, 81), int)], ids=["texts", "array"])
def test_a_single_form_points_to_the_batch_form(batch):
    with pytest.raises(InvalidInputError, match="_many take a batch"):
        sudoku.count(batch)
