"""Sets up a batch: chooses its reader, its workers and its output, and runs it."""

import json
import os
import stat
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import MISSING, asdict, dataclass, fields, replace
from functools import partial
from pathlib import Path
from typing import Any

from prunekit import __version__
from prunekit._arguments import Progress, check_threads
from prunekit._atomic import is_stream, open_stream, status_of, target_of
from prunekit._errors import InvalidInputError, PrunekitWarning, quoted
from prunekit._records import STDIN, Record, Shard, Source, read_shards
from prunekit.jobs import _cluster
from prunekit.jobs._execution import Result
from prunekit.jobs._files import hash_file, side_files, write_all, writing
from prunekit.jobs._intake import Intake
from prunekit.jobs._journal import Identity, Journal
from prunekit.jobs._partial import without_journal
from prunekit.jobs._recut import READER_VERSION, is_cut_as_before
from prunekit.jobs._resumable import ResumableSink
from prunekit.jobs._runner import Events, run_shards
from prunekit.jobs._sinks import Sink, StreamSink
from prunekit.jobs._task import Context, Task
from prunekit.jobs._workers import CallingThread, ThreadPool, Workers


@dataclass(frozen=True)
class Summary:
    """How a job ended.

    Of its ``records``, ``unanswered`` have an error in the output, and ``resumed`` had been
    finished by earlier runs.
    """

    records: int
    unanswered: int
    resumed: int


def run(
    task: Task,
    file: str | os.PathLike[str],
    output: str | os.PathLike[str],
    *,
    column: str | None = None,
    overwrite: bool = False,
    threads: int | None = None,
    client: Any = None,
    progress: Progress | None = None,
) -> Summary:
    """Answers each record of ``file`` in ``output``, as a command does with ``-f`` and ``-o``.

    If the run is cut short, the same call resumes it. ``client`` is a ``distributed.Client``, whose
    workers then do the solving. ``progress`` is called with the records done and about how many
    there are.
    """
    if not isinstance(task, Task):
        raise InvalidInputError(f"task must be a task of prunekit.jobs, not {quoted(task)}")
    job = Job(
        task,
        file=os.fspath(file),
        column=column,
        output=Path(output),
        overwrite=overwrite,
        threads=threads,
        client=client,
    )
    return job.run(Listener(progress))


class Listener:
    """Hears how a job goes. The command line has one that shows more."""

    def __init__(self, progress: Progress | None = None) -> None:
        self._progress = progress

    def reading(self, form: str) -> None:
        """What the input was taken for, such as "CSV, column Scramble"."""

    def resuming(self, records: int) -> None:
        pass

    def resumable(self, output: Path) -> None:
        """The job has stopped, and the same call would resume it."""

    def kept(self, partial: Path) -> None:
        """The job has stopped and cannot be resumed, but this file has its answers so far."""

    def progress(self, done: int, total: int) -> None:
        if self._progress:
            self._progress(done, total)

    def record_progress(self, done: int, total: int) -> None:
        """How far the one record in hand has come."""

    def describe_record(self, description: str) -> None:
        pass

    def note(self, text: str) -> None:
        pass

    def written(self, result: Result) -> None:
        for line, message in result.warnings:
            warnings.warn(f"line {line}: {message}", PrunekitWarning, stacklevel=1)


