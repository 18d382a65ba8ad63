import errno
import itertools
import os
import shutil
import threading
import time
from pathlib import Path

import pytest

from jobs_support import Multiply, answered, hooks, journalled_records, wait_until, write_numbers
from prunekit import Error, InvalidInputError, ResourceError, jobs
from prunekit._records import _source
from prunekit.jobs import _journal, _partial, _resumable, _table_checks


def interrupt_after(records):
    def progress(done, total):
        if done >= records:
            raise KeyboardInterrupt

    return progress


@pytest.fixture
def expected(source, output):
    """Leaves a job that was interrupted, and gives the output that it should end with."""
    expected = write_numbers(source, 2000)
    with pytest.raises(KeyboardInterrupt):
        jobs.run(Multiply(), source, output, threads=1, progress=interrupt_after(5))
    answered.clear()
    return expected


def files_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_resuming_repeats_no_work(source, output, expected):
    assert not output.exists()
    done = journalled_records(output)
    with Path(f"{output}.partial").open("a") as partial:
        partial.write("the half-written end of a shard")
    assert jobs.run(Multiply(), source, output, threads=2) == jobs.Summary(2000, 0, resumed=done)
    assert done >= 5
    assert sorted(answered) == list(range(done, 2000))
    assert output.read_text() == expected
    assert sorted(files_of(output.parent)) == ["in.txt", "out.txt"]


def test_work_behind_a_slow_record_is_kept_with_its_errors(source, output):
    source.write_text("x\n0\n" + "1\ny\n" * 50)
    hooks[0] = lambda context: wait_until(lambda: context.progress(0, 0))
    with pytest.raises(KeyboardInterrupt):
        jobs.run(Multiply(), source, output, threads=2, progress=interrupt_after(101))
    hooks.clear()
    answered.clear()
    assert jobs.run(Multiply(), source, output) == jobs.Summary(102, 51, resumed=101)
    assert answered == [0]
    error = "error: '{}' is not a number\n".format
    assert output.read_text() == error("x") + "0\n" + ("2\n" + error("y")) * 50


def test_what_was_chosen_at_the_start_holds(source, output):
    expected = write_numbers(source, 2000)
    with pytest.raises(KeyboardInterrupt):
        jobs.run(Multiply(factor=None), source, output, progress=interrupt_after(5))
    hooks["auto"] = 3
    jobs.run(Multiply(factor=None), source, output)
    assert output.read_text() == expected


def flip_a_bit(path, position):
    content = bytearray(path.read_bytes())
    content[position] ^= 1
    path.write_bytes(content)


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("in.txt", lambda path: flip_a_bit(path, -3), "the input has changed"),
        ("out.txt.partial", lambda path: flip_a_bit(path, 0), "partial has changed"),
        ("out.txt.partial", lambda path: os.truncate(path, 3), "partial has changed"),
        ("out.txt.partial", Path.unlink, "partial is missing"),
        ("out.txt.journal", lambda path: flip_a_bit(path, -90), "journal is damaged"),
        ("out.txt.journal", lambda path: os.truncate(path, 0), "journal is damaged"),
        ("out.txt.journal", Path.unlink, "partial exists"),
        ("out.txt", Path.touch, "out.txt exists"),
    ],
)
def test_a_changed_file_is_refused_and_left_alone(source, output, expected, name, change, cause):
    change(output.parent / name)
    before = files_of(output.parent)
    with pytest.raises(InvalidInputError, match=cause):
        jobs.run(Multiply(), source, output)
    assert files_of(output.parent) == before


def test_a_changed_setting_or_an_unknown_format_is_refused(source, output, expected, monkeypatch):
    with pytest.raises(InvalidInputError, match="factor was 2 and is now 3"):
        jobs.run(Multiply(factor=3), source, output, overwrite=True)
    monkeypatch.setattr(_journal, "VERSION", 2)
    with pytest.raises(InvalidInputError, match="journal has version 1, not 2"):
        jobs.run(Multiply(), source, output)


def test_an_input_that_changes_during_the_run_is_noticed(source, output, monkeypatch):
    monkeypatch.setattr(_source, "READ_SIZE", 64)
    write_numbers(source, 2000)
    hooks[3] = lambda context: write_numbers(source, 2001)
    with pytest.raises(InvalidInputError, match="changed while it was being read"):
        jobs.run(Multiply(), source, output)
    assert not output.exists()


