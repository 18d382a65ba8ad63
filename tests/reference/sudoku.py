"""Sudoku, slowly and obviously. A puzzle is 81 characters, with '.' for a blank."""

from itertools import chain, islice, permutations, product

import numpy as np

PUZZLE = ".4..1.9....13....7...5.....58..9.6....4..2.1..96.78.53.18.4..3.425......93..81..."
SOLUTION = "243817965851369427769524381582193674374652819196478253618945732425736198937281546"

DIGITS = set("123456789")
PEERS = [
    [
        other
        for other in range(81)
        if other != cell
        and (
            other // 9 == cell // 9
            or other % 9 == cell % 9
            or (other // 27, other % 9 // 3) == (cell // 27, cell % 9 // 3)
        )
    ]
    for cell in range(81)
]
LINE_ORDERS = np.array(
    [
        list(chain(*lines))
        for groups in permutations([(0, 1, 2), (3, 4, 5), (6, 7, 8)])
        for lines in product(*map(permutations, groups))
    ]
)


def is_consistent(puzzle):
    clues = [cell for cell in range(81) if puzzle[cell] != "."]
    return all(puzzle[other] != puzzle[cell] for cell in clues for other in PEERS[cell])


def solutions(puzzle, limit=None):
    return list(islice(_completions(puzzle), limit)) if is_consistent(puzzle) else []


def _completions(puzzle):
    choices = {
        cell: DIGITS - {puzzle[other] for other in PEERS[cell]}
        for cell in range(81)
        if puzzle[cell] == "."
    }
    if not choices:
        yield puzzle
        return
    cell = min(choices, key=lambda each: len(choices[each]))
    for digit in sorted(choices[cell]):
        yield from _completions(with_cell(puzzle, cell, digit))


def with_cell(puzzle, cell, symbol):
    return puzzle[:cell] + symbol + puzzle[cell + 1 :]


def without(grid, cells):
    return "".join("." if cell in cells else grid[cell] for cell in range(81))


def differences(grid, cells):
    """The sets of cells in which other grids differ from this one, inside the cells given."""
    others = solutions(without(grid, cells))
    return {frozenset(i for i in cells if other[i] != grid[i]) for other in others if other != grid}


def minlex(puzzle):
    """The least of all 3,359,232 rearrangements, each relabelled, and how many give it."""
    square = np.array([int(symbol) for symbol in puzzle.replace(".", "0")]).reshape(9, 9)
    squares = np.array([square, square.T], np.uint8)
    side, rows, columns = np.indices((2, 1296, 1296), np.int16).reshape(3, -1)
    labels = np.zeros((len(side), 10), np.uint8)
    form = ""
    for row, column in product(range(9), repeat=2):
        digits = squares[side, LINE_ORDERS[:, row][rows], LINE_ORDERS[:, column][columns]]
        each = np.arange(len(digits))
        fresh = (digits != 0) & (labels[each, digits] == 0)
        labels[each[fresh], digits[fresh]] = max(map(int, "0" + form)) + 1
        named = labels[each, digits]
        least = named == named.min()
        side, rows, columns, labels = side[least], rows[least], columns[least], labels[least]
        form += str(named.min())
    return form.replace("0", "."), len(side)


def pair_minlex(grid):
    """The least of the 93,312 rearrangements of the first two bands, each relabelled."""
    square = np.array([int(symbol) for symbol in grid[:54]], np.uint8).reshape(6, 9)
    rows = np.unique(LINE_ORDERS[LINE_ORDERS[:, 6] >= 6, :6], axis=0)
    forms = square[rows][:, :, LINE_ORDERS].transpose(0, 2, 1, 3).reshape(-1, 54)
    labels = (np.argsort(forms[:, :9], axis=1) + 1).astype(np.uint8)
    for cell in range(9, 54):
        named = np.take_along_axis(labels, forms[:, cell, None] - 1, axis=1)[:, 0]
        forms, labels = forms[named == named.min()], labels[named == named.min()]
    return "".join(map(str, labels[0][forms[0] - 1]))
