"""The metrics of the tuned solvers, and what face turns cost in them."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from prunekit._core import cube as core
from prunekit._solutions import NO_MOVE, Solution, Solved
from prunekit.cube._moves import MOVE_NAMES


class Metric(NamedTuple):
    number: int  # in the engine
    unit: str
    half_turn: int  # its cost
    axial: bool
    table_suffix: str  # of its two-phase tables
    # The two-phase search's default limits, which it meets in milliseconds.
    usual_limit: int
    limit_without_a_face: int
    diameter: int | None = None  # where it is known

    @property
    def highest_limit(self) -> int:
        return core.MAX_LENGTH if self is FACE else core.MAX_COST

    def spelled(self, cost: int) -> str:
        return f"{cost} {self.unit}{'s' * (cost != 1)}"

    def costs(self, moves: NDArray[np.uint8]) -> NDArray[np.int8]:
        """Of each padded row of codes. No turns in a row can merge."""
        each = np.where(moves % 3 == 1, self.half_turn, moves != NO_MOVE).astype(np.int8)
        if self.axial:
            axes = moves // 3 % 3
            together = axes[:, 1:] == axes[:, :-1]
            each[:, 1:] -= np.minimum(each[:, 1:], each[:, :-1]) * together
        total: NDArray[np.int8] = each.sum(axis=1, dtype=np.int8)
        return total

    def priced(self, solution: Solution) -> Solution:
        codes = np.array([list(map(MOVE_NAMES.index, solution))], np.uint8)
        return Solution(solution.moves, _cost=int(self.costs(codes)[0])) if solution else solution

    def with_costs(self, solved: Solved) -> Solved:
        """Lists are then in the order of their costs, and within one cost as they were."""
        if self is FACE:
            for each in solved.every.values():
                each.sort(key=len)
            return solved
        found = solved.solutions
        costs = np.where(found.length < 0, found.length, self.costs(found.moves))
        every = {
            index: sorted(map(self.priced, each), key=lambda solution: solution.cost)
            for index, each in solved.every.items()
        }
        return solved._replace(solutions=replace(found, _cost=costs), every=every)


FACE = Metric(0, "move", 1, False, "", 20, 23, core.DIAMETER)
METRICS = {
    "face": FACE,
    "quarter": Metric(1, "quarter turn", 2, False, "-quarter", 26, 31, core.QUARTER_TURN_DIAMETER),
    "axial": Metric(2, "axial move", 1, True, "-axial", 16, 19),
    "axial-quarter": Metric(3, "axial quarter turn", 2, True, "-axial-qt", 22, 26),
}
