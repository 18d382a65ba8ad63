"""Lists with a puzzle on each line, among labels and notes."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import parse_qsl

from prunekit._errors import InvalidInputError, PrunekitWarning
from prunekit._records._documents import records_of_link
from prunekit._records._fields import (
    SOLUTION,
    Event,
    is_event,
    is_foreign,
    parts_of,
    records_of,
)
from prunekit._records._format import Likeness, Record, RecordFormat
from prunekit._records._table import COMMENT, EMPTY_ROW, MAX_COLUMNS, Layout, find_layout, split_row

_QUOTED = re.compile(r'"([^"]*)"[,;\t]*')
_NUMBERING = re.compile(r"\d{1,10}(?:[.:]\s+|\)\s*|\.(?=[A-Za-z(\[]))(?=\S)")
# A forum's bullets and numbers, such as "- ", "> ", "1 ", "[1] " and "**1.** ".
_BULLETS = re.compile(r"(?:(?:[-*>•]|[*\[]{0,2}\d{1,10}[*.\]]{0,3})\s+){1,3}(?=\D)")
# "Ub:", "Scramble 2:", and "E1." unless full stops part the moves too.
_LABEL = re.compile(
    r"(?:(\w[\w #-]{0,30}(?:\([\w ]{1,12}\))?):|[A-Za-z]{1,8} ?#?\d{1,4}[.)](?!.*\.))\s+(?=\S)"
)
_MOVE_AND_PAUSE = re.compile(r"[URFDLBMSurfdlbxyz]w?2\.")
_EXTRA = re.compile(r"\AE\d\d?[ .]")
# A timer's result, such as 21.40, (1:02.33+), 9.12=2.00+7.12 or DNF(9.87)[a comment].
_TIME = re.compile(
    r"(?:(?:DNF)?[(\d][\d:(DNF]{0,12}\.\d[\d:.=+)]{0,80}|DNF)(?:\[[^\]]*\])?\s+(?:- )?(?=\S)"
)
_DATE_OR_TIME = re.compile(r"(?:@\d{4}-[\d :-]{5,20}|\s\(?[\d:]{1,8}\.\d{2,3}\)?)$")
# A number must go on as in 4x4 or 444bf, for entry 222 of a list is no event.
_HEADING = re.compile(r"(?i:(?=\D|\d+(?: ?[x×] ?\d|[a-z]{2})))[\w ×()-]{1,30}:?")
_SCRAMBLE_LABEL = re.compile(r"scramble|extra|^e\d|^$", re.IGNORECASE)
# "Solution:" or "2. Best solution (18):", but no moves before that word.
SOLUTION_LABEL = re.compile(
    rf'(?i:[\d\s.)"*>-]{{0,20}}(?:[a-z]{{3,12}}[ \d]{{1,6}}){{0,2}}(?:{SOLUTION.pattern})'
    r"(?:[\w #()-]{0,20}:| ?#?\d+[.)])\s+\S)"
)
_LINK = re.compile(r"https?://[^\s?]*\?(\S+)")
_SHORTEST_CELL = 9


def undressed(text: str, record_format: RecordFormat, labelled: bool = False) -> tuple[str, str]:
    """The name before a colon, and the puzzle. In a ``labelled`` list "B2." is no move."""
    text = text.strip()
    if quoted := _QUOTED.fullmatch(text):
        text = quoted[1].strip()
    if number := _NUMBERING.match(text):
        rest = text[number.end() :]
        # "12. ..3 4.5" is a grid in groups, not entry 12 of a list.
        in_groups = " " in rest and record_format.is_plain(re.sub(r"[\s|]", "", text))
        text = text if in_groups and record_format.assembler else rest
    if not record_format.events:
        return "", text
    name, bare = "", text
    if (bullets := _BULLETS.match(text)) and record_format.recognise(text) != Likeness.STATE:
        bare = text[bullets.end() :]
    label = _LABEL.match(bare) if labelled or not _MOVE_AND_PAUSE.match(bare) else None
    # Several moves before a colon are no name.
    if (
        label
        and not SOLUTION.search(label[0])
        and record_format.recognise(label[0]) <= Likeness.WEAK
    ):
        name, bare = label[1] or "", bare[label.end() :]
    if time := _TIME.match(bare):
        bare = bare[time.end() :]
    bare = _DATE_OR_TIME.sub("", bare).rstrip()
    return (name, bare) if bare == text or record_format.recognise(bare) else (name, text)


def is_whole(text: str, record_format: RecordFormat) -> bool:
    """Whether the text is no row. A bar between two scrambles may stand before a solution."""
    likeness = record_format.recognise(text) if text else Likeness.NONE
    if likeness == Likeness.MOVES and "|" in text:
        return len(parts_of(text, record_format)) > 2
    return bool(likeness)


def heading_event(text: str, record_format: RecordFormat) -> Event | None:
    """A line such as "2x2x2" or "Skewb round 1:" names the event of those below it."""
    if record_format.events and _HEADING.fullmatch(text) and is_event(text):
        return None if record_format.recognise(text) else ("the heading", text.rstrip(":"))
    return None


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
        self.description = str(layout) if layout.separator else ""
        self._format = record_format
        self._layout = layout
        texts = [text.strip().strip('"') for text in sample]
        names, bare = zip(*(undressed(text, record_format) for text in texts or [""]), strict=True)
        dressed = [text for text, puzzle in zip(texts, bare, strict=False) if text != puzzle]
        solutions = sum(bool(SOLUTION_LABEL.match(text)) for text in texts)
        self._labelled = bool(dressed)
        self._has_extras = self._labelled and any(text[:3] in ("E1 ", "E1.") for text in texts)
        self._names_scrambles = any("scramble" in name.lower() for name in names)
        # Solved grids alone are there to be checked.
        self._drops_solutions = bool(record_format.events) or solutions < len(texts)
        # The native reader would pass on a row labelled "Solution", or a number before moves.
        needs_care = solutions if layout.separator else any(map(record_format.is_plain, dressed))
        self._is_plain = layout.event_column is None and not needs_care
        self._event: Event | None = None
        self._heading = heading
        self._assembler = record_format.assembler() if record_format.assembler else None
        self._assembling = False
        self._has_warned = False
        self._warn_of_rival(layout)

    @property
    def plain(self) -> Layout | None:
        is_free = not self._assembling and not is_foreign(self._event, self._format)
        return self._layout if self._is_plain and is_free else None

    def feed(self, line: int, text: str) -> Iterator[Record]:
        if COMMENT.match(text):
            return
        is_empty = EMPTY_ROW.fullmatch(text)
        if self._heading and text.strip() == self._heading:
            yield from self.finish()
        elif event := heading_event(text.strip(), self._format):
            self._event = event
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

    def _warn_of_rival(self, layout: Layout) -> None:
        if layout.rival and not self._has_warned:
            self._has_warned = True
            taken = layout.names[layout.columns[0]]
            message = f"column {taken} is read, though {layout.rival} holds puzzles too"
            warnings.warn(f"{message}; choose one with --column", PrunekitWarning, stacklevel=1)

    def _records(self, line: int, text: str) -> Iterable[Record] | None:
        """None if the line may be a part of a drawing."""
        layout, record_format = self._layout, self._format
        if self._drops_solutions and SOLUTION_LABEL.match(text):
            return []
        if layout.separator and layout.separator in text:
            cells = split_row(text, layout.separator) or []
            cell = "".join(cells[layout.columns[0] :][:1])
            if len(cells) == len(layout.names) or record_format.is_plain(cell):
                return layout.records(line, cells, record_format, self._event)
        text = _EXTRA.sub("1. ", text) if self._has_extras else text
        name, bare = undressed(text, record_format, self._labelled)
        event = ("the label", name) if is_event(name) else self._event
        if self._names_scrambles and not _SCRAMBLE_LABEL.search(name) and not is_event(name):
            return [Record(line, bare, f"the line is labelled {name!r}, and not as a scramble")]
        # Below a header, a line is one cell.
        is_cell = self._heading and record_format.recognise(bare)
        if record_format.is_plain(bare) or is_cell or is_whole(bare, record_format):
            return records_of(line, bare, record_format, event)
        try:
            if link := _LINK.fullmatch(bare):
                return records_of_link(line, parse_qsl(link[1]), record_format)
            separator, cells = cells_of(text, record_format)
            quoted = '"' in text
            if cells and (own := find_layout(separator, (), [cells], record_format, None, quoted)):
                self._warn_of_rival(own)
                return own.records(line, cells, record_format, event)
        except InvalidInputError as error:
            return [Record(line, bare, str(error))]
        return None if self._assembler else [Record(line, bare)]
