"""The cube as 54 face numbers: which stickers make a piece, and the group's operations."""

from prunekit._permutations import invert, permutation, permute
from prunekit.cube._moves import FACES, STICKERS

SOLVED = bytes(face for face in range(6) for _ in range(9))
CENTRES = slice(4, STICKERS, 9)


def _pieces(names: str) -> dict[str, tuple[int, ...]]:
    return {
        name[::2]: tuple(
            9 * FACES.index(face) + int(cell) - 1
            for face, cell in zip(name[::2], name[1::2], strict=True)
        )
        for name in names.split()
    }


# The places of each piece's stickers. The first one defines orientation; corners run clockwise.
EDGES = _pieces("U6R2 U8F2 U4L2 U2B2 D6R8 D2F8 D4L8 D8B8 F6R4 F4L6 B6L4 B4R6")
CORNERS = _pieces("U9R1F3 U7F1L3 U1L1B3 U3B1R3 D3F9R7 D1L9F7 D7B9L7 D9R9B7")
PIECES = EDGES | CORNERS

# For the colours of a real piece, in any of its orientations, the places where they belong.
HOMES = {
    bytes(SOLVED[place] for place in turned): turned
    for places in PIECES.values()
    for turned in (places[shift:] + places[:shift] for shift in range(len(places)))
}

_LETTERS = bytes.maketrans(bytes(range(6)), FACES.encode())


def letters(stickers: bytes) -> str:
    return stickers.translate(_LETTERS).decode()


def sticker_name(place: int, order: str = FACES) -> str:
    return f"{order[place // 9]}{place % 9 + 1}"


def numbered_sticker(place: int, order: str) -> str:
    """For a message about stickers that were given in this order: 10 (R1)."""
    return f"{place + 1} ({sticker_name(place, order)})"


def by_centres(stickers: bytes) -> bytes:
    """The stickers, each as the number of the face whose centre has its colour."""
    return stickers.translate(bytes.maketrans(stickers[CENTRES], bytes(range(6))))


def in_standard_order(stickers: bytes, order: str) -> bytes:
    if order == FACES:
        return stickers
    return b"".join(stickers[start : start + 9] for start in (9 * order.index(f) for f in FACES))


def as_permutation(stickers: bytes) -> bytes:
    """What makes this valid cube out of the solved one."""
    sources = list(range(STICKERS))
    for places in PIECES.values():
        homes = HOMES[bytes(stickers[place] for place in places)]
        for place, home in zip(places, homes, strict=True):
            sources[place] = home
    return permutation(sources)


def inverse(stickers: bytes) -> bytes:
    return permute(SOLVED, invert(as_permutation(stickers)))
