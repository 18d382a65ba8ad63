"""Many cubes under the 48 rotations and reflections."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from prunekit._permutations import chain
from prunekit.cube._batches import to_array
from prunekit.cube._input import States
from prunekit.cube._moves import MIRROR, STICKERS, read_moves
from prunekit.cube._stickers import CENTRES

_SYMMETRIES = 48
# So many cubes stay in the processor's cache together with their images.
_BLOCK = 2048
# A key is a number in base 6: a 1 if the image is already beaten, and then so many stickers.
_DIGITS = 8
_NOT_CENTRES = np.delete(np.arange(STICKERS), CENTRES)


def symmetries(states: States) -> NDArray[np.uint8]:
    """Each cube's images, as an n x 48 x 54 array. All are as far from solved as the cube is.

    Image 0 is the cube itself, and 1 to 23 are its other rotations. Image 24 + i is image i with
    left and right exchanged.
    """
    rows = to_array(states)
    images = np.empty((len(rows), _SYMMETRIES, STICKERS), np.uint8)
    for first in range(0, len(rows), _BLOCK):
        block = slice(first, first + _BLOCK)
        for symmetry in range(_SYMMETRIES):
            images[block, symmetry] = _image(rows[block], symmetry)
    return images


def canonical_many(states: States) -> NDArray[np.uint8]:
    """Each cube's first image in the dictionary order of face numbers, as an n x 54 array.

    Two cubes get the same row exactly if a rotation or reflection takes one to the other.
    """
    rows = to_array(states)
    least = np.empty(len(rows), np.uint8)
    for first in range(0, len(rows), _BLOCK):
        least[first : first + _BLOCK] = _least_symmetries(rows[first : first + _BLOCK])
    for symmetry in np.flatnonzero(np.bincount(least)).tolist():
        chosen = np.flatnonzero(least == symmetry)
        rows[chosen] = _image(rows[chosen], symmetry)
    return rows


def _image(rows: NDArray[np.uint8], symmetry: int) -> NDArray[np.uint8]:
    sources, faces = _tables()
    renamed = rows.tobytes().translate(faces[symmetry].tobytes().ljust(256))
    places: NDArray[np.intp] = sources[symmetry]
    return np.frombuffer(renamed, np.uint8).reshape(rows.shape).take(places, axis=1)


def _least_symmetries(rows: NDArray[np.uint8]) -> NDArray[np.intp]:
    """Compares the images a few stickers at a time, while a cube has several that are equal."""
    sources, faces = _tables()
    renamings = [each.tobytes().ljust(256) for each in faces]
    least = np.empty(len(rows), np.intp)
    # The cubes run along the last axis, so that each operation is on long runs of memory.
    columns, tied = np.ascontiguousarray(rows.T), np.arange(len(rows))
    beaten = np.zeros((_SYMMETRIES, len(rows)), bool)
    for places in _NOT_CENTRES.reshape(-1, _DIGITS):
        renamed = b"".join(
            columns[source].tobytes().translate(renaming)
            for source, renaming in zip(sources[:, places], renamings, strict=True)
        )
        digits = np.frombuffer(renamed, np.uint8).reshape(_SYMMETRIES, _DIGITS, len(tied))
        keys = beaten.astype(np.uint32)
        for digit in range(_DIGITS):
            keys *= 6
            keys += digits[:, digit]
        beaten = keys > keys.min(axis=0)
        least[tied] = beaten.argmin(axis=0)
        still = beaten.sum(axis=0) < _SYMMETRIES - 1
        columns, beaten = columns.compress(still, axis=1), beaten.compress(still, axis=1)
        tied = tied[still]
    return least


@cache
def _tables() -> tuple[NDArray[np.intp], NDArray[np.uint8]]:
    """For each symmetry: where each sticker comes from, and the new number of each face."""
    rotations = [
        read_moves(f"{to_top} {spin}")
        for to_top in ("", "z'", "x", "x2", "z", "x'")
        for spin in ("", "y", "y2", "y'")
    ]
    steps = rotations + [chain(rotation, MIRROR) for rotation in rotations]
    sources = np.array([list(step[:STICKERS]) for step in steps], np.intp)
    return sources, sources[:, CENTRES].argsort().astype(np.uint8)
