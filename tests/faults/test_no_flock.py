"""Jobs and the table cache on a file system that has no locks."""

import errno
import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from jobs_support import Multiply, hooks, start_python, write_numbers
from prunekit import PrunekitWarning, ResourceError, _locks, jobs
from prunekit.tables import _obtain
from toy_tables import TOY, builds, fill, is_right

fcntl = pytest.importorskip("fcntl")

# Takes both locks as another host, and dies.
DEAD_HOST = """
import errno, fcntl, os, pathlib, socket, sys
def flock(*call):
    raise OSError(errno.ENOSYS, "no flock")
fcntl.flock, socket.gethostname = flock, lambda: "elsewhere"
from prunekit import _locks
from prunekit.tables import _cache
from toy_tables import TOY
_locks.LEASE_SECONDS = 0.3
with _locks.only_writer(pathlib.Path("out")), _cache.locked(TOY):
    os._exit(0)
"""


@pytest.fixture(autouse=True, params=["ENOSYS", "ENOLCK"])
def no_flock(request, tmp_path, monkeypatch):
    def flock(*call):
        number = getattr(errno, request.param)
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(fcntl, "flock", flock)
    monkeypatch.setattr(_locks, "LEASE_SECONDS", 0.3)
    monkeypatch.setenv("PRUNEKIT_CACHE", str(tmp_path))
    monkeypatch.setenv("TOY_BUILD_LOG", str(tmp_path / "builds"))
    monkeypatch.delenv("PRUNEKIT_STORAGE", raising=False)
    monkeypatch.chdir(tmp_path)
    yield
    hooks.clear()


@pytest.mark.filterwarnings("error")
def test_a_job_runs_and_a_table_is_saved(tmp_path):
    expected = write_numbers(tmp_path / "in", 3)
    jobs.run(Multiply(), "in", "out")
    assert (tmp_path / "out").read_text() == expected
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in", "out"]
    _obtain.obtain(TOY, 1, None)
    assert (tmp_path / "toy.v1.table").exists()


def test_what_a_dead_host_held_is_taken_over(tmp_path):
    def not_for_ever(done, total):
        assert time.monotonic() < deadline

    assert start_python("-c", DEAD_HOST, stderr=subprocess.DEVNULL).wait(60) == 0
    expected = write_numbers(tmp_path / "in", 3)
    with pytest.warns(PrunekitWarning, match=r"waiting for out\.journal\.lease"):
        jobs.run(Multiply(), "in", "out")
    assert (tmp_path / "out").read_text() == expected
    deadline = time.monotonic() + 20
    with pytest.warns(PrunekitWarning, match=r"toy\.lease"):
        assert is_right(_obtain.obtain(TOY, 1, not_for_ever, must_save=True).block)


@pytest.mark.filterwarnings("ignore:waiting for")
def test_a_living_job_keeps_its_output(tmp_path, monkeypatch):
    def second_job(context):
        hooks.clear()
        with pytest.raises(ResourceError, match=r"another job .* out\.journal\.lease") as refusal:
            jobs.run(Multiply(), "in", "out")
        refusals.append(refusal)

    monkeypatch.setattr(_locks, "LEASE_SECONDS", 1.0)
    refusals = []
    expected = write_numbers(tmp_path / "in", 3)
    hooks[1] = second_job
    jobs.run(Multiply(), "in", "out")
    assert (len(refusals), (tmp_path / "out").read_text()) == (1, expected)


@pytest.mark.filterwarnings("ignore:waiting for")
def test_a_table_is_built_once(monkeypatch):
    monkeypatch.setattr(_locks, "LEASE_SECONDS", 30.0)
    slow = replace(TOY, build=lambda *call: (time.sleep(0.1), fill(*call)))
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda _: _obtain.obtain(slow, 1, None), range(3)))
    assert all(is_right(each.block) for each in results)
    assert builds() == 1
