"""Lists with a puzzle on each line, among labels and notes, and the nets of twisty puzzles."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import parse_qsl

from prunekit._errors import InvalidInputError
from prunekit._records._documents import records_of_link
from prunekit._records._fields import SOLUTION, records_of
from prunekit._records._format import Record, RecordFormat
from prunekit._records._table import COMMENT, EMPTY_ROW, MAX_COLUMNS, Layout, find_layout, split_row

_QUOTED = re.compile(r'"([^"]*)"')
NUMBERING = re.compile(r"\d{1,10}(?:[.:]\s+|\)\s*|\.(?=[A-Za-z(\[]))(?=\S)")
# "Ub:", "Scramble 2:", and "E1." unless full stops part the moves too.
_LABEL = re.compile(r"(?:\w[\w #-]{0,30}:|[A-Za-z]{1,8} ?#?\d{1,4}[.)](?!.*\.))\s+(?=\S)")
_MOVE_AND_PAUSE = re.compile(r"[URFDLBMSurfdlbxyz]w?2\.")
# A timer's result, such as 21.40, (1:02.33+) or DNF(9.87)[a comment], and its date.
_TIME = re.compile(r"(?:DNF)?[(\d][\d:(DNF]{0,12}\.\d{1,3}[+)]{0,3}(?:\[[^\]]*\])?\s+(?=\S)")
_DATE = re.compile(r"@\d{4}-[\d :-]{5,20}$")
_LINK = re.compile(r"https?://[^\s?]*\?(\S+)")
_SHORTEST_CELL = 9
_NOT_IN_NET = re.compile(r"\x1b\[[\d;]*m|[\[\]|]")


def undressed(text: str, record_format: RecordFormat, labelled: bool = False) -> str:
    """The line without quotes, number, label and time. In a ``labelled`` list "B2." is a label."""
    text = text.strip()
    if quoted := _QUOTED.fullmatch(text):
        text = quoted[1].strip()
    if number := NUMBERING.match(text):
        rest = text[number.end() :]
        # "12. ..3 4.5" is a grid in groups, not entry 12 of a list.
        in_groups = " " in rest and record_format.is_plain(re.sub(r"[\s|]", "", text))
        text = text if in_groups and record_format.assembler else rest
    if not record_format.events:
        return text
    bare = text
    if (label := _LABEL.match(bare)) and (labelled or not _MOVE_AND_PAUSE.match(bare)):
        if SOLUTION.search(label[0]):
            return ""
        # Several moves before a colon are no name.
        bare = bare[label.end() :] if record_format.recognise(label[0]) <= 1 else bare
    if time := _TIME.match(bare):
        bare = _DATE.sub("", bare[time.end() :]).rstrip()
    return bare if bare == text or record_format.recognise(bare) else text


def cells_of(text: str, record_format: RecordFormat) -> tuple[str, list[str]]:
    """The separator and the cells of a line that has a puzzle in one cell of several."""
    for separator in record_format.separators:
        cells = split_row(text, separator) or [] if separator in text else []
        # Commas also stand between moves, where a slip must not pass for a second cell.
        shortest = _SHORTEST_CELL if separator == "," and '"' not in text else 1
        puzzles = [cell for cell in cells[:MAX_COLUMNS] if cell and record_format.recognise(cell)]
        if len(cells) > 1 and (len(puzzles) > 1 or any(len(each) >= shortest for each in puzzles)):
            return separator, cells
    return "", []


class LineReader:
    """``layout`` says where the puzzle is if most lines have cells. A ``heading`` may recur."""

    def __init__(
        self, record_format: RecordFormat, layout: Layout, sample: Sequence[str], heading: str = ""
    ) -> None:
        self._format = record_format
        self._layout = layout
        bare = (text.strip().strip('"') for text in sample)
        self._labelled = any(undressed(text, record_format) != text for text in bare)
        self._heading = heading
        self._assembler = record_format.assembler() if record_format.assembler else None
        self._assembling = False

    @property
    def plain(self) -> Layout | None:
        return None if self._assembling or self._layout.event_column is not None else self._layout

    def feed(self, line: int, text: str) -> Iterator[Record]:
        if COMMENT.match(text):
            return
        is_empty = EMPTY_ROW.fullmatch(text)
        if self._heading and text.strip() == self._heading:
            yield from self.finish()
        elif not is_empty and (records := self._records(line, text)) is not None:
            yield from self.finish()
            yield from records
        elif self._assembler:
            self._assembling = True
            yield from self._assembler.feed(line, text)

    def finish(self) -> Iterator[Record]:
        if self._assembler and self._assembling:
            self._assembling = False
            yield from self._assembler.finish()

    def _records(self, line: int, text: str) -> Iterator[Record] | list[Record] | None:
        """None if the line may be a part of a drawing."""
        layout, record_format = self._layout, self._format
        if layout.separator and layout.separator in text:
            cells = split_row(text, layout.separator) or []
            cell = "".join(cells[layout.columns[0] :][:1])
            if len(cells) == len(layout.names) or record_format.is_plain(cell):
                return layout.records(line, cells, record_format)
        bare = undressed(text, record_format, self._labelled)
        if not bare:
            return []
        if record_format.is_plain(bare) or record_format.recognise(bare):
            return records_of(line, bare, record_format)
        try:
            if link := _LINK.fullmatch(bare):
                return records_of_link(line, parse_qsl(link[1]), record_format)
            separator, cells = cells_of(text, record_format)
            if cells and (own := find_layout(separator, (), [cells], record_format)):
                return own.records(line, cells, record_format)
        except InvalidInputError as error:
            return [Record(line, bare, str(error))]
        return None if self._assembler else records_of(line, bare, record_format)


def net_row(text: str) -> str:
    """The stickers of a line, without brackets, walls and colours."""
    return "".join(_NOT_IN_NET.sub("", text).split())


def is_net(rows: Sequence[str], shape: Sequence[int]) -> bool:
    stickers = "".join(rows)
    if list(map(len, rows)) != list(shape) or "'" in stickers:
        return False
    # Lines of one length may be scrambles, unless each colour is there as often as on a face.
    return len(set(shape)) > 1 or set(map(stickers.count, stickers)) == {shape[0]}


class NetReader:
    """Reads nets of one shape. Titles and rules may stand between them."""

    plain = None

    def __init__(
        self, shape: Sequence[int], colours: set[str], record_format: RecordFormat
    ) -> None:
        self._shape = shape
        self._colours = colours
        self._format = record_format
        self._rows: list[tuple[int, str]] = []
        self._stray_line = 0

    def feed(self, line: int, text: str) -> Iterator[Record]:
        row = net_row(text)
        is_title = len(set(row) - self._colours) > 2 and not self._format.recognise(text)
        if COMMENT.match(text) or not row.strip("+-") or is_title:
            return
        self._rows.append((line, row))
        lines, rows = zip(*self._rows, strict=True)
        if tuple(map(len, rows)) == tuple(self._shape):
            self._rows = []
            yield from self.finish()
            yield Record(lines[0], "\n".join(map(" ".join, rows)))
        elif len(rows) == len(self._shape):
            self._stray_line = self._stray_line or lines[0]
            del self._rows[0]

    def finish(self) -> Iterator[Record]:
        if line := self._stray_line or (self._rows[0][0] if self._rows else 0):
            sizes = ", ".join(map(str, self._shape))
            yield Record(
                line, "", f"the file holds nets, but these rows do not have {sizes} stickers"
            )
        self._rows, self._stray_line = [], 0
