"""Cubes drawn uniformly from all that can be solved."""

import os

import numpy as np
from numpy.typing import NDArray

from prunekit._arguments import check_integer, check_seed
from prunekit._core import cube as core
from prunekit.cube._moves import STICKERS
from prunekit.cube._stickers import CORNERS, EDGES, SOLVED

_MAX_COUNT = 2**40
_BLOCK = 4096


def random_states(count: int, *, seed: int | None = None) -> NDArray[np.uint8]:
    """A ``count`` x 54 array of uniformly random cubes.

    A ``seed`` gives the same cubes on every machine and in every release, and a longer draw starts
    with the shorter one. Without it, each cube comes from the system's randomness.
    """
    count = check_integer("count", count, 0, _MAX_COUNT)
    return draw(count, None if seed is None else check_seed(seed))


def draw(count: int, seed: int | None, first: int = 0) -> NDArray[np.uint8]:
    """The cubes from number ``first`` on, in the seed's sequence."""
    if seed is not None:
        return core.random_states(count, seed, first)
    # There are more cubes than 64-bit seeds, so a random seed would leave most of them out.
    rows = np.empty((count, STICKERS), np.uint8)
    for start in range(0, count, _BLOCK):
        _fill_from_system(rows[start : start + _BLOCK])
    return rows


def _fill_from_system(rows: NDArray[np.uint8]) -> None:
    solved = np.frombuffer(SOLVED, np.uint8)
    rows[:] = solved
    for kind in (EDGES, CORNERS):
        places = np.array(list(kind.values()))
        slots, sides = places.shape
        words = np.frombuffer(os.urandom(16 * len(rows) * slots), np.int64).reshape(2, -1, slots)
        pieces, turns = words[0].argsort(), words[1] % sides
        turns[:, -1] -= turns.sum(axis=1)
        faces = (turns[..., None] + np.arange(sides)) % sides
        rows[:, places] = solved[places][pieces[..., None], faces]
    # Half have the wrong parity, and swapping two edges pairs those off with the others.
    odd = np.array(core.from_stickers(rows)[1], np.intp)[:, None]
    one, other = EDGES["UR"], EDGES["UF"]
    rows[odd, one + other] = rows[odd, other + one]
