"""Chooses the two coordinates of a table: what each sees of every track of pieces."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from prunekit._core import twisty as core
from prunekit.twisty._question import Kind, Question, Track

ROW_UNIT = 32
HEADER_BYTES = 2048
MAX_VALUES = 2**31 - 1

_SHADES = 256
# A formula bounds the values of a part. One that is no larger than this is counted, and any
# other is given a short try, in case the moves reach far fewer.
_WORTH_COUNTING = 50_000
_SHORT_TRY = 2_000
_LONGEST_CUT = 12
# What it is worth to see again what an earlier table sees.
_SEEN_AGAIN = 0.5


class Part(NamedTuple):
    """Of a track, the kinds whose positions are seen, and those whose orientations are."""

    track: Track
    placed: tuple[Kind, ...]
    twisted: tuple[Kind, ...]


class Side(NamedTuple):
    """A coordinate, and a bound on its values."""

    parts: tuple[Part, ...]
    values: int


class Coordinate(NamedTuple):
    handle: object
    size: int
    key: bytes
    is_faithful: bool  # no two colours had to share a shade


@dataclass(frozen=True)
class Plan:
    rows: Side
    columns: Side
    exact: bool
    bytes: int


class _Option(NamedTuple):
    """What the two sides see of one track. ``worth`` is the log of the states told apart."""

    first: Side
    second: Side
    worth: float
    complete: bool


class Planner:
    def __init__(self, question: Question) -> None:
        self._question = question
        self._counted: dict[tuple[Part, ...], Coordinate] = {}
        stickers = sum(len(track.pieces) * len(track.pieces[0]) for track in question.tracks)
        # A row of moves, a key, the slots of its hash table, and the filler's share.
        self._value_bytes = 6 * len(question.turns) + stickers + 36
        self._orders, self._twists, self._states = {}, {}, {}
        for track in question.tracks:
            kinds, turning = tuple(track.kinds), _turning(track)
            orders = self._count(Part(track, kinds, ()), _arrangements(len(track.pieces), kinds))
            twists = self._count(Part(track, (), turning), _twist_bound(track))
            states = orders * twists
            if twists > 1 and 1 < orders <= _WORTH_COUNTING:
                # Orientations may follow from positions, as those of the edges do in <U,F>.
                states = self._count(Part(track, kinds, turning), states, orders)
            self._orders[track], self._twists[track], self._states[track] = orders, twists, states

    @property
    def checks(self) -> tuple[object, ...]:
        """The small coordinates that were made on the way."""
        return tuple(each.handle for each in self._counted.values())

    def exact(self) -> Plan | None:
        """The smallest table that tells all states apart, if the kernel could hold one."""
        return self._best(2**62, (), complete=True)

    def within(self, budget: int, earlier: list[Plan]) -> Plan:
        seen = tuple(part for plan in earlier for part in plan.rows.parts + plan.columns.parts)
        nothing = Side((), 1)
        return self._best(budget, seen, complete=False) or Plan(nothing, nothing, False, 0)

    def as_one_coordinate(self, budget: int) -> Plan:
        """For states that are far fewer than the tracks suggest. They may prove too many."""
        parts = (Part(each, tuple(each.kinds), _turning(each)) for each in self._question.tracks)
        values = max(1, min(budget // (self._value_bytes + ROW_UNIT), MAX_VALUES))
        return Plan(Side(tuple(parts), values), Side((), 1), True, budget)

    def coordinate(self, side: Side) -> Coordinate | None:
        if side.parts in self._counted:
            return self._counted[side.parts]
        places: list[int] = []
        shades, is_faithful = [], True
        for track, placed, twisted in side.parts:
            row = np.zeros(len(self._question.goal.pattern), np.uint8)
            numbers: dict[object, int] = {}
            for kind in track.kinds:
                for twist, colour in enumerate(kind.colours):
                    look = kind in placed and kind, kind in twisted and (len(kind.colours), twist)
                    row[colour] = numbers.setdefault(look, len(numbers)) % _SHADES
            is_faithful &= len(numbers) <= _SHADES
            own = [place for piece in track.pieces for place in piece]
            places += own
            shades.append(row.tobytes() * len(own))
        arrays = np.array(places, np.uint16).tobytes(), b"".join(shades)
        made = core.coordinate(self._question.model, *arrays, side.values)
        return made and Coordinate(*made, b"".join(arrays), is_faithful)

    def _count(self, part: Part, bound: int, short_try: int = 0) -> int:
        if bound > 1:
            side = Side((part,), short_try or (bound if bound <= _WORTH_COUNTING else _SHORT_TRY))
            if (coordinate := self.coordinate(side)) and coordinate.is_faithful:
                self._counted[side.parts] = coordinate
                return coordinate.size
        return bound

    def _bytes(self, first: NDArray[Any], second: NDArray[Any]) -> NDArray[Any]:
        """With its marks and the filler's lists. Infinite if the kernel cannot hold it."""
        rows, columns = np.maximum(first, second), np.minimum(first, second)
        entries = rows * np.ceil(columns / ROW_UNIT) * ROW_UNIT
        size = entries * (1 + 1 / 8 + 1 / 6) + (rows + columns) * self._value_bytes
        return np.where((rows <= MAX_VALUES) & (columns <= core.MAX_COLUMNS), size, np.inf)

    def _best(self, budget: int, seen: tuple[Part, ...], complete: bool) -> Plan | None:
        """Takes the tracks one by one, and keeps the best choice for each rough pair of sizes."""
        first, second, worth = np.ones(1), np.ones(1), np.zeros(1)
        size, history = self._bytes(first, second), []
        for track in self._question.tracks:
            options = [each for each in self._options(track, seen) if each.complete or not complete]
            first = np.outer(first, [each.first.values for each in options]).ravel()
            second = np.outer(second, [each.second.values for each in options]).ravel()
            worth = np.add.outer(worth, [0 if complete else each.worth for each in options]).ravel()
            size = self._bytes(first, second)
            fits = np.flatnonzero(size <= budget)
            if not len(fits):
                return None
            bucket = (2 * np.log2(first[fits])).round() * 100 + (2 * np.log2(second[fits])).round()
            order = np.lexsort((size[fits], -worth[fits].round(6), bucket))
            kept = fits[order[np.diff(bucket[order], prepend=-1) != 0]]
            first, second, worth, size = first[kept], second[kept], worth[kept], size[kept]
            history.append((options, kept))

        best = at = int(np.lexsort((size, -worth.round(6)))[0])
        chosen: list[_Option] = []
        for options, kept in reversed(history):
            at, option = divmod(int(kept[at]), len(options))
            chosen.insert(0, options[option])
        sides = [
            Side(tuple(part for each in chosen for part in each.first.parts), int(first[best])),
            Side(tuple(part for each in chosen for part in each.second.parts), int(second[best])),
        ]
        columns, rows = sorted(sides, key=lambda side: side.values)
        return Plan(rows, columns, all(each.complete for each in chosen), int(size[best]))

    def _options(self, track: Track, seen: tuple[Part, ...]) -> Iterator[_Option]:
        """Each side follows a run of the kinds: as whole pieces, or by their positions alone, and
        then either side may see all orientations."""
        placed = {kind for part in seen if part.track is track for kind in part.placed}
        twisted = {kind for part in seen if part.track is track for kind in part.twisted}
        kinds = tuple(sorted(track.kinds, key=lambda kind: (kind.pieces, kind in placed)))
        turning = _turning(track) if self._twists[track] > 1 else ()
        cuts = sorted({*range(min(len(kinds), _LONGEST_CUT)), len(kinds)})

        def orders(run: tuple[Kind, ...]) -> int:
            return min(_arrangements(len(track.pieces), run), self._orders[track])

        def twists(run: tuple[Kind, ...]) -> int:
            return min(math.prod(len(k.colours) ** k.pieces for k in run), self._twists[track])

        def side(run: tuple[Kind, ...], turned: tuple[Kind, ...]) -> Side:
            own = twists(turned) if set(turned) <= set(run) else self._twists[track]
            values = min(orders(run) * own, self._states[track])
            return Side((Part(track, run, turned),) if run or turned else (), values)

        def worth(count: Any, run: tuple[Kind, ...], old: set[Kind]) -> float:
            new = math.log(count(tuple(kind for kind in run if kind not in old)))
            return new + _SEEN_AGAIN * (math.log(count(run)) - new)

        for cut, end in ((cut, end) for end in cuts for cut in cuts if cut <= end):
            a, b = kinds[:cut], kinds[cut:end]
            if max(orders(a), orders(b)) > MAX_VALUES:
                continue
            placing = worth(orders, a + b, placed)
            whole = tuple(k for k in a if k in turning), tuple(k for k in b if k in turning)
            for in_a, in_b in dict.fromkeys([((), ()), whole, (turning, ()), ((), turning)]):
                first, second = side(a, in_a), side(b, in_b)
                if max(first.values, second.values) <= MAX_VALUES:
                    complete = end >= len(kinds) - 1 and len(in_a + in_b) == len(turning)
                    total = placing + worth(twists, in_a + in_b, twisted)
                    yield _Option(first, second, total, complete)


def _turning(track: Track) -> tuple[Kind, ...]:
    return tuple(kind for kind in track.kinds if len(kind.colours) > 1)


def _arrangements(positions: int, kinds: Iterable[Kind]) -> int:
    total = 1
    for kind in kinds:
        total *= math.comb(positions, kind.pieces)
        positions -= kind.pieces
    return total


def _twist_bound(track: Track) -> int:
    """Orientations are seen by position, which also shows where the pieces with none are."""
    periods = {len(kind.colours) for kind in _turning(track)}
    merged = [
        Kind((0,) * period, sum(k.pieces for k in track.kinds if len(k.colours) == period))
        for period in periods
    ]
    twists = math.prod(len(kind.colours) ** kind.pieces for kind in merged)
    return twists * _arrangements(len(track.pieces), merged)
