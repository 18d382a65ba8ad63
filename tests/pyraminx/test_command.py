import json

import pytest

from command_line import run_cli
from prunekit import InvalidInputError, pyraminx
from reference import pyraminx as model

SCRAMBLES = ["U", "U L' B R' U B' L R u b'", "R B l"]
SOLUTIONS = "".join(f"{pyraminx.solve(each, look_ahead=4)}\n" for each in SCRAMBLES)


def rows(template, header=""):
    lines = [
        template.format(number=number, moves=moves, stickers=model.scrambled(moves))
        for number, moves in enumerate(SCRAMBLES, start=1)
    ]
    return header + "\n".join(lines)


@pytest.mark.parametrize(
    "text",
    [
        rows("{moves}"),
        rows("{stickers}"),
        rows("{number}. {moves}\r", "\ufeff# round 1\r\n\r\n"),
        rows("{moves} // note").replace("'", "’"),
        rows("{number}\t{stickers}\t7"),
        rows("{moves}\tU' L"),
        rows("{moves}\tU' L", "mix\tsolution\n"),
        rows('{number},"{moves}",x', "Practice\nid,Scramble,note\n"),
        rows("{number};3.52;;{moves};2024-01-01", "No.;Time;Comment;Scramble;Date\n"),
    ],
)
def test_files_as_people_save_them(tmp_path, text):
    path = tmp_path / "states.txt"
    path.write_bytes(text.encode())
    run = run_cli("pyraminx", "solve", "-f", path)
    assert (run.code, run.out, run.err) == (0, SOLUTIONS, "")
    assert [str(each) for each in pyraminx.solve_many(pyraminx.read(path))] == run.out.splitlines()


def test_other_events_of_the_wca_export_are_refused(tmp_path):
    path = tmp_path / "export.tsv"
    path.write_text("eventId\tscramble\npyram\tU L\nskewb\tU L\n")
    run = run_cli("pyraminx", "solve", "-f", path)
    assert (run.code, run.out.splitlines()[0]) == (1, "L' U'")
    with pytest.raises(InvalidInputError, match=r"export\.tsv, line 3: eventId is 'skewb'"):
        list(pyraminx.read(path))


def test_arguments_and_standard_input():
    assert run_cli("pyraminx", "solve", *SCRAMBLES, "--look-ahead", 2).out == SOLUTIONS
    assert run_cli("pyraminx", "solve", stdin=rows("{moves}")).out == SOLUTIONS
    assert "put quotes" in run_cli("pyraminx", "solve", "U", "L'").err


@pytest.mark.parametrize("flags", [[], ["--all"]])
def test_a_bad_record_keeps_its_place(flags):
    run = run_cli("pyraminx", "solve", "--max-length", 2, *flags, stdin="U\nU X\nU L R\nb\n")
    assert run.code == 1
    assert [line[:12] for line in run.out.splitlines()] == [
        "U'",
        "error: 'X' a",
        "error: there",
        "b'",
    ]
    assert "line 2" in run.err
    assert "line 3" in run.err


def test_all_solutions_and_json():
    state = "U L U' L' U L"
    expected = [str(each) for each in pyraminx.solve_all(state)]
    assert len(expected) > 1
    assert run_cli("pyraminx", "solve", "--all", state).out == "; ".join(expected) + "\n"
    entry = json.loads(run_cli("pyraminx", "solve", "--all", "--json", state).out)
    assert (entry["solution"], entry["solutions"], entry["length"]) == (expected[0], expected, 6)
    assert json.loads(run_cli("pyraminx", "solve", "--json", state).out)["solution"] == expected[0]


@pytest.mark.parametrize("flags", [["--look-ahead", 12], ["--max-length", -1]])
def test_a_wrong_call(flags):
    run = run_cli("pyraminx", "solve", "U", *flags)
    assert (run.code, run.out) == (2, "")


def test_scrambles_are_those_of_python_and_can_be_solved(tmp_path):
    path, output = tmp_path / "scrambles.txt", tmp_path / "solutions.txt"
    assert run_cli("pyraminx", "scramble", "-n", 2100, "--seed", 4, "-o", path).code == 0
    scrambles = path.read_text().splitlines()
    assert scrambles == [str(each) for each in pyraminx.scrambles(2100, seed=4)]
    assert run_cli("pyraminx", "solve", "-f", path, "-o", output).code == 0
    for scramble, solution in zip(scrambles, output.read_text().splitlines(), strict=True):
        assert model.scrambled(f"{scramble} {solution}") == model.SOLVED


def test_scrambles_as_states():
    call = ("pyraminx", "scramble", "--seed", 4, "--no-tips")
    entry = json.loads(run_cli(*call, "--json").out)
    assert entry["scramble"].isupper()
    assert (
        run_cli(*call, "--states").out.strip()
        == entry["state"]
        == model.scrambled(entry["scramble"])
    )


def test_show(tmp_path):
    puzzle = pyraminx.Pyraminx("U L'")
    assert run_cli("pyraminx", "show", "U", "L'").out == puzzle.net() + "\n"
    tipless = run_cli("pyraminx", "show", "--as", "facelets", "--no-tips", stdin="U L'\n")
    assert tipless.out == model.without_tips(str(puzzle)) + "\n"
    run_cli("pyraminx", "show", "U L'", "-o", tmp_path / "net.svg")
    assert (tmp_path / "net.svg").read_text() == puzzle.svg() + "\n"
    assert run_cli("pyraminx", "show", "X").code == 1
