"""An output file that survives a crash: it grows as NAME.partial, described by NAME.journal."""

import time
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import xxhash

from prunekit._atomic import status_of
from prunekit._errors import InvalidInputError, PrunekitWarning, ResourceError
from prunekit._locks import only_writer
from prunekit.jobs._execution import Result
from prunekit.jobs._files import hash_file, journal_of, partial_of, refuse_existing, writing
from prunekit.jobs._journal import Journal, Written
from prunekit.jobs._partial import Partial, make_room
from prunekit.jobs._sinks import Sink
from prunekit.jobs._table_checks import TableChangedError

# The journal is saved once this much time has passed, or this much work would be lost.
SAVE_SECONDS = 0.5
_MIN_SAVE_GAP = 0.1
_HISTORY_GAP = 10.0


class ResumableSink(Sink):
    """``resumable`` is called with the output if the job stops and its work is kept."""

    def __init__(
        self,
        output: Path,
        overwrite: bool,
        resumable: Callable[[Path], object],
        cut_as_before: Callable[[int, bool], bool],
    ) -> None:
        super().__init__()
        self._cut_as_before = cut_as_before
        self._output = output
        self._overwrite = overwrite
        self._resumable = resumable
        self._partial = partial_of(output)
        self._journal_path = journal_of(output)
        self._hash = xxhash.xxh3_64()
        self._written = Written()
        self._saved_at = time.monotonic()
        self._unsaved_seconds: float | None = None
        self._history: list[tuple[float, Written]] = []
        self._file: Partial
        self._journal: Journal

    @property
    def chosen(self) -> dict[str, Any]:
        """The settings that were fixed when the job began."""
        return self._journal.chosen

    @contextmanager
    def opened(self, fresh: Journal, defaults: Mapping[str, Any]) -> Iterator[None]:
        """Starts or resumes the job. The output gets its name if the block ends normally."""
        with ExitStack() as stack:
            with writing(self._output):
                stack.enter_context(only_writer(self._output))
                if self._journal_path.exists():
                    self._resume(fresh, defaults)
                else:
                    self._begin(fresh)
                self._file = Partial(self._output, self._written.bytes, self._hash)
                stack.callback(self._file.close)
            self._history.append((float("-inf"), self._written))
            try:
                yield
                self._file.verify()
                self._save(complete=True)
            except BaseException as error:
                with suppress(OSError):
                    self._stop(error)
                raise
            self._file.publish(self._overwrite)
            with writing(self._journal_path):
                self._journal_path.unlink()

    def add(self, start: int, result: Result) -> None:
        super().add(start, result)
        self._unsaved_seconds = (self._unsaved_seconds or 0) + result.seconds

    def save_if_due(self) -> None:
        if self._unsaved_seconds is None:
            return
        waited = time.monotonic() - self._saved_at
        much_work = self._unsaved_seconds >= SAVE_SECONDS and waited >= _MIN_SAVE_GAP
        if waited >= SAVE_SECONDS or much_work:
            self._file.check()
            self._save()

    def _write(self, result: Result) -> None:
        self._file.write(result.output)
        # One assignment, so that Ctrl-C cannot leave the four out of step.
        self._written = Written(
            self._written.records + result.records,
            self._written.unanswered + len(result.errors),
            self._written.bytes + len(result.output),
            self._file.digest.hexdigest(),
        )

    def _save(self, complete: bool = False) -> None:
        done = self._written.records
        early = {start: result for start, result in self.early.items() if start >= done}
        journal = replace(self._journal, written=self._written, early=early, complete=complete)
        # The journal may describe only what is already on the disk.
        self._file.flush()
        with writing(self._journal_path):
            journal.save(self._journal_path, status_of(self._output))
        self._saved_at = time.monotonic()
        self._unsaved_seconds = None
        if self._saved_at - self._history[-1][0] >= _HISTORY_GAP:
            self._history.append((self._saved_at, self._written))

    def _stop(self, error: BaseException) -> None:
        if not self._file.is_sound():
            return
        if isinstance(error, TableChangedError):
            trusted = time.monotonic() - error.suspect_seconds - _HISTORY_GAP
            self._written = [written for at, written in self._history if at <= trusted][-1]
            self.early = {}
        if self._written.records or self.early:
            # If this fails, the last journal still holds.
            with suppress(ResourceError):
                self._save()
            if self._journal_path.exists():
                self._resumable(self._output)
        else:
            # There is nothing to resume, so nothing should stand in the way of other settings.
            self._file.discard()
            self._journal_path.unlink()

    def _begin(self, journal: Journal) -> None:
        make_room(self._output, self._overwrite)
        journal.save(self._journal_path, status_of(self._output))
        self._journal = journal

    def _resume(self, fresh: Journal, defaults: Mapping[str, Any]) -> None:
        try:
            self._journal = Journal.load(self._journal_path)
            if difference := self._journal.identity.difference(fresh.identity, defaults):
                raise InvalidInputError(difference)
            self._check_reader(fresh.identity.reader)
            self._recover_output()
        except InvalidInputError as error:
            raise InvalidInputError(
                f"cannot resume {self._output}: {error}. "
                f"To start again, remove {self._journal_path} and {self._partial}"
            ) from None
        refuse_existing(self._output, self._overwrite)
        if (release := self._journal.identity.prunekit) != fresh.identity.prunekit:
            message = (
                f"{self._output} was started by prunekit {release}, "
                "so the answers from here on may differ from those of an unbroken run"
            )
            warnings.warn(message, PrunekitWarning, stacklevel=1)
        self._journal = replace(self._journal, chosen={**fresh.chosen, **self._journal.chosen})
        self._written = self._journal.written
        self.records = self.finished_records = self._written.records
        self.unanswered = self._written.unanswered
        for start, result in self._journal.early.items():
            super().add(start, result)

    def _check_reader(self, reader: int) -> None:
        """A journal counts records, so they must be cut from the input as they were."""
        journal = self._journal
        if journal.identity.reader == reader:
            return
        ends = [start + result.records for start, result in journal.early.items()]
        done = max([journal.written.records, *ends])
        had_errors = journal.written.unanswered or any(r.errors for r in journal.early.values())
        if journal.identity.reader != 1 or not self._cut_as_before(done, bool(had_errors)):
            raise InvalidInputError("the release that began it may have cut the input differently")
        self._journal = replace(journal, identity=replace(journal.identity, reader=reader))

    def _recover_output(self) -> None:
        written = self._journal.written
        # A crash may have come between the renaming and the removal of the journal.
        renamed = self._journal.complete and not self._partial.exists()
        path = self._output if renamed else self._partial
        if written.bytes:
            if not path.exists():
                raise InvalidInputError(f"{path} is missing")
            self._hash = hash_file(path, written.bytes)
            if self._hash.hexdigest() != written.hash:
                raise InvalidInputError(f"{path} has changed")
        if renamed and path.exists() and path.stat().st_size == written.bytes:
            path.replace(self._partial)
