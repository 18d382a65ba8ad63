"""Uniformly random states, and competition scrambles."""

import numpy as np
from numpy.typing import NDArray

from prunekit import _core
from prunekit._arguments import check_integer, check_seed
from prunekit._solutions import NO_MOVE, Solution, Solutions
from prunekit.pyraminx import _look_ahead
from prunekit.pyraminx._model import MOVE_NAMES

_MAX_COUNT = 2**40


def random_states(count: int, *, seed: int | None = None, tips: bool = True) -> NDArray[np.uint8]:
    """A ``count`` x 36 array of face numbers, uniform over all states.

    With ``tips=False`` the tips are in line with their corners. A ``seed`` gives the same states
    on every machine and in every release, and a longer draw starts with the shorter one.
    """
    return _core.pyraminx.random_states(_checked(count), check_seed(seed), bool(tips))


def scramble(*, seed: int | None = None, tips: bool = True) -> Solution:
    """Eleven layer turns and then tips, to a uniformly random state at least 6 moves from solved.

    ``tips=False`` scrambles a Tetraminx.
    """
    return scrambles(1, seed=seed, tips=tips)[0]


def scrambles(count: int, *, seed: int | None = None, tips: bool = True) -> Solutions:
    """As `scramble`, ``count`` times. With a ``seed``, a longer draw starts with a shorter one."""
    return draw_scrambles(_checked(count), check_seed(seed), 0, bool(tips))


def draw_scrambles(count: int, seed: int, first: int, tips: bool) -> Solutions:
    """The scrambles from number ``first`` on, in the seed's sequence."""
    moves = _core.pyraminx.scrambles(_look_ahead.table()[1], count, seed, first, tips)
    length = (moves != NO_MOVE).sum(axis=1, dtype=np.int8)
    return Solutions(np.zeros(count, np.uint8), length, moves, MOVE_NAMES, {})


def _checked(count: object) -> int:
    return check_integer("count", count, 0, _MAX_COUNT)
