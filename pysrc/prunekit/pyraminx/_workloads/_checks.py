"""Checks of the Pyraminx's workloads."""

from typing import Any

from ..._measuring.checks import Rows, Twisty, require_counts, require_known, require_known_table
from ..._measuring.shared import rows_beside

# The layers U, L, R and B, and then their tips.
_TURNS = (
    [(0, 21, 27), (1, 22, 28), (2, 23, 29), (8, 20, 35)],
    [(5, 17, 23), (6, 9, 24), (7, 10, 25), (8, 11, 26)],
    [(2, 32, 11), (3, 33, 12), (4, 34, 13), (5, 35, 14)],
    [(14, 29, 26), (15, 30, 18), (16, 31, 19), (17, 32, 20)],
    [(0, 21, 27)],
    [(6, 9, 24)],
    [(3, 33, 12)],
    [(15, 30, 18)],
)
PYRAMINX = Twisty(4, _TURNS)

# The published numbers of Tetraminx positions at each distance.
_DEPTH_COUNTS = (1, 8, 48, 288, 1728, 9896, 51808, 220111, 480467, 166276, 2457, 32)
# The hashes of the states' distances, by their number. tests/bench/test_known_answers.py derives
# them from a search over stickers.
_DISTANCES = {row.operations: row.answers for row in rows_beside(__file__) if row.unit == "state"}
# The hash of the table's second half, each position's best move. tests/pyraminx/test_solver.py
# replays them all.
_BEST_MOVES = "9a88b8408ad57175"


def distances(states: Rows, found: Any) -> None:
    require_known(found, _DISTANCES[len(states)], "the distances")


def shortest_solutions(states: Rows, moves: Rows) -> None:
    lengths = PYRAMINX.require_solved(states, moves)
    require_known(lengths, _DISTANCES[len(states)], "the solutions' lengths")


def table(inputs: None, built: Rows) -> None:
    half = sum(_DEPTH_COUNTS) // 2
    require_counts(built[:half], 16, 2, _DEPTH_COUNTS)
    require_known_table(built[half:], _BEST_MOVES)
