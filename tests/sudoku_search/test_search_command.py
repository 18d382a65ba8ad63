import json

from command_line import run_cli
from known_grids import ONE_OF_29, TWINS, WITHOUT_17
from prunekit import jobs, sudoku
from prunekit.sudoku import _search_task


def search(*args, **options):
    return run_cli("sudoku", "search", *args, **options)


def test_the_output_holds_the_puzzles_alone():
    run = search(TWINS[0], WITHOUT_17, "--clues", 17)
    assert (run.code, sorted(run.out.split("\n"))) == (0, ["", *TWINS])
    assert run.err.splitlines() == [
        "argument 1: 2 puzzles with 17 clues, 1 essentially different",
        "argument 2: no puzzle with 17 clues",
    ]


def test_json_has_the_grid_and_says_that_the_search_was_complete():
    run = search("--json", "--counts", "--method", "chunks", "--tile", 64, stdin=TWINS[0])
    entry = json.loads(run.out)
    assert entry["grid"] == str(sudoku.solve(TWINS[0]))
    assert (entry["puzzles"], entry["classes"], entry["complete"]) == (TWINS, 1, True)
    assert entry["counts"] == sudoku.search(TWINS[0], method="chunks", tile=64).counts


def test_counts_go_to_standard_error():
    run = search(WITHOUT_17, "--clues", 15, "--counts")
    assert (run.code, run.out) == (0, "")
    assert "passed_minimum" in run.err


def test_a_search_out_of_time_never_says_that_there_is_none():
    run = search(ONE_OF_29, "--timeout", 0)
    assert run.code == 1
    assert run.out.startswith("error: out of time: the search is incomplete")
    assert "no puzzle" not in run.out + run.err
    entry = json.loads(search(ONE_OF_29, "--timeout", 0, "--json").out)
    assert (entry["status"], entry["complete"]) == ("out_of_time", False)


def test_an_interrupted_search_says_that_it_is_incomplete(monkeypatch):
    def interrupted(*args):
        raise KeyboardInterrupt

    monkeypatch.setattr(_search_task, "run_plan", interrupted)
    run = search(WITHOUT_17)
    assert (run.code, run.out) == (130, "")
    assert "incomplete" in run.err


def test_a_bad_grid_gets_an_error_in_its_place():
    run = search("." * 81, "11" + WITHOUT_17[2:], WITHOUT_17, "--clues", 12)
    unfinished, clash = run.out.splitlines()
    assert run.code == 1
    assert unfinished.startswith("error: the grid is unfinished")
    assert "row 1" in clash
    assert "argument 3: no puzzle with 12 clues" in run.err


def test_a_wrong_call_exits_with_2():
    assert search(WITHOUT_17, "--clues", 19).code == 2
    assert search(WITHOUT_17, "--all-third-bands", "--stack-limit").code == 2


def test_a_file_gives_sorted_finds_in_the_order_of_its_grids(tmp_path):
    grids = tmp_path / "grids.txt"
    grids.write_text(f"{TWINS[1]}\n{WITHOUT_17}\n123\n")
    run = search("-f", grids, "-o", tmp_path / "by_command.txt", "--threads", 2)
    summary = jobs.run(jobs.SearchGrids(method="chunks"), grids, tmp_path / "by_call.txt")
    assert (run.code, summary.records, summary.unanswered) == (1, 3, 1)
    for name in ("by_command.txt", "by_call.txt"):
        assert (tmp_path / name).read_text().splitlines() == [*TWINS, "error: 3 cells, not 81"]
