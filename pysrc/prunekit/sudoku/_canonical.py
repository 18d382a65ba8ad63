"""Minlex forms, and the transformations that lead to them."""

import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import overload

import numpy as np
from numpy.typing import NDArray

from prunekit._arguments import Progress, check_choice, check_seed, check_threads
from prunekit._core import sudoku as native
from prunekit._errors import InvalidInputError
from prunekit._lazy import cached_property
from prunekit.sudoku._grid import Grid, Grids
from prunekit.sudoku._input import Cells, Puzzle, Puzzles, as_text, read_puzzle
from prunekit.sudoku._solve import read_grid, read_grids, read_valid

FORMS = ("puzzle", "solution", "grid")


@dataclass(frozen=True)
class Transformation:
    """A change that keeps every grid valid. Call it on a puzzle to apply it.

    It transposes first, if at all. Row ``r`` of the result is then row ``rows[r]``, column ``c``
    is column ``columns[c]``, both from 0, and the digit ``d`` becomes ``digits[d - 1]``.
    """

    transposed: bool
    rows: tuple[int, ...]
    columns: tuple[int, ...]
    digits: tuple[int, ...]

    def __post_init__(self) -> None:
        # JSON gives lists, which would be neither hashable nor equal to tuples.
        for name in ("rows", "columns", "digits"):
            object.__setattr__(self, name, _as_integers(name, getattr(self, name)))
        for name, lines in (("rows", self.rows), ("columns", self.columns)):
            if sorted(lines) != list(range(9)) or any(
                line // 3 != lines[place - place % 3] // 3 for place, line in enumerate(lines)
            ):
                raise InvalidInputError(f"{name} must order 0 to 8 and keep each three together")
        if sorted(self.digits) != list(range(1, 10)):
            raise InvalidInputError("digits must order 1 to 9")

    def __call__(self, puzzle: Puzzle) -> Grid:
        square = read_puzzle(puzzle).reshape(9, 9)
        moved = (square.T if self.transposed else square)[np.ix_(self.rows, self.columns)]
        return Grid(np.array([0, *self.digits], np.uint8)[moved])

    def inverse(self) -> "Transformation":
        rows, columns = _inverse(self.rows), _inverse(self.columns)
        if self.transposed:
            rows, columns = columns, rows
        digits = tuple(place + 1 for place in _inverse(self.digits))
        return Transformation(self.transposed, rows, columns, digits)


def _as_integers(name: str, values: Iterable[int]) -> tuple[int, ...]:
    try:
        return tuple(map(operator.index, values))
    except (TypeError, NotImplementedError):  # the latter from a memoryview
        raise InvalidInputError(f"{name} must be nine whole numbers") from None


def _inverse(order: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted(range(9), key=order.__getitem__))


def _unpack(packed: bytes) -> Transformation:
    rows, columns, digits = tuple(packed[1:10]), tuple(packed[10:19]), tuple(packed[20:])
    return Transformation(bool(packed[0]), rows, columns, digits)


@dataclass(frozen=True)
class Canonical:
    """A minlex ``form``, and a ``transformation`` that leads to it. ``str`` gives the form.

    ``automorphisms`` counts the ways to move the cells that do so, and is 1 without symmetry.
    Results with the same form are equal, whatever transformations led to it.
    """

    form: Grid
    automorphisms: int = field(compare=False)
    _packed: bytes = field(repr=False, compare=False)

    @cached_property
    def transformation(self) -> Transformation:
        return _unpack(self._packed)

    def __str__(self) -> str:
        return str(self.form)


@dataclass(frozen=True, eq=False, repr=False)
class Canonicals(Sequence[Canonical]):
    """A sequence of `Canonical`, with all the ``forms`` and ``automorphisms`` side by side."""

    forms: Grids
    automorphisms: NDArray[np.uint32]
    _packed: Cells

    def __len__(self) -> int:
        return len(self.forms)

    @overload
    def __getitem__(self, index: int) -> Canonical: ...
    @overload
    def __getitem__(self, index: slice) -> "Canonicals": ...
    def __getitem__(self, index: int | slice) -> "Canonical | Canonicals":
        packed = self._packed[index]
        if isinstance(index, slice):
            return Canonicals(self.forms[index], self.automorphisms[index], packed)
        return Canonical(self.forms[index], int(self.automorphisms[index]), packed.tobytes())

    def __repr__(self) -> str:
        return f"<Canonicals: {len(self)}>"


def canonical(puzzle: Puzzle, *, by: str = "puzzle") -> Canonical:
    """The form that all puzzles or grids share which are the same but for a transformation.

    ``by="puzzle"`` gives the one that reads as the least number, with 0 for a blank. The other
    two need a puzzle with one solution: ``"grid"`` gives the minlex form of that solution, and
    ``"solution"`` the puzzle as it lies there.
    """
    check_choice("by", by, FORMS)
    cells = read_grid(puzzle) if by == "grid" else read_puzzle(puzzle)
    form, packed, automorphisms = native.minlex(
        cells, read_grid(cells) if by == "solution" else None
    )
    return Canonical(Grid(np.frombuffer(form, np.uint8)), automorphisms, packed)


def canonical_many(
    puzzles: Puzzles,
    *,
    by: str = "puzzle",
    threads: int | None = None,
    progress: Progress | None = None,
) -> Canonicals:
    """`canonical` for each of a list or an n x 81 array of puzzles. Raises if one has no form."""
    check_choice("by", by, FORMS)
    cells, threads = read_valid(puzzles), check_threads(threads)
    grids = cells if by == "puzzle" else read_grids(cells, threads)
    forms, packed, automorphisms = native.minlex_each(
        grids if by == "grid" else cells, grids if by == "solution" else None, threads, progress
    )
    return Canonicals(Grids(forms), automorphisms, packed)


def shuffle(puzzle: Puzzle, *, seed: int | None = None) -> Grid:
    """The puzzle after a random transformation."""
    return _unpack(native.random_transformation(check_seed(seed)))(puzzle)


def shuffle_many(puzzles: Puzzles, *, seed: int | None = None) -> Grids:
    """Each puzzle after a random transformation of its own. Raises if one is invalid."""
    return Grids(native.shuffle_each(read_valid(puzzles), check_seed(seed)))


@cache
def band_classes() -> tuple[str, ...]:
    """The minlex forms of the 416 kinds of band, in rising order. Class 1 is the first."""
    return tuple(map(as_text, native.band_classes()))


def classify_bands(grid: Puzzle) -> tuple[int, ...]:
    """The classes, from 1 to 416, of a grid's three bands and then of its three stacks."""
    bands = native.minlex_bands(read_grid(grid))
    return tuple(band_classes().index(as_text(band)) + 1 for band in bands)
