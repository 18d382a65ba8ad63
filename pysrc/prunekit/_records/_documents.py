"""JSON, JSON Lines, XML and links, each read as a tree whose objects are tuples of pairs."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple
from xml.etree import ElementTree

from prunekit._errors import InvalidInputError
from prunekit._events import EVENT_FIELDS
from prunekit._records import _fields
from prunekit._records._fields import Event, key_of
from prunekit._records._format import Likeness, Record, RecordFormat
from prunekit._records._table import COMMENT

# Numbers stay text: a grid's digits may be written as one.
_JSON = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str)
_SPACE = re.compile(r"[\s,]*")
_NEVER_ESCAPED = re.compile(r"[A-Za-z0-9 .]*")
_SHORT_WORD = re.compile(r"\S{0,9}")
_MOST_CELLS = 200
_SAMPLE = 100


class _Leaf(NamedTuple):
    field: str
    text: str
    event: Event | None


def parse_json(text: str) -> list[Any]:
    """The values of a text, which may hold several."""
    values, position = [], 0
    try:
        while (position := _SPACE.match(text, position).end()) < len(text):  # type: ignore[union-attr]
            value, position = _JSON.raw_decode(text, position)
            values.append(_cstimer_solves(value) or value)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, " * ("\n" in text) + f"position {error.colno}"
        raise InvalidInputError(f"the JSON is damaged at {place}: {error.msg}") from None
    except RecursionError:
        raise InvalidInputError("the JSON is nested too deeply") from None
    return values


def _cstimer_solves(export: Any) -> list[Any]:
    """A solve is [time, scramble, ...], and the events are in a string that holds more JSON."""
    try:
        sessions = dict(export)
        settings = json.loads(dict(sessions.pop("properties")).get("sessionData", "{}"))
        return [
            (("event", kind), ("scramble", solve[1]))
            for name, solves in sessions.items()
            for kind in [settings.get(name[7:], {}).get("opt", {}).get("scrType", "333")]
            for solve in (json.loads(solves) if isinstance(solves, str) else solves)
            if re.fullmatch(r"session\d+", name)
        ]
    except (TypeError, ValueError, LookupError, AttributeError):
        return []


def parse_xml(text: str) -> list[Any]:
    def tree(element: ElementTree.Element) -> Any:
        name = element.tag.rpartition("}")[2]
        # Text may go on past a tag such as <br/>.
        goes_on = any((child.tail or "").strip() for child in element)
        is_text = goes_on and element.find("*/*") is None
        inside = "\n".join(element.itertext()) if is_text else element.text
        own = [(name, inside)] if (inside or "").strip() else []
        if not element.attrib and not len(element):
            return name, element.text
        return name, (*element.items(), *own, *map(tree, element))

    if "<!ENTITY" in text:
        raise InvalidInputError("the XML declares entities, which are never expanded")
    try:
        return [(tree(ElementTree.fromstring(text.lstrip())),)]
    except (ElementTree.ParseError, RecursionError) as error:
        raise InvalidInputError(f"the XML cannot be read: {error}") from None


def _are_pieces(pairs: Sequence[tuple[str, Any]]) -> bool:
    """XML's way to write a list: <move>R</move><move>U</move>, or a <row> for each of a grid."""
    return len({name for name, _ in pairs}) == 1 < len(pairs) and all(
        isinstance(item, str) and _SHORT_WORD.fullmatch(item) for _, item in pairs
    )


