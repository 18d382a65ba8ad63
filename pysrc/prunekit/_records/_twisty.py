"""Tells a twisty puzzle's moves and stickers from titles, notes and rows of several cells."""

import re
from collections.abc import Callable

from prunekit._records._format import Likeness
from prunekit._text import COMMENT, plain_characters

_LONGEST_TEXT = 100_000
_LONGEST_TRIGGER = 7
_BETWEEN_MOVES = re.compile(r"""(?:[\s,;.:(\[{"]|[)\]}][*^x0-9']*)+""")
_BETWEEN_CELLS = re.compile(r"[\t;,]")
_AMOUNT = re.compile(r"'|\b[A-Za-z]2\b")


def likeness(text: str, move: re.Pattern[str], is_stickers: Callable[[str], bool]) -> Likeness:
    """A slip or two is allowed among the moves, so that the parser gets to name it."""
    text = COMMENT.sub("", plain_characters(text[:_LONGEST_TEXT])).strip()
    cells = [cell for cell in _BETWEEN_CELLS.split(text) if cell.strip(' "')]
    in_one_cell = len(cells) > 1 and any(map(is_stickers, cells))
    if not in_one_cell and not _AMOUNT.search(text) and is_stickers(text):
        return Likeness.STATE
    words = [bool(move.fullmatch(word)) for word in _BETWEEN_MOVES.split(text) if word]
    if in_one_cell or 3 * sum(words) <= 2 * len(words) or not _is_one_sequence(text, cells, words):
        return Likeness.NONE
    return Likeness.WEAK if len(words) == 1 and len(text) <= 4 else Likeness.MOVES


def _is_one_sequence(text: str, cells: list[str], words: list[bool]) -> bool:
    """As are "R,U,F", "R U, F D, L" and "[R, U]", but not a label or a solution beside moves."""
    if len(cells) < 2:
        return True
    outside = text
    for _ in range(4):
        outside = re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "()", outside)
    sizes = [len(cell.split()) for cell in _BETWEEN_CELLS.split(outside) if cell.strip(' "')]
    if len(sizes) < 2:
        return True
    if max(sizes) == 1 and max(map(len, cells)) < 9:
        return all(words) and (len(sizes) > 2 or "\t" not in text)
    is_prose = not re.search(r"\t|[,;]\S", outside) and max(sizes) <= _LONGEST_TRIGGER
    return all(words) and is_prose and (len(sizes) > 2 or min(sizes) == 1)
