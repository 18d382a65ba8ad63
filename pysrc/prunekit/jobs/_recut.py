"""Whether a job that release 0.1.0 began counts the same records under today's reader."""

from itertools import chain, islice

from prunekit._records import RecordFormat, read_lines, read_shards
from prunekit._records._fields import key_of
from prunekit._records._lines import NUMBERING
from prunekit._records._table import COMMENT, EMPTY_ROW

# Raise it whenever some file is cut into other records than before.
READER_VERSION = 2


def is_cut_as_before(file: str, record_format: RecordFormat, column: str | None, done: int) -> bool:
    """True where that is sure: each finished record is a line, or the named cell of one."""
    forms: list[str] = []
    records = chain.from_iterable(read_shards(file, record_format, column, forms.append))
    lines = (
        (number, text.strip())
        for number, text in read_lines(file)
        if not COMMENT.match(text) and not EMPTY_ROW.fullmatch(text)
    )
    keys = set(map(key_of, [column] if column else record_format.columns))
    for index, record in enumerate(islice(records, done + 1)):
        is_named = any(key_of(form.partition(", column ")[2]) in keys for form in forms)
        number, text = next(lines, (0, ""))
        while index == 0 and 0 < number < record.line and (is_named or key_of(text) in keys):
            number, text = next(lines, (0, ""))
        if is_named or record_format.assembler:
            same = record.text in text
        else:
            same = NUMBERING.sub("", text.strip('"'), 1).startswith(record.text)
        # That release obeyed no column of events but the WCA's.
        problem = record.problem or ""
        newly_refused = "another puzzle" in problem and not problem.startswith("eventId")
        if number != record.line or not same or newly_refused:
            return False
    return True
