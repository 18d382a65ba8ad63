"""What a puzzle tells the reader about its records."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, Protocol


class Record(NamedTuple):
    """The text of one puzzle and the line where it starts, or why it could not be read."""

    line: int
    text: str
    problem: str | None = None


class Likeness(IntEnum):
    """How surely a text is meant as a puzzle, valid or not. Of two fields, the surer is taken."""

    NONE = 0
    WEAK = 1  # one move may be a label, and a full grid a solution
    MOVES = 2
    STATE = 3


class Assembler(Protocol):
    """Joins records of several lines. It gets each line that is no comment and no record."""

    def feed(self, line: int, text: str) -> Iterable[Record]:
        """The records that this line completes."""

    def finish(self) -> Iterable[Record]:
        """Reports a half-read record and starts afresh."""


@dataclass(frozen=True)
class RecordFormat:
    """``columns`` name the field that holds the puzzles, best first.

    ``recognise`` gives the `Likeness` of a text. Rows without a header are cut at ``separators``.
    A text of ``plain_symbols`` alone, with a length within ``plain_lengths``, is taken natively.
    A twisty puzzle has ``events``, with which the names of its events start, and ``nets``, which
    count the stickers in each line of a drawing.
    """

    columns: tuple[str, ...]
    recognise: Callable[[str], int]
    separators: str = "\t;,|"
    plain_symbols: str = ""
    plain_lengths: tuple[int, int] = (1, 0)
    assembler: Callable[[], Assembler] | None = None
    events: tuple[str, ...] = ()
    nets: tuple[tuple[int, ...], ...] = ()

    def is_plain(self, text: str) -> bool:
        shortest, longest = self.plain_lengths
        return shortest <= len(text) <= longest and not text.strip(self.plain_symbols)
