"""Hands the questions that the tuned solvers do not answer to the general search.

That is imported only then, so that other commands start no later for it.
"""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from prunekit._core import cube as core
from prunekit._errors import InvalidInputError
from prunekit._solutions import Batch
from prunekit.cube._input import read_cube
from prunekit.cube._moves import STICKERS
from prunekit.cube._stickers import in_standard_order, letters

if TYPE_CHECKING:
    from prunekit.twisty import Solver

PUZZLE = "3x3x3"


def goal_text(goal: Any, order: str) -> str | None:
    """The goal as the general search reads it."""
    if goal is None:
        return None
    if not is_partial(goal, order):
        return letters(core.to_stickers(read_cube(goal, "the goal", order)[None]).tobytes())
    symbols = "".join(goal.split()).encode()
    return (in_standard_order(symbols, order) if len(symbols) == STICKERS else symbols).decode(
        errors="replace"
    )


def is_partial(goal: object, order: str) -> bool:
    """A whole cube may have ? as one of its six symbols."""
    if not isinstance(goal, str) or "?" not in goal:
        return False
    try:
        read_cube(goal, order=order)
    except InvalidInputError:
        return True
    return False


def as_states(batch: Batch) -> Batch:
    from prunekit.twisty import load
    from prunekit.twisty._states import read_states

    states, messages = read_states(load(PUZZLE), core.to_stickers(batch[0]))
    return states, messages | batch[1]


def solver_for(**question: Any) -> "Solver":
    """The last few are kept, with their tables."""
    is_text = all(isinstance(value, str | None) for value in question.values())
    return (_kept_solver if is_text else _new_solver)(**question)


def _new_solver(**question: Any) -> "Solver":
    from prunekit.twisty import Solver

    return Solver(PUZZLE, **question)


_kept_solver = lru_cache(maxsize=4)(_new_solver)
