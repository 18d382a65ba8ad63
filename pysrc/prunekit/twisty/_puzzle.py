"""A puzzle as stickers: each piece has one for each of its orientations, and a turn permutes them.

A state has a colour at each place. The colour of a sticker is the number of the first place that
shows it when the puzzle is solved, so stickers that look alike share one.
"""

import re
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from prunekit._lazy import cached_property
from prunekit._notation import Notation
from prunekit._permutations import IDENTITY, permutation
from prunekit._text import blank_comments, check_length, plain_characters

# Colours, or for a turn the place that each sticker comes from.
Row: TypeAlias = NDArray[np.uint16]


class Look(NamedTuple):
    """A sticker of a KPuzzle pattern: which of its piece's ``period`` orientations it marks."""

    orbit: str
    piece: int
    period: int
    twist: int


@dataclass(frozen=True, eq=False)
class Faces:
    """What a built-in puzzle has beyond a definition.

    ``names`` gives each orbit's pieces by their faces. ``rotations`` turn the whole puzzle, and
    the stickers of the ``anchor`` say how it is held.
    """

    letters: str
    names: Mapping[str, list[str]]
    rotations: Row
    anchor: list[int]
    events: tuple[str, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Puzzle:
    """A puzzle, as `load` and `from_permutations` give it.

    ``moves`` are the moves that a search uses unless it is given others, and ``solved`` is the
    colour of each sticker in the solved state.
    """

    name: str
    moves: tuple[str, ...]
    solved: Row
    # The places of the stickers, with a row for each piece.
    _orbits: Mapping[str, Row]
    _turns: Mapping[str, Row]
    _looks: list[Look]  # when solved
    _faces: Faces | None = None
    _labels: tuple[Hashable, ...] = ()  # that `from_permutations` was given

    def __repr__(self) -> str:
        return f"<Puzzle {self.name!r}>"

    @cached_property
    def _pieces(self) -> list[list[int]]:
        return [piece for places in self._orbits.values() for piece in places.tolist()]

    @cached_property
    def _notation(self) -> Notation[Any]:
        return notation_of(self._turns)

    def _read_turns(self, text: str) -> Row:
        check_length(text)
        step = self._notation.read(blank_comments(plain_characters(text)))
        return as_row(step, len(self.solved))


def notation_of(turns: Mapping[str, Row]) -> Notation[Any]:
    steps: dict[str, Any] = {name: as_step(turn) for name, turn in turns.items()}
    return Notation(steps, any_of(turns), loose=True)


def any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


def as_step(row: NDArray[Any]) -> Any:
    """A permutation in the form that `prunekit._permutations` multiplies."""
    places = row.tolist()
    return permutation(places) if len(places) <= len(IDENTITY) else "".join(map(chr, places))


def as_row(step: bytes | str, size: int) -> Row:
    return np.array(list(step[:size] if isinstance(step, bytes) else map(ord, step)), np.uint16)


def inverse(turn: Row) -> Row:
    return np.argsort(turn).astype(np.uint16)


def colours_of(looks: Iterable[Hashable]) -> Row:
    first: dict[Hashable, int] = {}
    return np.array([first.setdefault(look, at) for at, look in enumerate(looks)], np.uint16)
