"""Progress bars on standard error, drawn only on a terminal and only for work that takes long."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

_DELAY = 0.3  # quicker work shows no bar, and never pays for importing rich
_FRAME = 0.1


class _Display:
    """The open bars share one display, which gives way to any text for the terminal."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.lock = threading.RLock()
        self._progress: Progress | None = None
        self._rows: dict[Bar, TaskID] = {}
        self._hidden_at = 0.0

    def draw(self, bar: "Bar") -> None:
        with self.lock:
            if self._progress is None:
                self._progress = _new_progress()
            if bar not in self._rows:
                self._rows[bar] = self._progress.add_task(bar.description, total=None)
            self._progress.update(
                self._rows[bar],
                description=bar.description,
                completed=bar.done,
                total=bar.total or None,
            )
            if time.monotonic() - self._hidden_at > _DELAY:
                self._progress.start()
                self._progress.refresh()

    def remove(self, bar: "Bar") -> None:
        with self.lock:
            if self._progress is not None and bar in self._rows:
                self._progress.stop()
                self._progress.remove_task(self._rows.pop(bar))
                if not self._rows:
                    self._progress = None

    def hide(self) -> None:
        if self._progress is not None and self._progress.live.is_started:
            self._progress.stop()
        self._hidden_at = time.monotonic()


def _new_progress() -> "Progress":
    from rich import progress
    from rich.console import Console

    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,  # no thread of its own, so the process can still fork
        redirect_stdout=False,
        redirect_stderr=False,
    )


_display = _Display()

if hasattr(os, "register_at_fork"):
    # The bars are the parent's, and so is any thread that held the lock.
    os.register_at_fork(after_in_child=_display.reset)


class Bar:
    """A `progress` callback that draws. A total of 0 means that it is not known."""

    def __init__(self, description: str) -> None:
        self.description = description
        self.done = 0
        self.total = 0
        shown = sys.stderr is not None and sys.stderr.isatty()
        self._next_frame = time.monotonic() + _DELAY if shown else float("inf")

    def __call__(self, done: int, total: int) -> None:
        self.done, self.total = done, total
        now = time.monotonic()
        if now >= self._next_frame:
            self._next_frame = now + _FRAME
            _display.draw(self)

    def describe(self, description: str) -> None:
        self.description = description
        self(self.done, self.total)


@contextmanager
def progress_bar(description: str) -> Iterator[Bar]:
    bar = Bar(description)
    try:
        yield bar
    finally:
        _display.remove(bar)


@contextmanager
def bars_hidden() -> Iterator[None]:
    """Clears the bars while text is written to the terminal. Their next frame restores them."""
    with _display.lock:
        _display.hide()
        yield


def reporting(
    description: str, progress: Callable[[int, int], object] | None
) -> AbstractContextManager[Callable[[int, int], object]]:
    """The caller's ``progress``, or else a bar."""
    return nullcontext(progress) if progress else progress_bar(description)
