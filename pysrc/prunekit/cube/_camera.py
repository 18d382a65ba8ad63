"""From the colours that a camera saw to a valid cube.

Light multiplies a colour, so in logarithms a sticker is its colour, plus the light on its face,
plus noise. The centres give a first idea of the six colours. Then two steps alternate: find the
valid cube that fits the colours best, and fit the colours and the light to that cube.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from prunekit._errors import InvalidInputError, wrong_argument
from prunekit.cube._array_arguments import numbers
from prunekit.cube._assignment import Costs, cheapest_cubes
from prunekit.cube._cube import Cube
from prunekit.cube._forms import check_order
from prunekit.cube._moves import FACES, STICKERS
from prunekit.cube._stickers import CENTRES, in_standard_order, numbered_sticker

_SHAPES = ((STICKERS, 3), (6, 9, 3), (6, 3, 3, 3))
_ALL = np.arange(STICKERS)

# Added before the logarithm, as a share of full brightness: a channel near 0 is mostly noise.
_BLACK = 0.08
# The expected noise in the logarithms: much in brightness, and little in hue.
_GREY = np.full((3, 3), 1 / 3)
_USUAL_NOISE = 0.2**2 * _GREY + 0.05**2 * (np.eye(3) - _GREY)
# That expectation weighs as much as so many stickers; so does even light, for each face.
_NOISE_WEIGHT = 8
_EVEN_LIGHT_WEIGHT = 1.0
# The degrees of freedom of the noise, which follows Student's t: glare is rare, but it happens.
_TAILS = 4
_MOST_ROUNDS = 8

# Costs are negative logarithms of likelihoods, so a difference of 3 is odds of 20 to 1.
# A sticker is sure if every cube that has another colour there costs this much more.
_SURE = 5.0
# By how much a sticker, taken alone, may prefer another colour to the one that it is given.
_UNLIKE = 1.0
_CLEARLY_UNLIKE = 3.0
_MOST_DOUBTFUL = 12


class Scan(Cube):
    """A `Cube` that `from_colours` has read, and that knows which stickers were doubtful."""

    __slots__ = ("_doubtful",)
    _doubtful: tuple[int, ...]

    @property
    def doubtful(self) -> tuple[int, ...]:
        """Indexes into the colours as they were given. Each of these stickers looked more like
        another colour, or has another in a cube that fits nearly as well."""
        return getattr(self, "_doubtful", ())

    @classmethod
    def _of(cls, stickers: bytes) -> Cube:
        # What is made from a scan, by turning it say, was not scanned.
        return Cube._of(stickers)

    def __reduce__(self) -> Any:
        return Scan, (str(self),), (None, {"_doubtful": self.doubtful})


class _Fit(NamedTuple):
    colours: NDArray[np.intp]
    costs: Costs
    totals: Costs


def from_colours(rgb: ArrayLike, *, order: str = FACES) -> Scan:
    """The valid cube that best fits 54 RGB triples, with the faces in the given ``order``.

    The cube may have any six colours, and the numbers any scale. Raises
    `prunekit.InvalidInputError` if no valid cube fits, or if too many do.
    """
    order = check_order(order)
    places = np.array(list(in_standard_order(bytes(range(STICKERS)), order)))
    colours, costs, totals = _best_fit(_logarithms(rgb)[places])
    misfits = costs[_ALL, colours] - costs.min(axis=1)
    margins = np.sort(totals)[:, 1] - totals.min()
    # One such sticker is glare or a logo. A flipped edge or two swapped pieces make two.
    if len(wrong := places[misfits > _CLEARLY_UNLIKE]) > 1:
        raise InvalidInputError(
            f"the colours fit no cube: the nearest disagrees at {listed(wrong, order)}; check the "
            "order of the faces, which way up each is, and that no piece is twisted or swapped"
        )
    doubtful = places[(misfits > _UNLIKE) | (margins < _SURE)]
    if len(doubtful) > _MOST_DOUBTFUL:
        raise InvalidInputError(
            f"the colours fit no one cube: {len(doubtful)} stickers are doubtful; check the light, "
            "the order of the faces and which way up each is"
        )
    scan = Scan(colours)
    scan._doubtful = tuple(sorted(doubtful.tolist()))
    return scan


def listed(places: Iterable[int], order: str) -> str:
    names = [numbered_sticker(place, order) for place in sorted(places)]
    more = f" and {len(names) - _MOST_DOUBTFUL} more" if len(names) > _MOST_DOUBTFUL else ""
    return f"sticker{'s' * (len(names) > 1)} {', '.join(names[:_MOST_DOUBTFUL])}{more}"


def _logarithms(rgb: object) -> NDArray[np.float64]:
    given = numbers("rgb", rgb)
    if given.shape not in _SHAPES:
        raise wrong_argument("rgb", f"must be 54 triples, not of the shape {given.shape}")
    values = given.reshape(STICKERS, 3).astype(np.float64)
    if (wrong := ~np.isfinite(values) | (values < 0)).any():
        raise wrong_argument("rgb", f"must be finite and 0 or more, not {values[wrong][0]:g}")
    logarithms: NDArray[np.float64] = np.log(values / (values.max() or 1) + _BLACK)
    return logarithms


def _best_fit(seen: NDArray[np.float64]) -> _Fit:
    costs = _costs(seen[:, None] - seen[CENTRES], _USUAL_NOISE)
    colours = cheapest_cubes(costs).argmin(axis=1)
    for _ in range(_MOST_ROUNDS):
        costs = _refitted_costs(seen, colours)
        totals = cheapest_cubes(costs)
        earlier, colours = colours, totals.argmin(axis=1)
        if (colours == earlier).all():
            break
    return _Fit(colours, costs, totals)


def _refitted_costs(seen: NDArray[np.float64], colours: NDArray[np.intp]) -> Costs:
    """Each sticker is judged by a fit to the 53 others, so that a mistake cannot confirm itself."""
    terms = np.hstack([np.eye(6)[colours], np.eye(6)[_ALL // 9]])
    restraint = np.diag([0] * 6 + [_EVEN_LIGHT_WEIGHT] * 6)
    weights, noise = np.ones(STICKERS), _USUAL_NOISE
    for _ in range(4):
        # One weighted least-squares fit for each sticker that is left out.
        weighted = terms.T * (weights * (1 - np.eye(STICKERS)))[:, None]
        fitted = np.linalg.solve(weighted @ terms + restraint, weighted @ seen)
        light = fitted[_ALL, 6 + _ALL // 9]
        errors = (seen - light)[:, None] - fitted[:, :6]
        own = errors[_ALL, colours]
        weights = (_TAILS + 3) / (_TAILS + _squared_sizes(own, noise))
        scatter = (own.T * weights) @ own
        noise = (scatter + _NOISE_WEIGHT * _USUAL_NOISE) / (STICKERS + _NOISE_WEIGHT)
    return _costs(errors, noise)


def _costs(errors: NDArray[np.float64], noise: NDArray[np.float64]) -> Costs:
    return (_TAILS + 3) / 2 * np.log1p(_squared_sizes(errors, noise) / _TAILS)


def _squared_sizes(errors: NDArray[np.float64], noise: NDArray[np.float64]) -> NDArray[np.float64]:
    sizes: NDArray[np.float64] = (errors @ np.linalg.inv(noise) * errors).sum(axis=-1)
    return sizes
