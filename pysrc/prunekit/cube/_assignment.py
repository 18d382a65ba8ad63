"""The cheapest valid cube, given what each colour costs on each sticker.

Whole pieces go into the slots, one slot after another. All that the later slots need to know is
the set of pieces used, the sum of their orientations and the parity of their order. So a table
over those three gives the exact answer, with 4,096 sets for the edges and 256 for the corners.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from prunekit.cube._moves import STICKERS
from prunekit.cube._stickers import CENTRES, CORNERS, EDGES, SOLVED

Costs = NDArray[np.float64]

# Tiny and irregular, so that no two cubes cost the same and all stickers pick the same cube.
_TIE_BREAKERS = 1e-7 * np.sin(np.arange(6 * STICKERS) ** 2).reshape(STICKERS, 6)


def cheapest_cubes(costs: Costs) -> Costs:
    """For each sticker and colour, the total of the cheapest valid cube that has it there.

    Both arrays are 54 x 6. The cheapest cube of all has the least entry of each row.
    """
    kinds, costs = _kinds(), costs + _TIE_BREAKERS
    # By slot, piece, orientation, and the parity of all the pieces of the kind.
    edges, corners = (kind.cheapest(costs) for kind in kinds)
    totals = np.full((STICKERS, 6), np.inf)
    for kind, own, other in zip(kinds, (edges, corners), (corners, edges), strict=True):
        # Edges and corners must have the same parity.
        whole = (own + other[0].min(axis=(0, 1))).min(axis=-1)
        np.minimum.at(totals, (kind.places[:, None, None], kind.colours), whole[..., None])
    np.fill_diagonal(totals[CENTRES], totals.min())
    totals += costs[CENTRES].trace()
    return totals


class _Kind:
    """The edges or the corners."""

    def __init__(self, slots: dict[str, tuple[int, ...]]) -> None:
        self.places = np.array(list(slots.values()))
        self.count, self.sides = self.places.shape
        homes = np.frombuffer(SOLVED, np.uint8)[self.places]
        # By piece, orientation and side of the slot.
        self.colours = np.stack([np.roll(homes, turn, axis=1) for turn in range(self.sides)], 1)
        self.steps = [self._steps(slot) for slot in range(self.count)]

    def _steps(self, slot: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Every way to fill the slot: the state before, and after, by piece, orientation and way.

        A state is (2 * set + parity) * sides + the sum of orientations % sides.
        """
        sets = np.arange(1 << self.count)
        members = sets[:, None] >> np.arange(self.count) & 1
        sizes = members.sum(axis=1)
        used = np.array([sets[(sizes == slot) & (column == 0)] for column in members.T])
        piece, turn, _, parity, turns = np.ogrid[: self.count, : self.sides, :1, :2, : self.sides]
        used = used[:, None, :, None, None]
        # The piece is out of order with each higher one that came before it.
        new_parity = (parity + sizes[used >> piece]) % 2
        before = (2 * used + parity) * self.sides + turns
        after = (2 * (used | 1 << piece) + new_parity) * self.sides + (turns + turn) % self.sides
        return before.reshape(self.count, 1, -1), after.reshape(self.count, self.sides, -1)

    def cheapest(self, costs: Costs) -> Costs:
        """By slot, piece, orientation and final parity: the least cost of all the slots."""
        placing = costs[self.places[:, None, None], self.colours].sum(axis=-1, keepdims=True)
        states = (2 << self.count) * self.sides
        so_far = np.full(states, np.inf)
        so_far[0] = 0
        for cost, (before, after) in zip(placing, self.steps, strict=True):
            np.minimum.at(so_far, after.ravel(), (so_far[before] + cost).ravel())
        totals = np.empty((self.count, self.count, self.sides, 2))
        for parity in range(2):
            to_come = np.full(states, np.inf)
            to_come[states - (2 - parity) * self.sides] = 0
            for slot, (before, after) in reversed(list(enumerate(self.steps))):
                rest = to_come[after] + placing[slot]
                totals[slot, ..., parity] = (so_far[before] + rest).min(axis=-1)
                np.minimum.at(to_come, before.ravel(), rest.min(axis=1).ravel())
        return totals


@cache
def _kinds() -> tuple[_Kind, _Kind]:
    return _Kind(EDGES), _Kind(CORNERS)
