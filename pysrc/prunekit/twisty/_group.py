"""The group of some permutations, as a chain of stabilisers (Schreier and Sims)."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from prunekit._permutations import IDENTITY, invert
from prunekit.twisty._puzzle import as_step

# About a second, in units of a look at one point.
_MOST_WORK = 20_000_000


class TooLargeError(Exception):
    """The chain would take too long to make."""


class Chain:
    """Level k holds, for each place that point k of the base can be sent to while the earlier
    points stay, one permutation that does it. ``b.translate(a)`` is the map x -> a[b[x]]."""

    def __init__(self, generators: Sequence[NDArray[Any]], first_points: Iterable[int]) -> None:
        size = len(generators[0])
        self._base = list(dict.fromkeys([*first_points, *range(size)]))
        self._identity = as_step(np.arange(size))
        self._levels = [{self._identity[point]: self._identity} for point in self._base]
        self._undo = [dict(level) for level in self._levels]
        self._work_left = _MOST_WORK
        self._product_work = 6 if size <= len(IDENTITY) else size
        self._close([as_step(generator) for generator in generators])
        self._branches = [k for k, level in enumerate(self._levels) if len(level) > 1]

    def order(self, first: int = 0, last: int | None = None) -> int:
        """The number of ways to send these points of the base, with the earlier ones fixed."""
        return math.prod(map(len, self._levels[first:last]))

    def can_send(self, places: Sequence[int]) -> bool:
        """Whether an element sends the first points of the base to these places."""
        left: Any = (
            bytes(places) if isinstance(self._identity, bytes) else "".join(map(chr, places))
        )
        for k in range(len(places)):
            if (undo := self._undo[k].get(left[k])) is None:
                return False
            left = left.translate(undo)
        return True

    def element(self, number: int, first: int = 0) -> Any:
        """Of those that fix the ``first`` points. The numbering depends only on group and base."""
        total = self._identity
        for k in self._branches:
            if k >= first:
                number, digit = divmod(number, len(self._levels[k]))
                place = sorted(self._levels[k], key=self._sent_by(total))[digit]
                total = self._levels[k][place].translate(total)
        return total

    @staticmethod
    def _sent_by(step: Any) -> Any:
        return step.__getitem__ if isinstance(step, bytes) else lambda place: step[ord(place)]

    def _close(self, given: list[Any]) -> None:
        generators: list[list[Any]] = [[] for _ in self._base]
        # Each is a level, an element that fixes the points before it, and whether it may be new.
        pending = [(0, step, True) for step in given]
        while pending:
            k, step, may_be_new = pending.pop()
            self._work_left -= 2 * self._product_work
            if self._work_left < 0:
                raise TooLargeError
            if may_be_new:
                if not self._holds(k, step):
                    generators[k].append(step)
                    pending += [(k, u.translate(step), False) for u in self._levels[k].values()]
            elif (place := step[self._base[k]]) in self._levels[k]:
                pending.append((k + 1, step.translate(self._undo[k][place]), True))
            else:
                self._levels[k][place], self._undo[k][place] = step, invert(step)
                pending += [(k, step.translate(each), False) for each in generators[k]]

    def _holds(self, first: int, step: Any) -> bool:
        for k in range(first, len(self._base)):
            if step == self._identity:
                return True
            if (undo := self._undo[k].get(step[self._base[k]])) is None:
                return False
            self._work_left -= 3
            if undo is not self._identity:
                step = step.translate(undo)
                self._work_left -= self._product_work
        return True
