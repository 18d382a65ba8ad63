"""The built-in puzzles as face letters, where ? stands for a sticker that does not matter."""

import re
from collections import Counter
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from prunekit._errors import InvalidInputError, quoted
from prunekit.twisty._puzzle import Faces, Puzzle, Row, colours_of

ANY = "?"
NO_COLOUR = 0xFFFF

_WORD = re.compile(r'[^\s,;|/"]+')
_STICKER_WORDS = re.compile(r"[\w?]+")


def as_stickers(puzzle: Puzzle, text: str) -> str | None:
    """The symbols of the text, if it is meant as stickers. A slip must not pass as a scramble."""
    if puzzle._faces is None:
        return None
    words = _WORD.findall(text)
    symbols, size = "".join(words), len(puzzle.solved)
    on_a_face = size // len(puzzle._faces.letters)
    if not _STICKER_WORDS.fullmatch(symbols) or abs(len(symbols) - size) > on_a_face:
        return None
    is_even = len(symbols) == size and set(Counter(symbols).values()) == {on_a_face}
    is_run_on = max(map(len, words)) >= on_a_face and not re.search("[A-Za-z]2", symbols)
    return symbols if ANY in symbols or is_even or is_run_on else None


def face_letters(puzzle: Puzzle, faces: Faces, symbols: str) -> str:
    size = len(puzzle.solved)
    if len(symbols) != size:
        raise InvalidInputError(f"a {puzzle.name} has {size} stickers, but this has {len(symbols)}")
    symbols = symbols.upper()
    if puzzle.name == "3x3x3" and len(set(centres := symbols[4::9]) - {ANY}) == len(faces.letters):
        strangers = set(symbols) - {ANY, *centres}
        symbols = symbols.translate(str.maketrans(centres, faces.letters))
    else:
        strangers = set(symbols) - {ANY, *faces.letters}
    if strangers or len(symbols) != size:
        raise InvalidInputError(
            f"the sticker {quoted(min(strangers, default=''))} is of none of the faces "
            f"{faces.letters}"
        )
    return symbols


def from_face_numbers(puzzle: Puzzle, faces: Faces, numbers: NDArray[Any]) -> Row:
    """States, from rows of face numbers. The stickers of what is no piece get `NO_COLOUR`."""
    count, size = len(faces.letters), len(puzzle.solved)
    states = np.empty(numbers.shape, np.uint16)
    for places in puzzle._orbits.values():
        # A sticker is known by the faces of its piece, read round from itself.
        sides = places.shape[1]
        around = [np.roll(places, -side, axis=1) for side in range(sides)]
        home = np.full((count,) * sides, NO_COLOUR, np.uint16)
        home[tuple(each // (size // count) for each in around)] = places
        states[:, places] = home[tuple(numbers[:, each] for each in around)]
    return states


def mask_of(puzzle: Puzzle, faces: Faces, look: Callable[[str, str], str]) -> Row:
    """The solved puzzle, repainted: ``look(orbit, name)`` has a symbol for each of its stickers."""
    looks: list[Hashable] = [None] * len(puzzle.solved)
    for orbit, places in puzzle._orbits.items():
        for name, own in zip(faces.names[orbit], places.tolist(), strict=True):
            for place, turned in zip(own, _turnings(look(orbit, name)), strict=True):
                looks[place] = orbit, turned
    return colours_of(looks)


def read_partial(puzzle: Puzzle, faces: Faces, letters: str) -> tuple[Row, Row]:
    """The mask that peels off the stickers marked ?, and a state that shows the rest."""
    state = np.empty_like(puzzle.solved)
    peeled: dict[tuple[str, str], str] = {}
    for orbit, places in puzzle._orbits.items():
        names = faces.names[orbit]
        shown = ["".join(letters[place] for place in own) for own in places.tolist()]
        for slot, piece in _assign(names, shown).items():
            twist = _twists(names[piece], shown[slot])[0]
            state[places[slot]] = np.roll(places[piece], -twist)
            peeled[orbit, names[piece]] = _turnings(shown[slot])[-twist]
    return mask_of(puzzle, faces, lambda orbit, name: peeled[orbit, name]), state


def _assign(names: list[str], shown: list[str]) -> dict[int, int]:
    """The piece for each slot. Those that show the most stickers choose first."""
    chosen: dict[int, int] = {}
    looks = [min(_turnings(each)) for each in shown]
    for look in sorted(set(looks), key=lambda look: (look.count(ANY), look)):
        slots = [slot for slot, each in enumerate(looks) if each == look]
        free = [at for at in range(len(names)) if at not in chosen.values()]
        pieces = [piece for piece in free if _twists(names[piece], look)]
        if all(slot in pieces and 0 in _twists(names[slot], shown[slot]) for slot in slots):
            pieces = slots
        if len(pieces) != len(slots):
            count = "several pieces" if len(pieces) > len(slots) else "no piece that is left"
            raise InvalidInputError(
                f"the stickers {shown[slots[0]]} at {names[slots[0]]} fit {count}"
            )
        chosen.update(zip(slots, pieces, strict=True))
    return chosen


def _twists(name: str, shown: str) -> list[int]:
    return [
        twist
        for twist, turned in enumerate(_turnings(name))
        if all(symbol in (face, ANY) for face, symbol in zip(turned, shown, strict=True))
    ]


def _turnings(look: str) -> list[str]:
    return [look[side:] + look[:side] for side in range(len(look))]
