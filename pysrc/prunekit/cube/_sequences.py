"""Move sequences as such, and not their effect: inverted, mirrored and simplified."""

from collections.abc import Iterable, Sequence
from functools import cache

from prunekit._arguments import check_choice
from prunekit._notation import Notation
from prunekit._permutations import IDENTITY, conjugate
from prunekit._solutions import Solution
from prunekit.cube._input import moves_text
from prunekit.cube._moves import MIRROR, MOVE_PATTERN, NOTATION, read_moves

# Six layers, or sets of layers, for each axis. The turns of one axis can be made in any order.
_AXES = ("R L Rw Lw M x", "U D Uw Dw E y", "F B Fw Bw S z")
_LAYERS = " ".join(_AXES).split()
_LAYERS_AN_AXIS = 6
# A move's code is 4 * its layer + its clockwise quarter turns, so 7 is L'.
_NAMES = {
    4 * layer + quarters: name + amount
    for layer, name in enumerate(_LAYERS)
    for quarters, amount in enumerate(("", "2", "'"), 1)
}
_OPPOSITES = {code: code - code % 4 + -code % 4 for code in _NAMES}
# For each plane, the rotation that brings it to where M is.
_PLANES = {"M": IDENTITY, "E": NOTATION.turns["z"], "S": NOTATION.turns["y"]}


def invert_moves(moves: str | Sequence[str]) -> Solution:
    """The moves that undo these, which are text in any notation, a list of names or a solution."""
    return _named(_speller().invert(_spelled(moves)))


def mirror_moves(moves: str | Sequence[str], *, plane: str = "M") -> Solution:
    """The moves as seen in a mirror: "M" exchanges R and L, "E" U and D, and "S" F and B."""
    mirror = conjugate(_PLANES[check_choice("plane", plane, _PLANES)], MIRROR)
    images = {code: _codes()[conjugate(mirror, step)] for step, code in _codes().items()}
    return _named(_spelled(moves).translate(images))


def simplify_moves(moves: str | Sequence[str]) -> Solution:
    """The moves with the turns of each layer merged, also across other turns of the same axis."""
    # Each run is of one axis, and holds the quarter turns of its layers.
    runs: list[dict[int, int]] = []
    for code in map(ord, _spelled(moves)):
        layer, quarters = divmod(code, 4)
        if not runs or next(iter(runs[-1])) // _LAYERS_AN_AXIS != layer // _LAYERS_AN_AXIS:
            runs.append({})
        run = runs[-1]
        run[layer] = (run.get(layer, 0) + quarters) % 4
        if not run[layer]:
            del run[layer]
        if not run:
            runs.pop()
    return _named(chr(4 * layer + quarters) for run in runs for layer, quarters in run.items())


class _Speller(Notation[str]):
    """Reads moves into a string with the code of each as one character."""

    def chain(self, *steps: str) -> str:
        return "".join(steps)

    def invert(self, step: str) -> str:
        return step[::-1].translate(_OPPOSITES)

    def repeat(self, step: str, times: int) -> str:
        if len(step) != 1:
            return step * times
        # R3 is one move, and the parser's limit counts it as one.
        layer, quarters = divmod(ord(step), 4)
        quarters = quarters * times % 4
        return chr(4 * layer + quarters) if quarters else ""


@cache
def _codes() -> dict[bytes, int]:
    """By each move's permutation, which is the same for all its spellings."""
    return {read_moves(name): code for code, name in _NAMES.items()}


@cache
def _speller() -> _Speller:
    turns = {name: chr(_codes()[step]) for name, step in NOTATION.turns.items()}
    return _Speller(turns, MOVE_PATTERN, loose=True)


def _spelled(moves: object) -> str:
    return _speller().read(moves_text(moves))


def _named(spelled: Iterable[str]) -> Solution:
    return Solution(tuple(_NAMES[ord(move)] for move in spelled))
