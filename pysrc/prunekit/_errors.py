"""The errors and the warning that the whole package raises."""

from typing import Any

_LONGEST_QUOTE = 80


class Error(Exception):
    """The base of every error that prunekit raises."""


class InvalidInputError(Error, ValueError):
    """A puzzle, a file or an argument is wrong. The message names the cause."""

    # An argument's name and what it must be, so that a command can name its option instead.
    _argument: tuple[str, str] | None = None


def wrong_argument(name: str, demand: str) -> InvalidInputError:
    error = InvalidInputError(f"{name} {demand}")
    error._argument = name, demand
    return error


def quoted(value: object) -> str:
    """The start of a caller's value, for a message."""
    try:
        text = repr(value)
    except ValueError:  # Python prints no integer of over 4,300 digits
        return "a number too long to print"
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


class NoSolutionError(Error):
    """The search ended and proved that there is no solution within the limit."""


class OutOfTimeError(Error):
    """The time ran out first.

    ``best`` is what was found so far, or None. ``lower_bound`` is the number of moves that a
    solution is proved to need, where the search proves one.
    """

    def __init__(self, message: str, best: Any = None, lower_bound: int | None = None) -> None:
        super().__init__(message)
        self.best = best
        self.lower_bound = lower_bound


class ResourceError(Error):
    """The machine lacks the memory, disk space, service or package that the work needs."""


class PrunekitWarning(UserWarning):
    """Something was wrong, but the work went on."""
