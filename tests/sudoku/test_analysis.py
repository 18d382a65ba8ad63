from collections import Counter

import numpy as np
import pytest

import prunekit
from prunekit import sudoku
from reference import sudoku as reference
from reference.sudoku import PUZZLE, SOLUTION, with_cell

# The grid with the most automorphisms, 648.
REGULAR = "123456789456789123789123456231564897564897231897231564312645978645978312978312645"
SPARSE = "12" + "." * 78 + "1"


def cell_sets(masks):
    return [
        frozenset(cell for cell in range(81) if (high << 64 | low) >> cell & 1)
        for low, high in masks.tolist()
    ]


def rows_of(path):
    return [line.split("\t") for line in path.read_text().splitlines()[1:]]


def test_unavoidable_sets_are_unavoidable_minimal_and_sorted():
    sets = cell_sets(sudoku.unavoidable(SOLUTION))
    assert len(set(sets)) == len(sets) > 200
    assert [len(each) for each in sets] == sorted(map(len, sets))
    assert len(sets[-1]) == 12
    for cells in sets:
        assert reference.differences(SOLUTION, cells) == {cells}


@pytest.mark.parametrize(
    "region",
    [
        range(27),
        [cell for cell in range(81) if cell % 9 >= 6],
        [cell for cell in range(81) if cell % 9 < 6 and cell >= 27],
        [cell for cell in range(81) if SOLUTION[cell] in "1379"],
    ],
)
def test_no_unavoidable_set_in_a_region_is_missed(region):
    every = reference.differences(SOLUTION, set(region))
    minimal = {a for a in every if len(a) <= 14 and not any(b < a for b in every)}
    found = cell_sets(sudoku.unavoidable(SOLUTION, max_size=14))
    assert {each for each in found if each <= set(region)} == minimal != set()


def test_unavoidable_sets_of_the_grid_with_29_puzzles(shared, each_isa):
    with (shared / "data/sudoku/grids17.tsv").open() as file:
        grid = file.readlines(10_000)[1][:81]
    sizes = Counter(map(len, cell_sets(sudoku.unavoidable(grid))))
    assert sizes == {4: 2, 6: 14, 8: 18, 9: 10, 10: 69, 11: 57, 12: 201}


def test_a_puzzle_stands_for_its_grid_only_if_it_has_one():
    assert np.array_equal(sudoku.unavoidable(PUZZLE), sudoku.unavoidable(SOLUTION))
    assert sudoku.unavoidable(SOLUTION, max_size=3).shape == (0, 2)
    with pytest.raises(ValueError, match="unfinished, and has more than one solution"):
        sudoku.unavoidable("." * 81)


def test_unavoidable_sets_are_not_cut_short_in_silence():
    with pytest.raises(prunekit.OutOfTimeError):
        sudoku.unavoidable(SOLUTION, max_size=20, timeout=0)


@pytest.mark.parametrize(
    "puzzle",
    [PUZZLE, *(pytest.param(each, marks=pytest.mark.slow) for each in (SOLUTION, REGULAR, SPARSE))],
)
def test_minlex_is_the_least_of_all_transformations(puzzle):
    found = sudoku.canonical(puzzle)
    assert (str(found), found.automorphisms) == reference.minlex(puzzle)


@pytest.mark.parametrize("by", ["puzzle", "solution", "grid"])
def test_minlex_is_the_same_for_every_isomorph(by):
    symmetric = reference.without(REGULAR, {0, 10, 33})
    for puzzle in [*sudoku.generate(10, seed=5), SOLUTION, REGULAR, symmetric]:
        expected = sudoku.canonical(puzzle, by=by)
        for seed in range(8):
            isomorph = sudoku.shuffle(puzzle, seed=seed)
            found = sudoku.canonical(isomorph, by=by)
            assert (found.form, found.automorphisms) == (expected.form, expected.automorphisms)
            assert len({found, expected}) == 1
            source = sudoku.solve(isomorph) if by == "grid" else isomorph
            assert found.transformation(source) == found.form
            assert found.transformation.inverse()(found.form) == source


def test_different_puzzles_have_unequal_results():
    assert len(set(map(sudoku.canonical, sudoku.generate(5, seed=5)))) == 5


