"""Random-state scrambles: the moves that make a uniformly random cube."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from prunekit._solutions import NO_MOVE, Solution, Solutions
from prunekit.cube._random import random_states
from prunekit.cube._solve import solve_many

_MAX_LENGTH = 21


def scramble(*, seed: int | None = None) -> Solution:
    """At most 21 moves that make a uniformly random cube out of a solved one."""
    return scrambles(1, seed=seed, threads=1)[0]


def scrambles(count: int, *, seed: int | None = None, threads: int | None = None) -> Solutions:
    """The scrambles that make the cubes of ``random_states(count, seed=seed)``."""
    return scrambles_of(random_states(count, seed=seed), threads)


def scrambles_of(rows: NDArray[np.uint8], threads: int | None) -> Solutions:
    # Always the same tables, so that a seed's moves depend on neither the count nor the cache.
    found = solve_many(rows, max_length=_MAX_LENGTH, tables="small", timeout=None, threads=threads)
    backwards = found.length[:, None] - 1 - np.arange(found.moves.shape[1])
    moves = np.take_along_axis(found.moves, backwards.clip(min=0), axis=1)
    undone = moves + 2 - 2 * (moves % 3)
    return replace(found, moves=np.where(backwards < 0, NO_MOVE, undone).astype(np.uint8))
