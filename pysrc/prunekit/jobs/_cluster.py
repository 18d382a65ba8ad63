"""Runs shards on the workers of a Dask cluster. Records and answers travel; tables do not."""

import os
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib import import_module
from typing import Any

from prunekit import __version__
from prunekit._arguments import Progress
from prunekit._errors import Error, InvalidInputError, PrunekitWarning, ResourceError, quoted
from prunekit._records import Shard
from prunekit.jobs import _table_checks
from prunekit.jobs._apart import ChildDiedError, run_apart
from prunekit.jobs._execution import AbandonedError, Result, execute
from prunekit.jobs._task import Context, Task
from prunekit.jobs._workers import Workers

CONNECT_SECONDS = 4
REPLY_SECONDS = 30
# A record that takes its whole machine down looks like bad luck, until that has lasted this long.
MAX_LOST_WORKERS = 40
# An adaptive cluster asks for one thread for each 5 seconds of submitted work, so this doubles it.
_BACKLOG_SECONDS = 10.0
_BACKLOG_BYTES = 1 << 26
_COUNT_INTERVAL = 1.0
_PATIENCE = 5.0


@contextmanager
def connect(address: str) -> Iterator[Any]:
    try:
        dask: Any = import_module("distributed")
    except ImportError:
        raise ResourceError("a cluster needs Dask: pip install 'prunekit[cluster]'") from None
    if not isinstance(address, str) or not address.strip():
        # Given no address, Dask would start a cluster of its own.
        raise InvalidInputError(f"the scheduler's address must be HOST:PORT, not {quoted(address)}")
    try:
        _shake_hands(dask, address)
        client = dask.Client(address, timeout=REPLY_SECONDS, set_as_default=False)
    except (ValueError, TypeError) as error:
        raise InvalidInputError(f"{address!r} is not a scheduler's address: {error}") from None
    except (OSError, RuntimeError) as error:
        raise ResourceError(f"cannot reach a Dask scheduler at {address}") from error
    try:
        yield client
    finally:
        with suppress(Exception):
            client.close(timeout=1)


def _shake_hands(dask: Any, address: str) -> None:
    """A client would wait for ever on a port that accepts and is silent, as a dashboard's is."""
    import asyncio

    async def shake() -> None:
        options = dask.Security().get_connection_args("client")
        opening = dask.comm.connect(address, timeout=CONNECT_SECONDS, **options)
        try:
            channel = await asyncio.wait_for(opening, CONNECT_SECONDS)
        except (asyncio.TimeoutError, MemoryError):  # another protocol reads as a huge length
            raise ConnectionError from None
        await channel.close()

    asyncio.run(shake())


