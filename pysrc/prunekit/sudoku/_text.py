"""What the record reader must know of Sudokus, and the puzzle that one text holds."""

import re

from prunekit._errors import InvalidInputError
from prunekit._records import Likeness, RecordFormat, only_record
from prunekit.sudoku._drawings import PENCIL_MARKS, DrawingAssembler
from prunekit.sudoku._symbols import BLANKS, count_of, read_line

_PLAIN = re.compile(r"[.0-9]{81}")
_TOKEN = re.compile(r"""[^\s,;|/:"'\[\]]{60,}""")
_OTHER_SYMBOL = re.compile(rf"[^1-9{re.escape(BLANKS)}]")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?[eE]\+[5-8]\d")
_CUT_SHORT = re.compile(r"(?=.*[.0])[.0-9]{25,}")
_LISTED_CELL = re.compile(r'\d\.0*(?=[,\s\]])|[\d.]|null|None|""')
# HoDoKu puts + before a digit that the player has placed.
_PLACED = re.compile(r"\+[1-9]")
_MAX_TYPOS = 6


def _likeness(text: str) -> Likeness:
    """A run of about 81 cells, sound or damaged, or a list of them."""
    if _TOKEN.fullmatch(text):
        is_rule = len(text) != 81 and not text.strip("-_*–—")
        if is_rule or len(_OTHER_SYMBOL.findall(_PLACED.sub(".", text))) > _MAX_TYPOS:
            return Likeness.NONE
        return Likeness.STATE if len(text) != 81 or text.strip("123456789") else Likeness.WEAK
    is_list = text[:1] + text[-1:] == "[]" and 60 <= len(_LISTED_CELL.findall(text)) <= 100
    is_puzzle = is_list or _ROUNDED.fullmatch(text) or _CUT_SHORT.fullmatch(text)
    return Likeness.STATE if is_puzzle else Likeness.NONE


RECORD_FORMAT = RecordFormat(
    columns=(
        *("puzzle", "quiz", "quizzes", "sudoku", "question", "problem", "mission"),
        *("board", "grid", "input", "solution"),
    ),
    recognise=_likeness,
    separators="\t;,|: ",
    plain_symbols=".0123456789",
    plain_lengths=(81, 81),
    assembler=DrawingAssembler,
)


def read_text(text: str) -> str:
    """The 81 cells of the one puzzle in a text, with '.' for a blank."""
    if _PLAIN.fullmatch(text):
        return text.replace("0", ".")
    record = (
        text if _TOKEN.fullmatch(text) and _likeness(text) else only_record(text, RECORD_FORMAT)
    )
    if "\n" in record:
        record = only_record(record, RECORD_FORMAT)
    if _PLAIN.fullmatch(givens := _PLACED.sub(".", record)):
        record = givens
    if _ROUNDED.fullmatch(record):
        raise InvalidInputError(
            f"a spreadsheet has rounded the puzzle to {record}; format its column as text"
        )
    cells = read_line(record)
    if len(cells) == 9 * 81:
        raise InvalidInputError(PENCIL_MARKS)
    if len(cells) != 81:
        raise InvalidInputError(f"{count_of(len(cells), 'cell')}, not 81")
    return cells
