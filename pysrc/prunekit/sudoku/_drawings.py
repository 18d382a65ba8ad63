"""Finds the puzzles among lines that are not plain: drawn grids, cells of a sheet, nested lists."""

import re
from collections.abc import Iterator

from prunekit._errors import InvalidInputError
from prunekit._records import Record
from prunekit.sudoku._rows import Row, is_whole, take_grid
from prunekit.sudoku._symbols import BLANKS, DELIMITER, count_of, read_line

# How far to look ahead for the end of a grid. It bounds the memory and the delay.
_MAX_ROWS = 54
_MAX_TITLES = 30
# A line with more cells than this is a damaged puzzle, and not a damaged row.
_LONGEST_ROW = 20
_SHORTEST_ROW = 6

PENCIL_MARKS = "these seem to be pencil marks; save only the givens, as 81 cells"

_RULE = re.compile(r"[-=+*|:.'_~#\s\u2500-\u257f]*")
_STROKE = re.compile(r"--|==|~~|- -|\+|[\u2500\u2501\u2550]")
_BRACKETS = re.compile(r"[\s\[\](){},]*")
_PANDAS_HEADER = re.compile(r"[,;\t]0(?:[,;\t][1-8]){8}")
_ROW_NUMBER = re.compile(r"\A\d+[,;\t]")
_ROW_LETTER = re.compile(r"\s*([A-J])\s*(?=[|│┃║])")
_SECTION = re.compile(r"\[(?:(puzzle)|state|solution|pencil ?marks|colou?rs)\]", re.IGNORECASE)
_CANDIDATES = re.compile(r"u?[1-9]{1,9}")
_SYMBOL = re.compile(rf"[1-9{re.escape(BLANKS)}]")
_WORD = re.compile(r"(?!(?:none|null|nan|na|x+)\b)\b[^\W\d_]{2}", re.IGNORECASE)


class DrawingAssembler:
    """Titles above and below a drawn grid are dropped. Any other unknown line is a fault."""

    def __init__(self) -> None:
        self._rows: list[Row] = []
        self._titles: list[Record] = []
        self._gap = 0
        self._dashes_are_rules = False
        self._rows_are_numbered = self._in_other_section = self._after_grid = False

    def feed(self, line: int, text: str) -> Iterator[Record]:
        if section := _SECTION.fullmatch(text.strip()):
            # A saved game has the player's progress below the puzzle.
            self._in_other_section = not section[1] and bool(self._rows or self._after_grid)
        if _PANDAS_HEADER.fullmatch(text):
            self._rows_are_numbered = True
            yield from self._end_rows()
        elif not self._in_other_section:
            yield from self._take(line, self._without_margins(text))

    def finish(self) -> Iterator[Record]:
        yield from self._end_rows()
        titles, self._titles = self._titles, []
        yield from [] if self._after_grid else titles
        self._rows_are_numbered = self._in_other_section = self._after_grid = False

    def _without_margins(self, text: str) -> str:
        """A row without its coordinate, and without a note beside it."""
        if letter := _ROW_LETTER.match(text):
            if letter[1] == "A" and self._rows and self._rows[-1].cells == "123456789":
                self._rows.pop()
            return text[letter.end() :]
        if (note := _WORD.search(text)) and (row := text[: note.start()]).endswith("  "):
            return row.rstrip() if len(_SYMBOL.findall(row)) == 9 else text
        return _ROW_NUMBER.sub("", text) if self._rows_are_numbered else text

    def _take(self, line: int, text: str) -> Iterator[Record]:
        try:
            cells, problem = read_line(text), None
        except InvalidInputError as error:
            cells, problem = "", str(error)
        size = len(cells) or len(_SYMBOL.findall(text))
        fields = DELIMITER.split(text)
        if _is_gap(text, "" if self._dashes_are_rules and "-" in text else cells):
            self._gap += 1
            if self._rows and not self._rows[-1].doubtful and is_whole(self._rows):
                yield from self._end_rows()
        elif _is_candidates(text):
            yield from self._add_row(Row(line, "", self._gap, problem=PENCIL_MARKS))
        elif problem and _is_header(fields):
            yield from self._end_rows()
        elif problem and (_WORD.search(text) or size < _SHORTEST_ROW) and not _is_row(fields):
            yield from self._add_title(line, text)
        elif size > _LONGEST_ROW:
            yield from self.finish()
            if len(cells) == 81:
                yield Record(line, cells)
            else:
                yield Record(line, "", problem or f"{count_of(size, 'cell')}, not 81")
        else:
            doubtful = len(cells) >= 9 and not _SYMBOL.search(text.replace("-", ""))
            if "." in cells and not doubtful:
                self._dashes_are_rules = "-" not in text
            if len(cells) != 9:
                problem = problem or f"{count_of(size, 'cell')}, not 9"
            yield from self._add_row(Row(line, cells, self._gap, doubtful, problem, len(fields)))

    def _add_title(self, line: int, text: str) -> Iterator[Record]:
        yield from self._end_rows()
        shown = text.strip() if len(text) < 40 else text.strip()[:37] + "..."
        self._titles.append(Record(line, text, f"{shown!r} is not a Sudoku"))
        if len(self._titles) > _MAX_TITLES:
            yield self._titles.pop(0)

    def _add_row(self, row: Row) -> Iterator[Record]:
        self._rows.append(row)
        self._gap = 0
        if len(self._rows) > _MAX_ROWS:
            yield from self._take_grid(ended=False)

    def _end_rows(self) -> Iterator[Record]:
        self._dashes_are_rules = False
        while self._rows:
            yield from self._take_grid(ended=True)

    def _take_grid(self, ended: bool) -> Iterator[Record]:
        record, taken = take_grid(self._rows, ended)
        if record:
            titles, self._titles = self._titles, []
            self._after_grid = not record.problem or taken >= 5
            if not self._after_grid:
                yield from titles
            yield record
        del self._rows[:taken]


def _is_header(names: list[str]) -> bool:
    """Names for the columns of a sheet of cells, such as A to I, or r1c1 to r9c9."""
    return len(names) in (9, 81) and all(re.search(r"[^\W\d_]", name) for name in names)


def _is_candidates(text: str) -> bool:
    groups = re.findall(r"[^\s|:]+", text)
    sizes = set(map(len, groups))
    return len(groups) == 9 and all(map(_CANDIDATES.fullmatch, groups)) and len(sizes) > 1


def _is_row(fields: list[str]) -> bool:
    return len(fields) == 9 and any(_SYMBOL.fullmatch(field.strip()) for field in fields)


def _is_gap(text: str, cells: str) -> bool:
    if len(cells) == 9 or (9 < len(cells) <= _LONGEST_ROW and DELIMITER.search(text)):
        return False
    if not text.strip(' \t,;"') or _BRACKETS.fullmatch(text):
        return True
    is_blank_puzzle = len(cells) == 81 and "." in text
    return bool(_RULE.fullmatch(text) and _STROKE.search(text)) and not is_blank_puzzle
