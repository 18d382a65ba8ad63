"""Checks of the Sudoku workloads, those of the low-clue search among them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._measuring.checks import Rows, require_known
from ..._measuring.model import digest, require

# A column for each puzzle and a row for each cell, in which digit d is bit d - 1.
Candidates = NDArray[np.uint16]

_ANY = 511
_BATCH = 2048
_SQUARE = np.arange(81).reshape(9, 9)
_BOXES = _SQUARE.reshape(3, 3, 3, 3).swapaxes(1, 2).reshape(9, 9)
_UNITS = np.concatenate([_SQUARE, _SQUARE.T, _BOXES])
_UNITS_OF_CELLS = (_UNITS.ravel().argsort(kind="stable") // 9).reshape(81, 3).T
# How many ways a guess would go. A cell that is settled comes last.
_CHOICES = np.array([each.bit_count() if each & each - 1 else 10 for each in range(512)], np.uint8)

# The hashes of the only right answers. tests/bench/test_known_answers.py holds samples of the sets
# and forms to other models, and derives the survivors' hashes in shared.csv from a plain one.
_UNAVOIDABLE = "620f368c20b7e68c"
_MINLEX = "a2b6571850d38675"
# tests/sudoku/test_rating.py derives this one from a plain model.
_LEVELS = "6ff7d7a5662c503f"
# A seed fixes these puzzles. tests/sudoku/test_generation.py holds them to plain models.
_ORDERED = "b512ff3713b82c6e"
# Proving 2,048 puzzles minimal takes seconds, so for the usual ones that file does it instead.
_PROVEN_MINIMAL = "fa413bd22254ffd8"


def solutions(puzzles: Rows, answers: tuple[Rows, Rows]) -> None:
    grids, status = answers
    require(grids.shape == puzzles.shape, "there is not one grid for each puzzle")
    require(np.array_equal(status, np.zeros(len(puzzles))), "a puzzle is not reported as solved")
    require((puzzles == 0) | (puzzles == grids), "a grid ignores a clue")
    require((grids >= 1) & (grids <= 9), "a grid has a cell with no digit")
    require(_seen(_candidates(grids))[0] == _ANY, "a grid has a digit twice in a unit")


def unavoidable_sets(grids: Rows, sets: list[NDArray[np.uint64]]) -> None:
    for masks in sets:
        sizes = np.unpackbits(masks.view(np.uint8), axis=1).sum(axis=1)
        require(sizes[:-1] <= sizes[1:], "the smallest sets do not come first")
    require_known(_in_order(sets), _UNAVOIDABLE, "the unavoidable sets")


def minlex_forms(grids: Rows, forms: list[str]) -> None:
    require_known(forms, _MINLEX, "the minlex forms")


def levels(puzzles: Rows, found: list[str]) -> None:
    require_known(found, _LEVELS, "the levels")


def generated(count: int, inputs: None, puzzles: Rows) -> None:
    require(puzzles.shape == (count, 81), f"there are not {count} puzzles")
    if digest(puzzles) != _PROVEN_MINIMAL:
        require(len(np.unique(puzzles, axis=0)) == count, "a puzzle comes twice")
        require_minimal(puzzles)


def ordered(inputs: None, puzzles: Rows) -> None:
    require_known(puzzles, _ORDERED, "the puzzles")


def require_minimal(puzzles: Rows) -> None:
    require(puzzles <= 9, "a puzzle has a clue that is no digit")
    candidates = _candidates(puzzles)
    require(count_solutions(candidates, 2) == 1, "a puzzle has not exactly one solution")
    # A clue is needed if the other clues allow another digit in its place.
    owners, cells = np.nonzero(puzzles)
    changed = candidates[:, owners]
    changed[cells, np.arange(len(cells))] ^= _ANY
    require(count_solutions(changed, 1) == 1, "a puzzle has a clue to spare")


def no_puzzles(grid: Rows, answers: tuple[str, list[int]]) -> None:
    """No grid has a puzzle of 16 clues, and this one is not among the known grids with a 17.

    The second answer, how much reached each stage, is free to change.
    """
    require(answers[0] == "", "the search found a puzzle where there is none")


def survivors(known: str, chunks: Any, pairs: list[NDArray[np.uint64]]) -> None:
    require_known(_in_order(pairs), known, "the surviving pairs")


def rivals(inputs: tuple[Rows, NDArray[np.uint64]], masks: NDArray[np.uint64]) -> None:
    """Each mask must be the cells in which another grid with the same clues and third band differs.

    All these sets of clues have such a rival.
    """
    grid, clues = inputs
    require(masks.shape == clues.shape, "there is not one rival for each set of clues")
    require(masks != 0, "a rival was missed")
    require((masks & clues == 0) & (masks < 2**54), "a rival changes a clue or the third band")
    candidates = np.repeat(_candidates(grid[None]), len(masks), axis=1)
    differs = masks >> np.arange(54, dtype=np.uint64)[:, None] & np.uint64(1)
    candidates[:54] ^= _ANY * differs.astype(np.uint16)
    require(count_solutions(candidates, 1) == 1, "no grid differs in just a rival's cells")


def count_solutions(candidates: Candidates, limit: int) -> NDArray[np.intp]:
    """Each puzzle's solutions, up to the limit, by singles and guesses on many at once."""
    counts = np.zeros(candidates.shape[1], np.intp)
    stack = [(np.arange(len(counts)), candidates)]
    while stack:
        owners, cells = stack.pop()
        if len(owners) > _BATCH:
            stack += zip(np.array_split(owners, 2), np.array_split(cells, 2, axis=1), strict=True)
            continue
        narrowed, possible = _narrow(cells)
        stuck = possible & (narrowed == cells).all(axis=0)
        solved = stuck & (cells & cells - 1 == 0).all(axis=0)
        np.add.at(counts, owners[solved], 1)
        going = possible & (counts[owners] < limit) & ~solved
        guessed = np.flatnonzero(going & stuck)
        others = narrowed[:, guessed]
        cell = _CHOICES[others].argmin(axis=0)
        rest = narrowed[cell, guessed] & narrowed[cell, guessed] - 1
        narrowed[cell, guessed] ^= rest
        others[cell, np.arange(len(cell))] = rest
        if going.any():
            both = np.hstack([narrowed.compress(going, axis=1), others])
            stack.append((np.concatenate([owners[going], owners[guessed]]), both))
    return counts.clip(0, limit)


