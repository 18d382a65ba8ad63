"""Whole grids that share their first two bands, and scans of the catalogue."""

import numpy as np
import pytest

from command_line import run_cli
from known_grids import LONE_PUZZLES, ONE_OF_29, TWINS, found
from prunekit import jobs, sudoku
from prunekit.sudoku._search import Plan, run_plan
from reference.low_clue import third_bands
from reference.sudoku import pair_minlex

slow = pytest.mark.slow

# The only 17 under pair 925,792 of band 266.
PUZZLE = ".......89.571............4....5.4...........89......6.....9.5...1.......8...2..3."


def each_band_last(puzzle):
    square = np.asarray(sudoku.Grid(puzzle)).reshape(9, 9)
    return [sudoku.Grid(np.roll(each, 3 * by, 0)) for each in (square, square.T) for by in range(3)]


def most_in_third_band(puzzle):
    clues = np.count_nonzero(np.asarray(puzzle).reshape(3, 27), axis=1)
    return clues[2] == clues.max()


@pytest.fixture(scope="module")
def collection(shared):
    _, *lines = (shared / "data/sudoku/grids17.tsv").read_text().splitlines()
    return {grid: puzzles.split(",") for grid, puzzles in map(str.split, lines)}


def known_under(grid, collection):
    """The collection's puzzles in all the grids with these two bands, as they lie there."""
    for form in sudoku.canonical_many(third_bands(grid)):
        yield from map(form.transformation.inverse(), collection.get(str(form), []))


def test_all_third_bands_find_a_puzzle_of_another_grid():
    other = next(each for each in third_bands(sudoku.solve(PUZZLE)) if each != sudoku.solve(PUZZLE))
    assert found(other, all_third_bands=True) == [PUZZLE]


@slow
@pytest.mark.parametrize("method", ["direct", "chunks"])
@pytest.mark.parametrize("puzzle", [PUZZLE, TWINS[0], *LONE_PUZZLES.values()])
def test_all_third_bands_give_what_the_collection_has(collection, puzzle, method):
    grid = sudoku.solve(next(filter(most_in_third_band, each_band_last(puzzle))))
    expected = sorted(map(str, filter(most_in_third_band, known_under(grid, collection))))
    assert expected
    assert found(grid, all_third_bands=True, method=method) == expected


@pytest.mark.parametrize("puzzle", [PUZZLE, ONE_OF_29, TWINS[0], *LONE_PUZZLES.values()])
def test_a_puzzle_falls_to_one_of_its_six_pairs(puzzle):
    """Or to two, where an automorphism makes a tie."""
    finders = 0
    for seed, turned in enumerate(each_band_last(sudoku.shuffle(puzzle, seed=1))):
        allowed = sum(1 << cell for cell in np.flatnonzero(turned).tolist())
        plan = Plan(17, passes="of_pair", allowed=allowed)
        finders += (
            turned in run_plan(np.asarray(third_bands(sudoku.solve(turned))[seed]), plan).puzzles
        )
    assert finders == 1 or (finders == 2 and puzzle in TWINS)


@slow
def test_the_pairs_of_a_grid_find_all_its_puzzles(collection):
    grid, puzzles = list(collection.items())[5]
    forms = {
        sudoku.canonical(puzzle)
        for turned in each_band_last(grid)
        for puzzle in found(sudoku.solutions(pair_minlex(str(turned)) + "." * 27)[0], pairs=True)
    }
    assert len(puzzles) > 5
    assert forms >= set(sudoku.canonical_many(puzzles))


def test_a_scan_resumes(tmp_path):
    pairs, finds = tmp_path / "pairs.txt", tmp_path / "found.txt"
    run_cli("sudoku", "grids", "--band", 266, "--pairs", "--start", 925_792, "-n", 2, "-o", pairs)

    def interrupt(done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        jobs.run(jobs.SearchGrids(pairs=True), pairs, finds, threads=1, progress=interrupt)
    assert not finds.exists()
    run = run_cli("sudoku", "search", "--pairs", "-f", pairs, "-o", finds)
    assert "resuming: 1 already done" in run.err
    assert (run.code, finds.read_text()) == (0, f"{PUZZLE}\n")


@pytest.mark.parametrize("other", ["--all-third-bands", "--stack-limit"])
def test_options_that_do_not_go_with_pairs(other):
    assert run_cli("sudoku", "search", PUZZLE, "--pairs", other).code == 2
