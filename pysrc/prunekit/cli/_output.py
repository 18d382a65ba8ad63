"""Where a command's results go: standard output, or the file that -o names."""

import functools
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

import click

from prunekit._atomic import writing_text
from prunekit.cli._options import WrongCallError


@dataclass(frozen=True)
class Output:
    path: Path | None
    overwrite: bool

    def refuse_existing(self) -> None:
        if self.path is not None and self.path.is_file() and not self.overwrite:
            raise WrongCallError(f"{self.path} exists; give --overwrite to replace it")

    def open(self) -> AbstractContextManager[TextIO]:
        """A file gets its name only once it is whole, so a failure leaves an older one alone."""
        self.refuse_existing()
        return nullcontext(sys.stdout) if self.path is None else writing_text(self.path)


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
        if path is not None and not path.parent.is_dir():
            raise WrongCallError(f"cannot write {path}: there is no folder {path.parent}")
        command(output=Output(path, overwrite), **options)

    return with_output
