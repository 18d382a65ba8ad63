"""Uniformly random states, and the scrambles that make them."""

import hashlib
import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from prunekit._arguments import check_choice, check_integer, check_seed, check_threads
from prunekit._core import cube as cube_core
from prunekit._errors import ResourceError
from prunekit._lazy import cached_property
from prunekit._questions import USUAL_TIMEOUT
from prunekit._solutions import NO_MOVE, Solutions, solve_states, solved_or_raise
from prunekit.tables import _store
from prunekit.twisty._answers import Request
from prunekit.twisty._definitions import PuzzleLike
from prunekit.twisty._goals import (
    CENTRES,
    CROSS,
    THREE_SLOTS,
    TWO_LAYERS,
    edges_oriented,
    ignored,
    mask_for,
    oriented,
    solving,
)
from prunekit.twisty._group import Chain, TooLargeError
from prunekit.twisty._puzzle import Row, as_row
from prunekit.twisty._solver import Solver

# What each leaves as it is on the solved cube.
SUBSETS = {
    "f2l": solving(CROSS),
    "last-slot": solving(THREE_SLOTS),
    "last-layer": solving(TWO_LAYERS),
    "zbll": solving(TWO_LAYERS, edges_oriented),
    "pll": solving(TWO_LAYERS, oriented),
    "edges": solving(CENTRES, lambda name: name if len(name) == 3 else ignored(name)),
    "corners": solving(CENTRES, lambda name: name if len(name) == 2 else ignored(name)),
}

# TNoodle refuses a state that is nearer to solved than this, and writes 11 moves.
_LEAST_DISTANCE = {"2x2x2": 4, "skewb": 7}
_COMPETITION_LENGTH = 11
_TWO_PHASE_LENGTH = 21
_MAX_COUNT = 2**32


def random_states(
    puzzle: PuzzleLike,
    count: int,
    *,
    moves: str | Sequence[str] | None = None,
    subset: str | None = None,
    seed: int | None = None,
) -> NDArray[np.uint16]:
    """A row for each of ``count`` states, uniform over all that the ``moves`` reach.

    ``subset`` names those of the 3x3x3 in which some pieces are solved, such as "last-layer". A
    ``seed`` gives the same states everywhere, and a longer draw starts with the shorter one.
    """
    scrambler = Scrambler(puzzle, moves, subset, check_seed(seed))
    return scrambler.first_of([scrambler.draws(index) for index in range(_checked(count))])


def scrambles(
    puzzle: PuzzleLike,
    count: int,
    *,
    moves: str | Sequence[str] | None = None,
    subset: str | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Solutions:
    """Scrambles of uniformly random states, which `random_states` explains.

    With their usual moves, the 2x2x2 and the Skewb get 11 moves, to a state at least 4 or 7 from
    solved, and the 3x3x3 gets 21 or fewer. Any other scramble is as short as can be.
    """
    scrambler = Scrambler(puzzle, moves, subset, check_seed(seed))
    return scrambler.scrambles(range(_checked(count)), check_threads(threads))


def _checked(count: object) -> int:
    return check_integer("count", count, 0, _MAX_COUNT)


class Scrambler:
    def __init__(
        self, puzzle: PuzzleLike, moves: str | Sequence[str] | None, subset: str | None, seed: int
    ) -> None:
        self._solver, self._seed = Solver(puzzle, moves=moves), seed
        self._puzzle = self._solver.puzzle
        self._usual = self._puzzle.name if self._puzzle._faces and moves is None else None
        self._mask = np.zeros_like(self._puzzle.solved)
        self._fixed: list[int] = []
        if subset is not None:
            paint = SUBSETS[check_choice("subset", subset, SUBSETS)]
            self._mask = mask_for(self._puzzle, "subset", paint)
            self._fixed = np.flatnonzero(np.bincount(self._mask)[self._mask] == 1).tolist()

    @cached_property
    def _chain(self) -> Chain:
        try:
            return Chain(list(self._solver._question.turns), self._fixed)
        except TooLargeError:
            raise ResourceError("the group of these moves is too large to draw from") from None

    def draws(self, index: int) -> Iterator[Row]:
        """The states that item ``index`` tries in turn."""
        solved, fixed = self._puzzle.solved, len(self._fixed)
        # So many spare bits make the remainder's bias less than 2**-128.
        size = self._chain.order(fixed).bit_length() // 8 + 17
        for attempt in itertools.count():
            bits = hashlib.shake_128(f"{self._seed} {index} {attempt}".encode()).digest(size)
            step = self._chain.element(int.from_bytes(bits, "little"), fixed)
            state = solved[as_row(step, len(solved))]
            if not fixed or (self._mask[state] == self._mask).all():
                yield state

    def first_of(self, draws: list[Iterator[Row]]) -> Row:
        return np.array(list(map(next, draws)), np.uint16).reshape(-1, len(self._puzzle.solved))

    def scrambles(self, indexes: range, threads: int) -> Solutions:
        draws = list(map(self.draws, indexes))
        states = self.first_of(draws)
        if self._usual == "3x3x3":
            return self._inverted(_two_phase(states, self._solver._moves.names, threads))
        request = Request.checked(None, USUAL_TIMEOUT)
        if least := _LEAST_DISTANCE.get(self._usual or ""):
            near = np.arange(len(states))
            while len(near := near[self._solver.distances(states[near], threads=threads) < least]):
                states[near] = self.first_of([draws[index] for index in near])
            request = replace(request, min_cost=_COMPETITION_LENGTH, timeout=math.inf)
        found = self._solver._run((states, {}), request, threads, None).solutions
        for index in found.messages:
            solved_or_raise(found[index])
        return self._inverted(found)

    def _inverted(self, found: Solutions) -> Solutions:
        names, inverse_names = found.move_names, self._solver._moves.inverse_names
        undo = np.full(NO_MOVE + 1, NO_MOVE, np.uint8)
        undo[: len(names)] = [names.index(inverse_names[name]) for name in names]
        backwards = found.length[:, None] - 1 - np.arange(found.moves.shape[1])
        moves = undo[np.take_along_axis(found.moves, backwards.clip(min=0), axis=1)]
        return replace(found, moves=np.where(backwards < 0, np.uint8(NO_MOVE), moves))


def _two_phase(states: Row, names: tuple[str, ...], threads: int) -> Solutions:
    """Shortest solutions would take hours. The usual moves are in the order of that solver's."""
    cubes, _ = cube_core.from_stickers((states // 9).astype(np.uint8))
    table = "small", _store.load("small", threads=threads)
    problem = {"max_length": _TWO_PHASE_LENGTH}
    return solve_states(table, (cubes, {}), problem, "solution", names, threads, None).solutions
