"""From what callers pass to arrays of 81 digits, with 0 for a blank."""

import os
from collections.abc import Iterable, Sequence
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from prunekit._batches import array_or_list, check_printable, number_hint
from prunekit._core import sudoku as native
from prunekit._errors import InvalidInputError
from prunekit._records import Shard
from prunekit._status import Status
from prunekit.sudoku._clashes import find_clash
from prunekit.sudoku._text import read_text


class _HasArray(Protocol):
    def __array__(self) -> NDArray[Any]: ...


Puzzle: TypeAlias = str | bytes | Sequence[Any] | _HasArray
Puzzles: TypeAlias = Iterable[Puzzle] | _HasArray
Cells: TypeAlias = NDArray[np.uint8]

# No puzzle has a solution with this in a cell, so a batch's solver calls the row invalid.
_UNREADABLE = 255
_TO_DIGITS = bytes.maketrans(b".123456789", bytes(range(10)))
_TO_SYMBOLS = bytes.maketrans(bytes(range(10)), b".123456789")


def as_text(cells: Cells | bytes) -> str:
    return bytes(cells).translate(_TO_SYMBOLS).decode()


def read_puzzle(puzzle: Puzzle) -> Cells:
    """Raises if the puzzle cannot be read, or if two of its givens clash."""
    is_ready = isinstance(puzzle, np.ndarray) and (puzzle.shape, puzzle.dtype) == ((81,), np.uint8)
    cells = np.ascontiguousarray(puzzle) if is_ready else read_cells(puzzle)
    if not native.is_consistent(cells):
        raise InvalidInputError(describe_fault(cells))
    return cells


def describe_fault(cells: Cells) -> str:
    """Why the solver calls these cells invalid."""
    if cells.max() > 9:
        return _not_a_digit(cells, int(np.argmax(cells > 9)))
    return str(find_clash(as_text(cells)))


def read_cells(puzzle: object) -> Cells:
    """Takes no notice of clashes."""
    if isinstance(puzzle, bytes | bytearray):
        is_raw = len(puzzle) == 81 and max(puzzle) <= 9
        puzzle = list(puzzle) if is_raw else puzzle.decode(errors="replace")
    if isinstance(puzzle, str):
        return np.frombuffer(read_text(puzzle).encode().translate(_TO_DIGITS), np.uint8)
    if isinstance(puzzle, os.PathLike):
        raise InvalidInputError(f"{puzzle} is a path; sudoku.read gives the puzzles in a file")
    # The cells of a failed result are blank, or one solution of many, and would pass for a puzzle.
    if isinstance(getattr(puzzle, "status", None), Status) and not puzzle:
        raise InvalidInputError(f"this result holds no grid ({puzzle})")
    values = _as_array(puzzle)
    if values.dtype.kind in "US" and values.shape == (9,):
        return read_cells("\n".join(values.astype(str)))
    if values.shape not in ((81,), (9, 9)):
        what = f"the shape {values.shape}" if values.ndim else f"the type {type(puzzle).__name__}"
        hint = number_hint(puzzle)
        if values.shape[1:] in ((81,), (9, 9)) or (values.ndim and values.dtype == "U81"):
            hint = "; the functions whose names end in _many take a batch"
        raise InvalidInputError(f"a puzzle is text, 81 cells or 9 x 9 cells; this has {what}{hint}")
    values = values.reshape(81)
    if values.dtype.kind not in "iuf":
        check_printable(values.tolist())
        return read_cells(",".join(str(value).strip() or "." for value in values.tolist()))
    cells = _as_digits(values)
    if cells.max() > 9:
        raise InvalidInputError(_not_a_digit(values, int(np.argmax(cells > 9))))
    return cells


def read_puzzles(puzzles: Puzzles) -> tuple[Cells, dict[int, str]]:
    """An n x 81 array, and by index why a row could not be read. Takes no notice of clashes."""
    items = array_or_list(puzzles, "puzzles", 81)
    if isinstance(items, np.ndarray):
        return _read_numbers(items)
    cells, others = native.read_texts(items)
    return cells, _read_others(cells, others, items)


def read_shard(shard: Shard) -> tuple[Cells, dict[int, str]]:
    cells, others = native.read_lines(shard.data, len(shard))
    return cells, _read_others(cells, others, shard.texts() if others else [])


def _read_others(cells: Cells, indexes: list[int], items: Sequence[object]) -> dict[int, str]:
    problems = {}
    for index in indexes:
        try:
            cells[index] = read_cells(items[index])
        except InvalidInputError as error:
            cells[index] = _UNREADABLE
            problems[index] = str(error)
    return problems


def _read_numbers(values: NDArray[Any]) -> tuple[Cells, dict[int, str]]:
    if values.shape[1:] not in ((81,), (9, 9)) or values.dtype.kind not in "iuf":
        raise InvalidInputError(
            "a batch is an n x 81 or n x 9 x 9 array of numbers, "
            f"not {values.dtype} of shape {values.shape}"
        )
    values = values.reshape(-1, 81)
    cells = _as_digits(values)
    if values.dtype == np.uint8:
        return cells, {}
    wrong = cells > 9
    return cells, {
        index: _not_a_digit(values[index], int(np.argmax(wrong[index])))
        for index in np.flatnonzero(wrong.any(axis=1)).tolist()
    }


def _as_array(puzzle: object) -> NDArray[Any]:
    try:
        return np.asarray(puzzle)
    except ValueError:
        raise InvalidInputError("the rows of the puzzle differ in length") from None


def _as_digits(values: NDArray[Any]) -> Cells:
    if values.dtype != np.uint8:
        if values.dtype.kind == "f":
            values = np.nan_to_num(values, nan=0, posinf=10, neginf=10)
        is_digit = (values >= 0) & (values <= 9) & (values % 1 == 0)
        values = np.where(is_digit, values, 10)
    return np.ascontiguousarray(values, np.uint8)


def _not_a_digit(values: NDArray[Any], cell: int) -> str:
    return f"row {cell // 9 + 1}, column {cell % 9 + 1} holds {values[cell]}, not a digit"
