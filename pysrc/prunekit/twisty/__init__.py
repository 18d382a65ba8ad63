"""Any twisty puzzle, with any moves, metric and goal: solutions, depth counts and scrambles."""

from prunekit._solutions import Solution, Solutions
from prunekit.twisty._definitions import from_permutations, load
from prunekit.twisty._puzzle import Puzzle
from prunekit.twisty._scrambles import random_states, scrambles
from prunekit.twisty._solver import Solver
from prunekit.twisty._states import to_array

__all__ = [
    "Puzzle",
    "Solution",
    "Solutions",
    "Solver",
    "from_permutations",
    "load",
    "random_states",
    "scrambles",
    "to_array",
]
