import json
import threading
from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobs_support import Multiply, answered, hooks, wait_until, write_numbers
from prunekit import InvalidInputError, Status, jobs
from prunekit._records import Record, Shard
from prunekit._solutions import Solutions, Solved
from prunekit.jobs import _execution, _runner
from prunekit.jobs._intake import Intake
from prunekit.jobs._job import Job, Listener


@pytest.mark.parametrize("threads", [1, 3])
def test_answers_come_in_input_order(source, output, threads):
    expected = write_numbers(source, 3000)
    hooks[0] = lambda context: threads == 1 or wait_until(lambda: len(answered) > 100)
    seen = []
    summary = jobs.run(
        Multiply(), source, output, threads=threads, progress=lambda *now: seen.append(now)
    )
    assert output.read_text() == expected
    assert summary == jobs.Summary(records=3000, unanswered=0, resumed=0)
    assert seen[-1] == (3000, 3000)
    assert sorted(path.name for path in output.parent.iterdir()) == ["in.txt", "out.txt"]


def test_bad_records_keep_their_places(source, output):
    source.write_text("id,number\n1,4\n2,\n3,x\n4,5\n")
    assert jobs.run(Multiply(), source, output).unanswered == 2
    assert output.read_text().splitlines() == [
        "8",
        "error: column 'number' is empty",
        "error: 'x' is not a number",
        "10",
    ]
    jobs.run(Multiply(json=True), source, output, overwrite=True)
    assert [json.loads(line) for line in output.read_text().splitlines()[:2]] == [
        {"line": 2, "input": "4", "status": "ok", "product": 8},
        {"line": 3, "input": "", "status": "invalid", "error": "column 'number' is empty"},
    ]


def test_a_shard_that_proves_slow_is_cut_up(source, output, monkeypatch):
    monkeypatch.setattr(_execution, "MAX_SHARD_SECONDS", 0.05)
    source.write_text("1\n" * 200 + "2 0.06\n" * 5)
    results = []
    listener = Listener()
    listener.written = results.append
    Job(Multiply(), output, str(source), threads=2).run(listener)
    assert output.read_text() == "2\n" * 200 + "4\n" * 5
    assert [result.records for result in results if b"4" in result.output] == [1] * 5


def test_shards_shrink_towards_the_end():
    intake = Intake(iter([Shard.of([Record(1, "x")] * 1000)]), None, wake=None)
    size = _runner.ShardSize(1)
    size.count = 160
    counts = []
    while piece := intake.take(size.near_end(intake.left(), 4), 1 << 20):
        counts.append(len(piece.shard))
    assert (counts[0], sum(counts), max(counts[-3:])) == (160, 1000, 10)


def test_little_piles_up_behind_a_slow_record(source, output, monkeypatch):
    monkeypatch.setattr(_runner, "MAX_EARLY_BYTES", 1)
    expected = write_numbers(source, 5000)
    ahead = []
    hooks[0] = lambda context: threading.Event().wait(0.3) or ahead.append(len(answered))
    jobs.run(Multiply(), source, output, threads=2)
    assert ahead[0] < 100
    assert output.read_text() == expected


@dataclass(frozen=True, kw_only=True)
class Spreading(Multiply):
    def spreads(self, reproducible):
        return True


def test_a_spreading_task_gets_all_threads_and_streams_unless_journalled(source, output):
    def note(context):
        assert (context.threads, threading.current_thread()) == (3, threading.main_thread())
        if context.emit:
            context.emit(b"found\n")

    hooks[1] = note
    write_numbers(source, 3)
    written = []
    Job(Spreading(), written.append, str(source), threads=3).run(Listener())
    assert written == [b"0\n", b"found\n", b"2\n", b"4\n"]
    jobs.run(Spreading(), source, output, threads=3)
    assert output.read_text() == "0\n2\n4\n"


def test_wrong_calls_are_refused_and_leave_nothing(source, output):
    write_numbers(source, 3)
    for cause, call in {
        "task must be": lambda: jobs.run("cube", source, output),
        "threads must be": lambda: jobs.run(Multiply(), source, output, threads=0),
        "client must be": lambda: jobs.run(Multiply(), source, output, client="host:1"),
        "cannot read": lambda: jobs.run(Multiply(), output, source),
        "is the input too": lambda: jobs.run(Multiply(), source, source, overwrite=True),
        "it is a folder": lambda: jobs.run(Multiply(), source, source.parent),
        "folder does not exist": lambda: jobs.run(Multiply(), source, output / "x"),
    }.items():
        with pytest.raises(InvalidInputError, match=cause):
            call()
    assert list(source.parent.iterdir()) == [source]


@given(st.lists(st.integers(1, 6), max_size=12), st.lists(st.integers(0, 50), unique=True))
def test_finished_records_are_left_out(sizes, cuts):
    numbers = iter(range(100))
    shards = [Shard.of([Record(next(numbers), "x") for _ in range(size)]) for size in sizes]
    cuts.sort()
    finished = [range(start, stop) for start, stop in zip(cuts[::2], cuts[1::2], strict=False)]
    intake = Intake(iter(shards), None, wake=None)
    intake.skip(finished)
    taken = []
    while piece := intake.take(4, 100):
        assert list(piece.shard.lines) == list(range(piece.start, piece.end))
        taken += piece.shard.lines
    assert taken == [n for n in range(sum(sizes)) if not any(n in part for part in finished)]


@given(st.lists(st.none() | st.lists(st.integers(0, 2), max_size=4), min_size=1))
def test_solutions_print_as_their_strings(batch):
    solutions = Solutions(
        np.array([Status.INVALID if moves is None else Status.OK for moves in batch], np.uint8),
        np.array([-1 if moves is None else len(moves) for moves in batch], np.int8),
        np.array([[*(moves or []), *[255] * 4][:4] for moves in batch], np.uint8),
        ("U", "R'", "Fw2"),
        {index: "why" for index, moves in enumerate(batch) if moves is None},
    )
    solved = Solved(solutions, np.zeros(len(batch), np.int8), {}, {})
    answers = Multiply().render_solutions(Shard.of([Record(1, "x")] * len(batch)), solved)
    assert answers.output.decode() == "".join(f"{solution}\n" for solution in solutions)
    assert answers.errors == solutions.messages
