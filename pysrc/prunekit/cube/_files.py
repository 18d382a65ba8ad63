"""How the record reader finds cubes among a file's titles, numbers and notes."""

import re

from prunekit._records import RecordFormat
from prunekit._text import COMMENT, plain_characters
from prunekit.cube._forms import ABOUT_54, WORD
from prunekit.cube._moves import MOVE_PATTERN

_MOVE_WORD = re.compile(rf"{MOVE_PATTERN}[0-9'i]*|(?:[URFDLB]w?[123']*)+|[0-9]+f\*?")
_BETWEEN_MOVES = re.compile(r"""(?:[\s,;.:(\[{"]|[)\]}][*^x0-9']*)+""")
_SHORTEST_CELL = 9
# A line with the stickers of one face, or with a middle row of the net.
_FRAGMENT = re.compile(rb"\n(?:[URFDLBurfdlb]{9}|(?:\w \w \w  ){3}\w \w \w)(?=\n)")


def _is_stickers(text: str) -> bool:
    """Reid strings pass too."""
    words = WORD.findall(text)
    if len(words) in ABOUT_54 and len(set(words)) <= 8:
        return True
    symbols = "".join(words).lower()
    return len(symbols) in ABOUT_54 and len(set(symbols)) <= 8


def _move_words(text: str) -> list[bool]:
    return [bool(_MOVE_WORD.fullmatch(word)) for word in _BETWEEN_MOVES.split(text) if word]


def _is_cube(text: str) -> bool:
    """A slip or two is allowed, so that the parser gets to name it."""
    words = _move_words(text)
    return 3 * sum(words) > 2 * len(words) or _is_stickers(text)


def _is_row(text: str, separator: str) -> bool:
    """Whether the separator stands between cells, and not between one cube's moves or stickers."""
    fields = [field.strip(' "') for field in text.split(separator) if field.strip(' "')]
    if len(fields) < 2:
        return separator != "," and separator in text
    if _is_stickers(text) and not any(map(_is_stickers, fields)):
        return False
    if separator != ",":
        return not (len(fields) > 2 and all(map(_MOVE_WORD.fullmatch, fields[1:])))
    with_moves = [field for field in fields if any(_move_words(field))]
    return any(map(_is_stickers, fields)) or (
        len(with_moves) == 1 and len(with_moves[0]) >= _SHORTEST_CELL
    )


def _recognise(text: str) -> bool:
    if CUBE_FORMAT.is_plain(text):
        return True
    text = COMMENT.sub("", plain_characters(text)).strip()
    return _is_cube(text) and not any(_is_row(text, separator) for separator in "\t;,")


CUBE_FORMAT: RecordFormat = RecordFormat(
    columns=(
        *("scramble", "facelets", "facelet string", "cube string", "stickers"),
        *("reid", "cubies", "cube state", "state", "cube", "algorithm", "alg", "moves"),
    ),
    recognise=_recognise,
    separators="\t;,",
    plain_symbols="URFDLBWYGOurfdlbwygo0123456' ",
    plain_lengths=(24, 4096),
    # The WCA's export holds every event, and a 2x2x2 scramble would pass for a cube's.
    only={"eventId": ("333", "333.0", "333bf", "333fm", "333ft", "333mbf", "333mbo", "333oh")},
)


def fragment_warnings(data: bytes) -> dict[int, str]:
    """By index, the records that seem to be a part of a cube that was written on several lines."""
    warnings = {}
    index = position = 0
    for found in _FRAGMENT.finditer(b"\n" + data):
        index += data.count(b"\n", position, found.start())
        position = found.start()
        warnings[index] = "read as moves; if these are stickers, put the whole cube on one line"
    return warnings
