"""The cube as a value."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from prunekit._permutations import permute
from prunekit.cube._forms import REID_PLACES, check_format, check_order
from prunekit.cube._input import State, read_stickers, read_turns
from prunekit.cube._moves import FACES
from prunekit.cube._net import svg_net, text_net
from prunekit.cube._stickers import SOLVED, as_permutation, by_centres, inverse, letters


class Cube:
    """A state that can be solved, seen from its centres. It is immutable and hashable.

    ``state`` is anything that the solvers take; with none, the cube is solved. ``format`` is
    "stickers", "reid" or "moves" where text is not to be guessed at, and ``order`` is the order
    of the faces in stickers.

    ``a * b`` is ``a`` and then the moves that make ``b``. ``str`` gives the 54 facelets in URFDLB
    order, and ``numpy.asarray`` their face numbers.
    """

    __slots__ = ("_stickers",)

    def __init__(self, state: State = "", *, format: str = "auto", order: str = FACES) -> None:
        self._stickers = read_stickers(state, check_format(format), check_order(order))

    @classmethod
    def _of(cls, stickers: bytes) -> "Cube":
        cube = cls.__new__(cls)
        cube._stickers = stickers
        return cube

    @property
    def is_solved(self) -> bool:
        return self._stickers == SOLVED

    def turn(self, moves: str | Sequence[str]) -> "Cube":
        """The cube after the moves: text in any notation, a list of names, or a solution."""
        return self._of(by_centres(permute(self._stickers, read_turns(moves))))

    def inverse(self) -> "Cube":
        """The cube that this one's solutions make out of a solved one."""
        return self._of(inverse(self._stickers))

    def reid(self) -> str:
        """The 20 cubies in Reid's notation."""
        facelets = str(self)
        return " ".join("".join(facelets[place] for place in slot) for slot in REID_PLACES)

    def net(self, *, colour: bool = False) -> str:
        """Nine lines that show the cube unfolded, with a terminal's colour codes if asked."""
        return text_net(self._stickers, colour=colour)

    def svg(self) -> str:
        """The unfolded cube as an SVG document."""
        return svg_net(self._stickers)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __mul__(self, other: "Cube") -> "Cube":
        if not isinstance(other, Cube):
            return NotImplemented
        return self._of(permute(self._stickers, as_permutation(other._stickers)))

    def __eq__(self, other: object) -> bool:
        return self._stickers == other._stickers if isinstance(other, Cube) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._stickers)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        view = np.frombuffer(self._stickers, np.uint8)
        return np.asarray(view, dtype) if copy is False else np.array(view, dtype)

    def __reduce__(self) -> tuple[type["Cube"], tuple[str]]:
        return type(self), (str(self),)

    def __str__(self) -> str:
        return letters(self._stickers)

    def __repr__(self) -> str:
        return f"Cube({str(self)!r})"
