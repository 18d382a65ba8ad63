"""Goals: a state to reach, seen through a mask that makes some stickers look alike."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from prunekit._arguments import check_choice
from prunekit._errors import InvalidInputError, quoted, wrong_argument
from prunekit._questions import STEPS
from prunekit._text import blank_comments
from prunekit.twisty._puzzle import Faces, Puzzle, Row, colours_of
from prunekit.twisty._states import (
    held_as_usual,
    is_pattern,
    pattern_looks,
    read_state,
    state_showing,
)
from prunekit.twisty._stickers import ANY, as_stickers, face_letters, mask_of, read_partial

# Gives a symbol for each sticker of a piece, which is named by its faces.
Paint = Callable[[str], str]


def ignored(name: str) -> str:
    return ANY * len(name)


def oriented(name: str) -> str:
    """Only the sticker that defines the orientation shows."""
    return "+" + ignored(name[1:])


def edges_oriented(name: str) -> str:
    return oriented(name) if len(name) == 2 else ignored(name)


def _reduced(name: str) -> str:
    return oriented(name) if name[0] in "UD" else "-" + ANY


def solving(pieces: str, others: Paint = ignored) -> Paint:
    return lambda name: name if name in pieces.split() else others(name)


CENTRES = "U L F R B D "
CROSS = CENTRES + "DF DR DB DL "
THREE_SLOTS = CROSS + "FL DFL BL DLB BR DBR "
TWO_LAYERS = THREE_SLOTS + "FR DRF"
# What must show of each piece of the 3x3x3, with D at the bottom and F in front.
_STEP_PAINTS = {
    "cross": solving(CROSS),
    "xcross": solving(CROSS + "FR DRF"),
    "eo": solving(CENTRES, edges_oriented),
    "eocross": solving(CROSS, edges_oriented),
    "dr": solving(CENTRES, _reduced),
    "first-block": solving("L DL FL BL DFL DLB"),
    "f2l": solving(TWO_LAYERS),
    "oll": solving(TWO_LAYERS, oriented),
}


@dataclass(frozen=True)
class Goal:
    """``mask`` gives the goal's colour for each of the puzzle's, and ``pattern`` is in those."""

    mask: Row
    pattern: Row


def read_goal(puzzle: Puzzle, goal: object, step: object, face: object) -> Goal:
    if step is None and face is not None:
        raise wrong_argument("face", "needs a step")
    if step is not None and goal is not None:
        raise wrong_argument("step", "and a goal cannot both be given")
    if step is not None:
        mask = mask_for(puzzle, "step", _STEP_PAINTS[check_choice("step", step, STEPS)], face)
        return Goal(mask, mask)
    if goal is None:
        return Goal(puzzle.solved, puzzle.solved)
    try:
        mask, state = _mask_and_state(puzzle, goal)
    except InvalidInputError as error:
        raise InvalidInputError(f"the goal: {error}") from None
    return Goal(mask, mask[state])


def mask_for(puzzle: Puzzle, argument: str, paint: Paint, face: object = None) -> Row:
    faces = puzzle._faces
    if faces is None or puzzle.name != "3x3x3":
        raise wrong_argument(argument, "is only for the built-in 3x3x3")
    mask: Row = mask_of(puzzle, faces, lambda orbit, name: paint(name))[_holding(faces, face)]
    return mask


def _holding(faces: Faces, face: object) -> Row:
    """The rotation that stands the cube on ``face``, whose second letter names the front."""
    given = "D" if face is None else face.upper() if isinstance(face, str) else ""
    if len(given) == 1:
        given += "U" if given in "FB" else "F"
    centres = {9 * index + 4: letter for index, letter in enumerate(faces.letters)}
    for rotation in faces.rotations.tolist():
        moved = {centres[rotation[place]]: letter for place, letter in centres.items()}
        if moved["D"] + moved["F"] == given:
            return np.array(rotation, np.uint16)
    raise wrong_argument(
        "face", f"must be one of {faces.letters}, or two that touch, not {quoted(face)}"
    )


def _mask_and_state(puzzle: Puzzle, goal: object) -> tuple[Row, Row]:
    if is_pattern(goal):
        return _read_pattern(puzzle, goal)
    if puzzle._faces and isinstance(goal, str) and ANY in blank_comments(goal):
        letters = face_letters(puzzle, puzzle._faces, as_stickers(puzzle, goal) or goal)
        return read_partial(puzzle, puzzle._faces, letters)
    return puzzle.solved, held_as_usual(puzzle, read_state(puzzle, goal)[None])[0]


def _read_pattern(puzzle: Puzzle, pattern: object) -> tuple[Row, Row]:
    """A pattern of the puzzle's own pieces is a state. Any other renames the solved pieces."""
    looks = pattern_looks(puzzle, pattern, "the pattern")
    state = state_showing(puzzle, looks)
    if state is None:
        mask = colours_of(looks)
        if (mask[puzzle.solved] != mask).any():
            raise InvalidInputError("it tells stickers apart that the puzzle does not")
        return mask, puzzle.solved
    mask = puzzle.solved.copy()
    for piece in puzzle._pieces:
        colours, period = state[piece], looks[piece[0]].period
        if period < len(piece):
            mask[colours] = np.tile(colours.reshape(-1, period).min(axis=0), len(piece) // period)
    return mask, state
