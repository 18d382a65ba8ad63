"""A task whose speed and failures a test controls, and helpers for jobs in other processes."""

import os
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from prunekit import Status
from prunekit._records import RecordFormat
from prunekit.jobs._task import Answer, Task

# What a test in this process wants to see or do. Settings would change the job's identity.
answered = []
hooks = {}


@dataclass(frozen=True, kw_only=True)
class Multiply(Task):
    """Multiplies each number. A record "7 0.5" first sleeps for half a second."""

    record_format = RecordFormat(("number",), lambda text: text[0].isdigit())

    factor: int | None = 2

    def settle(self, expected):
        return {"factor": hooks.get("auto", 2)} if self.factor is None else {}

    def run(self, shard, context):
        return self.render(shard, [self._answer(text, context) for text in shard.texts()])

    def _answer(self, text, context):
        number, _, pause = text.partition(" ")
        if not number.isdigit():
            return Answer(status=Status.INVALID, message=f"{text!r} is not a number")
        hooks.get(int(number), lambda context: None)(context)
        end = time.monotonic() + float(pause or 0)
        while (left := end - time.monotonic()) > 0:
            time.sleep(min(left, 0.02))
            context.progress(0, 0)
        answered.append(int(number))
        product = int(number) * self.factor
        return Answer(str(product), {"product": product})


@dataclass(frozen=True, kw_only=True)
class Perilous(Multiply):
    """Record 13 ends its own process, or with ``whole_worker`` the worker's too.

    With ``gate``, it instead makes that file and waits until the file is removed.
    """

    whole_worker: bool = False
    gate: str | None = None

    def prepare(self, threads):
        worker = os.getpid()
        hooks[13] = self._wait if self.gate else lambda context: self._kill(worker)

    def _kill(self, worker):
        os.kill(worker if self.whole_worker else os.getpid(), signal.SIGKILL)
        os._exit(1)

    def _wait(self, context):
        Path(self.gate).write_text(str(os.getpid()))
        wait_until(lambda: context.progress(0, 0) or not Path(self.gate).exists())


def write_numbers(path, count, pause=""):
    """Returns the output of an unbroken run."""
    path.write_text("".join(f"{number} {pause}\n" for number in range(count)))
    return "".join(f"{2 * number}\n" for number in range(count))


def start_python(*args, **options):
    """A process that can import this module."""
    paths = [str(Path(__file__).parent), *filter(None, [os.environ.get("PYTHONPATH")])]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(paths)}
    return subprocess.Popen([sys.executable, *map(str, args)], env=environment, **options)


def wait_until(condition, seconds=120):
    end = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < end, "gave up waiting"
        time.sleep(0.02)


def journalled_records(output):
    from prunekit.jobs._journal import Journal

    try:
        journal = Journal.load(Path(f"{output}.journal"))
    except FileNotFoundError:
        return 0
    return journal.written.records + sum(result.records for result in journal.early.values())
