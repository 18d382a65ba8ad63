"""A puzzle or a full grid as a value, and a sequence of them."""

import copy
from collections.abc import Sequence
from functools import total_ordering
from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

from prunekit._core import sudoku as native
from prunekit._errors import InvalidInputError, quoted
from prunekit.sudoku._input import Cells, Puzzle, as_text, read_cells, read_puzzle
from prunekit.sudoku._picture import svg_picture, text_picture

_Self = TypeVar("_Self", bound="Grid")


@total_ordering
class Grid:
    """81 cells, blank or filled, in which no digits clash. It is immutable and hashable.

    ``str`` gives the cells on one line with '.' for a blank, and ``numpy.asarray`` their digits
    with 0 for a blank. A notebook shows it as a picture.

    ``grid[cell]`` and ``grid[row, column]`` give a digit, counting from 0, and slices give lists.
    Grids sort as the numbers that they read as.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self._cells = read_puzzle(puzzle).tobytes()
        self._marks = bytes(81)

    @property
    def clues(self) -> int:
        """The number of cells that are not blank."""
        return 81 - self._cells.count(0)

    def highlight(self: _Self, cells: Puzzle) -> _Self:
        """The same grid, whose pictures mark a mask of `unavoidable` or the clues of a puzzle."""
        marked = copy.copy(self)
        mask = _as_mask(cells)
        marked._marks = (read_cells(cells) if mask is None else mask_cells(mask)).tobytes()
        return marked

    def draw(self, *, colour: bool = False) -> str:
        """Thirteen lines of text. Highlighted cells are in brackets, or coloured for a terminal."""
        return text_picture(as_text(self._cells), self._marked(), colour)

    def svg(self) -> str:
        """The picture as an SVG document."""
        return svg_picture(as_text(self._cells), self._marked())

    def _repr_svg_(self) -> str | None:
        return self.svg()

    def _marked(self) -> set[int]:
        return {cell for cell, mark in enumerate(self._marks) if mark}

    @overload
    def __getitem__(self, index: int | tuple[int, int]) -> int: ...
    @overload
    def __getitem__(
        self, index: slice | tuple[slice, int | slice] | tuple[int, slice]
    ) -> list[Any]: ...
    def __getitem__(self, index: int | slice | tuple[int | slice, int | slice]) -> Any:
        cells = np.frombuffer(self._cells, np.uint8)
        return (cells.reshape(9, 9) if isinstance(index, tuple) else cells)[index].tolist()

    def __lt__(self, other: "Grid") -> bool:
        return self._cells < other._cells if isinstance(other, Grid) else NotImplemented

    def __eq__(self, other: object) -> bool:
        return self._cells == other._cells if isinstance(other, Grid) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._cells)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        view = np.frombuffer(self._cells, np.uint8)
        return np.asarray(view, dtype) if copy is False else np.array(view, dtype)

    def __str__(self) -> str:
        return as_text(self._cells)

    def __repr__(self) -> str:
        return f"Grid({str(self)!r})"


class Grids(Sequence[Grid]):
    """A sequence of `Grid`. ``numpy.asarray`` gives n x 81 digits, and ``str`` a line for each."""

    def __init__(self, cells: Cells) -> None:
        self._cells = cells

    def __len__(self) -> int:
        return len(self._cells)

    @overload
    def __getitem__(self, index: int) -> Grid: ...
    @overload
    def __getitem__(self, index: slice) -> "Grids": ...
    def __getitem__(self, index: int | slice) -> "Grid | Grids":
        cells = self._cells[index]
        return Grids(cells) if isinstance(index, slice) else Grid(cells)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self._cells, dtype) if copy else np.asarray(self._cells, dtype)

    def __str__(self) -> str:
        return as_lines(self._cells).decode().rstrip("\n")

    def __repr__(self) -> str:
        return f"<Grids: {len(self)}>"


def as_lines(cells: Cells) -> bytes:
    """A line for each row of an n x 81 array."""
    return native.write_lines(cells)


def _as_mask(cells: object) -> NDArray[np.uint64] | None:
    # Word by word, since NumPy would make floats of a list with one word of 2**63 or more.
    words = np.asarray(cells).tolist() if isinstance(cells, np.ndarray | memoryview) else cells
    if not isinstance(words, list | tuple) or len(words) != 2:
        return None
    if not all(isinstance(word, int | np.integer) for word in words):
        raise InvalidInputError(f"a mask is two 64-bit integers, not {quoted(words)}")
    return np.array([int(word) % 2**64 for word in words], np.uint64)


def mask_cells(masks: NDArray[np.uint64]) -> Cells:
    """81 zeros and ones for each mask of two words."""
    as_bytes = np.ascontiguousarray(masks, "<u8").view(np.uint8)
    return np.unpackbits(as_bytes, axis=-1, count=81, bitorder="little")
