"""What the record reader must know of cubes, and the records that it may have mistaken."""

import re
from dataclasses import replace
from functools import partial

from prunekit._records import RecordFormat
from prunekit._records._twisty import likeness
from prunekit.cube._forms import ABOUT_54, NET_ROWS, WORD
from prunekit.cube._moves import MOVE_PATTERN

_MOVE_WORD = re.compile(rf"{MOVE_PATTERN}[0-9'i]*|(?:[URFDLB]w?[123']*)+|[0-9]+f\*?")
# One face, a middle row of the net, or all the stickers of a 2x2x2 or a 4x4x4.
_STICKERS = re.compile(
    rb"\n(?:[URFDLBurfdlb]{9}(?:[URFDLB]{15}|[URFDLB]{87})?|(?:\w \w \w  ){3}\w \w \w)(?=\n)"
)
_ROTATION_OR_REPEAT = re.compile(rb"\) +[xX]2(?![0-9])")
_DOUBTS = {
    _STICKERS: "read as moves; if these are stickers, put the whole cube on one line: all 54",
    _ROTATION_OR_REPEAT: "x2 after a group is read as a rotation; for a repeat, write ')2'",
}


def _is_stickers(text: str) -> bool:
    """Reid strings pass too."""
    words = WORD.findall(text)
    spellings = words, "".join(words).lower()
    return any(len(symbols) in ABOUT_54 and len(set(symbols)) <= 8 for symbols in spellings)


CUBE_FORMAT = RecordFormat(
    columns=(
        *("scramble", "facelets", "facelet string", "cube string", "stickers"),
        *("reid", "cubies", "cube state", "state", "cube", "algorithm", "alg", "moves"),
    ),
    recognise=partial(likeness, move=_MOVE_WORD, is_stickers=_is_stickers),
    plain_symbols="URFDLBWYGOurfdlbwygo0123456' ",
    plain_lengths=(24, 4096),
    events=("333", "3x3"),
    nets=(NET_ROWS, (9,) * 6),
)


def record_format_for(form: str) -> RecordFormat:
    """Lines that are said to be moves are never joined into a net."""
    return replace(CUBE_FORMAT, nets=()) if form == "moves" else CUBE_FORMAT


def doubts(data: bytes) -> dict[int, str]:
    """By index, warnings for the records that are read as moves but may mean something else."""
    warnings, lines = {}, b"\n" + data
    for pattern, warning in _DOUBTS.items():
        index = position = 0
        for found in pattern.finditer(lines):
            index += data.count(b"\n", position, found.start())
            position = found.start()
            warnings[index] = warning
    return warnings