class DocumentReader:
    """Chooses the field from the first values. Reads them whole, or a value on each line."""

    plain = None

    def __init__(
        self, form: str, values: Sequence[Any], record_format: RecordFormat, column: str | None
    ) -> None:
        self._format = record_format
        self._column = column
        self._are_rows = len(values) > 1
        self._numberings: set[str] = set()
        fields: dict[str, list[str]] = defaultdict(list)
        for leaf in self._leaves(values):
            if len(fields[leaf.field]) < _SAMPLE:
                fields[leaf.field].append(leaf.text)
        self._numberings = {name for name, cells in fields.items() if _fields.are_numbers(cells)}
        if (field := _fields.choose(fields, record_format, column)) is None:
            lack = "holds whole puzzles" if column is None else f"is called {column!r}"
            advice = "name one with --column, or save a puzzle on each line"
            raise InvalidInputError(f"no field of this {form} {lack}; {advice}")
        self._keys = (key_of(field), "extra" + key_of(field))
        self.description = f"{form}, field {_fields.shown(field)}" if field else form

    def records(self, values: Sequence[Any], line: int, text: str = "") -> Iterator[Record]:
        """The parsers keep no places, so each puzzle's line is found again in ``text``."""
        position = 0
        for field, cell, event in self._leaves(values):
            if key_of(field) not in self._keys:
                continue
            start = _NEVER_ESCAPED.match(cell)[0]  # type: ignore[index]
            found = text.find(start, position)
            line += text.count("\n", position, max(found, 0))
            position = found + len(start) if found >= 0 else len(text)
            if cell:
                yield from _fields.records_of(line, cell, self._format, event)
            else:
                yield Record(line, cell, f"the field {field[:40]!r} is empty")

    def feed(self, line: int, text: str) -> Iterable[Record]:
        if not text.strip() or COMMENT.match(text):
            return []
        try:
            found = list(self.records(parse_json(text), line))
        except InvalidInputError as error:
            return [Record(line, "", str(error))]
        return found or [Record(line, "", f"the line lacks the puzzle ({self.description})")]

    def finish(self) -> Iterable[Record]:
        return []

    def _leaves(self, values: Sequence[Any]) -> Iterator[_Leaf]:
        """In order. A leaf belongs to the nearest name above it, or to its place in a row."""
        names = set(map(key_of, self._format.columns))
        stack: list[Any] = [("", value, None, self._are_rows) for value in reversed(values)]
        while stack:
            field, value, event, is_row = stack.pop()
            if isinstance(value, tuple) and key_of(field) in names and _are_pieces(value):
                value = [item for _, item in value]
            if isinstance(value, tuple):
                event = self._event(field, value) or event
                by_event = self._format.events and all(_fields.is_event(name) for name, _ in value)
                for name, item in reversed(value):
                    if by_event and name != self._column:
                        stack.append((field, item, ("the key", name), False))
                    elif self._column is not None or not _fields.SOLUTION.search(name):
                        stack.append((self._inner_field(field, name), item, event, False))
            elif not isinstance(value, list):
                yield _Leaf(field, "" if value is None else str(value).strip(), event)
            elif text := self._as_one(value):
                yield _Leaf(field, text, event)
            else:
                by_place = is_row and key_of(field) not in names
                for place in range(len(value), 0, -1):
                    stack.append((str(place) if by_place else field, value[place - 1], event, True))

    def _inner_field(self, outer: str, name: str) -> str:
        """A number, such as pandas gives each row, names no field."""
        if self._column is not None:
            return outer if name.isdigit() and name != self._column else name
        name = name.rstrip("0123456789") or outer
        # The text in {"scramble": {"text": ...}} keeps the claim of the name above it.
        is_part = key_of(outer) == self._format.columns[0] and name in ("text", "value", "string")
        return outer if is_part else name

    def _event(self, field: str, pairs: Iterable[tuple[str, Any]]) -> Event | None:
        """From {"event": "222"}, {"event": {"id": "222"}}, or an id inside "events"."""
        for name, item in pairs if self._format.events else ():
            key = key_of(field) + name if name in ("id", "name") else key_of(name)
            if EVENT_FIELDS.fullmatch(key) and (name == "id" or name not in self._numberings):
                inner = dict(item) if isinstance(item, tuple) else {"id": item}
                kind = inner.get("id") or inner.get("name")
                if isinstance(kind, str) and _fields.is_event(kind):
                    return name, kind
        return None

    def _as_one(self, items: list[Any]) -> str:
        """The text of a list of stickers, cells or moves, or none for a list of puzzles."""
        cells = items
        for _ in range(2):
            flat = (each for item in cells for each in (item if isinstance(item, list) else [item]))
            cells = list(islice(flat, _MOST_CELLS + 1))
        if not 0 < len(cells) <= _MOST_CELLS or any(isinstance(c, list | tuple) for c in cells):
            return ""
        words = list(map(str, cells))
        if not all(map(_SHORT_WORD.fullmatch, words)):
            return ""
        # A grid keeps its brackets, by which the length of each row is checked.
        text = " ".join(words) if self._format.events else json.dumps(items)
        if self._format.recognise(text) == Likeness.STATE:
            return text
        inner = filter(None, (self._as_one(item) for item in items if isinstance(item, list)))
        return "" if max(map(len, words)) > 4 or any(map(self._format.recognise, inner)) else text


def records_of_link(
    line: int, query: Sequence[tuple[str, str]], record_format: RecordFormat
) -> list[Record]:
    if record_format.events:
        # alg.cubing.net writes R' U as R-_U. Its "alg" is a solution if there is a "setup".
        query = [(name, text.replace("_", " ").replace("-", "'")) for name, text in query]
        columns = ("setup", "setup alg", *record_format.columns)
        record_format = replace(record_format, columns=columns)
    values = [tuple(query)]
    return list(DocumentReader("link", values, record_format, None).records(values, line))
