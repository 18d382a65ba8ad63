"""Reads a user's file as records."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from itertools import chain, islice
from typing import TypeVar

from prunekit._core import records as native
from prunekit._errors import InvalidInputError
from prunekit._records._decoding import MAX_DOCUMENT, Block, decode, line_blocks
from prunekit._records._documents import DocumentReader, parse_json, parse_xml
from prunekit._records._form import JSON_START, Reader, decide, json_lines
from prunekit._records._format import Record, RecordFormat
from prunekit._records._shard import Shard
from prunekit._records._source import FileName, Source
from prunekit._records._table import COMMENT, EMPTY_ROW, SEPARATORS

_Value = TypeVar("_Value")

SAMPLE_LINES = 100
_SAMPLE_BYTES = 1 << 20
# A pipe that pauses this many seconds has its form decided by what has come.
_PAUSE = 0.1
# After a miss the fast path rests for up to this many lines, so other files pay little for it.
_MAX_REST = 256
_SHARD_RECORDS = 4096
_XML_START = re.compile(r"\s*<(?!pre>|code>)(?:\?xml|!|[\w:-]+[\s/>])")
_NUMBER_COLUMN = re.compile(rf"#[{SEPARATORS}]")


def read_shards(
    file: FileName | Source,
    record_format: RecordFormat,
    column: str | None = None,
    tell: Callable[[str], object] = lambda form: None,
) -> Iterator[Shard]:
    """The records of a file, or of standard input for "-". No shard waits for further input.

    ``tell`` hears the form, such as "CSV, column Scramble", unless it is a list.
    """
    with nullcontext(file) if isinstance(file, Source) else Source(file) as source:

        def goes_on(lines: int) -> bool:
            return (column is not None and lines < 2) or source.has_more(within=_PAUSE)

        yield from _shards(line_blocks(source), record_format, column, tell, goes_on)


def read_records(
    file: FileName | Source, record_format: RecordFormat, column: str | None = None
) -> Iterator[Record]:
    return chain.from_iterable(read_shards(file, record_format, column))


def only_record(text: str, record_format: RecordFormat) -> str:
    """The one record of a file that holds this text."""
    block = "\n".join([*text.splitlines(), ""]).encode(errors="replace")
    shards = _shards(iter([block]), record_format, None, lambda form: None, lambda lines: True)
    records = list(chain.from_iterable(shards))
    for record in records:
        if record.problem:
            place = f"line {record.line}: " if len(text.splitlines()) > 1 else ""
            raise InvalidInputError(place + record.problem)
    if len(records) != 1:
        raise InvalidInputError(f"the text holds {len(records)} puzzles, not one")
    return records[0].text


def read_values(
    file: FileName, record_format: RecordFormat, column: str | None, parse: Callable[[str], _Value]
) -> Iterator[_Value]:
    """What ``parse`` makes of each record. A bad one raises, with its file and line."""
    with Source(file) as source:
        for line, text, problem in read_records(source, record_format, column):
            try:
                if problem:
                    raise InvalidInputError(problem)
                value = parse(text)
            except InvalidInputError as error:
                raise InvalidInputError(f"{source.name}, line {line}: {error}") from None
            yield value


def _shards(
    blocks: Iterator[Block],
    record_format: RecordFormat,
    column: str | None,
    tell: Callable[[str], object],
    goes_on: Callable[[int], bool],
) -> Iterator[Shard]:
    head, numbers, sample = _sample(blocks, goes_on)
    blocks = chain(head, blocks)
    start = "\n".join(text[:100] for text in sample[:20]) + "\n"
    is_xml, is_json = _XML_START.match(start), JSON_START.match(start)
    form = json_lines(sample, record_format, column) if is_json else None
    # Rows of numbers that start on the first line are a drawing, which needs no limit.
    if form is None and (is_xml or (is_json and not re.match(r'\s*\[+ *[\dn][^"]*$', start))):
        data = _whole(blocks)
        text = "\n" * (numbers[0] - 1) + decode(data).split("\n", numbers[0] - 1)[-1]
        text = text.rstrip().removesuffix("```")
        try:
            values = parse_xml(text) if is_xml else parse_json(text)
        except InvalidInputError:
            if is_xml or "{" in start:
                raise
            blocks = iter([data])  # a list as Python prints it
        else:
            document = DocumentReader("XML" if is_xml else "JSON", values, record_format, column)
            tell(document.description)
            records = document.records(values, 1, text)
            yield from map(Shard.of, iter(lambda: list(islice(records, _SHARD_RECORDS)), []))
            return
    reader, titles = form or decide(sample, record_format, column)
    if reader.description:
        tell(reader.description)
    top = numbers[titles - 1] if titles else 0
    yield from filter(None, _BlockReader(reader, record_format, top).read(blocks))


def _sample(
    blocks: Iterator[Block], goes_on: Callable[[int], bool]
) -> tuple[list[Block], list[int], list[str]]:
    """The first blocks, and their first lines with numbers, without comments and empty rows."""
    head: list[Block] = []
    sample: dict[int, str] = {}
    number = 0
    for block in blocks:
        head.append(block)
        for line in io.BytesIO(block) if isinstance(block, bytes) else [b"\n"]:
            number += 1
            text = decode(line[:-1])
            if _NUMBER_COLUMN.match(text) or not (COMMENT.match(text) or EMPTY_ROW.fullmatch(text)):
                sample[number] = text
            if len(sample) == SAMPLE_LINES:
                break
        is_full = len(sample) == SAMPLE_LINES or sum(map(len, head)) > _SAMPLE_BYTES
        if is_full or len(head) > 1000 or (sample and not goes_on(len(sample))):
            break
    return head, list(sample), list(sample.values())


def _whole(blocks: Iterator[Block]) -> bytes:
    data = io.BytesIO()
    for block in blocks:
        if isinstance(block, str):
            raise InvalidInputError(block)
        data.write(block)
        if data.tell() > MAX_DOCUMENT:
            raise InvalidInputError(f"the JSON or XML passes the limit of {MAX_DOCUMENT:,} bytes")
    return data.getvalue()


class _BlockReader:
    """Takes runs of plain lines natively, and gives the reader the others below line ``top``."""

    def __init__(self, reader: Reader, record_format: RecordFormat, top: int) -> None:
        self._reader = reader
        self._format = record_format
        self._top = top
        self._line = self._rest = 1

    def read(self, blocks: Iterator[Block]) -> Iterator[Shard]:
        for block in blocks:
            if isinstance(block, str):
                yield Shard.of([*self._reader.finish(), Record(self._line, "", block)])
                self._line += 1
                continue
            parts, position = [], 0
            while position < len(block):
                plain, position = self._take_plain(block, position)
                found, position = self._feed(block, position)
                parts += [plain] if plain else []
                for start in range(0, len(found), _SHARD_RECORDS):
                    parts.append(Shard.of(found[start : start + _SHARD_RECORDS]))
            # One line of JSON may hold more records than is cheap to cut a shard from.
            yield from parts if len(block) > _SAMPLE_BYTES else [Shard.join(parts)]
        yield Shard.of(list(self._reader.finish()))

    def _take_plain(self, block: bytes, position: int) -> tuple[Shard, int]:
        data, count = b"", 0
        if self._format.plain_symbols and self._line > self._top and (layout := self._reader.plain):
            data, count, position = native.take_plain_lines(
                block,
                position,
                self._format.plain_symbols,
                self._format.plain_lengths,
                separator=layout.separator,
                column=layout.columns[0],
                max_fields=len(layout.names) if layout.has_header else 0,
            )
        self._rest = 1 if count > 8 else min(2 * self._rest, _MAX_REST)
        self._line += count
        return Shard(data, range(self._line - count, self._line)), position

    def _feed(self, block: bytes, position: int) -> tuple[list[Record], int]:
        found: list[Record] = []
        for _ in range(self._rest):
            if (end := block.find(b"\n", position)) < 0:
                break
            if self._line > self._top:
                found += self._reader.feed(self._line, decode(block[position:end]))
            self._line += 1
            position = end + 1
        return found, position
