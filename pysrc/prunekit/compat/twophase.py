"""The interface of RubikTwoPhase's ``twophase.solver``: ``import prunekit.compat.twophase``."""

import math
import time
from contextlib import suppress

from prunekit import InvalidInputError, NoSolutionError, OutOfTimeError, cube
from prunekit._arguments import as_float
from prunekit._errors import quoted, wrong_argument
from prunekit.cube._faults import piece_faults
from prunekit.cube._forms import is_six_by_nine
from prunekit.cube._moves import STICKERS

__all__ = ["solve", "solveto"]

_QUICK_LENGTH = 21

# Programs match on these words, so each error starts with the original's.
_PIECE_ERRORS = {
    "edge": "Some edges are undefined.",
    "flip": "Total edge flip is wrong.",
    "corner": "Some corners are undefined.",
    "twist": "Total corner twist is wrong.",
    "parity": "Wrong edge and corner parity",
}
_AMOUNTS = {"": "1", "2": "2", "'": "3"}


def solve(cubestring: str, max_length: int = 20, timeout: float = 3) -> str:
    """A solution such as ``U2 L3 B1 (3f)``, or a text that starts with ``Error``.

    The search ends at ``max_length`` moves or fewer, or else after ``timeout`` seconds with the
    shortest solution so far.
    """
    start = _read(cubestring)
    return start if isinstance(start, str) else _search(start, max_length, timeout)


def solveto(cubestring: str, goalstring: str, max_length: int = 20, timeout: float = 3) -> str:
    """As `solve`, to a goal. An error starts with ``first cube`` or ``second cube``."""
    start, goal = _read(cubestring), _read(goalstring)
    if isinstance(start, str):
        return f"first cube {start}"
    if isinstance(goal, str):
        return f"second cube {goal}"
    return _search(goal.inverse() * start, max_length, timeout)


def _search(start: cube.Cube, max_length: int, timeout: float) -> str:
    for name, value in (("max_length", max_length), ("timeout", timeout)):
        if math.isnan(as_float(value)):
            raise wrong_argument(name, f"must be a number, not {quoted(value)}")
    best = cube.solve(start, max_length=_QUICK_LENGTH, timeout=None)
    deadline = time.monotonic() + as_float(timeout)
    with suppress(NoSolutionError, OutOfTimeError):
        while len(best) > max(max_length, 0) and (left := deadline - time.monotonic()) > 0:
            best = cube.solve(start, max_length=len(best) - 1, timeout=left)
    return " ".join([*(move[0] + _AMOUNTS[move[1:]] for move in best), f"({len(best)}f)"])


def _read(text: str) -> cube.Cube | str:
    try:
        return cube.Cube(text, format="stickers")
    except InvalidInputError as error:
        return f"Error: {_original_words(text)} ({error})"


def _original_words(text: object) -> str:
    if not isinstance(text, str):
        return "The cube definition is not a string."
    subject = f"Cube definition string {text}"
    if len(text) != STICKERS:
        return f"{subject} contains {'less' if len(text) < STICKERS else 'more'} than 54 facelets."
    if not is_six_by_nine(text):
        return f"{subject} does not contain exactly 9 facelets of each color."
    centres = text[4::9]
    if len(set(centres)) == 6:
        for kind, _ in piece_faults(bytes(map(centres.index, text))):
            return _PIECE_ERRORS[kind]
    return f"{subject} does not have six colors at its centers."
