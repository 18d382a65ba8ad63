"""Checks of the general search's workloads."""

from typing import Any

import numpy as np

from ..._measuring.checks import Rows, Twisty, require_known
from ..._measuring.model import require

# The cube's U, R and F, by the stickers that each sends round.
_TURNS = (
    [(0, 2, 8, 6), (1, 5, 7, 3), (9, 18, 36, 45), (10, 19, 37, 46), (11, 20, 38, 47)],
    [(9, 11, 17, 15), (10, 14, 16, 12), (2, 51, 29, 20), (5, 48, 32, 23), (8, 45, 35, 26)],
    [(18, 20, 26, 24), (19, 23, 25, 21), (6, 9, 29, 44), (7, 12, 28, 41), (8, 15, 27, 38)],
)
THREE_FACES = Twisty(6, _TURNS)
CORNER_STICKERS = [9 * face + cell for face in range(6) for cell in (0, 2, 6, 8)]

# The published numbers of 2x2x2 states at each distance.
_DEPTH_COUNTS = [1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644]
# Hashes of the states' distances, which twsearch gives too.
_POCKET_DISTANCES = "762f20a875ae5d56"
_SEARCH_DISTANCES = "4caca53a05381b69"


def distances(states: Rows, found: Any) -> None:
    require_known(found, _POCKET_DISTANCES, "the distances")


def pocket_solutions(states: Rows, moves: Rows) -> None:
    cubes = np.tile(THREE_FACES.solved, (len(states), 1))
    cubes[:, CORNER_STICKERS] = states
    corners = THREE_FACES.after(cubes, moves)[:, CORNER_STICKERS]
    require((moves < 9) | (moves == 255), "a solution has an unknown move")
    require(corners == THREE_FACES.solved[CORNER_STICKERS], "a solution does not solve its state")
    distances(states, (moves < 9).sum(axis=1, dtype=np.int8))


def cube_solutions(states: Rows, moves: Rows) -> None:
    lengths = THREE_FACES.require_solved(states, moves)
    require_known(lengths, _SEARCH_DISTANCES, "the solutions' lengths")


def depth_counts(inputs: None, counts: Any) -> None:
    require(counts.tolist() == _DEPTH_COUNTS, f"the depth counts are {counts.tolist()}")
