"""The options of the commands that answer many records, which hand a task to the runner."""

import functools
from collections.abc import Callable
from typing import Any

import click

from prunekit.cli._batch_run import Batch
from prunekit.cli._options import as_wrong_call, json_option, threads_option
from prunekit.cli._output import Output, output_options
from prunekit.cli._repeats import one_value


def batch_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options that every batch shares, which the command receives as ``batch``."""

    @click.option(
        "-f",
        "--file",
        multiple=True,
        callback=one_value,
        metavar="FILE",
        help="Read a list, CSV or TSV, gzipped or not; - is standard input. "
        "With -o, the same command resumes a run that was cut short.",
    )
    @click.option("--column", metavar="NAME", help="The column of FILE that holds the puzzles.")
    @output_options
    @json_option
    @threads_option
    @click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at ADDRESS.")
    @functools.wraps(command)
    def with_batch(
        *,
        file: str | None,
        column: str | None,
        output: Output,
        as_json: bool,
        threads: int | None,
        scheduler: str | None,
        **options: Any,
    ) -> None:
        # A bad record never raises, so invalid input is about the call.
        with as_wrong_call():
            command(batch=Batch(file, column, output, as_json, threads, scheduler), **options)

    return with_batch
