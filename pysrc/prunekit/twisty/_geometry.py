"""The built-in puzzles, from where their stickers are in space.

A sticker is known by the position of its piece and the direction of its face. A move turns the
pieces that lie within a range along an axis. x points to R, y to U and z to F.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from prunekit.twisty._kpuzzle import read_looks
from prunekit.twisty._puzzle import Faces, Puzzle, Row

Vector: TypeAlias = NDArray[Any]

_CUBE = {
    "U": np.array([0, 1, 0]),
    "R": np.array([1, 0, 0]),
    "F": np.array([0, 0, 1]),
    "D": np.array([0, -1, 0]),
    "L": np.array([-1, 0, 0]),
    "B": np.array([0, 0, -1]),
}
# The neighbours to the right of each face and below it, in the usual net.
_RIGHT_AND_BELOW = {"U": "RF", "R": "BD", "F": "RD", "D": "RB", "L": "FD", "B": "LD"}
# The order and the orientations of cubing.js, so that its patterns can be goals.
_EDGES = "UF UR UB UL DF DR DB DL FR FL BR BL"
_CORNERS = "UFR URB UBL ULF DRF DFL DLB DBR"
_CENTRES = "U L F R B D"


class _Solid:
    def __init__(
        self, normals: Mapping[str, Vector], stickers: Iterable[tuple[Vector, str]]
    ) -> None:
        self._normals = normals
        self._stickers = np.array([[piece, normals[face]] for piece, face in stickers])
        self._place = {each.tobytes(): place for place, each in enumerate(self._stickers)}

    def turn(self, axis: Vector, order: int, low: int = -99, high: int = 99) -> Row:
        """Clockwise as seen from where the axis points."""
        unit, angle = axis / math.sqrt(axis @ axis), 2 * math.pi / order
        now = self._stickers
        before = (
            now * math.cos(angle)
            + np.cross(unit, now) * math.sin(angle)
            + (now @ unit)[..., None] * unit * (1 - math.cos(angle))
        )
        height = (now[:, 0] @ axis)[:, None, None]
        before = np.where((low <= height) & (height <= high), before.round().astype(now.dtype), now)
        return np.array([self._place[each.tobytes()] for each in before], np.uint16)

    def places(self, name: str, scale: int = 1) -> list[int]:
        """The stickers of the piece that lies on these faces."""
        piece = scale * sum(self._normals[face] for face in name)
        return [self._place[np.array([piece, self._normals[face]]).tobytes()] for face in name]

    def puzzle(
        self,
        name: str,
        moves: str,
        turns: dict[str, Row],
        pieces: Mapping[str, str],
        anchor: list[int],
        events: tuple[str, ...],
    ) -> Puzzle:
        names = {orbit: text.split() for orbit, text in pieces.items()}
        orbits = {
            orbit: np.array([self.places(n, 2 if orbit == "TIPS" else 1) for n in each], np.uint16)
            for orbit, each in names.items()
        }
        solved = np.arange(len(self._stickers), dtype=np.uint16)
        solved.flags.writeable = False
        rotations = _closure(solved, [turns[axis] for axis in "xy" if axis in turns])
        faces = Faces("".join(self._normals), names, rotations, anchor, events)
        numbered = {orbit: {"pieces": list(range(len(each)))} for orbit, each in names.items()}
        looks = read_looks(numbered, orbits, name)
        return Puzzle(name, tuple(moves.split()), solved, orbits, turns, looks, faces)


def _closure(identity: Row, turns: list[Row]) -> Row:
    found, seen = [identity], {identity.tobytes()}
    for known in found:
        for product in (known[turn] for turn in turns):
            if product.tobytes() not in seen:
                seen.add(product.tobytes())
                found.append(product)
    return np.array(found)


def _cube_of(cells: list[tuple[int, int]]) -> tuple[_Solid, dict[str, Row]]:
    """A cube with stickers at these rows and columns of each face, and its rotations."""
    stickers = [
        (_CUBE[face] + column * _CUBE[beside[0]] + row * _CUBE[beside[1]], face)
        for face, beside in _RIGHT_AND_BELOW.items()
        for row, column in cells
    ]
    solid = _Solid(_CUBE, stickers)
    return solid, {
        axis: solid.turn(_CUBE[face], 4) for axis, face in zip("xyz", "RUF", strict=True)
    }


def _grid(*lines: int) -> list[tuple[int, int]]:
    return [(row, column) for row in lines for column in lines]


def _pocket_cube() -> Puzzle:
    solid, turns = _cube_of(_grid(-1, 1))
    turns |= {face: solid.turn(axis, 4, low=1) for face, axis in _CUBE.items()}
    anchor = solid.places("DLB")[:2]
    return solid.puzzle("2x2x2", "U R F", turns, {"CORNERS": _CORNERS}, anchor, ("222", "2x2"))


def _rubiks_cube() -> Puzzle:
    solid, turns = _cube_of(_grid(-1, 0, 1))
    for face, axis in _CUBE.items():
        turns[face] = solid.turn(axis, 4, low=1)
        turns[face + "w"] = turns[face.lower()] = solid.turn(axis, 4, low=0)
    for middle, face in zip("MES", "LDF", strict=True):
        turns[middle] = solid.turn(_CUBE[face], 4, low=0, high=0)
    pieces = {"EDGES": _EDGES, "CORNERS": _CORNERS, "CENTERS": _CENTRES}
    anchor = solid.places("U") + solid.places("F")
    return solid.puzzle("3x3x3", "U R F D L B", turns, pieces, anchor, ("333", "3x3"))


def _skewb() -> Puzzle:
    solid, turns = _cube_of([(0, 0), *_grid(-1, 1)])
    # The WCA names four corners, and no move touches the one at UFR.
    for move, corner in {"R": "DBR", "U": "UBL", "L": "DFL", "B": "DLB"}.items():
        turns[move] = solid.turn(np.sum([_CUBE[face] for face in corner], axis=0), 3, low=1)
    pieces, anchor = {"CORNERS": _CORNERS, "CENTERS": _CENTRES}, solid.places("UFR")[:2]
    return solid.puzzle("skewb", "R U L B", turns, pieces, anchor, ("skewb", "skb"))


def _pyraminx() -> Puzzle:
    vertices = {
        "U": np.array([1, 1, 1]),
        "L": np.array([1, -1, -1]),
        "R": np.array([-1, 1, -1]),
        "B": np.array([-1, -1, 1]),
    }
    # Each face's vertices, clockwise. Along a side come a tip, a corner and an edge.
    faces = {"F": "URL", "D": "LRB", "L": "BUL", "R": "UBR"}
    normals = {face: np.sum([vertices[v] for v in own], axis=0) for face, own in faces.items()}
    stickers = [
        (piece, face)
        for face, own in faces.items()
        for start, end in pairwise(vertices[v] for v in own + own[0])
        for piece in (2 * start, start, start + end)
    ]
    solid = _Solid(normals, stickers)
    turns = {name: solid.turn(axis, 3, low=1) for name, axis in vertices.items()}
    turns |= {name.lower(): solid.turn(axis, 3, low=6) for name, axis in vertices.items()}
    corners = "FLR FDL FRD DRL"
    pieces = {"EDGES": "FL FR FD DL DR LR", "CORNERS": corners, "TIPS": corners}
    return solid.puzzle("pyraminx", "U L R B u l r b", turns, pieces, [], ("pyr", "tetraminx"))


_MAKERS = {"2x2x2": _pocket_cube, "3x3x3": _rubiks_cube, "skewb": _skewb, "pyraminx": _pyraminx}
BUILT_IN: dict[str, Callable[[], Puzzle]] = {name: cache(make) for name, make in _MAKERS.items()}