def _narrow(cells: Candidates) -> tuple[Candidates, NDArray[np.bool_]]:
    """One round of naked and hidden singles, and which puzzles show no contradiction."""
    settled = cells * (cells & cells - 1 == 0)
    placed, clashing = _seen(settled)
    once, twice = _seen(cells)
    left = cells & ~np.bitwise_or.reduce(placed[_UNITS_OF_CELLS]) | settled
    hidden = left & np.bitwise_or.reduce((once & ~twice)[_UNITS_OF_CELLS])
    possible = left.all(axis=0) & ((once == _ANY) & (clashing == 0)).all(axis=0)
    return hidden | left * (hidden == 0), possible


def _seen(cells: Candidates) -> tuple[Candidates, Candidates]:
    """For each unit, the digits that are in some cell, and those that are in several."""
    once, twice = np.zeros((2, 27, cells.shape[1]), np.uint16)
    for digits in (cells[members] for members in _UNITS.T):
        twice |= once & digits
        once |= digits
    return once, twice


def _candidates(puzzles: Rows) -> Candidates:
    return np.array([_ANY, *(1 << np.arange(9))], np.uint16)[puzzles.T.copy()]


def _in_order(arrays: list[NDArray[np.uint64]]) -> list[NDArray[np.uint64]]:
    return [rows[np.lexsort(rows.T)] for rows in arrays]