def test_an_older_output_stays_until_the_new_one_is_whole(source, output):
    expected = write_numbers(source, 2000)
    output.write_text("older")
    with pytest.raises(KeyboardInterrupt):
        jobs.run(Multiply(), source, output, overwrite=True, progress=interrupt_after(5))
    assert output.read_text() == "older"
    jobs.run(Multiply(), source, output, overwrite=True)
    assert output.read_text() == expected


def test_an_output_that_appears_meanwhile_is_not_replaced(source, output):
    expected = write_numbers(source, 10)
    hooks[3] = lambda context: output.write_text("someone else's")
    with pytest.raises(InvalidInputError, match="exists"):
        jobs.run(Multiply(), source, output)
    assert output.read_text() == "someone else's"
    assert jobs.run(Multiply(), source, output, overwrite=True).resumed == 10
    assert output.read_text() == expected


def test_two_jobs_cannot_share_an_output(source, output):
    expected = write_numbers(source, 10)
    refusals = []

    def second_job(context):
        with pytest.raises(ResourceError, match="another job is writing") as refusal:
            jobs.run(Multiply(), source, output)
        refusals.append(refusal)

    hooks[3] = second_job
    jobs.run(Multiply(), source, output)
    assert (len(refusals), output.read_text()) == (1, expected)


class FailingDisk:
    """Every write, flush, renaming and removal fails from a given one on.

    ``crash`` gets a copy of the folder as it is at that moment, which is what a kill would leave.
    """

    def __init__(self, patch, fail_from, folder, crash):
        self.failed = False
        self._steps = itertools.count()
        self._fail_from, self._folder, self._crash = fail_from, folder, crash
        for owner, name in [(os, "fsync"), (Path, "replace"), (Path, "unlink"), (Path, "open")]:
            patch.setattr(owner, name, self._guarded(getattr(owner, name)))
        halves = self._guarded(lambda file, data: file.write(data))
        patch.setattr(
            _partial,
            "write_all",
            lambda file, data: [halves(file, data[:1]), halves(file, data[1:])],
        )

    def _guarded(self, step):
        def guarded(*args, **options):
            if "rb" not in args and next(self._steps) >= self._fail_from:
                if not self.failed:
                    shutil.copytree(self._folder, self._crash)
                self.failed = True
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return step(*args, **options)

        return guarded


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot copy a file that is locked")
def test_a_failure_or_a_kill_at_any_step_loses_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(_resumable, "SAVE_SECONDS", 0)
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    for step in itertools.count():
        folder, crash = tmp_path / f"full{step}", tmp_path / f"crash{step}"
        folder.mkdir()
        expected = write_numbers(folder / "in", 6)
        with monkeypatch.context() as patch:
            disk = FailingDisk(patch, step, folder, crash)
            try:
                jobs.run(Multiply(), folder / "in", folder / "out", threads=1)
            except ResourceError as error:
                assert "No space left" in str(error)  # noqa: PT017
        if not disk.failed:
            break
        for place in (folder, crash):
            if (place / "out.journal").exists() or not (place / "out").exists():
                jobs.run(Multiply(), place / "in", place / "out")
            assert (place / "out").read_text() == expected, step
    assert step > 30


def test_results_since_the_last_good_check_of_the_tables_are_dropped(source, output, monkeypatch):
    def recheck():
        if damaged.is_set():
            raise Error("the table 'full' has changed in memory")

    def damage(context):
        wait_until(lambda: journalled_records(output) > 0)
        time.sleep(0.05)
        _table_checks.check()
        damaged.set()

    damaged = threading.Event()
    monkeypatch.setattr(_table_checks._store, "recheck", recheck)
    monkeypatch.setattr(_table_checks, "INTERVAL", 0.2)
    monkeypatch.setattr(_resumable, "_HISTORY_GAP", 0.01)
    monkeypatch.setattr(_resumable, "SAVE_SECONDS", 0.01)
    expected = write_numbers(source, 100, pause=0.004)
    hooks[30] = damage
    with pytest.raises(Error, match="changed in memory"):
        jobs.run(Multiply(), source, output, threads=1)
    assert 0 < journalled_records(output) <= 30
    damaged.clear()
    hooks.clear()
    jobs.run(Multiply(), source, output)
    assert output.read_text() == expected
