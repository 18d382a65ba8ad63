import json
import pickle

import pytest

from command_line import run_cli
from known_sequences import SCRAMBLE, U_PERM
from prunekit import InvalidInputError, Status, cube, jobs, twisty

PUZZLE = {
    "orbits": [{"orbitName": "P", "numPieces": 3, "numOrientations": 1}],
    "defaultPattern": {"P": {"pieces": [0, 1, 2]}},
    "moves": {"a": {"P": {"permutation": [1, 0, 2]}}, "b": {"P": {"permutation": [0, 2, 1]}}},
}


def test_a_file_is_answered_line_by_line(tmp_path):
    (path := tmp_path / "in.csv").write_text("No.,Scramble\n1,R U F'\n2,R Q\n3,D\n")
    run = run_cli("twisty", "solve", "2x2x2", "--moves", "R U F", "-f", path)
    assert (run.code, run.out) == (1, "F U' R'\nerror: 'Q' at position 3 is not a move\nU'\n")
    assert "line 3" in run.err


def test_json_has_costs_lists_and_bounds():
    options = ["--metric", "quarter", "--solutions", 2, "--json"]
    entry = json.loads(run_cli("twisty", "solve", "2x2x2", "R2", *options).out)
    assert (entry["solution"], entry["length"], entry["cost"]) == ("R2", 1, 2)
    assert entry["costs"][0] == 2 < entry["costs"][1]
    assert entry["solutions"][0] == "R2"
    late = run_cli("twisty", "solve", "3x3x3", SCRAMBLE, "--timeout", 0.02, "--memory", 2, "--json")
    entry = json.loads(late.out)
    assert (late.code, entry["status"], entry["lower_bound"] > 4) == (1, "out_of_time", True)


def test_a_definition_and_a_goal_come_from_files(tmp_path):
    (path := tmp_path / "p.json").write_text(json.dumps(PUZZLE))
    (goal := tmp_path / "goal.json").write_text('{"P": {"pieces": [0, 1, 1]}}')
    assert run_cli("twisty", "count", path).out == "0 1\n1 2\n2 2\n3 1\n"
    assert run_cli("twisty", "count", path, "--goal", goal).out == "0 1\n1 1\n2 1\n"
    assert run_cli("twisty", "solve", path, "--all", stdin="a b a\n").out == "a b a; b a b\n"
    task = pickle.dumps(jobs.SolveTwisty(puzzle=str(path)))
    path.write_text("a b\n")
    jobs.run(pickle.loads(task), path, tmp_path / "out")
    assert (tmp_path / "out").read_text() == "b a\n"


def test_scrambles_are_those_of_the_library():
    run = run_cli("twisty", "scramble", "2x2x2", "-n", 300, "--seed", 3)
    assert run.out.splitlines() == list(map(str, twisty.scrambles("2x2x2", 300, seed=3)))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("twisty solve megaminx R", "puzzle must be 2x2x2"),
        ("twisty solve 2x2x2 R --solutions all", "--max-length must be given"),
        ("twisty solve 2x2x2 R --solutions 1000000", "--solutions must be from 1"),
        ("twisty count skewb --moves F", "--moves must name moves of the puzzle"),
        ("twisty count skewb --goal missing.json", "cannot read missing.json"),
        ("twisty scramble skewb --subset pll", "--subset is only for"),
        ("cube solve R --moves R --moves U", "--moves takes one value"),
        ("cube solve R --face U", "--face needs a step"),
        ("cube solve R --step cross --without U", "do not go with"),
        ("cube solve R --memory 5", "--memory is only for"),
    ],
)
def test_a_wrong_call_names_its_option(call, message):
    run = run_cli(*call.split())
    assert (run.code, run.out) == (2, "")
    assert message in run.err


def test_the_cube_hands_over_what_its_solvers_cannot_do():
    stickers = str(cube.Cube(U_PERM))
    run = run_cli("cube", "solve", "--optimal", "--moves", "R U", U_PERM, stickers, "F", "R Q")
    first, second, beyond, wrong = run.out.splitlines()
    assert first == second == str(cube.solve(U_PERM, moves="R U"))
    assert (len(first.split()), cube.Cube(f"{U_PERM} {first}")) == (11, cube.Cube())
    assert beyond == "error: these moves cannot take this state to the goal"
    assert "'Q' at position 3" in wrong

    crosses = cube.solve(SCRAMBLE, step="cross", solutions=5)
    run = run_cli("cube", "solve", "--step", "cross", "--solutions", 5, SCRAMBLE)
    assert run.out == "; ".join(map(str, crosses)) + "\n"
    found = cube.solve_many([SCRAMBLE, "Q"], step="cross")
    assert (found[0], found[1].status) == (crosses[0], Status.INVALID)
    with pytest.raises(InvalidInputError, match="do not go with"):
        cube.solve("R", metric="slice", improve=1)


def test_a_question_mark_makes_a_goal_partial_unless_it_is_a_colour():
    top = "U" * 9 + "?" * 45
    assert str(cube.solve("D R U", goal=top)) == "U' R'"
    run = run_cli("cube", "solve", "D R U", "--order", "RUFDLB", "--goal", "?" * 9 + top[:45])
    assert run.out == "U' R'\n"
    assert str(cube.solve("D R U", goal=str(cube.Cube()).replace("D", "?"))) == "U' R' D'"
