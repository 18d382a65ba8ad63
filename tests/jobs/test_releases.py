"""A job that one release began must resume under every later one."""

import json
import shutil
from dataclasses import asdict, make_dataclass
from pathlib import Path

import pytest
import xxhash

from jobs_support import Multiply, write_numbers
from prunekit import InvalidInputError, PrunekitWarning, __version__, jobs, sudoku
from prunekit.jobs._journal import Identity, Journal, Written


def test_a_journal_of_version_1_resumes(source, output, tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).with_name("journal_v1"), tmp_path, dirs_exist_ok=True)
    monkeypatch.setattr("prunekit.jobs._job.__version__", "99")
    with pytest.warns(PrunekitWarning, match="started by prunekit 0.1.0"):
        summary = jobs.run(jobs.SolvePyraminxes(), source, output)
    assert summary == jobs.Summary(records=5, unanswered=1, resumed=3)
    assert output.read_text() == "L U'\nR' b'\nB'\nerror: kept from the first run\nL u'\n"


def interrupt(done, total):
    if done:
        raise KeyboardInterrupt


Later = make_dataclass("Multiply", [("extra", int, 7)], bases=(Multiply,), frozen=True)


def test_a_setting_that_came_later_counts_as_its_default(source, output):
    expected = write_numbers(source, 2000)
    with pytest.raises(KeyboardInterrupt):
        jobs.run(Multiply(), source, output, threads=1, progress=interrupt)
    with pytest.raises(InvalidInputError, match="extra was 7 and is now 8"):
        jobs.run(Later(extra=8), source, output)
    assert jobs.run(Later(), source, output).resumed > 0
    assert output.read_text() == expected


def test_a_setting_that_this_release_lacks_is_refused(source, output):
    write_numbers(source, 2000)
    with pytest.raises(KeyboardInterrupt):
        jobs.run(Later(extra=8), source, output, threads=1, progress=interrupt)
    with pytest.raises(InvalidInputError, match="extra was 8 and is now unknown"):
        jobs.run(Multiply(), source, output)


def begun_by_the_first_release(source, output, records, task=None, unanswered=0):
    """Its journal names no reader."""
    task = task or jobs.SolvePyraminxes()
    kept = b"kept\n" * records
    written = Written(records, unanswered, len(kept), xxhash.xxh3_64_hexdigest(kept))
    data = source.read_bytes()
    settings = {**asdict(task), "column": None}
    job = Identity(
        __version__, type(task).__name__, settings, len(data), xxhash.xxh3_64_hexdigest(data)
    )
    Journal(job, {}, written).save(Path(f"{output}.journal"))
    Path(f"{output}.partial").write_bytes(kept)


@pytest.mark.parametrize(
    "text",
    [
        "# mine\n1. U\n\n2. L\n3. R\n",
        "Week 1\nid,Scramble\n1,U\n2,L\n3,R\n",
        "Scrambles\nU\nL\nR\n",
        'note,scramble\n"two\nlines",U\n,"L\nB"\n"and\nhere",R\n',
        "1\tU L\t9.5\n2\tL R\t8.1\n3\tB' B R\t7.7\n",
    ],
)
@pytest.mark.parametrize("errors", [0, 1])
def test_the_first_releases_job_resumes_if_its_records_are_the_same(source, output, text, errors):
    source.write_text(text)
    begun_by_the_first_release(source, output, 2, unanswered=errors)
    assert jobs.run(jobs.SolvePyraminxes(), source, output).resumed == 2
    assert output.read_text() == "kept\nkept\nR'\n"


@pytest.mark.parametrize(
    ("text", "errors"),
    [
        # That release gave an error for the first line of these three.
        ('[\n"U L",\n"L R",\n"R B"\n]\n', 1),
        ("no,mix\n1,U L R B U L\n2,L R B U L R\n", 1),
        ("Time List:\n1. U\n2. L\n", 1),
        *(("U\nB: L\nR\n", errors) for errors in (0, 1)),
        *(("Event,Scramble\n222,U\npyram,L\npyram,R\n", errors) for errors in (0, 1)),
    ],
)
def test_the_first_releases_job_is_refused_if_its_records_differ(source, output, text, errors):
    source.write_text(text)
    begun_by_the_first_release(source, output, 2, unanswered=errors)
    with pytest.raises(InvalidInputError, match="cut the input differently"):
        jobs.run(jobs.SolvePyraminxes(), source, output)
    assert Path(f"{output}.partial").read_text() == "kept\nkept\n"


def drawn(cells):
    return "".join(f"{cells[start : start + 9]}\n" for start in range(0, 81, 9))


@pytest.mark.parametrize(
    ("layout", "errors", "resumes"),
    [
        (lambda cells: drawn(cells) + "\n", 1, True),
        (lambda cells: "Grid\n" + drawn(cells), 0, True),
        (lambda cells: json.dumps({"solution": "1" * 81, "puzzle": cells}) + "\n", 1, True),
        (lambda cells: json.dumps(list(cells.replace(".", "0")), indent=1) + "\n", 0, True),
        (lambda cells: f"[Puzzle]\n{drawn(cells)}[State]\n{drawn(cells)}", 0, False),
        (lambda cells: f"{drawn(cells)}Rating: easy\n{cells}\n", 1, False),
    ],
)
def test_the_first_releases_job_over_drawn_sudokus(source, output, layout, errors, resumes):
    puzzles = sudoku.generate(3, seed=1)
    source.write_text("".join(layout(str(puzzle)) for puzzle in puzzles))
    begun_by_the_first_release(source, output, 2, jobs.SolveSudokus(), errors)
    if resumes:
        jobs.run(jobs.SolveSudokus(), source, output)
        assert output.read_text() == f"kept\nkept\n{sudoku.solve(puzzles[2])}\n"
    else:
        with pytest.raises(InvalidInputError, match="cut the input differently"):
            jobs.run(jobs.SolveSudokus(), source, output)
