"""The Rubik's cube: short and shortest solutions, scrambles, and a cube value."""

from prunekit._solutions import Solution, Solutions
from prunekit.cube._batches import read, to_array
from prunekit.cube._camera import Scan, from_colours
from prunekit.cube._coset import CosetProof, coset_counts, prove_coset
from prunekit.cube._cube import Cube
from prunekit.cube._cubies import Cubies, from_cubies, inverses, to_cubies
from prunekit.cube._layouts import from_layout, to_layout
from prunekit.cube._lookup import coordinates, lookup, move_masks
from prunekit.cube._moves import MOVE_NAMES
from prunekit.cube._phases import solve_phase1, solve_phase2
from prunekit.cube._random import random_states
from prunekit.cube._scrambles import scramble, scrambles
from prunekit.cube._sequences import invert_moves, mirror_moves, simplify_moves
from prunekit.cube._solve import (
    solve,
    solve_many,
    solve_optimal,
    solve_optimal_all,
    solve_optimal_many,
)
from prunekit.cube._symmetries import canonical_many, symmetries
from prunekit.cube._turning import apply_moves, neighbours, random_walks

__all__ = [
    "MOVE_NAMES",
    "CosetProof",
    "Cube",
    "Cubies",
    "Scan",
    "Solution",
    "Solutions",
    "apply_moves",
    "canonical_many",
    "coordinates",
    "coset_counts",
    "from_colours",
    "from_cubies",
    "from_layout",
    "inverses",
    "invert_moves",
    "lookup",
    "mirror_moves",
    "move_masks",
    "neighbours",
    "prove_coset",
    "random_states",
    "random_walks",
    "read",
    "scramble",
    "scrambles",
    "simplify_moves",
    "solve",
    "solve_many",
    "solve_optimal",
    "solve_optimal_all",
    "solve_optimal_many",
    "solve_phase1",
    "solve_phase2",
    "symmetries",
    "to_array",
    "to_cubies",
    "to_layout",
]
