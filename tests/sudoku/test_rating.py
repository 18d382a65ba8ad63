import csv
import json
import shutil
import subprocess

import numpy as np
import pytest

import prunekit
from command_line import run_cli
from prunekit import Status, sudoku
from prunekit.bench import workloads
from reference import sudoku_rating as reference
from reference.sudoku import PUZZLE, SOLUTION, with_cell

BLANK = "." * 81
UNSOLVABLE = with_cell(PUZZLE, 0, "7")


@pytest.fixture(scope="module")
def modelled():
    puzzles = [PUZZLE, SOLUTION, *map(str, sudoku.generate(201, seed=3))]
    return {puzzle: reference.techniques(puzzle) for puzzle in puzzles}


def test_the_sample_has_every_technique_and_level(modelled):
    assert set().union(*modelled.values()) == {*reference.TECHNIQUES, "guess"}
    assert len(set(map(reference.level, modelled.values()))) == 4


@pytest.mark.parametrize("threads", [1, 3])
def test_ratings_are_those_of_the_model(modelled, each_isa, threads):
    rated = sudoku.rate_many(modelled.keys(), threads=threads)
    assert [each.techniques for each in rated] == list(modelled.values())
    assert rated.levels.tolist() == list(map(reference.level, modelled.values()))


def test_a_puzzle_alone_rates_as_in_a_batch(modelled):
    assert list(map(sudoku.rate, modelled)) == list(sudoku.rate_many(modelled.keys()))


def test_a_transformation_keeps_the_techniques(modelled):
    shuffled = [sudoku.shuffle(puzzle, seed=seed) for seed, puzzle in enumerate(modelled)]
    assert [each.techniques for each in sudoku.rate_many(shuffled)] == list(modelled.values())


def test_guesses_and_grids_are_the_solvers(modelled):
    rated = sudoku.rate_many(modelled.keys())
    assert rated.guesses.tolist() == [sudoku.solve_many([each]).nodes - 1 for each in modelled]
    assert np.array_equal(rated.grids, sudoku.solve_many(modelled.keys()).grids)


@pytest.mark.skipif(not shutil.which("qqwing"), reason="qqwing is not installed")
def test_levels_are_those_of_qqwing():
    puzzles = sudoku.generate(1000, seed=1)
    command = ["qqwing", "--solve", "--stats", "--csv"]
    table = subprocess.check_output(command, input=f"{puzzles}\n", text=True)
    theirs = [row["Difficulty"].lower() for row in csv.DictReader(table.splitlines())]
    assert sudoku.rate_many(puzzles).levels.tolist() == theirs


def test_a_puzzle_without_one_solution_has_no_rating():
    rated = sudoku.rate_many([BLANK, UNSOLVABLE, "11" + "." * 79, "123", PUZZLE])
    assert [each.status for each in rated] == [
        Status.MANY_SOLUTIONS,
        Status.NO_SOLUTION,
        Status.INVALID,
        Status.INVALID,
        Status.OK,
    ]
    assert [(bool(each), each.level, each.techniques) for each in rated[:4]] == [
        (False, "", ())
    ] * 4
    assert str(rated[2]) == "error: row 1 holds two 1s"
    assert rated[4] == sudoku.rate(PUZZLE)
    assert len(sudoku.rate_many([])) == 0
    with pytest.raises(sudoku.ManySolutionsError):
        sudoku.rate(BLANK)
    with pytest.raises(prunekit.NoSolutionError):
        sudoku.rate(UNSOLVABLE)
    with pytest.raises(prunekit.InvalidInputError, match="two 1s"):
        sudoku.rate("11" + "." * 79)


def test_the_command_prints_a_line_for_each_puzzle():
    run = run_cli("sudoku", "rate", stdin=f"{PUZZLE}\n{BLANK}\n")
    assert (run.code, run.out) == (1, f"{sudoku.rate(PUZZLE)}\nerror: more than one solution\n")
    good, bad = map(json.loads, run_cli("sudoku", "rate", "--json", PUZZLE, BLANK).out.splitlines())
    used = reference.techniques(PUZZLE)
    assert good["techniques"] == list(used)
    assert (good["level"], good["guesses"]) == (reference.level(used), 0)
    assert (bad["status"], "level" in bad) == ("many_solutions", False)


@pytest.mark.slow
def test_the_workload_accepts_only_the_models_levels():
    (workload,) = (each for each in workloads.of_part("sudoku") if each.id == "sudoku.rate")
    puzzles = workload.inputs()
    # The rest are these with other digits.
    levels = [reference.level(reference.techniques(str(sudoku.Grid(p)))) for p in puzzles[:512]]
    workload.check(puzzles, levels * 32)
    with pytest.raises(workloads.WrongAnswerError, match="levels"):
        workload.check(puzzles, levels[::-1] * 32)


def test_ratings_become_plain_dicts():
    puzzle = sudoku.generate(1, seed=1, level="simple")[0]
    rated, refused = sudoku.rate_many([puzzle, "." * 81]).to_dicts()
    assert (rated["level"], rated["error"]) == ("simple", None)
    assert (refused["level"], refused["status"]) == (None, "many_solutions")
