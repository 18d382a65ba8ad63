"""Batches that come from pandas or from earlier results, and results that go to pandas or JSON."""

import copy
import dataclasses
import io
import json
import pickle

import numpy as np
import pandas as pd
import pytest

from prunekit import InvalidInputError, Status, cube, pyraminx, sudoku

GRID = "123456789456789123789123456231674895875912364694538217317265948542897631968341572"
# Two puzzles of each kind, in digits alone.
DIGITS = {
    cube: ["".join(map(str, row)) for row in cube.random_states(2, seed=1)],
    pyraminx: ["".join(map(str, row)) for row in pyraminx.random_states(2, seed=1)],
    sudoku: ["00" + GRID[2:], GRID[:-1] + "0"],
}

each_puzzle = pytest.mark.parametrize("module", DIGITS, ids=lambda module: module.__name__)
each_twisty = pytest.mark.parametrize(
    ("module", "value"),
    [(cube, cube.Cube), (pyraminx, pyraminx.Pyraminx)],
    ids=["cube", "pyraminx"],
)


def sheet(lines, **options):
    return pd.read_csv(io.StringIO("\n".join(["puzzle", *lines])), **options)


@each_puzzle
def test_a_frame_of_one_column_is_read_as_that_column(module):
    expected = list(module.solve_many(DIGITS[module]))
    frame = sheet(DIGITS[module], dtype=str)
    assert all(expected)
    assert list(module.solve_many(frame)) == list(module.solve_many(frame.puzzle)) == expected
    assert len(module.solve_many(frame[:0])) == 0


@each_puzzle
def test_a_missing_cell_fails_alone(module):
    found = module.solve_many(sheet(["NA", DIGITS[module][0]], dtype=str))
    assert list(map(bool, found)) == [False, True]
    assert "dtype=str" not in found.messages[0]


@each_puzzle
@pytest.mark.parametrize("kind", [int, float])
def test_a_column_of_numbers_is_refused_with_the_remedy(module, kind):
    frame = pd.DataFrame({"puzzle": list(map(kind, DIGITS[module]))})
    for batch in (frame, frame.puzzle, frame.puzzle.reindex(range(3))):
        with pytest.raises(InvalidInputError, match="dtype=str"):
            module.solve_many(batch)
    assert "dtype=str" in module.solve_many(frame.puzzle.tolist()).messages[1]
    with pytest.raises(InvalidInputError, match="dtype=str"):
        module.solve(frame.puzzle[0])


@each_puzzle
def test_what_read_csv_makes_of_digits_is_solved_or_gets_the_remedy(module):
    frame = sheet(DIGITS[module])
    # Whether digits too many for 64 bits stay text depends on the release of pandas.
    if isinstance(frame.puzzle[0], str):
        assert all(module.solve_many(frame))
    else:
        with pytest.raises(InvalidInputError, match="dtype=str"):
            module.solve_many(frame)


def test_one_cube_is_no_batch():
    with pytest.raises(InvalidInputError, match="put a single one in a list"):
        cube.canonical_many(cube.Cube("R U"))


@each_twisty
def test_moves_go_into_json_and_a_frame(module, value):
    found = module.solve_many(["U L", "Q", ""])
    rows = [
        {"status": "ok", "solution": "L' U'", "length": 2, "error": None},
        {"status": "invalid", "solution": None, "length": None, "error": found.messages[1]},
        {"status": "ok", "solution": "", "length": 0, "error": None},
    ]
    assert json.loads(json.dumps(found.to_dicts())) == rows
    frame = pd.DataFrame(found.to_dicts())
    assert (list(frame), frame.length.sum()) == (list(rows[0]), 2)


def test_grids_go_into_json():
    found = sudoku.solve_many([DIGITS[sudoku][0], "." * 81])
    assert json.loads(json.dumps(found.to_dicts())) == [
        {"status": "ok", "solution": GRID, "error": None},
        {"status": "many_solutions", "solution": None, "error": "more than one solution"},
    ]


@each_twisty
def test_a_row_of_moves_reads_back_in(module, value):
    states = [*module.random_states(20, seed=2), value(), value("U")]
    found = module.solve_many(states)
    for state, solution, row in zip(states, found, found.moves, strict=True):
        assert value(row) == value(row.tolist()) == value(solution)
        assert value(state).turn(row).is_solved
        assert value(state).turn(row[: len(solution)]).is_solved
    assert list(module.solve_many(found.moves)) == list(module.solve_many(list(found)))


@each_twisty
@pytest.mark.parametrize("row", [[0, 255, 1], [18, 255], [-1, 255], [0.5, 255], [True, 255]])
def test_other_numbers_are_no_moves(module, value, row):
    for read in (value, value().turn):
        with pytest.raises(InvalidInputError):
            read(row)


@each_twisty
def test_stickers_cut_short_are_not_taken_for_moves(module, value):
    cut = module.random_states(2, seed=1)[:, :15]
    for stickers in (cut, cut + 1):
        with pytest.raises(InvalidInputError, match="stickers"):
            value(stickers[0])
        with pytest.raises(InvalidInputError, match="a batch is"):
            module.solve_many(stickers)
    with pytest.raises(InvalidInputError, match="stickers"):
        value(np.full(np.size(value()), 255))


@pytest.mark.parametrize("puzzle", [cube, pyraminx])
def test_a_frame_of_scrambles_and_solutions_is_not_joined(puzzle):
    frame = pd.DataFrame({"Scramble": ["R U"], "Solution": ["U' R'"]})
    with pytest.raises(InvalidInputError, match="holds solutions too"):
        puzzle.solve_many(frame)


def test_a_solution_has_its_three_fields_and_keeps_its_cost():
    solution = cube.solve("R2 U", moves="R,U", metric="quarter")
    assert dataclasses.astuple(solution) == (("U'", "R2"), Status.OK, "")
    assert pickle.loads(pickle.dumps(solution)).cost == copy.copy(solution).cost == 3
