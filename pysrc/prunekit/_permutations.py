"""Permutations of a puzzle's places. Each lists, for every place, where its piece comes from.

A permutation is a string, so that `translate` composes two in one call. For up to 256 places it is
256 bytes. A larger puzzle takes a `str` with one character a place, which is slower.
"""

from collections.abc import Iterable
from typing import TypeVar

Step = TypeVar("Step", bytes, str)

IDENTITY = bytes(range(256))


def permutation(sources: Iterable[int]) -> bytes:
    given = bytes(sources)
    return given + IDENTITY[len(given) :]


def permute(pieces: bytes, step: bytes) -> bytes:
    return step[: len(pieces)].translate(pieces.ljust(256))


def chain(total: Step, *steps: Step) -> Step:
    """The effect of all, from left to right."""
    for step in steps:
        total = step.translate(total)
    return total


def invert(step: Step) -> Step:
    if isinstance(step, bytes):
        return bytes.maketrans(step, IDENTITY)
    return "".join(map(chr, sorted(range(len(step)), key=step.__getitem__)))


def repeat(step: Step, times: int) -> Step:
    if times < 2:
        return step if times else chain(step, invert(step))
    half = repeat(chain(step, step), times // 2)
    return chain(half, step) if times % 2 else half


def conjugate(setup: Step, step: Step) -> Step:
    return chain(setup, step, invert(setup))
