"""Moves as permutations of the 54 stickers, and their names."""

from collections.abc import Iterable

from prunekit._notation import Notation
from prunekit._permutations import IDENTITY, chain, conjugate, invert, permutation
from prunekit._solutions import Solution

FACES = "URFDLB"
STICKERS = 54

# The solvers' move codes index this: 3 * face + (0 clockwise, 1 half, 2 anticlockwise).
MOVE_NAMES = tuple(face + amount for face in FACES for amount in ("", "2", "'"))


def _rotation(sources: str) -> bytes:
    """A turn of the whole cube, from the face that replaces each of URFDLB and how it spins."""
    places: list[int] = []
    for source in sources.split():
        grid = [9 * FACES.index(source[0]) + cell for cell in range(9)]
        for _ in range(int(source[1])):
            grid = [grid[cell] for cell in (6, 3, 0, 7, 4, 1, 8, 5, 2)]
        places += grid
    return permutation(places)


def _quarter_turns() -> dict[str, bytes]:
    """Clockwise, by name: U, Uw, M, x and their kin, and their other spellings."""
    x = _rotation("F0 R1 D0 B2 L3 U2")
    y = _rotation("U1 B0 R0 D3 F0 L0")
    z = conjugate(x, y)

    def top_layers(count: int) -> bytes:
        return permutation(
            y[place] if place < 9 or (place // 9 != 3 and place % 9 < 3 * count) else place
            for place in range(STICKERS)
        )

    turns = {"x": x, "y": y, "z": z}
    to_top = (IDENTITY, invert(z), x, chain(x, x), z, invert(x))
    for face, setup in zip(FACES, to_top, strict=True):
        turns[face] = conjugate(setup, top_layers(1))
        turns[face + "w"] = conjugate(setup, top_layers(2))
    for middle, face in zip("MES", "LDF", strict=True):
        turns[middle] = chain(turns[face + "w"], invert(turns[face]))
    turns |= {face.lower(): turns[face + "w"] for face in FACES}
    return turns | {name.swapcase(): turns[name] for name in "MESxyz"}


# A lower-case slice must stand alone, or words such as "Red" and "Rules" would be moves.
MOVE_PATTERN = "(?:[URFDLB]w?|[urfdlbMESxyzXYZ]|(?<![A-Za-z])[mes](?![A-Za-z]))"
NOTATION = Notation(_quarter_turns(), MOVE_PATTERN, loose=True)
read_moves = NOTATION.read

# The reflection that exchanges left and right: R and L change places, and every row is reversed.
MIRROR = permutation(
    9 * FACES.index(face) + cell for face in "ULFDRB" for cell in (2, 1, 0, 5, 4, 3, 8, 7, 6)
)


def as_solution(moves: Iterable[int]) -> Solution:
    return Solution(tuple(MOVE_NAMES[move] for move in moves))
