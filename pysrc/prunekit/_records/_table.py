"""CSV and its relatives: the header, the column that holds the puzzles, and the rows."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from prunekit._events import EVENT_FIELDS
from prunekit._records import _fields
from prunekit._records._format import Record, RecordFormat

SEPARATORS = "\t,;|"
COMMENT = re.compile(r'\s*(?:#|"#[ \t]|//|```|sep=.\s*$|\x1a\s*$)')
EMPTY_ROW = re.compile(rf'[\s"{SEPARATORS}]*')
MAX_ROW_LINES = 100
# Further columns are taken only by name.
MAX_COLUMNS = 1000

RULE = re.compile(r"\s*\|(?=.*--)[-:| ]*")
_NUMBERED_NAME = re.compile(r"[^\W\d]+ ?\d+(?:c\d)?")
_FEWEST_STICKERS = 24


@dataclass(frozen=True)
class Layout:
    """Where the puzzle is in a row: in one column, or else a column for each sticker or cell."""

    separator: str = ""
    columns: tuple[int, ...] = (0,)
    names: tuple[str, ...] = ()
    has_header: bool = False
    event_column: int | None = None
    has_merged_events: bool = False
    rival: str | None = None  # a column that was passed over only for its place

    def __str__(self) -> str:
        form = {"\t": "TSV", ",": "CSV", ";": "CSV"}.get(self.separator, "a table")
        first, last = (_fields.shown(self.names[self.columns[end]]) for end in (0, -1))
        return f"{form}, column {first}" if first == last else f"{form}, columns {first} to {last}"

    def records(
        self,
        line: int,
        row: list[str],
        record_format: RecordFormat,
        event: _fields.Event | None = None,
    ) -> Iterator[Record]:
        width = len(self.names)
        row += [""] * (width - len(row))
        cell = ",".join([row[column] for column in self.columns])
        if self.has_header and any(row[width:]):
            counts = f"the row has {len(row)} fields and the header {width}"
            yield Record(line, cell, f"{counts}; put quotes around a cell with {self.separator!r}")
        elif not cell:
            yield Record(line, cell, f"column {self.names[self.columns[0]]!r} is empty")
        else:
            at = self.event_column
            event = event if at is None else (self.names[at], row[at])
            yield from _fields.records_of(line, cell, record_format, event)


def split_row(row: str, separator: str) -> list[str] | None:
    """The stripped fields, or None if a quoted one goes on past the end of ``row``."""
    if '"' not in row or separator == " ":
        return [cell.strip() for cell in row.split(separator)]
    reader = csv.reader([row + "\n", ""], delimiter=separator, skipinitialspace=True)
    try:
        fields = next(reader)
    except csv.Error:
        return [cell.strip() for cell in row.split(separator)]
    return [cell.strip() for cell in fields] if reader.line_num == 1 else None


def numbered_columns(names: Sequence[str]) -> tuple[int, ...]:
    """Those of a header such as s0 to s53, or r1c1 to r9c9."""
    numbered = {
        name: column
        for column, name in enumerate(names)
        if _NUMBERED_NAME.fullmatch(name) and not _fields.SOLUTION.search(name)
    }
    return tuple(numbered.values()) if len(numbered) >= _FEWEST_STICKERS else ()


def find_layout(
    separator: str,
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    record_format: RecordFormat,
    column: str | None = None,
    is_quoted: bool = False,
) -> Layout | None:
    """Chooses the column, by the first rows. Without a header, the columns are numbered from 1."""
    cells = list(zip_longest(*(row[:MAX_COLUMNS] for row in rows), fillvalue=""))
    names = tuple(header) or tuple(map(str, range(1, len(cells) + 1)))
    fields: dict[str, Sequence[str]] = {}
    for name, below in zip(names, [*cells, *[()] * len(names)], strict=False):
        fields.setdefault(name, below)
    columns = numbered_columns(names) if column is None else ()
    # A column for each sticker gives way only to one that is named for whole puzzles.
    keys = {_fields.key_of(name) for name in record_format.columns} - {"solution"}
    offered = {name: fields[name] for name in fields if not columns or _fields.key_of(name) in keys}
    if header or column is not None:
        chosen, rival = _fields.choose(offered, record_format, column), None
    else:
        may_join = separator in ",|" and not is_quoted
        chosen, rival = _fields.choose_unnamed(offered, record_format, may_join)
    if chosen is not None:
        columns = (names.index(chosen),)
    if not columns:
        return None
    event = _event_column(fields, bool(header)) if record_format.events else None
    layout = Layout(separator, columns, names, bool(header), rival=rival)
    if event is None or event == chosen:
        return layout
    # A merged cell is saved in its first row alone.
    is_merged = list(map(bool, fields[event][:2])) == [True, False]
    return replace(layout, event_column=names.index(event), has_merged_events=is_merged)


def _event_column(fields: Mapping[str, Sequence[str]], has_header: bool) -> str | None:
    counts = {}
    for name, cells in fields.items():
        key, count = _fields.key_of(name), sum(map(_fields.is_event, cells))
        is_named = EVENT_FIELDS.fullmatch(key) and not _fields.are_numbers(cells)
        # "type" or "session" may mean anything, but "event" may name its first one far below.
        names_events = count or key.startswith("event")
        if (is_named and names_events) or (not has_header and count == len(cells) > 1):
            counts[name] = count
    return max(counts, key=counts.__getitem__, default=None)


class TableReader:
    """Reads the rows below a header."""

    def __init__(self, layout: Layout, record_format: RecordFormat) -> None:
        self.description = str(layout)
        self._layout = layout
        self._format = record_format
        self._open_row: list[tuple[int, str]] = []
        self._event_above = ""

    @property
    def plain(self) -> Layout | None:
        layout = self._layout
        simple = layout.event_column is None and len(layout.columns) == 1
        return layout if simple and not self._open_row else None

    def feed(self, line: int, text: str) -> Iterator[Record]:
        layout = self._layout
        if self._open_row:
            yield from self._continue_row(line, text)
        elif COMMENT.match(text) or EMPTY_ROW.fullmatch(text) or RULE.fullmatch(text):
            pass
        elif (row := split_row(text, layout.separator)) is None:
            self._open_row = [(line, text)]
        elif len(row) == len(layout.names) and set(row) == set(layout.names):
            # Sheets were joined, and this one may have its columns in another order.
            columns = tuple(row.index(layout.names[column]) for column in layout.columns)
            at = layout.event_column
            event_column = None if at is None else row.index(layout.names[at])
            self._layout = replace(
                layout, columns=columns, names=tuple(row), event_column=event_column
            )
        else:
            yield from self._records(line, row)

    def finish(self) -> Iterator[Record]:
        """A quote that is never closed costs its own row, and not those below it."""
        while self._open_row:
            (line, text), *rest = self._open_row
            self._open_row = []
            yield Record(line, text, "a quote is not closed")
            for line, text in rest:
                yield from self.feed(line, text)

    def _continue_row(self, line: int, text: str) -> Iterator[Record]:
        self._open_row.append((line, text))
        _, quote, after = text.replace('""', "").partition('"')
        separator = self._layout.separator
        # A quote that no separator follows closes no cell: it opens one, in a row of its own.
        if after.lstrip(" ")[:1] not in ("", separator) or len(self._open_row) > MAX_ROW_LINES:
            yield from self.finish()
        elif quote and (row := split_row("\n".join(each for _, each in self._open_row), separator)):
            first_line, self._open_row = self._open_row[0][0], []
            yield from self._records(first_line, row)

    def _records(self, line: int, row: list[str]) -> Iterator[Record]:
        at = self._layout.event_column
        if self._layout.has_merged_events and at is not None and at < len(row):
            self._event_above = row[at] = row[at] or self._event_above
        return self._layout.records(line, row, self._format)
