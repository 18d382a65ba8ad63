import csv
import json
from functools import cache

import numpy as np
import pytest

from command_line import run_cli
from prunekit import InvalidInputError, sudoku
from prunekit.bench import workloads
from prunekit.sudoku import _generate
from prunekit.sudoku._workloads import _checks as checks
from reference import sudoku_generation as reference
from reference import sudoku_rating

LEVELS = ["simple", "easy", "intermediate", "expert"]
ORDERS = [
    {"level": "easy", "symmetry": "rotate180"},
    {"symmetry": "rotate90"},
    {"level": "simple", "symmetry": "mirror", "clues": (33, 38)},
    {"symmetry": "flip", "clues": (40, 40)},
    {"symmetry": "diagonal", "clues": (30, 60)},
    {"clues": (34, 36)},
]


@cache
def modelled(number):
    return reference.generate(5, 2, **ORDERS[number])


@pytest.mark.parametrize("number", range(len(ORDERS)))
def test_puzzles_are_those_of_the_model(number, each_isa):
    assert str(sudoku.generate(3, seed=5, **ORDERS[number])[2]) == modelled(number)


@pytest.mark.parametrize("symmetry", reference.IMAGES)
@pytest.mark.parametrize("level", LEVELS)
def test_puzzles_have_the_level_and_the_symmetry_and_nothing_to_spare(level, symmetry):
    puzzles = sudoku.generate(10, seed=1, level=level, symmetry=symmetry)
    assert len(set(puzzles)) == 10
    assert set(sudoku.rate_many(puzzles).levels) == {level}
    cells = np.asarray(puzzles)
    for orbit in reference.orbits(symmetry):
        inside = np.isin(np.arange(81), list(orbit))
        is_clue = cells[:, inside] != 0
        assert (is_clue == is_clue[:, :1]).all()
        assert (sudoku.solve_many(cells[is_clue[:, 0]] * ~inside).counts == 2).all()


@pytest.mark.parametrize(
    ("clues", "symmetry", "expected"),
    [
        (23, None, {23}),
        (81, None, {81}),
        ([30, 33], None, {30, 31, 32, 33}),
        (range(30, 33), None, {30, 31, 32}),
        (31, "rotate180", {31}),
        ((30, 37), "rotate90", {32, 33, 36, 37}),
    ],
)
def test_the_clues_cover_their_range(clues, symmetry, expected):
    puzzles = sudoku.generate(100, seed=1, clues=clues, symmetry=symmetry)
    assert {puzzle.clues for puzzle in puzzles} == expected
    assert (sudoku.solve_many(puzzles).counts == 1).all()


def test_a_puzzle_depends_only_on_the_seed_and_its_place(each_isa):
    order = {"seed": 7, "level": "expert", "symmetry": "rotate180"}
    whole = list(sudoku.generate(300, threads=1, **order))
    assert list(sudoku.generate(300, threads=3, **order)) == whole
    assert list(sudoku.generate(5, start=254, **order)) == whole[254:259]
    assert list(sudoku.generate(**order)) == whole[:1]
    assert list(sudoku.generate(0, **order)) == []


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ({"level": "hard"}, "level must be one of simple, easy"),
        ({"symmetry": "rotate"}, "symmetry must be one of rotate180"),
        ({"clues": 16}, "from 17 to 81"),
        ({"clues": "30"}, "whole number"),
        ({"clues": (30, 31, 32)}, "a pair"),
        ({"clues": (32, 30)}, "fewest first"),
        ({"clues": (30, 31), "symmetry": "rotate90"}, "multiple of 4"),
        ({"level": "expert", "effort": 1}, "effort does not go with"),
        ({"clues": 17}, "no such puzzle in 100 attempts"),
        ({"clues": 79, "level": "expert"}, "no such puzzle"),
    ],
)
def test_a_request_that_cannot_be_met_is_an_error(order, message, monkeypatch):
    monkeypatch.setattr(_generate, "_FIRST_PUZZLE_ATTEMPTS", 100)
    with pytest.raises(InvalidInputError, match=message):
        sudoku.generate(1000, seed=1, **order)


@pytest.mark.parametrize("order", [{"clues": 17}, {"level": "simple"}])
def test_progress_can_stop_the_work(order):
    def stop(done, total):
        raise KeyError(total)

    with pytest.raises(KeyError, match="100000"):
        sudoku.generate(100_000, seed=1, progress=stop, **order)


def test_data_sets_hold_the_puzzles_and_can_be_read_back(tmp_path):
    puzzles = sudoku.generate(600, seed=1, level="easy", symmetry="flip", clues=(28, 30))
    rows = [
        {"puzzle": str(puzzle), "solution": str(grid), "clues": puzzle.clues, "level": "easy"}
        for puzzle, grid in zip(puzzles, sudoku.solve_many(puzzles), strict=True)
    ]
    call = "sudoku generate -n 600 --seed 1 --level easy --symmetry flip --clues 28-30 --threads 1"
    texts = {}
    for form in ("csv", "json"):
        path = tmp_path / f"set.{form}"
        assert run_cli(*call.split(), f"--{form}", "-o", path).code == 0
        assert list(sudoku.read(path)) == list(puzzles)
        texts[form] = path.read_text().splitlines()
    assert list(map(json.loads, texts["json"])) == rows
    assert [row | {"clues": int(row["clues"])} for row in csv.DictReader(texts["csv"])] == rows


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--clues many", "is not N or N-M"),
        ("--clues 30-", "is not N or N-M"),
        ("--clues 5", "--clues must be from 17 to 81"),
        ("--clues 5 -n 0", "--clues must be from 17 to 81"),
        ("--clues 17 --csv", "no such puzzle"),
        ("--level easy --effort 1", "--effort does not go with"),
        ("--csv --json", "not both"),
    ],
)
def test_the_command_names_a_wrong_request_and_prints_nothing(options, message, monkeypatch):
    monkeypatch.setattr(_generate, "_FIRST_PUZZLE_ATTEMPTS", 100)
    run = run_cli("sudoku", "generate", *options.split())
    assert (run.code, run.out) == (2, "")
    assert message in run.err


@pytest.mark.slow
def test_the_workload_accepts_only_the_models_puzzles():
    by_id = {each.id: each for each in workloads.of_part("sudoku")}
    workload = by_id["sudoku.generate_to_order"]
    cells = workload.run(None, 1).answers
    workload.check(None, cells)
    with pytest.raises(workloads.WrongAnswerError, match="puzzles"):
        workload.check(None, cells[::-1])
    assert (checks.count_solutions(checks._candidates(cells), 2) == 1).all()
    assert np.array_equal(cells != 0, cells[:, ::-1] != 0)
    puzzles = str(sudoku.Grids(cells)).split()
    assert all("guess" in sudoku_rating.techniques(puzzle) for puzzle in puzzles)
    for place in (0, 255, 511):
        assert puzzles[place] == reference.generate(4, place, "expert", "rotate180")
