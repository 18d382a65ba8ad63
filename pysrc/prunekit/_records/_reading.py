"""The ways to read a file: as shards, as records, as lines or as one text."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from typing import TypeVar

from prunekit._core import records as native
from prunekit._errors import InvalidInputError
from prunekit._records._decoding import LINE_TOO_LONG, DamagedInputError, decode_line, line_blocks
from prunekit._records._finder import RecordFinder
from prunekit._records._format import Record, RecordFormat
from prunekit._records._shard import Shard
from prunekit._records._source import STDIN, Source

FileName = str | os.PathLike[str]
_Value = TypeVar("_Value")

# How long a doubtful first line from a pipe waits for a header to follow.
_HEADER_WAIT = 0.1
# After a miss the fast path rests for up to this many lines, so other files pay little for it.
_MAX_REST = 256


def read_shards(
    file: FileName | Source, record_format: RecordFormat, column: str | None = None
) -> Iterator[Shard]:
    """The records of a file, or of standard input for "-". No shard waits for further input."""
    with nullcontext(file) if isinstance(file, Source) else Source(file) as source:
        finder = RecordFinder(record_format, column)
        blocks = _BlockReader(finder, record_format)
        try:
            for block in line_blocks(source):
                if shard := blocks.read(block):
                    yield shard
                if finder.held and column is None and not source.has_more(within=_HEADER_WAIT):
                    finder.release()
                    yield blocks.take_found()
        except DamagedInputError as error:
            finder.refuse(blocks.line, str(error))
        finder.finish()
        if finder.found:
            yield blocks.take_found()


def read_records(
    file: FileName | Source, record_format: RecordFormat, column: str | None = None
) -> Iterator[Record]:
    for shard in read_shards(file, record_format, column):
        yield from shard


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


def read_lines(file: FileName) -> Iterator[tuple[int, str]]:
    """Every line with its number, decoded and no more."""
    with Source(file) as source:
        number = 0
        try:
            for block in line_blocks(source):
                if block is None:
                    raise DamagedInputError(LINE_TOO_LONG)
                for line in block.split(b"\n")[:-1]:
                    number += 1
                    yield number, decode_line(line)
        except DamagedInputError as error:
            raise InvalidInputError(f"{source.name}, line {number + 1}: {error}") from None


def read_text(file: FileName, limit: int = 1 << 24) -> str:
    """All of a file that has at most ``limit`` characters."""
    text = io.StringIO()
    for _, line in read_lines(file):
        text.write(f"{line}\n")
        if text.tell() > limit:
            name = "standard input" if file == STDIN else file
            raise InvalidInputError(f"{name} passes the limit of {limit:,} characters")
    return text.getvalue()


class _BlockReader:
    """Takes runs of plain lines natively, and shows the other lines to the finder."""

    def __init__(self, finder: RecordFinder, record_format: RecordFormat) -> None:
        self.line = 1
        self._finder = finder
        self._format = record_format
        self._rest = 1

    def read(self, block: bytes | None) -> Shard:
        if block is None:
            self._finder.refuse(self.line, LINE_TOO_LONG)
            self.line += 1
            return self.take_found()
        parts = []
        position = 0
        while position < len(block):
            plain, position = self._take_plain(block, position)
            if plain:
                if self._finder.found:
                    parts.append(self.take_found())
                parts.append(plain)
            position = self._feed(block, position, self._rest)
        if self._finder.found:
            parts.append(self.take_found())
        return Shard.join(parts)

    def take_found(self) -> Shard:
        found, self._finder.found = self._finder.found, []
        return Shard.of(found)

    def _take_plain(self, block: bytes, position: int) -> tuple[Shard, int]:
        data, count = b"", 0
        if self._format.plain_symbols and self._finder.takes_plain_lines:
            layout = self._finder.layout
            data, count, position = native.take_plain_lines(
                block,
                position,
                self._format.plain_symbols,
                self._format.plain_lengths,
                separator=layout.separator if layout else "",
                column=layout.column if layout else 0,
                max_fields=len(layout.header) if layout else 0,
            )
        self._rest = 1 if count > 8 else min(2 * self._rest, _MAX_REST)
        self.line += count
        return Shard(data, range(self.line - count, self.line)), position

    def _feed(self, block: bytes, position: int, count: int) -> int:
        for _ in range(count):
            end = block.find(b"\n", position)
            if end < 0:
                break
            self._finder.feed(self.line, decode_line(block[position:end]))
            self.line += 1
            position = end + 1
        return position
