"""The options that mean the same in every command."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

import click

from prunekit._arguments import MAX_THREADS
from prunekit._errors import InvalidInputError

Command = TypeVar("Command", bound=Callable[..., Any])


class Whole(click.types.IntParamType):
    """A whole number within bounds, which unlike those of `click.IntRange` stay out of --help."""

    name = "whole number"

    def __init__(self, low: int, high: int = 2**63 - 1) -> None:
        self._low = low
        self._high = high

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        number: int = super().convert(value, param, ctx)
        if number < self._low:
            self.fail(f"{number} is less than {self._low}.", param, ctx)
        if number > self._high:
            self.fail(f"{number} is more than {self._high}.", param, ctx)
        return number


class WrongCallError(click.ClickException):
    """A wrong call whose message says all, so that --help would not help."""

    exit_code = 2


@contextmanager
def as_wrong_call() -> Iterator[None]:
    """Blames the call for invalid input, and names an argument by the option that was typed."""
    try:
        yield
    except InvalidInputError as error:
        if error._argument is None:
            raise WrongCallError(str(error)) from error
        name, demand = error._argument
        flags = {each.name: each.opts[-1] for each in click.get_current_context().command.params}
        raise WrongCallError(f"{flags.get(name, name)} {demand}") from error


number_option = partial(click.option, show_default=True, metavar="N")

json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print JSON Lines: one object a result."
)

threads_option = click.option(
    "--threads",
    type=Whole(1, MAX_THREADS),
    metavar="N",
    help="Threads to use; by default one a core.",
)

count_option = number_option("-n", "--count", type=Whole(0), default=1, help="How many to print.")

only_option = click.option(
    "--only",
    multiple=True,
    metavar="TEXT",
    help="Run only the workloads whose names contain TEXT; may be repeated.",
)

workloads_option = click.option(
    "--workloads", metavar="FILE", help="Time your own: the list WORKLOADS of this Python file."
)

seed_option = click.option(
    "--seed",
    type=Whole(0, 2**64 - 1),
    metavar="N",
    help="Make the random choices repeatable.",
)


def _check_timeout(
    context: click.Context, option: click.Parameter, seconds: float | None
) -> float | None:
    if seconds is not None and not seconds >= 0:
        raise click.BadParameter(f"{seconds:g} is not 0 or more seconds.")
    return None if seconds is None or math.isinf(seconds) else seconds


def timeout_option(
    default: float | None = None, help: str = "Time limit for each puzzle; 'inf' for none."
) -> Callable[[Command], Command]:
    return click.option(
        "--timeout",
        type=float,
        default=default,
        show_default=default is not None,
        callback=_check_timeout,
        metavar="SECONDS",
        help=help,
    )
