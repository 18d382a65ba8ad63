"""The program that a side runs, by this file's path. It serves one request a line, in JSON."""

import gc
import json
import os
import pickle
import runpy
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any


class Session:
    """Each public method is a request."""

    def __init__(self) -> None:
        import prunekit

        self._prunekit = prunekit
        borrow = runpy.run_path(str(Path(__file__).parents[1] / "_borrow.py"))["borrow"]
        self._workloads = borrow("bench.workloads")

    def describe(self) -> str:
        from prunekit import _core

        folder = Path(self._prunekit.__file__).parent
        return f"prunekit {self._prunekit.__version__}, {_core.instruction_set()}, in {folder}"

    def load(self, name: str, file: str | None, inputs: str, core: int | None) -> str:
        """Returns the workload's identity. A side's first process saves the inputs for the rest,
        and builds missing tables while it still has all cores."""
        saved = Path(inputs)
        if not saved.exists():
            saved.write_bytes(pickle.dumps(self._find(name, file, None).prepare()))
        if core is not None:
            os.sched_setaffinity(0, {core})
        self._inputs = pickle.loads(saved.read_bytes())
        self._workload = self._find(name, file, lambda: self._inputs)
        self._workload.warm_up(self._inputs)
        return str(self._workload.identity)

    def sample(self, checked: list[str]) -> Any:
        self._workload.checked.update(checked)
        return self._workload.sample(self._inputs)

    def call_for_callgrind(self) -> None:
        """Switches the counting on. Callgrind then cuts its record at each `getloadavg`."""
        switch = ["vgdb", "--max-invoke-ms=0", f"--pid={os.getpid()}", "instrumentation", "on"]
        with subprocess.Popen(switch) as vgdb:
            # Valgrind hears vgdb only while its program is running.
            while vgdb.poll() is None:
                pass
        gc.disable()
        os.getloadavg()
        self._workload.run(self._inputs, 1)
        os.getloadavg()

    def _find(self, name: str, file: str | None, inputs: Callable[[], Any] | None) -> Any:
        if file is None:
            return next(each for each in self._workloads.up_to("long") if each.id == name)
        own = next(each for each in self._workloads.of_file(file) if each.name == name)
        return self._workloads.PinnedWorkload.of(replace(own, inputs=inputs or own.inputs))


def main() -> None:
    # This folder's modules must not hide others of the same name.
    sys.path[:] = [each for each in sys.path if Path(each).resolve() != Path(__file__).parent]
    # What a workload prints goes with the errors, and not among the replies.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    session = None
    for line in sys.stdin:
        request, *arguments = json.loads(line)
        try:
            session = session or Session()
            reply = {"result": getattr(session, request)(*arguments)}
        except Exception as error:
            reply = {"error": type(error).__name__, "message": str(error)}
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main()
