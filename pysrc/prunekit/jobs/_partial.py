"""NAME.partial: the output of a job while it grows."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import xxhash

from prunekit._atomic import GrowingFile, flush_to_disk, prepare_draft, rename
from prunekit._errors import InvalidInputError, ResourceError
from prunekit._locks import only_writer
from prunekit.jobs._files import (
    hash_file,
    journal_of,
    partial_of,
    refuse_existing,
    write_all,
    writing,
)


class Partial:
    """Goes on after the first ``length`` bytes, whose hash is ``digest``, and cuts off the rest."""

    def __init__(self, output: Path, length: int, digest: xxhash.xxh3_64) -> None:
        self.path = partial_of(output)
        self.digest = digest
        self._output = output
        self._spoiled = False
        prepare_draft(self.path, output)
        with ExitStack() as stack:
            self._file = stack.enter_context(GrowingFile(self.path, length))
            self._file.truncate(length)
            stack.pop_all()

    @property
    def length(self) -> int:
        return self._file.length

    def write(self, data: bytes) -> None:
        with writing(self.path):
            self._refuse(self._file.fault())
            write_all(self._file, data)
        self.digest.update(data)

    def flush(self) -> None:
        with writing(self.path):
            flush_to_disk(self._file)

    def check(self) -> None:
        """Raises if something else has changed the file's name or length."""
        with writing(self.path):
            self._refuse(self._file.fault())

    def verify(self) -> None:
        """Raises unless the file holds just what was written."""
        self.check()
        with writing(self.path):
            if hash_file(self.path, self.length).digest() != self.digest.digest():
                self._refuse("changed")

    def is_sound(self) -> bool:
        """For a job that is stopping, perhaps in the middle of a write."""
        return not self._spoiled and not self._file.fault(may_be_longer=True)

    def publish(self, overwrite: bool) -> None:
        refuse_existing(self._output, overwrite)
        with writing(self._output):
            self.close()
            rename(self.path, self._output)

    def discard(self) -> None:
        self.close()
        self.path.unlink()

    def close(self) -> None:
        self._file.close()

    def _refuse(self, fault: str | None) -> None:
        if fault:
            self._spoiled = True
            journal = journal_of(self._output)
            advice = f". Unless another job has taken over, remove {journal} and {self.path}"
            raise ResourceError(
                f"{self.path} was {fault} while the job ran, so {self._output} was not written"
                + (advice if journal.exists() else "")
            )


def make_room(output: Path, overwrite: bool) -> None:
    """For a job that starts from nothing."""
    refuse_existing(output, overwrite)
    refuse_existing(partial_of(output), overwrite)
    partial_of(output).unlink(missing_ok=True)


@contextmanager
def without_journal(
    output: Path, overwrite: bool, kept: Callable[[Path], object]
) -> Iterator[Partial]:
    """For input that cannot be read again. ``kept`` hears where a failed job's answers are."""
    with ExitStack() as stack:
        with writing(output):
            stack.enter_context(only_writer(output))
            if journal_of(output).exists():
                raise InvalidInputError(
                    f"{output} has an unfinished job. Resume it with the command that began it, "
                    f"or remove {journal_of(output)} and {partial_of(output)}"
                )
            make_room(output, overwrite)
            partial = stack.enter_context(closing(Partial(output, 0, xxhash.xxh3_64())))
        try:
            yield partial
            partial.flush()
            partial.verify()
            refuse_existing(output, overwrite)
        except BaseException:
            with suppress(OSError):
                if partial.is_sound() and partial.length:
                    kept(partial.path)
                elif partial.is_sound():
                    partial.discard()
            raise
        partial.publish(overwrite)
