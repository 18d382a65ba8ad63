"""Decides, line by line, what is a record and what is a title, header, comment or rule."""

import re

from prunekit._errors import InvalidInputError
from prunekit._records._format import Record, RecordFormat
from prunekit._records._table import SEPARATORS, Layout, column_key, find_header, split_row

MAX_TITLE_LINES = 30
MAX_ROW_LINES = 100

_COMMENT = re.compile(r'#|"#[ \t]|//|```|sep=.$|\x1a$')
_NUMBER_COLUMN = re.compile(rf"#[{SEPARATORS}]")
_NUMBERING = re.compile(r"\d{1,10}(?:[.:]\s+|\)\s*|\.(?=[A-Za-z(\[]))(?=\S)")
_QUOTED = re.compile(r'"([^"]*)"')
_EMPTY_ROW = re.compile(rf'[\s"{SEPARATORS}]*')
_RULE = re.compile(r"\|[-:| ]*--[-:| ]*\|")
_LETTER = re.compile(r"[^\W\d_]")


class RecordFinder:
    """Takes lines by `feed`, and collects their records in ``found``.

    Until the first sure record, doubtful ones are held back: if a header follows, they were its
    title and are dropped.
    """

    def __init__(self, record_format: RecordFormat, column: str | None = None) -> None:
        self.found: list[Record] = []
        self.held: list[Record] = []
        self.layout: Layout | None = None
        self._format = record_format
        self._missing_column = column
        names = record_format.columns if column is None else [column]
        self._keys = [column_key(name) for name in names]
        self._assembler = record_format.assembler() if record_format.assembler else None
        self._assembling = False
        self._at_top = True
        self._open_row: list[tuple[int, str]] = []

    @property
    def takes_plain_lines(self) -> bool:
        """Whether a plain line would be a record and change nothing else."""
        restricted = self.layout and self.layout.allowed
        return not (self._at_top or self._assembling or self._open_row or restricted)

    def feed(self, line: int, text: str) -> None:
        if self._open_row and self.layout:
            self._continue_row(self.layout, line, text)
            return
        stripped = text.strip()
        if _COMMENT.match(stripped):
            if self._at_top and _NUMBER_COLUMN.match(stripped):
                self._take_header(text)
        elif self.layout and self.layout.header:
            self._take_row(self.layout, line, text)
        else:
            self._take_line(line, text)

    def refuse(self, line: int, problem: str) -> None:
        """Puts a problem in the place of a line."""
        self._abandon_open_row()
        self._add_sure(Record(line, "", problem))

    def release(self) -> None:
        """Gives up waiting for a header."""
        if self._missing_column is not None:
            raise InvalidInputError(f"no header names a column {self._missing_column!r}")
        self._at_top = False
        self.found += self.held
        self.held = []

    def finish(self) -> None:
        self._abandon_open_row()
        self._finish_assembly()
        self.release()

    def _take_line(self, line: int, text: str) -> None:
        if self.layout:
            cell = self.layout.cell(split_row(text, self.layout.separator) or [])
            if cell and self._format.recognise(cell):
                self._add_sure(Record(line, cell))
                return
        bare = self._undress(text.strip())
        if bare and self._format.recognise(bare):
            self.layout = None
            self._add_sure(Record(line, bare))
        elif record := self._find_field(line, text):
            self._add_sure(record)
        elif self._take_header(text):
            pass
        elif self._assembler:
            self._assembling = True
            for record in self._assembler.feed(line, text):
                self._add_assembled(record)
        elif not _EMPTY_ROW.fullmatch(text):
            self._add_doubtful(Record(line, bare))

    def _undress(self, text: str) -> str:
        """The text without the quotes of a one-column sheet, or the number of a list."""
        if quoted := _QUOTED.fullmatch(text):
            text = quoted[1].strip()
        if number := _NUMBERING.match(text):
            rest = text[number.end() :]
            # "12. ..3 4.5" is a puzzle in groups, not entry 12 of a list.
            if " " not in rest or not self._format.is_plain(re.sub(r"[\s|]", "", text)):
                return rest
        return text

    def _find_field(self, line: int, text: str) -> Record | None:
        for separator in self._format.separators:
            if separator not in text:
                continue
            fields = split_row(text, separator) or []
            for column, field in enumerate(fields):
                if field and self._format.recognise(field):
                    # A damaged puzzle must not hand over to the solution in the next column.
                    known = self.layout
                    if not known or (known.separator, known.width) != (separator, len(fields)):
                        known = self.layout = Layout(separator, column, len(fields))
                    return known.record(line, fields)
        # Commas may belong to a record, but not those outside its quotes.
        if '"' in text:
            for field in split_row(text, ",") or []:
                if f'"{field}"' in text and self._format.recognise(field):
                    return Record(line, field)
        return None

    def _take_header(self, text: str) -> bool:
        layout = find_header(text, self._keys, self._format.only) if _LETTER.search(text) else None
        if layout is None or any(name and self._format.recognise(name) for name in layout.header):
            return False
        self._finish_assembly()
        self._missing_column = None
        # A lone name heads a list, or is the title of a drawn grid: rows need no splitting.
        alone = sum(map(bool, layout.header)) == 1
        # A half-read drawing has no text, and was no title.
        self.held = [each for each in self.held if alone and self._assembler and not each.text]
        self.layout = None if alone and (self._assembler or layout.width == 1) else layout
        return True

    def _take_row(self, layout: Layout, line: int, text: str) -> None:
        if _EMPTY_ROW.fullmatch(text) or _RULE.fullmatch(text.strip()):
            return
        fields = split_row(text, layout.separator)
        if fields is None:
            self._open_row = [(line, text)]
            return
        cell = layout.cell(fields)
        if not (cell and self._format.recognise(cell)) and self._is_new_header(fields, text):
            return
        self._add_sure(layout.record(line, fields))

    def _is_new_header(self, fields: list[str], text: str) -> bool:
        """What looked like the header was a title, or files were joined."""
        known = set(self.layout.header) if self.layout else set()
        repeated = known == set(fields)
        return (self._at_top or repeated) and self._take_header(text)

    def _continue_row(self, layout: Layout, line: int, text: str) -> None:
        self._open_row.append((line, text))
        after_quote = text.replace('""', "").partition('"')[2].lstrip(" ")
        if after_quote[:1] not in ("", layout.separator):
            # That quote closes no cell: it opens one, in a row of its own.
            self._abandon_open_row()
            return
        row = "\n".join(part for _, part in self._open_row) if '"' in text else None
        fields = split_row(row, layout.separator) if row else None
        if fields is not None:
            first_line = self._open_row[0][0]
            self._open_row = []
            self._add_sure(layout.record(first_line, fields))
        elif len(self._open_row) >= MAX_ROW_LINES:
            self._abandon_open_row()

    def _abandon_open_row(self) -> None:
        """A quote that is never closed costs its own row, and not those below it."""
        while self._open_row:
            (line, text), *rest = self._open_row
            self._open_row = []
            self._add_sure(Record(line, text, "a quote is not closed"))
            for line, text in rest:
                self.feed(line, text)

    def _finish_assembly(self) -> None:
        if self._assembling and self._assembler:
            self._assembling = False
            for record in self._assembler.finish():
                self._add_assembled(record)

    def _add_assembled(self, record: Record) -> None:
        if record.problem:
            self._add_doubtful(record)
        else:
            self.release()
            self.found.append(record)

    def _add_doubtful(self, record: Record) -> None:
        self.held.append(record)
        if not self._at_top or len(self.held) > MAX_TITLE_LINES:
            self.release()

    def _add_sure(self, record: Record) -> None:
        if self._assembling:
            self._finish_assembly()
        if self._at_top:
            self.release()
        self.found.append(record)
