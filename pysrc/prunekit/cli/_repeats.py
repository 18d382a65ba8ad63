"""Options that are given two different values, of which Click keeps the last without a word.

Scripts rely on that to override a default, so it only gets a warning. An option that reads like a
list, as in ``--without B --without D``, takes `one_value` as its callback and refuses.
"""

import copy
import warnings
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import click

from prunekit._errors import PrunekitWarning


def warn_of_repeats(
    parent: click.Context, name: str, command: click.Command, args: list[str]
) -> None:
    """Looks at the arguments of a command and of its subcommand, before Click does."""
    context = click.Context(command, parent, name)
    options = [each for each in command.get_params(context) if isinstance(each, click.Option)]
    collector = click.Command(name, params=list(map(_collecting, options)), add_help_option=False)
    try:
        given, rest, _ = collector.make_parser(context).parse_args(list(args))
    except click.UsageError:
        return  # the real parser will say so
    for option in options:
        values = given.get(str(option.name), ())
        if not option.multiple and (clash := _clash(context, option, values)):
            warnings.warn(f"{clash}; the last counts", PrunekitWarning, stacklevel=1)
    if isinstance(command, click.Group) and rest and (sub := command.get_command(context, rest[0])):
        warn_of_repeats(context, rest[0], sub, rest[1:])


def one_value(context: click.Context, option: click.Parameter, given: Sequence[Any]) -> Any:
    """What all the uses of an option agree on, or None if there was none."""
    if clash := _clash(context, option, given):
        raise click.UsageError(clash, context)
    return given[-1] if given else None


def _collecting(option: click.Option) -> click.Parameter:
    twin = copy.copy(option)
    twin.multiple = True
    return twin


def _clash(context: click.Context, option: click.Parameter, given: Sequence[Any]) -> str | None:
    flag = option.opts[-1]
    for earlier in given[:-1]:
        # As values, so that `b` and `B` are one face.
        with suppress(click.BadParameter):
            if option.type(earlier, option, context) == option.type(given[-1], option, context):
                continue
        if option.secondary_opts:
            return f"both {flag} and {option.secondary_opts[-1]} were given"
        return f"{flag} takes one value, but was given {earlier!r} and {given[-1]!r}"
    return None
