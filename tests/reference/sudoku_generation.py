"""Sudokus to order, slowly and obviously, from the same random numbers as the product's."""

from itertools import count

from reference import sudoku_rating
from reference.sudoku import DIGITS, PEERS, solutions, with_cell, without

IMAGES = {
    None: lambda row, column: (row, column),
    "rotate180": lambda row, column: (8 - row, 8 - column),
    "rotate90": lambda row, column: (column, 8 - row),
    "mirror": lambda row, column: (row, 8 - column),
    "flip": lambda row, column: (8 - row, column),
    "diagonal": lambda row, column: (column, row),
}


def mix(bits):
    bits %= 2**64
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
    return bits ^ bits >> 31


def stream(seed, number):
    """SplitMix64."""
    return (mix(mix(mix(seed) + number) + step * 0x9E3779B97F4A7C15) for step in count(1))


def below(random, bound):
    return next(random) * bound >> 64


def orbits(symmetry):
    """The sets of cells that are clues together or blank together."""
    found = set()
    for cell in range(81):
        places = [divmod(cell, 9)]
        for _ in range(3):
            places.append(IMAGES[symmetry](*places[-1]))
        found.add(frozenset(9 * row + column for row, column in places))
    return sorted(found, key=min)


def fill(random, grid="." * 81, cell=0):
    if cell == 81:
        return grid
    digits = sorted(DIGITS - {grid[other] for other in PEERS[cell]})
    while digits:
        digit = digits.pop(below(random, len(digits)))
        if filled := fill(random, with_cell(grid, cell, digit), cell + 1):
            return filled
    return None


def clues_of(puzzle):
    return 81 - puzzle.count(".")


def attempt(random, symmetry, clues):
    puzzle = fill(random)
    turns = orbits(symmetry)
    for last in range(len(turns) - 1, 0, -1):
        chosen = below(random, last + 1)
        turns[chosen], turns[last] = turns[last], turns[chosen]
    floor = clues[0] + below(random, clues[1] - clues[0] + 1) if clues else 0
    for cells in turns:
        fewer = without(puzzle, cells)
        if clues_of(fewer) >= floor and len(solutions(fewer, 2)) == 1:
            puzzle = fewer
    return puzzle


def generate(seed, place, level=None, symmetry=None, clues=None):
    def fits(puzzle):
        if clues and clues_of(puzzle) > clues[1]:
            return False
        return level is None or level == sudoku_rating.level(sudoku_rating.techniques(puzzle))

    own_seed = next(stream(seed, place))
    return next(filter(fits, (attempt(stream(own_seed, n), symmetry, clues) for n in count())))
