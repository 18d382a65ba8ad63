"""The ways to name a puzzle."""

import os
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np

from prunekit._errors import InvalidInputError, quoted, wrong_argument
from prunekit._records import read_text
from prunekit.twisty._geometry import BUILT_IN
from prunekit.twisty._kpuzzle import MAX_JSON_CHARACTERS, parse_json, read_definition
from prunekit.twisty._puzzle import Puzzle, colours_of

PuzzleLike: TypeAlias = Puzzle | str | os.PathLike[str] | Mapping[str, Any]

# The one orbit of a puzzle that is made from permutations.
_ORBIT = "PIECES"


def load(puzzle: PuzzleLike) -> Puzzle:
    """A built-in puzzle by its name, or a KPuzzle definition as a file, text or dict."""
    if isinstance(puzzle, Puzzle):
        return puzzle
    if isinstance(puzzle, Mapping):
        return read_definition(puzzle)
    text = self_contained(puzzle)
    return BUILT_IN[text]() if text in BUILT_IN else read_definition(parse_json(text))


def self_contained(puzzle: object) -> str:
    """A built-in name or the text of a definition, which mean the same on any machine."""
    if isinstance(puzzle, str) and puzzle.lower() in BUILT_IN:
        return puzzle.lower()
    if isinstance(puzzle, str) and is_json(puzzle):
        return puzzle
    if not isinstance(puzzle, str | os.PathLike) or not os.path.exists(puzzle):  # noqa: PTH110
        known = ", ".join(BUILT_IN)
        raise wrong_argument("puzzle", f"must be {known} or a KPuzzle file, not {quoted(puzzle)}")
    text = read_text(puzzle, MAX_JSON_CHARACTERS)
    if not is_json(text):
        raise InvalidInputError(f"{os.fspath(puzzle)} does not hold a JSON object")
    return text


def is_json(text: str) -> bool:
    return text.lstrip().startswith("{")


def from_permutations(
    moves: Mapping[str, Sequence[int]], *, solved: Sequence[Hashable] | None = None
) -> Puzzle:
    """The puzzle whose move ``m`` brings the piece at ``moves[m][i]`` to position ``i``.

    ``solved`` has a label for each position, and pieces with the same label are interchangeable.
    Those labels in any order are a state.
    """
    try:
        listed = {name: np.asarray(move).tolist() for name, move in moves.items()}
        size = len(next(iter(listed.values())))
        labels = tuple(range(size) if solved is None else solved)
        colours = tuple(colours_of(labels).tolist())
    except (AttributeError, OverflowError, StopIteration, TypeError, ValueError):
        raise InvalidInputError(
            "moves must map one or more names to lists of positions, and solved must list labels"
        ) from None
    if labels != colours and Counter(labels) == Counter(colours):
        raise wrong_argument(
            "solved", "must not be the positions' numbers in another order; give that as a goal"
        )
    puzzle = read_definition(
        {
            "orbits": [{"orbitName": _ORBIT, "numPieces": size, "numOrientations": 1}],
            "defaultPattern": {_ORBIT: {"pieces": list(colours)}},
            "moves": {name: {_ORBIT: {"permutation": move}} for name, move in listed.items()},
        }
    )
    return puzzle if labels == colours else replace(puzzle, _labels=labels)
