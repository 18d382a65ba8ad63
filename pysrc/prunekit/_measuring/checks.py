"""What the puzzles' checks share. No check uses prunekit, which is the code under test."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .model import digest, require

Rows = NDArray[np.uint8]
NO_MOVE = 255


def require_known(answers: Any, known: str, what: str) -> None:
    """For the only right answer, where finding it again would take too long."""
    found = digest(answers)
    require(found == known, f"{what} are not the known ones (hash {found}, not {known})")


def require_known_table(table: Rows, known: str) -> None:
    """``known`` may hold several hashes, between spaces, so that older commits still pass."""
    found = digest(table)
    require(
        found in known.split(),
        f"the table's bytes hash to {found}, not to {known}; "
        "a deliberate change of the table needs its new hash added to the check",
    )


def require_counts(table: Rows, base: int, per_byte: int, known: Sequence[int]) -> None:
    """Counts the entries of each value, in a table whose bytes hold them as digits to a base."""
    runs = np.array_split(table, 1 + len(table) // 2**18)
    of_bytes = np.sum([np.bincount(run, minlength=256) for run in runs], axis=0)
    require(of_bytes[base**per_byte :] == 0, "the table has a byte that stands for no entries")
    digits = [np.arange(256) // base**place % base for place in range(per_byte)]
    found = [int(sum(of_bytes[each == value].sum() for each in digits)) for value in range(base)]
    expected = [*known, *[0] * (base - len(known))]
    require(found == expected, f"the table's depth counts are {found}, not {expected}")


class Twisty:
    """A twisty puzzle, as the cycles through which each clockwise turn sends the stickers.

    The moves are numbered by turn, and within it by how often it is made.
    """

    def __init__(self, faces: int, turns: Sequence[Sequence[Sequence[int]]]) -> None:
        self.solved = np.repeat(np.arange(faces, dtype=np.uint8), 9)
        self._moves = [
            (np.roll(cycles, -times, axis=1).ravel(), np.ravel(cycles))
            for cycles in turns
            for times in range(1, len(cycles[0]))
        ]

    def after(self, states: Rows, moves: Rows) -> Rows:
        """Each row of stickers after its row of moves."""
        stickers = states.T.copy()
        for column in moves.T.copy():
            for move, (places, sources) in enumerate(self._moves):
                if (chosen := column == move).any():
                    stickers[places] ^= (stickers[places] ^ stickers[sources]) * chosen
        return stickers.T

    def require_solved(self, states: Rows, moves: Rows) -> NDArray[np.int8]:
        """Replays the solutions, and returns their lengths."""
        require(len(moves) == len(states), "there is not one solution for each state")
        made = moves != NO_MOVE
        require(made == (moves < len(self._moves)), "a solution has an unknown move")
        require(made[:, :-1] >= made[:, 1:], "a solution goes on after its end")
        require(self.after(states, moves) == self.solved, "a solution does not solve its state")
        lengths: NDArray[np.int8] = made.sum(axis=1, dtype=np.int8)
        return lengths
