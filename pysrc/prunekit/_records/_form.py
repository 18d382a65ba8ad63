"""Decides a file's form once, from its first lines: JSON Lines, a table, nets or a list."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from prunekit._errors import InvalidInputError
from prunekit._records._documents import DocumentReader, parse_json
from prunekit._records._fields import SOLUTION, key_of
from prunekit._records._format import Likeness, RecordFormat
from prunekit._records._lines import LineReader, cells_of, heading_event, is_whole, undressed
from prunekit._records._nets import NetReader, find_nets
from prunekit._records._table import (
    RULE,
    SEPARATORS,
    Layout,
    TableReader,
    find_layout,
    numbered_columns,
    split_row,
)

MAX_TITLE_LINES = 30

# Nine cells in brackets are a row of a drawn grid, and [R, U] is a commutator.
JSON_START = re.compile(
    r'\s*(?!\[(?:"[\d.]?", ?){8}"[\d.]?"\])'
    r'(?:\{\s*["}]|\[[\s\[\]\d.,]*["{]|\[\s*\n|\[[\s\[\]\d.,nul]{40})'
)
_LETTER = re.compile(r"[^\W\d_]")
_WORD = re.compile(r"[^\W\d_]{3}")

Reader = LineReader | TableReader | NetReader | DocumentReader
# The reader, and how many lines of the sample stand above the records.
Form = tuple[Reader, int]


def json_lines(
    sample: Sequence[str], record_format: RecordFormat, column: str | None
) -> Form | None:
    values = []
    for text in sample:
        with suppress(InvalidInputError):
            values += parse_json(text) if JSON_START.match(text) else []
        if not values:
            return None
    form = "JSON Lines" if len(values) > 1 else "JSON"
    return DocumentReader(form, values, record_format, column), 0


def decide(sample: Sequence[str], record_format: RecordFormat, column: str | None) -> Form:
    """``sample`` has the first lines, without comments and empty rows."""
    bare = [undressed(text, record_format)[1] for text in sample]
    whole = [is_whole(text, record_format) for text in bare]
    rows = [
        ("", []) if whole[at] else cells_of(text, record_format) for at, text in enumerate(sample)
    ]
    first = next((at for at in range(len(sample)) if whole[at] or rows[at][0]), len(sample))
    # The last header counts: a title above it may name a column too.
    for at in reversed(range(min(first + 1, len(sample), MAX_TITLE_LINES + 1))):
        may_name = column is not None or _LETTER.search(sample[at]) or at == 0
        if may_name and (form := _with_header(sample, at, at == first, record_format, column)):
            return form
    if column is None and (form := find_nets(sample, first, record_format)):
        return form
    shapes = Counter((separator, len(cells)) for separator, cells in rows if separator)
    is_table = 2 * shapes.total() >= len(sample) - first and shapes.total() > sum(whole)
    if shapes and (column is not None or is_table):
        separator, width = shapes.most_common(1)[0][0]
        table = [cells for each, cells in rows if each == separator]
        titles = [text for text in sample[:first] if not RULE.fullmatch(text)]
        above = split_row(titles[-1], separator) or [] if titles else []
        is_header = len(above) == width and all(
            _WORD.search(name) or not re.search(r"[\d\s]", name) for name in above
        )
        header = above if is_header and column is None and _WORD.search("".join(above)) else []
        is_quoted = '"' in sample[first]
        if layout := find_layout(separator, header, table, record_format, column, is_quoted):
            if header:
                return TableReader(layout, record_format), first
            return LineReader(record_format, layout, sample), 0
        if any(map(SOLUTION.search, header)):
            raise InvalidInputError("the table holds only solutions; name a column with --column")
    if column is not None:
        raise InvalidInputError(f"no header names a column {column!r}")
    # A timer's statistics end in a heading such as "Time List:".
    headed = 0 < first < len(sample) and record_format.events and bare[first - 1].endswith(":")
    top = first - bool(heading_event(bare[first - 1], record_format)) if headed else 0
    return LineReader(record_format, Layout(), sample), top


def _with_header(
    sample: Sequence[str], at: int, is_puzzle: bool, record_format: RecordFormat, column: str | None
) -> Form | None:
    """The form, if this line names the column. U1 to B9 is a header that passes for moves."""
    keys = set(map(key_of, record_format.columns if column is None else [column]))
    text, below = sample[at], sample[at + 1 :]
    for separator in sorted(SEPARATORS, key=text.count, reverse=True):
        names = split_row(text, separator) or []
        is_named = not is_puzzle and not keys.isdisjoint(map(key_of, filter(None, names)))
        next_row = split_row(below[0], separator) or [] if below else []
        is_unnamed = numbered_columns(names) or _heads_row_numbers(names, next_row, record_format)
        if not is_named and not (column is None and is_unnamed):
            continue
        if _holds_drawing(sample[:at], record_format):
            return None
        if len(names) == 1 or (record_format.assembler and sum(map(bool, names)) == 1):
            # A lone name heads a list, or is the title of one drawing among others.
            return LineReader(record_format, Layout(), below, text.strip()), at + 1
        if below and separator not in below[0]:
            # Twisty Timer parts its header with commas, and its rows with semicolons.
            fits = (
                each for each in SEPARATORS if len(split_row(below[0], each) or []) == len(names)
            )
            separator = next(fits, separator)
        rows = [row for each in below if (row := split_row(each, separator))]
        if layout := find_layout(separator, names, rows, record_format, column):
            return TableReader(layout, record_format), at + 1
    return None


def _heads_row_numbers(names: list[str], row: list[str], record_format: RecordFormat) -> bool:
    """R and pandas give row numbers no name, and may call a column x, which passes for a move."""
    if "" not in names or not len(set(names)) == len(names) == len(row) > 1:
        return False
    is_numbered = row[names.index("")].isdigit()
    return is_numbered and max(map(record_format.recognise, names)) <= Likeness.WEAK


def _holds_drawing(lines: Sequence[str], record_format: RecordFormat) -> bool:
    """Whole or damaged. A title comes back from the assembler as a problem with its text."""
    if record_format.assembler is None or len(lines) < 3:
        return False
    assembler = record_format.assembler()
    found = [record for text in lines for record in assembler.feed(0, text)]
    return any(not (text and problem) for _, text, problem in [*found, *assembler.finish()])