def test_a_mask_may_be_a_list_whose_first_word_has_its_top_bit():
    grid = sudoku.Grid(SOLUTION)
    marked = reference.without(SOLUTION, set(range(81)) - {0, 63, 64})
    assert grid.highlight([2**63 + 1, 1]).draw() == grid.highlight(marked).draw()
    with pytest.raises(prunekit.InvalidInputError, match="two 64-bit integers"):
        grid.highlight([[1], [1, 2]])


def test_shuffles_differ():
    assert len({sudoku.shuffle(PUZZLE, seed=seed) for seed in range(20)}) == 20


def test_a_transformation_must_keep_grids_valid():
    lines, digits = tuple(range(9)), tuple(range(1, 10))
    with pytest.raises(ValueError, match="rows must"):
        sudoku.Transformation(False, (0, 1, 3, 2, 4, 5, 6, 7, 8), lines, digits)
    with pytest.raises(ValueError, match="digits must"):
        sudoku.Transformation(False, lines, lines, lines)


def test_minlex_examples(shared):
    for puzzle, solution, grid, inside in rows_of(shared / "data/sudoku/minlex_examples.tsv"):
        assert str(sudoku.canonical(solution)) == grid
        assert str(sudoku.canonical(puzzle, by="solution")) == inside


@pytest.mark.slow
def test_the_17s_fall_into_46301_grids(shared):
    puzzles = (shared / "data/sudoku/17clue.txt").read_text().split()
    grids = {str(sudoku.canonical(grid)) for grid in sudoku.solve_many(puzzles).grids}
    assert len(grids) == 46_301
    assert grids == {row[0] for row in rows_of(shared / "data/sudoku/grids17.tsv")}


@pytest.mark.slow
def test_the_17s_are_all_different(shared):
    puzzles = (shared / "data/sudoku/17clue.txt").read_text().split()
    assert len({sudoku.canonical(puzzle).form for puzzle in puzzles}) == 49_158


def test_band_classes():
    classes = sudoku.band_classes()
    assert len(classes) == 416
    assert list(classes) == sorted(set(classes))
    for grid in sudoku.solve_many(sudoku.generate(20, seed=6)):
        numbers = sudoku.classify_bands(grid)
        assert classes[min(numbers) - 1] == str(sudoku.canonical(grid))[:27]
        assert sudoku.classify_bands(np.reshape(grid, (9, 9)).T) == numbers[3:] + numbers[:3]


def test_band_classes_have_their_usual_numbers(shared):
    rows = rows_of(shared / "data/sudoku/bands416.tsv")
    assert sudoku.band_classes() == tuple(row[1] for row in rows)


def test_spare_clues_agree_with_the_reference():
    needed = {
        cell for cell in range(81) if len(reference.solutions(with_cell(PUZZLE, cell, "."), 2)) > 1
    }
    assert str(sudoku.spare_clues(PUZZLE)) == reference.without(PUZZLE, needed)
    assert not sudoku.is_minimal(PUZZLE)
    assert not sudoku.is_minimal("." * 81)


@pytest.mark.parametrize("effort", [0, 1])
def test_generated_puzzles_are_minimal(effort):
    puzzles = sudoku.generate(70, seed=7, effort=effort)
    assert len(set(puzzles)) == 70
    assert all(map(sudoku.is_minimal, puzzles))


def test_the_reference_finds_a_generated_puzzle_minimal():
    puzzle = str(sudoku.generate(seed=7)[0])
    assert len(reference.solutions(puzzle, 2)) == 1
    for cell in range(81):
        if puzzle[cell] != ".":
            assert len(reference.solutions(with_cell(puzzle, cell, "."), 2)) == 2


def test_effort_makes_puzzles_harder():
    plain, hard = (sudoku.solve_many(sudoku.generate(16, seed=8, effort=n)).nodes for n in (0, 5))
    assert hard > 4 * plain


@pytest.mark.parametrize("effort", [0, 1])
def test_a_seed_fixes_each_puzzle(each_isa, effort, monkeypatch):
    part = sudoku.generate(5, seed=9, start=3, effort=effort, threads=2)
    monkeypatch.delenv("PRUNEKIT_SIMD")
    assert list(part) == list(sudoku.generate(8, seed=9, effort=effort, threads=1)[3:])
