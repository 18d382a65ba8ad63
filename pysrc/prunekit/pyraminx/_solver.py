"""Shortest solutions and distances."""

import numpy as np
from numpy.typing import NDArray

from prunekit import _core
from prunekit._arguments import Progress, check_integer, check_threads
from prunekit._core.pyraminx import DIAMETER, solve_one
from prunekit._errors import NoSolutionError
from prunekit._solutions import (
    Batch,
    Solution,
    Solutions,
    Solved,
    describe_limit,
    solve_states,
)
from prunekit.pyraminx import _look_ahead
from prunekit.pyraminx._input import State, States, read_state, read_states
from prunekit.pyraminx._model import MAX_LENGTH, MOVE_NAMES, Codes

_LONGEST_LIMIT = 2**31 - 1


def solve(
    state: State, *, max_length: int | None = None, look_ahead: int | None = None
) -> Solution:
    """A shortest solution: layer turns, then tips.

    ``state`` is a scramble in WCA notation, or 36, 28 or 24 stickers in any four symbols. An
    impossible one raises `prunekit.InvalidInputError`, and one that needs more than ``max_length``
    moves, tips included, raises `prunekit.NoSolutionError`.

    ``look_ahead`` is the depth of the table, from 0 to 11. It changes the time, never the answer.
    By default it is chosen from the number of states.
    """
    most, depth = check_limits(max_length, look_ahead)
    code = read_state(state)
    depth = _look_ahead.choose(1) if depth is None else depth
    moves = solve_one(depth, _look_ahead.table(depth)[1], code, most, MOVE_NAMES)
    if moves is None:
        raise _too_far(most)
    return Solution(moves)


def solve_many(
    states: States,
    *,
    max_length: int | None = None,
    look_ahead: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Solutions:
    """As `solve`, for a list of states or an array with the stickers of one in each row.

    A state that is not solved has its own status and message. ``progress(done, total)`` is called
    during a long batch, and raising from it stops the work.
    """
    limits, threads = check_limits(max_length, look_ahead), check_threads(threads)
    return solve_batch(read_states(states, threads, progress), *limits, threads, progress).solutions


def solve_all(state: State, *, max_length: int | None = None) -> list[Solution]:
    """Every shortest solution, the first being that of `solve`.

    Tips may be turned at any time, so each solution is listed once, with its tips last.
    """
    most, _ = check_limits(max_length, None)
    code = read_state(state)
    found = _core.pyraminx.solve_all(_look_ahead.table()[1], code, most, MOVE_NAMES)
    if not found:
        raise _too_far(most)
    return list(map(Solution, found))


def distances(states: States, *, threads: int | None = None) -> NDArray[np.int8]:
    """The length of each state's shortest solution, tips included, or -1 for an impossible one."""
    threads = check_threads(threads)
    codes, _ = read_states(states, threads)
    return _core.look_up(*_look_ahead.table(), 0, _as_rows(codes), threads)


def check_limits(max_length: object, look_ahead: object) -> tuple[int, int | None]:
    most = MAX_LENGTH
    if max_length is not None:
        most = min(check_integer("max_length", max_length, 0, _LONGEST_LIMIT), MAX_LENGTH)
    return (
        most,
        None if look_ahead is None else check_integer("look_ahead", look_ahead, 0, DIAMETER),
    )


def solve_batch(
    batch: Batch,
    max_length: int,
    look_ahead: int | None,
    threads: int = 1,
    progress: Progress | None = None,
    all: bool = False,
) -> Solved:
    codes, messages = batch
    if all:
        look_ahead = DIAMETER
    table = _look_ahead.table(_look_ahead.choose(len(codes)) if look_ahead is None else look_ahead)
    problem, wanted = {"max_length": max_length, "all": bool(all)}, describe_limit(max_length)
    rows = _as_rows(codes), messages
    return solve_states(table, rows, problem, wanted, MOVE_NAMES, threads, progress)


def _too_far(max_length: int) -> NoSolutionError:
    return NoSolutionError(f"there is no {describe_limit(max_length)}")


def _as_rows(codes: Codes) -> NDArray[np.uint8]:
    return codes[:, None].view(np.uint8)