class Cluster(Workers):
    # The scheduler spends some milliseconds on each shard.
    shard_seconds = 0.4
    shard_bytes = 1 << 22

    def __init__(self, task: Task, client: Any) -> None:
        if not hasattr(client, "gather"):
            raise InvalidInputError(f"client must be a distributed.Client, not {quoted(client)}")
        self._task = task
        self._client = client
        self._address = getattr(client.scheduler, "address", "an unknown address")
        self._threads = 0
        self._counted_at = float("-inf")
        self._started = time.monotonic()
        self._warn_at = self._started + _PATIENCE
        self._largest_shard = 1
        # Each shard under way, with its future in Dask.
        self._running: dict[Future[Result | None], tuple[Shard, Any]] = {}
        # The first and last line of each shard that Dask gave up, and the workers lost with it.
        self._losses: list[tuple[int, int, int]] = []

    def capacity(self) -> int:
        if self._client.status != "running":
            raise self._lost()
        if time.monotonic() - self._counted_at > _COUNT_INTERVAL:
            self._count_threads()
        threads = max(self._threads, 1)
        # The backlog builds up slowly, since the first shards are far smaller than they should be.
        seconds = min(time.monotonic() - self._started, _BACKLOG_SECONDS)
        backlog = int(threads * seconds / self.shard_seconds)
        return 2 * threads + min(backlog, _BACKLOG_BYTES // self._largest_shard)

    def submit(self, shard: Shard) -> Future[Result | None]:
        # Left out until it is needed, so that an older worker gets as far as naming its version.
        options = {"suspect": True} if self._workers_lost_with(shard) else {}
        with self._watching():
            remote = self._client.submit(
                run_on_worker, __version__, self._task, shard, pure=False, **options
            )
            future = _fetch(self._client, remote)
        self._running[future] = shard, remote
        self._largest_shard = max(self._largest_shard, len(shard.data))
        return future

    def result_of(self, future: Future[Result | None]) -> Result | None:
        shard, _ = self._running.pop(future)
        with self._watching():
            try:
                return future.result()
            except import_module("distributed").KilledWorker as error:
                self._losses.append((shard.lines[0], shard.lines[-1], error.allowed_failures + 1))
        if (lost := self._workers_lost_with(shard)) < MAX_LOST_WORKERS:
            return None
        return _blame(self._task, shard, f"{lost} workers were lost while they held this record")

    def check_tables(self) -> None:
        with self._watching():
            replies = self._client.run(_table_checks.check, on_error="return")
        # Any other error is that of a worker which has just been lost.
        for reply in replies.values():
            if isinstance(reply, Error):
                raise reply

    def close(self) -> None:
        if self._client.status == "running":
            with suppress(Exception):
                self._client.cancel([remote for _, remote in self._running.values()])

    def _workers_lost_with(self, shard: Shard) -> int:
        start, end = shard.lines[0], shard.lines[-1]
        return sum(lost for first, last, lost in self._losses if first <= end and start <= last)

    def _count_threads(self) -> None:
        try:
            self._threads = sum(self._client.nthreads(callback_timeout=REPLY_SECONDS).values())
        except Exception as error:
            raise self._lost() from error
        self._counted_at = time.monotonic()
        if self._threads:
            self._warn_at = self._counted_at + _PATIENCE
        elif self._counted_at > self._warn_at:
            self._warn_at = float("inf")
            message = f"the scheduler at {self._address} has no workers; waiting for one"
            warnings.warn(message, PrunekitWarning, stacklevel=1)

    @contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            yield
        except Error:
            raise
        except Exception as error:
            if isinstance(error, CancelledError) or self._client.status != "running":
                raise self._lost() from error
            raise ResourceError(f"the cluster failed: {type(error).__name__}: {error}") from error

    def _lost(self) -> ResourceError:
        return ResourceError(f"lost the Dask scheduler at {self._address}")


def _fetch(client: Any, remote: Any) -> Future[Result | None]:
    """Dask's own executor never ends a future whose result is lost and whose second run fails."""
    import asyncio

    async def gather() -> Any:
        return await client.gather(remote, asynchronous=True)

    return asyncio.run_coroutine_threadsafe(gather(), client.loop.asyncio_loop)


def run_on_worker(version: str, task: Task, shard: Shard, suspect: bool = False) -> Result | None:
    from distributed import get_worker

    if version != __version__:
        raise ResourceError(f"a worker has prunekit {__version__}, and this job needs {version}")
    worker = get_worker()
    key = worker.get_current_task()

    def stop_if_cancelled(done: int, total: int) -> None:
        # Dask cannot stop a running thread, and one record may take hours.
        if getattr(worker.state.tasks.get(key), "state", "cancelled") == "cancelled":
            raise AbandonedError

    task.prepare(worker.state.nthreads)
    task.prepare_for(shard, worker.state.nthreads)
    if suspect and hasattr(os, "fork"):
        return _try_apart(task, shard, stop_if_cancelled)
    return execute(task, shard, Context(threads=1, progress=stop_if_cancelled))


def _try_apart(task: Task, shard: Shard, progress: Progress) -> Result | None:
    """Dask cannot tell why a worker died. A child that dies while its worker lives does tell."""
    # Twice, since a machine that is shutting down may end the child first.
    for _ in range(2):
        try:
            return run_apart(lambda alive: execute(task, shard, Context(1, alive)), progress)
        except AbandonedError:
            return None
        except ChildDiedError as error:
            cause = str(error)
    return _blame(task, shard, f"this record kills its worker ({cause})")


def _blame(task: Task, shard: Shard, reason: str) -> Result | None:
    """An error for a lone record. Several are abandoned, and so come again in smaller shards."""
    if len(shard) > 1:
        return None
    return execute(task, replace(shard, problems={0: reason}), Context(1, lambda done, total: None))
