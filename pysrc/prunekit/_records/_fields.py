"""Which field of a table or a document holds the puzzles, and the records in one of its cells."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from statistics import median_high

from prunekit._errors import InvalidInputError
from prunekit._events import EVENT, MULTI_BLIND
from prunekit._records._format import Likeness, Record, RecordFormat

SOLUTION = re.compile(r"solution|solved|answer|reconstruction", re.IGNORECASE)

# The name of a field, and the event or puzzle that it gives.
Event = tuple[str, str]

_ROW_NUMBER = re.compile(r"\d{1,9}")
_SHORTEST_SCRAMBLE = 11


@lru_cache(maxsize=256)
def _folded(name: str) -> str:
    name = unicodedata.normalize("NFKC", name).casefold().replace("×", "x")
    return re.sub(r"\(.*\)|[\W_]+", "", name).removesuffix("s")


def key_of(name: str) -> str:
    """What is left of a name without its case, punctuation, bracketed unit and plural."""
    return _folded(name[:100])


def shown(name: str) -> str:
    return name if name.isprintable() and 0 < len(name) <= 40 else repr(name[:40])


def is_event(text: str) -> bool:
    return bool(EVENT.match(key_of(text.removesuffix(".0"))))


def mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def by_name(fields: Mapping[str, Sequence[str]], names: Sequence[str]) -> str | None:
    """The field with the best of the names. One called "puzzle" may only number or name them."""
    keys = {field: key_of(field) for field in fields}
    named = [field for key in map(key_of, names) for field in fields if keys[field] == key]
    if len(names) > 1:
        named = [field for field in named if not mostly(is_event, fields[field])]
    whole = (field for field in named if not mostly(_ROW_NUMBER.fullmatch, fields[field]))
    return next((field for field in whole if not SOLUTION.search(field)), next(iter(named), None))


def by_content(fields: Mapping[str, Sequence[str]], record_format: RecordFormat) -> str | None:
    """The field that alone holds puzzles throughout."""
    likeness = {
        field: median_high(map(record_format.recognise, cells))
        for field, cells in fields.items()
        if cells and not SOLUTION.search(field)
    }
    best = max(likeness.values(), default=0)
    chosen = [field for field in likeness if likeness[field] == best > 0]
    if best == Likeness.WEAK and record_format.events:
        # Single moves under an unknown name are the labels of groups or rounds.
        chosen = [field for field in chosen if not field.strip("0123456789")]
    if len(chosen) > 1:
        pair = " and ".join(map(shown, chosen[:2]))
        raise InvalidInputError(f"the columns {pair} both hold puzzles; choose one with --column")
    return chosen[0] if chosen else None


def records_of(
    line: int, cell: str, record_format: RecordFormat, event: Event | None = None
) -> Iterator[Record]:
    """One record, or those of a multi-blind attempt."""
    field, kind = event or ("", "")
    if kind and is_event(kind) and not key_of(kind).startswith(record_format.events):
        name = f"column {field}" if field.isdigit() else shown(field)
        yield Record(line, cell, f"{name} is {kind[:40]!r}, which is another puzzle")
        return
    if record_format.events and ("|" in cell or "\n" in cell):
        parts = [part.strip() for part in re.split(r"[|\n]", cell) if part.strip()]
        are_scrambles = (
            len(part.split()) >= _SHORTEST_SCRAMBLE
            and record_format.recognise(part) == Likeness.MOVES
            for part in parts
        )
        if parts and (MULTI_BLIND.search(kind) or all(are_scrambles)):
            yield from (Record(line, part) for part in parts)
            return
    yield Record(line, cell)
