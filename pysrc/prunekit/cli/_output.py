"""Where a command's results go: standard output, or the file that -o names."""

import functools
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

import click

from prunekit._atomic import is_stream, target_of, writing_text
from prunekit._bars import progress_bar
from prunekit._errors import ResourceError
from prunekit._locks import only_writer
from prunekit.cli._options import WrongCallError
from prunekit.cli._streams import require_output


@dataclass(frozen=True)
class Output:
    path: Path | None
    overwrite: bool

    def refuse_existing(self) -> None:
        if self.path is None or self.overwrite or is_stream(self.path):
            return
        if self.path.exists():
            raise WrongCallError(f"{self.path} exists; give --overwrite to replace it")

    @contextmanager
    def open(self) -> Iterator[TextIO]:
        """A file gets its name only once it is whole, so a failure leaves an older one alone."""
        if self.path is None:
            yield sys.stdout
            return
        _require_folder(self.path)
        self.refuse_existing()
        with ExitStack() as stack:
            try:
                if not is_stream(self.path):
                    stack.enter_context(only_writer(target_of(self.path)))
                file = stack.enter_context(writing_text(self.path))
            except OSError as error:
                raise ResourceError(f"cannot write {self.path}: {error.strerror}") from error
            yield file
            # It may have appeared meanwhile.
            self.refuse_existing()

    def write_in_steps(
        self, work: str, count: int, step: int, lines_of: Callable[[range], Iterable[str]]
    ) -> None:
        """A line for each of ``count`` items. Lines on a terminal are their own progress bar."""
        with self.open() as file, progress_bar(work) as bar:
            for first in range(0, count, step):
                items = range(first, min(first + step, count))
                file.write("\n".join(lines_of(items)) + "\n")
                if not file.isatty():
                    bar(items.stop, count)


def _require_folder(path: Path) -> None:
    if not is_stream(path) and not (folder := target_of(path).parent).is_dir():
        raise WrongCallError(f"cannot write {path}: there is no folder {folder}")


def output_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds -o and --overwrite, which the command receives as ``output``."""

    @click.option(
        "-o",
        "--output",
        "output_path",
        type=click.Path(dir_okay=False, readable=False, allow_dash=True, path_type=Path),
        metavar="FILE",
        help="Write the results to FILE.",
    )
    @click.option("--overwrite", is_flag=True, help="Let -o replace a file that exists.")
    @functools.wraps(command)
    def with_output(output_path: Path | None, overwrite: bool, **options: Any) -> None:
        path = None if output_path == Path("-") else output_path
        if path is None:
            require_output()
        else:
            _require_folder(path)
        command(output=Output(path, overwrite), **options)

    return with_output
