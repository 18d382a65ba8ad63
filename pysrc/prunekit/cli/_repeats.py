"""Refuses an option that is given two different values, of which Click would keep the last."""

import copy
from collections.abc import Iterable
from typing import Any

import click


def refuse_repeats(
    parent: click.Context, name: str, command: click.Command, args: list[str]
) -> None:
    """Looks at the arguments of a command and of its subcommand, before Click does."""
    context = click.Context(command, parent, name)
    options = [each for each in command.get_params(context) if isinstance(each, click.Option)]
    collector = click.Command(name, params=list(map(_collecting, options)), add_help_option=False)
    try:
        given, rest, order = collector.make_parser(context).parse_args(list(args))
    except click.UsageError:
        return  # the real parser will say so
    if any(option.is_eager for option in order):
        return  # --help
    for option in options:
        if not option.multiple:
            one_value(context, option, given.get(str(option.name), ()))
    if isinstance(command, click.Group) and rest and (sub := command.get_command(context, rest[0])):
        refuse_repeats(context, rest[0], sub, rest[1:])


def _collecting(option: click.Option) -> click.Parameter:
    twin = copy.copy(option)
    twin.multiple = True
    return twin


def one_value(context: click.Context, option: click.Parameter, given: Iterable[Any]) -> Any:
    """What all the uses of an option agree on, or None if there was none."""
    typed = list(dict.fromkeys(given))
    flag = option.opts[-1]
    for later in typed[1:]:
        if option.secondary_opts:
            raise click.UsageError(f"give {flag} or {option.secondary_opts[-1]}, not both", context)
        # As values, so that `b` and `B` are one face.
        if option.type(typed[0], option, context) != option.type(later, option, context):
            message = f"{flag} takes one value, but was given {typed[0]!r} and {later!r}"
            raise click.UsageError(message, context)
    return typed[0] if typed else None
