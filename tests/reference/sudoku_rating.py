"""Rating a Sudoku, slowly and obviously.

``marks`` holds the candidates of each blank cell. A technique returns (cell, digit) pairs: digits
to write in for the singles, and candidates to strike out for the others.
"""

from itertools import combinations

from reference.sudoku import DIGITS, PEERS

ROWS = [{cell for cell in range(81) if cell // 9 == row} for row in range(9)]
COLUMNS = [{cell for cell in range(81) if cell % 9 == column} for column in range(9)]
BOXES = [{cell for cell in range(81) if cell // 27 * 3 + cell % 9 // 3 == box} for box in range(9)]
LINES = ROWS + COLUMNS
UNITS = LINES + BOXES


def places(marks, unit, digit):
    return {cell for cell in unit if digit in marks.get(cell, ())}


def naked_singles(marks):
    return [(cell, *digits) for cell, digits in marks.items() if len(digits) == 1]


def hidden_singles(marks):
    found = [(places(marks, unit, digit), digit) for unit in UNITS for digit in DIGITS]
    return [(*cells, digit) for cells, digit in found if len(cells) == 1]


def naked_pairs(marks):
    for unit in UNITS:
        for one, other in combinations(unit & marks.keys(), 2):
            if len(marks[one]) == 2 and marks[one] == marks[other]:
                yield from ((cell, digit) for cell in unit - {one, other} for digit in marks[one])


def hidden_pairs(marks):
    for unit in UNITS:
        where = {digit: places(marks, unit, digit) for digit in DIGITS}
        for one, other in combinations(DIGITS, 2):
            if len(where[one]) == 2 and where[one] == where[other]:
                yield from ((cell, digit) for cell in where[one] for digit in DIGITS - {one, other})


def locked(marks, sources, targets):
    for source in sources:
        for digit in DIGITS:
            cells = places(marks, source, digit)
            for target in targets:
                if cells and cells <= target:
                    yield from ((cell, digit) for cell in target - source)


TECHNIQUES = {
    "naked-single": naked_singles,
    "hidden-single": hidden_singles,
    "naked-pair": naked_pairs,
    "pointing": lambda marks: locked(marks, BOXES, LINES),
    "box-line": lambda marks: locked(marks, LINES, BOXES),
    "hidden-pair": hidden_pairs,
}


def step(marks):
    """Applies the simplest technique that gets further, and returns its name."""
    for name, technique in TECHNIQUES.items():
        found = {(cell, digit) for cell, digit in technique(marks) if digit in marks.get(cell, ())}
        for cell, digit in found:
            if name.endswith("single"):
                del marks[cell]
                for other in PEERS[cell]:
                    marks.get(other, set()).discard(digit)
            else:
                marks[cell].remove(digit)
        if found:
            return name
    return "guess"


def techniques(puzzle):
    """Those that a puzzle with one solution takes, from the simplest on."""
    marks = {
        cell: DIGITS - {puzzle[other] for other in PEERS[cell]}
        for cell in range(81)
        if puzzle[cell] == "."
    }
    used = set()
    while marks and "guess" not in used:
        used.add(step(marks))
    return tuple(name for name in [*TECHNIQUES, "guess"] if name in used)


def level(used):
    if set(used) <= {"naked-single"}:
        return "simple"
    if set(used) <= {"naked-single", "hidden-single"}:
        return "easy"
    return "expert" if "guess" in used else "intermediate"
