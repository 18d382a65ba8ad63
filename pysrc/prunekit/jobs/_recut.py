"""Whether a job that release 0.1.0 began counts the same records under today's reader."""

import re
from itertools import chain, islice

from prunekit._records import Record, RecordFormat, read_lines, read_shards
from prunekit._records._fields import key_of
from prunekit._records._lines import SOLUTION_LABEL
from prunekit._records._table import COMMENT, EMPTY_ROW, SEPARATORS

# Raise it whenever some file is cut into other records than before.
READER_VERSION = 2

# Lines that are passed over now, and from which that release took a puzzle.
_ANSWERED = re.compile(
    rf'\s*(?:\[|")(?:state|solution|solved|answer)\w*(?:\]|"\s*:)|{SOLUTION_LABEL.pattern}',
    re.IGNORECASE,
)
# Rows of a drawing that it understood: no words, no coordinates and no header from pandas.
_DRAWN = re.compile(r"(?![,;\t]0[,;\t]1[,;\t]2[,;\t]3)(?:[\W\dxX_]|null|None|nan)*")


def is_cut_as_before(
    file: str, record_format: RecordFormat, column: str | None, done: int, had_errors: bool
) -> bool:
    """True where that is sure for the first ``done`` records, and it misread none of them.

    Most lines that are passed over now got an error then. So they matter only if it ``had_errors``.
    """
    is_drawn = record_format.assembler is not None
    if is_drawn and any(_ANSWERED.match(text) for _, text in read_lines(file)):
        return False
    forms: list[str] = []
    records = chain.from_iterable(read_shards(file, record_format, column, forms.append))
    lines = (
        (number, text)
        for number, text in read_lines(file)
        if not COMMENT.match(text) and not EMPTY_ROW.fullmatch(text)
    )
    keys = set(map(key_of, [column] if column else record_format.columns))
    (number, text), last_line, in_quotes, has_header = next(lines, (0, "")), 0, False, False
    count = 0
    for record in islice(records, done + 1):
        strays = 0
        while 0 < number < record.line:
            is_header = not keys.isdisjoint(map(key_of, re.split(f"[{SEPARATORS}]", text)))
            if is_header:
                strays, has_header = strays if last_line else 0, True
            elif number > last_line and not in_quotes:
                strays += not (is_drawn and _DRAWN.fullmatch(text))
            in_quotes ^= has_header and text.count('"') % 2 == 1
            number, text = next(lines, (0, ""))
        shares_line = record.line == last_line
        if (
            "nets" in forms
            or (shares_line and not is_drawn)
            or (had_errors and (strays or shares_line))
        ):
            return False
        is_named = has_header or any("JSON" in form for form in forms)
        if _was_misread(record, "" if is_named else text, record_format):
            return False
        last_line, count = record.line, count + 1
    return count >= done


def _was_misread(record: Record, line: str, record_format: RecordFormat) -> bool:
    """It obeyed no events but the WCA's, and without a header took the first thing that fitted."""
    problem = record.problem or ""
    before = line[: max(line.find(record.text), 0)]
    cells = filter(None, (cell.strip(' "') for cell in re.split(f"[{SEPARATORS}:]", before)))
    is_other_event = "another puzzle" in problem and not problem.startswith("eventId")
    return is_other_event or any(map(record_format.recognise, cells))