@dataclass(frozen=True)
class Job:
    """The records are those of ``file``, or else ``texts``. ``output`` is a file or a writer.

    ``writes_to`` is the file behind a writer, if it has one.
    """

    task: Task
    output: Path | Callable[[bytes], object]
    file: str | None = None
    texts: Sequence[str] = ()
    column: str | None = None
    overwrite: bool = False
    threads: int | None = None
    client: Any = None
    writes_to: os.stat_result | None = None

    def run(self, listener: Listener) -> Summary:
        threads = check_threads(self.threads)
        events = Events()
        with ExitStack() as stack:
            source = None if self.file is None else stack.enter_context(Source(self.file))
            self._check_output()
            intake = Intake(self._shards(source, listener), source, wake=lambda: events.put(None))
            stack.callback(intake.close)
            task, sink = stack.enter_context(self._sink(source, intake.expected(), listener))
            if resumed := sink.finished_records:
                listener.resuming(resumed)
                intake.skip(sink.finished())
            workers = stack.enter_context(closing(self._workers(task, sink, threads, listener)))
            run_shards(intake, workers, sink, events, listener.written, listener.progress)
        return Summary(sink.records, sink.unanswered, resumed)

    def _check_output(self) -> None:
        if not isinstance(self.output, Path):
            self._refuse_input("standard output", self.writes_to)
            return
        with writing(self.output):
            if self.output.is_dir():
                raise InvalidInputError(f"cannot write {self.output}: it is a folder")
            self._refuse_input(self.output, status_of(self.output))
            if is_stream(self.output):
                return
            target = target_of(self.output)
            if not target.parent.is_dir():
                raise InvalidInputError(f"cannot write {self.output}: its folder does not exist")
            for path in side_files(target):
                self._refuse_input(f"{path}, which the job needs for itself,", status_of(path))

    def _refuse_input(self, name: Path | str, written: os.stat_result | None) -> None:
        if self.file is None or written is None:
            return
        # A terminal or a socket may well be both. Windows gives its pipes no number.
        if written.st_ino and stat.S_IFMT(written.st_mode) in (stat.S_IFREG, stat.S_IFIFO):
            read = os.fstat(sys.stdin.fileno()) if self.file == STDIN else Path(self.file).stat()
            if os.path.samestat(read, written):
                raise InvalidInputError(f"{name} is the input too")

    def _journal_path(self, source: Source | None) -> Path | None:
        """The output, if a job can be resumed: from a file that can be read again, to a file."""
        if not isinstance(self.output, Path) or source is None or source.size is None:
            return None
        return None if self.file == STDIN or is_stream(self.output) else target_of(self.output)

    def _shards(self, source: Source | None, listener: Listener) -> Iterator[Shard]:
        if source is None:
            yield Shard.of([Record(number, text) for number, text in enumerate(self.texts, 1)])
            return
        resumable = self._journal_path(source) is not None
        for shard in read_shards(source, self.task.record_format, self.column, listener.reading):
            if resumable and source.has_changed():
                raise InvalidInputError(f"{source.name} has changed while it was being read")
            yield shard

    @contextmanager
    def _sink(
        self, source: Source | None, expected: int | None, listener: Listener
    ) -> Iterator[tuple[Task, Sink]]:
        """The output, and the task with every setting fixed."""
        chosen: dict[str, Any] = self.task.settle(expected)
        if source and (output := self._journal_path(source)):
            as_before = partial(is_cut_as_before, source.name, self.task.record_format, self.column)
            sink = ResumableSink(output, self.overwrite, listener.resumable, as_before)
            with sink.opened(Journal(self._identity(source), chosen), _defaults_of(self.task)):
                yield replace(self.task, **sink.chosen), sink
        else:
            task = replace(self.task, **chosen)
            with self._writer(listener) as write:
                yield task, StreamSink(write)

    @contextmanager
    def _writer(self, listener: Listener) -> Iterator[Callable[[bytes], object]]:
        output = self.output
        if not isinstance(output, Path):
            yield output
        elif is_stream(output):
            with writing(output):
                file = open_stream(output)

            def write(data: bytes) -> None:
                with writing(output):
                    write_all(file, data)

            with file:
                yield write
        else:
            with without_journal(target_of(output), self.overwrite, listener.kept) as partial:
                yield partial.write

    def _identity(self, source: Source) -> Identity:
        settings = json.loads(json.dumps({**asdict(self.task), "column": self.column}))
        size = source.size or 0
        input_hash = hash_file(Path(source.name), size).hexdigest()
        return Identity(
            __version__, type(self.task).__name__, settings, size, input_hash, READER_VERSION
        )

    def _workers(self, task: Task, sink: Sink, threads: int, listener: Listener) -> Workers:
        if self.client is not None:
            return _cluster.Cluster(task, self.client)
        task.prepare(threads)
        emit = sink.write if isinstance(sink, StreamSink) else None
        if task.spreads(reproducible=emit is None):
            context = Context(
                threads, listener.record_progress, listener.describe_record, emit, listener.note
            )
            return CallingThread(task, context)
        return ThreadPool(task, threads)


def _defaults_of(task: Task) -> dict[str, Any]:
    return {each.name: each.default for each in fields(task) if each.default is not MISSING}
