"""Why stickers make no cube, and which small change would mend them."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from prunekit._core import cube as core
from prunekit.cube._moves import FACES, STICKERS
from prunekit.cube._stickers import (
    CENTRES,
    CORNERS,
    EDGES,
    HOMES,
    by_centres,
    in_standard_order,
    numbered_sticker,
    sticker_name,
)

_MOST_HINTS = 3
# A swap between two edges can leave four ways back. A flip or a wrong parity leaves twelve or more,
# and such a list would help nobody.
_MOST_SWAPS = 4
_COMMON_ORDERS = ("URFDLB", "ULFRBD", "UFRBLD", "UDFBLR", "UDLRFB", "FRBLUD", "FBUDLR")


def is_valid(colours: bytes, order: str = FACES) -> bool:
    """Whether 54 stickers, of any byte values, make a cube that can be solved."""
    row = np.frombuffer(in_standard_order(colours, order), np.uint8)
    return not core.from_stickers(row[None])[1]


def describe_fault(colours: bytes, names: Sequence[str], order: str = FACES) -> str:
    """Why these stickers, which are not valid, make no cube. ``names[colour]`` is its symbol."""
    standard = in_standard_order(colours, order)
    if fault := _count_fault(colours, names):
        hints = list(_misread_stickers(colours, names, order))
        return f"{fault}; the cube would be valid if {' or '.join(hints)}" if hints else fault
    fault = _centre_fault(standard, names) or piece_fault(
        by_centres(standard), [names[colour] for colour in standard[CENTRES]]
    )
    assert fault is not None
    if orders := _valid_orders(colours)[:_MOST_HINTS]:
        return f"{fault}; the cube would be valid with the face order {' or '.join(orders)}"
    if 0 < len(pairs := _mending_swaps(colours, order)) <= _MOST_SWAPS:
        hints = [" and ".join(numbered_sticker(place, order) for place in pair) for pair in pairs]
        return f"{fault}; the cube would be valid if stickers {', or '.join(hints)} were swapped"
    return fault


def piece_fault(stickers: bytes, names: Sequence[str] = FACES) -> str | None:
    """What is wrong with the pieces of 54 face numbers, or None."""
    faults = dict(piece_faults(stickers, names))
    if not faults:
        return None
    wrong_piece = faults.get("edge") or faults.get("corner")
    return wrong_piece or f"{' and '.join(faults.values())}, which no moves can undo"


def piece_faults(stickers: bytes, names: Sequence[str] = FACES) -> Iterator[tuple[str, str]]:
    """The kind and the wording of each fault. Nothing follows a piece that cannot be."""

    def shown(places: Sequence[int]) -> str:
        return "/".join(names[stickers[place]] for place in places)

    swaps = 0
    for kind, pieces in (("edge", EDGES), ("corner", CORNERS)):
        found: dict[int, str] = {}
        turns = 0
        for slot, places in pieces.items():
            colours = bytes([stickers[place] for place in places])
            if (homes := HOMES.get(colours)) is None:
                where = ", ".join(map(sticker_name, places))
                why = "a mirror image" if colours[::-1] in HOMES else f"which no {kind} has"
                yield kind, f"the {kind} at {slot} (stickers {where}) shows {shown(places)}, {why}"
                return
            piece, turn = _PIECE_AND_TURN[homes[0]]
            if piece in found:
                yield kind, f"the {kind} {shown(places)} is both at {found[piece]} and at {slot}"
                return
            swaps += sum(other > piece for other in found)
            found[piece] = slot
            turns += turn
        if kind == "edge" and turns % 2:
            yield "flip", "one edge is flipped"
        if kind == "corner" and turns % 3:
            yield "twist", "one corner is twisted"
    if swaps % 2:
        yield "parity", "two pieces are swapped (wrong parity)"


_PIECE_AND_TURN = {
    place: (piece, turn)
    for pieces in (EDGES, CORNERS)
    for piece, places in enumerate(pieces.values())
    for turn, place in enumerate(places)
}


def _count_fault(colours: bytes, names: Sequence[str]) -> str | None:
    counts = Counter(colours)
    wrong = [f"{count} of {names[colour]}" for colour, count in counts.items() if count != 9]
    if not wrong:
        return None
    if len(wrong) > 7:
        return f"a cube has 6 colours, but these stickers have {len(counts)}"
    return f"a cube has 9 stickers of each of 6 colours, but this has {', '.join(wrong)}"


def _centre_fault(colours: bytes, names: Sequence[str]) -> str | None:
    centres = colours[CENTRES]
    for first, second in itertools.combinations(range(6), 2):
        if centres[first] == centres[second]:
            name = names[centres[first]]
            return f"the centres of {FACES[first]} and {FACES[second]} are both {name}"
    return None


def _misread_stickers(colours: bytes, names: Sequence[str], order: str) -> Iterator[str]:
    counts = Counter(colours)
    short = [colour for colour, count in counts.items() if count == 8]
    if len(short) != 1:
        return
    for place in range(STICKERS):
        if counts[colours[place]] in (1, 10) and is_valid(
            colours[:place] + bytes(short) + colours[place + 1 :], order
        ):
            was, mended = names[colours[place]], names[short[0]]
            yield f"sticker {numbered_sticker(place, order)} were {mended}, not {was}"


def _mending_swaps(colours: bytes, order: str) -> list[list[int]]:
    """The pairs of places, counted as they were given, whose exchange makes a valid cube."""
    pairs, places = _all_swaps(order)
    _, refused = core.from_stickers(np.frombuffer(colours, np.uint8).take(places))
    return [pair.tolist() for pair in np.delete(pairs, refused, axis=0)]


@lru_cache(maxsize=4)
def _all_swaps(order: str) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each pair of places, and where the stickers of URFDLB are once that pair is swapped."""
    pairs = np.array(list(itertools.combinations(range(STICKERS), 2)))
    places = np.tile(np.arange(STICKERS), (len(pairs), 1))
    np.put_along_axis(places, pairs, pairs[:, ::-1], axis=1)
    return pairs, places.take(list(in_standard_order(bytes(range(STICKERS)), order)), axis=1)


def _valid_orders(colours: bytes) -> list[str]:
    orders, places = _all_orders()
    _, refused = core.from_stickers(np.frombuffer(colours, np.uint8).take(places))
    return [orders[index] for index in np.delete(np.arange(len(orders)), refused)]


@cache
def _all_orders() -> tuple[list[str], NDArray[np.intp]]:
    """The 720 face orders, the usual ones first, and where each has the stickers of URFDLB."""
    others = map("".join, itertools.permutations(FACES))
    orders = list(dict.fromkeys([*_COMMON_ORDERS, *others]))
    places = [list(in_standard_order(bytes(range(STICKERS)), order)) for order in orders]
    return orders, np.array(places, np.intp)
