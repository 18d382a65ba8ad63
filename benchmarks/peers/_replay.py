"""The check of a cube's solution, whichever program gave it."""

import sys

import numpy as np
from numpy.typing import NDArray

from prunekit import cube
from prunekit.cube._metrics import METRICS


def replayed_cost(state: str | NDArray[np.uint8], moves: str, metric: str = "face") -> int:
    """The cost of the moves as they are written. Exits if they do not solve the cube."""
    if not cube.Cube(state).turn(moves).is_solved:
        sys.exit(f"{moves!r} is no solution of {cube.Cube(state)}")
    return METRICS[metric].priced(cube.Solution(tuple(moves.split()))).cost
