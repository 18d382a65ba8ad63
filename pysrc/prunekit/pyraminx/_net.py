"""The unfolded puzzle, as text and as SVG: F in the middle, L and R beside it, and D below."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain

from prunekit import _pictures
from prunekit._pictures import Point
from prunekit.pyraminx._model import FACES

# In FDLR order: green in front and yellow below, as competitions hold the puzzle.
_COLOURS = (_pictures.GREEN, _pictures.YELLOW, _pictures.RED, _pictures.BLUE)

# A face's stickers row by row. F points up, and the others down.
_UP = ((0,), (8, 1, 2), (6, 7, 5, 4, 3))
_DOWN = ((0, 1, 2, 4, 3), (8, 7, 5), (6,))
_NET_ROWS = [
    [9 * FACES.index(face) + at for face in faces for at in (_UP if face == "F" else _DOWN)[row]]
    for faces in ("LFR", "D")
    for row in range(3)
]
NET_LAYOUTS = [
    [kept for row in _NET_ROWS if (kept := [at for at in row if tips or at % 3])]
    for tips in (True, False)
]

# Each face's vertices, in half sides across and heights down, before the faces are drawn apart.
_TRIANGLES = (
    ((2, 0), (3, 1), (1, 1)),
    ((1, 1), (3, 1), (2, 2)),
    ((0, 0), (2, 0), (1, 1)),
    ((2, 0), (4, 0), (3, 1)),
)
_SIDE = 4.0
_SPREAD = 0.12


def text_net(stickers: Sequence[int], *, colour: bool, tips: bool) -> str:
    width = 3 if colour else 2

    def shown(face: str, row: int) -> str:
        cells = []
        for place in (_UP if face == "F" else _DOWN)[row]:
            each = stickers[9 * FACES.index(face) + place]
            if place % 3 == 0 and not tips:
                cells.append(" " * width)
            elif colour:
                cells.append(_pictures.painted(f" {FACES[each]} ", _COLOURS[each]))
            else:
                cells.append(f"{FACES[each]} ")
        return "".join(cells)

    gap = " " * width
    upper = [gap * row + gap.join(shown(face, row) for face in "LFR") for row in range(3)]
    lower = [gap * (4 + row) + shown("D", row) for row in range(3)]
    return "\n".join(line.rstrip() for line in [*upper, "", *lower]).rstrip()


def net_symbols(text: str) -> list[str] | None:
    """The stickers in their usual order, if the text has the rows of `text_net`."""
    rows = [row for line in text.splitlines() if (row := "".join(line.split()))]
    for layout in NET_LAYOUTS:
        if list(map(len, rows)) == list(map(len, layout)):
            return [symbol for _, symbol in sorted(zip(chain(*layout), "".join(rows), strict=True))]
    return None


def svg_net(stickers: Sequence[int], *, tips: bool) -> str:
    outlines = (outline for triangle in _TRIANGLES for outline in _outlines(_placed(triangle)))
    return _pictures.svg(
        (outline, _COLOURS[stickers[place]])
        for place, outline in enumerate(outlines)
        if tips or place % 3
    )


def _placed(triangle: Sequence[Point]) -> list[Point]:
    points = [(x * _SIDE / 2, y * _SIDE * math.sqrt(3) / 2) for x, y in triangle]
    across, down = _mean(*points)
    return [(x + _SPREAD * across, y + _SPREAD * down) for x, y in points]


def _outlines(vertices: list[Point]) -> Iterator[list[Point]]:
    centre = _mean(*vertices)
    for third in range(3):
        here, ahead, behind = vertices[third:] + vertices[:third]
        one, other = _mean(here, here, ahead), _mean(here, here, behind)
        yield [here, one, other]
        yield [one, centre, other]
        yield [one, _mean(here, ahead, ahead), centre]


def _mean(*points: Point) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)
