"""Runs a batch for the command line, and shows how it goes."""

import logging
import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path

import click

from prunekit._bars import Bar, bars_hidden, progress_bar
from prunekit._records import STDIN
from prunekit.cli._console import note, warn
from prunekit.cli._output import Output
from prunekit.jobs import _cluster
from prunekit.jobs._execution import Result
from prunekit.jobs._files import write_all, writing
from prunekit.jobs._job import Job, Listener
from prunekit.jobs._task import Task


@dataclass(frozen=True)
class Batch:
    file: str | None
    column: str | None
    output: Output
    json: bool
    threads: int | None
    scheduler: str | None

    def run(self, task: Task, texts: Sequence[str] = ()) -> None:
        """Answers ``texts``, or else the file or standard input. Exits 1 if any is unanswered."""
        if texts and self.file is not None:
            raise click.UsageError("give puzzles as arguments or with -f, not both")
        file = self.file
        if list(texts) == ["-"]:
            file, texts = "-", ()
        if file is None and not texts:
            if sys.stdin is None or sys.stdin.isatty():
                raise click.UsageError("give a puzzle, or a file with -f")
            file = "-"
        if not _run_batch(self, task, file, texts):
            for name in filter(os.path.isfile, texts):
                note(f"{name} is a file: give it with -f")
            raise SystemExit(1)


def _run_batch(batch: Batch, task: Task, file: str | None, texts: Sequence[str]) -> bool:
    """Returns whether every record was answered."""
    output = batch.output.path
    name = "standard input" if file == STDIN else file
    with ExitStack() as stack:
        client = None
        if batch.scheduler is not None:
            # Dask logs a lost connection as tracebacks; the job's own error says it in a line.
            logging.disable(logging.CRITICAL)
            stack.callback(logging.disable, logging.NOTSET)
            client = stack.enter_context(_cluster.connect(batch.scheduler))
        job = Job(
            task,
            output=output or _write_to_standard_output,
            file=file,
            texts=texts,
            column=batch.column,
            overwrite=batch.output.overwrite,
            threads=batch.threads,
            client=client,
            writes_to=None if output else _standard_output_status(),
        )
        on_screen = output is None and sys.stdout.isatty() and sys.stderr.isatty()
        listener = _Screen(
            place="argument" if name is None else f"{name}, line",
            names_errors=not (on_screen and len(texts) == 1),
            records=stack.enter_context(progress_bar("")),
            record=stack.enter_context(progress_bar("searching")),
        )
        summary = job.run(listener)
    if not summary.records:
        warn(f"{name} holds no puzzles")
    elif summary.unanswered and output:
        note(f"{summary.unanswered:,} of {summary.records:,} were not answered; see {output}")
    return not summary.unanswered


def _write_to_standard_output(data: bytes) -> None:
    with bars_hidden() if sys.stdout.isatty() else nullcontext(), writing("standard output"):
        write_all(sys.stdout.buffer, data)
        sys.stdout.buffer.flush()


def _standard_output_status() -> os.stat_result | None:
    with suppress(OSError):
        return os.fstat(sys.stdout.fileno())
    return None


class _Screen(Listener):
    def __init__(self, place: str, names_errors: bool, records: Bar, record: Bar) -> None:
        super().__init__()
        self._place = place
        self._names_errors = names_errors
        self._records = records
        self._record = record

    def resuming(self, records: int) -> None:
        note(f"resuming: {records:,} already done")

    def resumable(self, output: Path) -> None:
        note(f"the work so far is kept: the same command resumes {output}")

    def kept(self, partial: Path) -> None:
        note(f"the answers so far are in {partial}")

    def progress(self, done: int, total: int) -> None:
        # Someone who types puzzles, or waits for just one, has no use for a count.
        if total > 1 or (total == 0 and not sys.stdout.isatty()):
            self._records.description = f"{done:,} done"
            self._records(done, total)

    def record_progress(self, done: int, total: int) -> None:
        self._record(done, total)
        self.progress(self._records.done, self._records.total or 1)

    def describe_record(self, description: str) -> None:
        self._record.describe(description)

    def note(self, text: str) -> None:
        note(text)

    def written(self, result: Result) -> None:
        lines = [f"{self._place} {line}: {text}" for line, text in result.notes]
        lines += [f"warning: {self._place} {line}: {why}" for line, why in result.warnings]
        if self._names_errors:
            lines += [f"error: {self._place} {line}: {why}" for line, why in result.errors]
        if lines:
            note("\n".join(lines))
