"""Clusters whose workers come and go."""

import os
import signal
from contextlib import contextmanager

import psutil
import pytest

from dask_cluster import running_cluster
from jobs_support import Multiply, Perilous, wait_until, write_numbers
from prunekit import jobs
from prunekit.jobs import _cluster

distributed = pytest.importorskip("distributed")

pytestmark = pytest.mark.filterwarnings("ignore:.*has no workers")
forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="a record is tried apart by fork")
PATIENCE = 2400  # calls of a progress callback: about two minutes of waiting


def each_tick(action):
    """A progress callback that fails a job which is stuck."""
    ticks = iter(range(PATIENCE))

    def progress(done, total):
        assert next(ticks, None) is not None, "the job is stuck"
        action()

    return progress


@contextmanager
def adaptive_cluster(folder, processes):
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": folder}
    with (
        distributed.LocalCluster(
            n_workers=0, threads_per_worker=1, processes=processes, protocol="tcp", **options
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield cluster, client


def test_an_adaptive_cluster_starts_from_no_workers(source, output, tmp_path):
    expected = write_numbers(source, 5)
    with adaptive_cluster(tmp_path, processes=False) as (cluster, client):
        cluster.adapt(minimum=0, maximum=1, interval="50ms")
        jobs.run(Multiply(), source, output, client=client, progress=each_tick(lambda: None))
    assert output.read_text() == expected


@pytest.mark.slow
def test_an_adaptive_cluster_grows_to_its_maximum_and_shrinks_again(source, output, tmp_path):
    expected = write_numbers(source, 3000, pause=0.02)
    sizes = set()
    with adaptive_cluster(tmp_path, processes=True) as (cluster, client):
        cluster.adapt(minimum=0, maximum=3)
        count = each_tick(lambda: sizes.add(len(cluster.scheduler.workers)))
        jobs.run(Multiply(), source, output, client=client, progress=count)
        wait_until(lambda: not cluster.scheduler.workers)
    assert (min(sizes), max(sizes)) == (0, 3)
    assert output.read_text() == expected


@pytest.fixture(params=[0, pytest.param(3, marks=pytest.mark.slow)])
def cluster(request, tmp_path, monkeypatch):
    """Its scheduler gives a shard up with its first lost worker, or as usual with the fourth."""
    monkeypatch.setenv("DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES", str(request.param))
    with running_cluster(tmp_path, workers=1) as running:
        running.allowed_failures = request.param
        yield running


def only_error(output, expected):
    """The line of record 13, once all others are found right."""
    lines, right = output.read_text().splitlines(), expected.splitlines()
    assert lines[:13] + lines[14:] == right[:13] + right[14:]
    return lines[13]


@forks
def test_a_record_that_kills_its_worker_gets_an_error_and_no_other_does(cluster, source, output):
    expected = write_numbers(source, 200)
    progress = each_tick(cluster.replace_dead_workers)
    summary = jobs.run(Perilous(), source, output, client=cluster.client, progress=progress)
    assert summary.unanswered == 1
    assert only_error(output, expected) == "error: this record kills its worker (signal 9)"


@forks
@pytest.mark.slow
def test_a_record_outlasts_workers_killed_from_outside(cluster, source, output, tmp_path):
    gate = tmp_path / "gate"
    # Enough for the scheduler to give up twice in the long run, where it is also tried apart.
    wanted = 9 if cluster.allowed_failures else 1
    holders = []

    def preempt():
        cluster.replace_dead_workers()
        holder = gate.read_text() if gate.exists() else ""
        # A shard of several records is abandoned after a second, and then comes again.
        if holder and holder not in holders:
            holders.append(holder)
            if len(holders) <= wanted:
                cluster.workers[0].kill()
            elif len(holders) == wanted + 1:
                # A machine that shuts down may end the worker's child first.
                assert int(holder) != cluster.workers[0].pid
                os.kill(int(holder), signal.SIGKILL)
            else:
                gate.unlink()

    expected = write_numbers(source, 30)
    task = Perilous(gate=str(gate))
    jobs.run(task, source, output, client=cluster.client, progress=each_tick(preempt))
    assert len(holders) >= wanted + 2
    assert output.read_text() == expected


@forks
@pytest.mark.slow
def test_a_record_that_kills_whole_machines_is_given_up(cluster, source, output, monkeypatch):
    monkeypatch.setattr(_cluster, "MAX_LOST_WORKERS", 8)
    expected = write_numbers(source, 14)
    progress = each_tick(cluster.replace_dead_workers)
    jobs.run(Perilous(whole_worker=True), source, output, client=cluster.client, progress=progress)
    assert only_error(output, expected).endswith("workers were lost while they held this record")


@forks
@pytest.mark.slow
def test_an_interrupted_job_ends_a_record_that_is_tried_apart(cluster, source, output, tmp_path):
    gate = tmp_path / "gate"

    def interrupt_when_apart():
        cluster.replace_dead_workers()
        if gate.exists() and (holder := gate.read_text()):
            if holder == str(cluster.workers[0].pid):
                cluster.workers[0].kill()
            elif psutil.Process(cluster.workers[0].pid).children():
                raise KeyboardInterrupt

    source.write_text("13\n")
    progress = each_tick(interrupt_when_apart)
    with pytest.raises(KeyboardInterrupt):
        jobs.run(Perilous(gate=str(gate)), source, output, client=cluster.client, progress=progress)
    wait_until(lambda: not psutil.Process(cluster.workers[0].pid).children(), seconds=30)


@pytest.mark.slow
def test_a_worker_lost_in_the_last_check_of_tables_fails_no_job(cluster, monkeypatch):
    monkeypatch.setattr(_cluster._table_checks, "check", lambda: os._exit(1))
    _cluster.Cluster(Multiply(), cluster.client).check_tables()
    assert cluster.workers[0].wait(30) == 1
