"""Which field of a table or a document holds the puzzles, and the records in one of its cells."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from statistics import median_high

from prunekit._errors import InvalidInputError
from prunekit._events import EVENT, MULTI_BLIND
from prunekit._records._format import Likeness, Record, RecordFormat

SOLUTION = re.compile(r"(?<!re)solution|(?<!un)solved|answer|reconstruction", re.IGNORECASE)

# The name of a field, and the event or puzzle that it gives.
Event = tuple[str, str]

_NUMBER_OR_NAME = re.compile(r"\d{1,9}|(?=.*[^\W\d_]).{1,30}")
_TIME = re.compile(r"\d+[.,:]\d\d")
_PIECE_OF_GRID = re.compile(r"(?:\d*\.){3}[.\d]*")
_MAY_BE_SOLUTION = re.compile(r"alg|algorithm|move")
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
    return not _TIME.match(text) and bool(EVENT.match(key_of(text.removesuffix(".0"))))


def mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def are_numbers(cells: Sequence[str]) -> bool:
    """Rows that are numbered under "puzzle" reach 222 too, but most of them name no event."""
    return mostly(lambda cell: cell.isdigit() and not is_event(cell), cells)


def choose(
    fields: Mapping[str, Sequence[str]], record_format: RecordFormat, column: str | None
) -> str | None:
    """The field with the best name, or else the one that alone holds puzzles."""

    def is_label(cell: str) -> bool:
        return bool(_NUMBER_OR_NAME.fullmatch(cell)) and not any(map(recognise, cell.split()))

    recognise = record_format.recognise
    keys = {field: key_of(field) for field in fields}
    names = list(map(key_of, record_format.columns if column is None else [column]))
    named = [field for name in names for field in fields if keys[field] == name]
    if column is not None:
        return next(iter(named), None)
    for field in named:
        # "puzzle" may number or name the puzzles, and "state" may be "done".
        is_other = str.isdigit if keys[field] == "scramble" else is_label
        if SOLUTION.search(field) or mostly(is_other, fields[field]):
            continue
        is_sure = not _MAY_BE_SOLUTION.fullmatch(keys[field]) and record_format.events
        if is_sure or keys[field] == names[0] or not mostly(recognise, fields[field]):
            return field
        # Beside "setup" or "scramble_text", a lesser name such as "alg" may be the solution's.
        rivals = [each for each in fields if names[0] in keys[each] or keys[each] == "setup"]
        contest = {each: fields[each] for each in [field, *rivals]}
        return _by_content(contest, record_format) or field
    found = _by_content(fields, record_format)
    return next(iter(named), None) if found is None else found


def choose_unnamed(
    fields: Mapping[str, Sequence[str]], record_format: RecordFormat, may_join: bool
) -> tuple[str | None, str | None]:
    """The first field that surely holds puzzles, and a later one that is as likely to be meant.

    Where the separator ``may_join`` moves into one sequence, their place decides nothing.
    """
    likeness = _likeness(fields, record_format)
    surest = _surest(fields, likeness, record_format)
    sure = [field for field in likeness if likeness[field] >= Likeness.MOVES]
    # Single moves may be labels, but full grids with nothing beside them are there to be checked.
    sure = sure or ([] if record_format.events else surest)
    if not sure or (may_join and max(likeness.values()) == Likeness.MOVES):
        return _only(surest), None
    first, *others = sure
    # One value all the way down is a note.
    lists = (each for each in others if len(set(fields[each])) > 1 or len(fields[each]) == 1)
    return first, next((each for each in lists if likeness[each] >= likeness[first]), None)


def _by_content(fields: Mapping[str, Sequence[str]], record_format: RecordFormat) -> str | None:
    """The field that alone holds puzzles throughout."""
    return _only(_surest(fields, _likeness(fields, record_format), record_format))


def _likeness(fields: Mapping[str, Sequence[str]], record_format: RecordFormat) -> dict[str, int]:
    return {
        field: median_high(map(record_format.recognise, cells))
        for field, cells in fields.items()
        if cells and not SOLUTION.search(field)
    }


def _surest(
    fields: Mapping[str, Sequence[str]], likeness: Mapping[str, int], record_format: RecordFormat
) -> list[str]:
    best = max(likeness.values(), default=0)
    chosen = [field for field in likeness if likeness[field] == best > 0]
    if best == Likeness.WEAK and record_format.events:
        # Single moves under an unknown name are the labels of groups or rounds.
        chosen = [field for field in chosen if not field.strip("0123456789")]
    elif best == Likeness.WEAK:
        # A full grid is the solution of whatever is left of a puzzle beside it.
        pieces = [field for field in likeness if mostly(_PIECE_OF_GRID.fullmatch, fields[field])]
        chosen = pieces or chosen
    return chosen


def _only(chosen: Sequence[str]) -> str | None:
    if len(chosen) > 1:
        pair = " and ".join(map(shown, chosen[:2]))
        raise InvalidInputError(f"the columns {pair} both hold puzzles; choose one with --column")
    return chosen[0] if chosen else None


def is_foreign(event: Event | None, record_format: RecordFormat) -> bool:
    kind = event[1] if event else ""
    return is_event(kind) and not key_of(kind).startswith(record_format.events)


def parts_of(cell: str, record_format: RecordFormat, event_name: str = "") -> list[str]:
    """The scrambles of a multi-blind attempt, or else the cell."""
    if not record_format.events or not ("|" in cell or "\n" in cell):
        return [cell]
    parts = [part.strip() for part in re.split(r"[|\n]", cell) if part.strip()]
    are_scrambles = (
        len(part.split()) >= _SHORTEST_SCRAMBLE and record_format.recognise(part) == Likeness.MOVES
        for part in parts
    )
    return parts if parts and (MULTI_BLIND.search(event_name) or all(are_scrambles)) else [cell]


def records_of(
    line: int, cell: str, record_format: RecordFormat, event: Event | None = None
) -> list[Record]:
    field, kind = event or ("", "")
    if kind and is_foreign(event, record_format):
        name = f"column {field}" if field.isdigit() else shown(field)
        return [Record(line, cell, f"{name} is {kind[:40]!r}, which is another puzzle")]
    return [Record(line, part) for part in parts_of(cell, record_format, kind)]
