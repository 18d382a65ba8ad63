"""A real Dask scheduler and its workers, each a process of its own on 127.0.0.1."""

import json
import os
import subprocess
from contextlib import contextmanager

from jobs_support import start_python, wait_until

_LOOPBACK_ONLY = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class DaskCluster:
    def __init__(self, folder):
        self.scheduler = None
        self.workers = []
        self.address = None
        self.client = None
        self._folder = folder

    def start_scheduler(self):
        card = self._folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", 0, "--scheduler-file", card)
        wait_until(lambda: card.exists() and card.read_text().endswith("}"))
        self.address = json.loads(card.read_text())["address"]

    def start_worker(self):
        # With no nanny, the process started here is the worker itself.
        options = ("--nthreads", 1, "--no-nanny", "--local-directory", self._folder)
        self.workers.append(self._start("worker", self.address, *options))

    def replace_dead_workers(self):
        """Returns how many there were."""
        dead = [worker for worker in self.workers if worker.poll() is not None]
        for worker in dead:
            self.workers.remove(worker)
            self.start_worker()
        return len(dead)

    def worker_ids(self):
        return set(self.client.run(os.getpid, on_error="ignore").values())

    def close(self):
        for process in filter(None, [*self.workers, self.scheduler]):
            process.kill()
            process.wait()

    def _start(self, role, *options):
        with (self._folder / "dask.log").open("a") as log:
            module = f"distributed.cli.dask_{role}"
            return start_python(
                "-m", module, *options, *_LOOPBACK_ONLY, stdout=log, stderr=subprocess.STDOUT
            )


@contextmanager
def running_cluster(folder, workers):
    """Gives the cluster and a client of it, once every worker has joined."""
    from distributed import Client

    cluster = DaskCluster(folder)
    try:
        cluster.start_scheduler()
        for _ in range(workers):
            cluster.start_worker()
        cluster.client = Client(cluster.address, timeout=120, set_as_default=False)
        try:
            cluster.client.wait_for_workers(workers, timeout=120)
            yield cluster
        finally:
            cluster.client.close()
    finally:
        cluster.close()
