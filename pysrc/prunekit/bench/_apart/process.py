"""Starts a side's worker, and talks to it."""

import json
import subprocess
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..._errors import Error
from .side import Side

_WORKER = Path(__file__).resolve().with_name("worker.py")
# The longest that one request may take. The first may have to build a large table.
_PATIENCE_SECONDS = 1800


class SideError(Error):
    """A side could not do what was asked. ``kind`` is the name of the exception in its process."""

    def __init__(self, side: Side, kind: str, message: str) -> None:
        super().__init__(message if kind in ("", "WrongAnswerError") else f"{kind}: {message}")
        self.side = side
        self.kind = kind


class Process:
    """``wrapper`` is a command that runs the Python, such as valgrind with its options."""

    def __init__(self, side: Side, wrapper: Sequence[str] = ()) -> None:
        self._side = side
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            [*wrapper, side.python, str(_WORKER)],
            env=side.environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            bufsize=0,
        )
        assert self._process.stdin
        assert self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout

    def __enter__(self) -> "Process":
        return self

    def __exit__(self, *raised: object) -> None:
        # Asked to end, valgrind removes its files. After an error the worker may be busy.
        self._requests.close()
        if raised[0] is not None:
            self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(10)
        with self._process, self._errors:
            self._process.kill()

    def ask(self, *request: object) -> Any:
        self.send(*request)
        return self.receive()

    def send(self, *request: object) -> None:
        # If the worker has ended, `receive` says so.
        with suppress(OSError):
            self._requests.write(f"{json.dumps(request)}\n".encode())

    def receive(self) -> Any:
        watchdog = threading.Timer(_PATIENCE_SECONDS, self._process.kill)
        watchdog.start()
        try:
            reply = self._next_reply(watchdog)
        finally:
            watchdog.cancel()
        if "error" in reply:
            raise SideError(self._side, reply["error"], reply["message"])
        return reply["result"]

    def _next_reply(self, watchdog: threading.Timer) -> dict[str, Any]:
        for line in self._replies:
            # Code that runs as Python starts may print before the worker can prevent it.
            if line.startswith((b'{"result": ', b'{"error": ')):
                return dict(json.loads(line))
        status = self._process.wait()
        if watchdog.finished.is_set():
            raise SideError(self._side, "", f"it gave no answer in {_PATIENCE_SECONDS} s")
        self._errors.seek(max(self._errors.seek(0, 2) - 300, 0))
        last_words = self._errors.read().decode(errors="replace").strip().splitlines()[-1:]
        ending = f"signal {-status}" if status < 0 else f"exit code {status}"
        raise SideError(
            self._side, "", ": ".join([f"its process ended with {ending}", *last_words])
        )
