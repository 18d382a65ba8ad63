"""Twisty puzzles drawn unfolded, or with a face on each line."""

import re
from collections.abc import Iterator, Sequence

from prunekit._records._format import Record, RecordFormat
from prunekit._records._table import COMMENT

_NOT_IN_NET = re.compile(r"\x1b\[[\d;]*m|[\[\]|\s]")


def _stickers_of(text: str) -> str:
    """The line without brackets, walls and colours."""
    return _NOT_IN_NET.sub("", text)


class NetReader:
    """Reads nets of one shape. Titles and rules may stand between them."""

    plain = None
    description = "nets"

    def __init__(
        self, shape: Sequence[int], colours: set[str], record_format: RecordFormat
    ) -> None:
        self._shape = shape
        self._colours = colours
        self._format = record_format
        self._rows: list[tuple[int, str]] = []
        self._stray_line = 0

    def feed(self, line: int, text: str) -> Iterator[Record]:
        row = _stickers_of(text)
        is_title = len(set(row) - self._colours) > 2 and not self._format.recognise(text)
        if COMMENT.match(text) or not row.strip("+-") or is_title:
            return
        self._rows.append((line, row))
        lines, rows = zip(*self._rows, strict=True)
        if tuple(map(len, rows)) == tuple(self._shape):
            self._rows = []
            yield from self.finish()
            yield Record(lines[0], "\n".join(map(" ".join, rows)))
        elif len(rows) == len(self._shape):
            self._stray_line = self._stray_line or lines[0]
            del self._rows[0]

    def finish(self) -> Iterator[Record]:
        if line := self._stray_line or (self._rows[0][0] if self._rows else 0):
            sizes = ", ".join(map(str, self._shape))
            yield Record(
                line, "", f"the file holds nets, but these rows do not have {sizes} stickers"
            )
        self._rows, self._stray_line = [], 0


def find_nets(
    sample: Sequence[str], first: int, record_format: RecordFormat
) -> tuple[NetReader, int] | None:
    """The reader and its first line, if a net starts no later than the ``first`` puzzle."""
    rows = [(at, row) for at, text in enumerate(sample) if (row := _stickers_of(text)).strip("+-")]
    for index, (at, _) in enumerate(rows):
        for shape in record_format.nets if at <= first else ():
            net = [row for _, row in rows[index : index + len(shape)]]
            stickers = "".join(net)
            if tuple(map(len, net)) != shape or "'" in stickers:
                continue
            # Lines of one length may be scrambles, unless each colour fills one face.
            if len(set(shape)) > 1 or set(map(stickers.count, stickers)) == {shape[0]}:
                return NetReader(shape, set(stickers), record_format), at
    return None
