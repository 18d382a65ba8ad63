"""Any twisty puzzle's move sequences as people paste them, read into one permutation.

    sequence = { (move | "(" sequence ")" | "[" pair "]") [amount] }
    pair     = sequence [ "," sequence | ":" pair ]

Groups are multiplied out as permutations, so a repeat costs neither time nor memory.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, NoReturn

from prunekit._errors import InvalidInputError
from prunekit._permutations import Step, chain, invert, repeat
from prunekit._text import locate

MAX_NESTING = 32
MAX_MOVES = 1_000_000

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_MOVE_AMOUNT = re.compile(r"(?P<before>['i])?(?P<times>[0-9]+)?(?(before)|(?P<after>')?)")
_GROUP_AMOUNT = re.compile(
    r"(?P<before>')?(?:(?:\s*[*^]\s*|\s*[xX](?![12]\b|[12][^0-9]))?(?P<times>[0-9]+))?"
    r"(?(before)|(?P<after>')?)"
)
_METRIC = r"[0-9]+ ?(?:[fqhs]|[hqsfe]tm|moves?)?\*?"
_SPACE = re.compile(r"\s*")
_LOOSE_GAP = re.compile(rf"(?:[\s.;·]+|\({_METRIC}(?:, ?{_METRIC})*\))*", re.IGNORECASE)
_ROTATION_OR_REPEAT = re.compile(r"[xX]2(?![0-9])")
_OLD_ROTATION = re.compile(r"\[[urfdlb]['2]?\]")


class Notation(Generic[Step]):
    """``turns`` are the moves by name, and the regular expression ``move`` matches one name.

    If it is ``loose``, then commas, pauses and a solver's count such as (21f) may stand between
    moves. ``hint`` ends the message about something that is not a move.
    """

    def __init__(
        self, turns: Mapping[str, Step], move: str, *, loose: bool = False, hint: str = ""
    ) -> None:
        self.turns: Mapping[str, Step] = turns
        self.move = re.compile(f"(?:{move})")
        self.loose = loose
        self.hint = hint
        self.identity: Step = self.repeat(next(iter(turns.values())), 0)
        # Most texts hold nothing else, and looking these up is much faster than parsing.
        self._usual: dict[str, Step] = {
            name + amount: self.repeat(self.invert(step) if "'" in amount else step, times)
            for amount, times in (("2'", 2), ("2", 2), ("'", 1), ("", 1))
            for name, step in turns.items()
        }
        # Any other character gives an empty word.
        self._usual_word = re.compile(rf"((?:{move})2?'?)|[^\s{',' if loose else ''}]")

    def read(self, text: str) -> Step:
        """The permutation that the moves make, for text of plain characters and no comments."""
        return self.read_usual(self._usual_word.findall(text)) or _Parser(self, text).whole()

    def read_usual(self, words: list[str]) -> Step | None:
        """The permutation, if each word is one move with no more than a 2 or a prime."""
        try:
            return self.chain(self.identity, *map(self._usual.__getitem__, words))
        except KeyError:
            return None

    # The parser combines steps only through these, so a subclass can keep other things than
    # permutations.
    def chain(self, *steps: Step) -> Step:
        return chain(*steps)

    def invert(self, step: Step) -> Step:
        return invert(step)

    def repeat(self, step: Step, times: int) -> Step:
        return repeat(step, times)


@dataclass(slots=True)
class _Effect(Generic[Step]):
    step: Step
    moves: int  # how many it would take to write out


class _Parser(Generic[Step]):
    def __init__(self, notation: Notation[Step], text: str) -> None:
        self.notation: Notation[Step] = notation
        self.has_rotations = "x" in notation.turns
        self.text = text
        self.index = 0
        self.depth = 0

    def whole(self) -> Step:
        effect = self.sequence(commas_separate=True)
        if self.peek():
            self.unexpected()
        return effect.step

    def sequence(self, *, commas_separate: bool) -> _Effect[Step]:
        notation = self.notation
        steps, moves = [notation.identity], 0
        while True:
            self.take(_LOOSE_GAP if notation.loose else _SPACE)
            start = self.index
            if commas_separate and notation.loose and self.peek() == ",":
                self.index += 1
                continue
            if move := notation.move.match(self.text, start):
                self.index = move.end()
                item = self.repeated(_Effect(notation.turns[move[0]], 1), _MOVE_AMOUNT)
                item.moves = 1
            elif self.peek() in _CLOSERS:
                item = self.repeated(self.group(), _GROUP_AMOUNT)
            else:
                return _Effect(notation.chain(*steps), moves)
            steps.append(item.step)
            moves += item.moves
            if moves > MAX_MOVES:
                self.fail("the sequence", f"passes the limit of {MAX_MOVES:,} moves", start)

    def group(self) -> _Effect[Step]:
        start, opener = self.index, self.peek()
        if self.has_rotations and (old := _OLD_ROTATION.match(self.text, start)):
            self.fail(repr(old[0]), "may be a rotation or a wide move: write x, y or z, or Rw")
        self.descend()
        effect = self.pair() if opener == "[" else self.sequence(commas_separate=True)
        if not self.peek():
            self.fail(f"the {opener!r}", "is not closed", start)
        if self.peek() != _CLOSERS[opener]:
            self.unexpected()
        self.index += 1
        self.depth -= 1
        if self.has_rotations and _ROTATION_OR_REPEAT.match(self.text, self.index):
            self.fail("'x2'", "may be a repeat or a rotation: write ')2' or ') x2'")
        return effect

    def pair(self) -> _Effect[Step]:
        first = self.sequence(commas_separate=False)
        if self.peek() == ",":
            self.index += 1
            second = self.sequence(commas_separate=False)
            step = self.conjugate(first.step, second.step)
            step = self.notation.chain(step, self.notation.invert(second.step))
            return _Effect(step, 2 * (first.moves + second.moves))
        if self.peek() == ":":
            self.descend()
            second = self.pair()
            self.depth -= 1
            return _Effect(self.conjugate(first.step, second.step), 2 * first.moves + second.moves)
        return first

    def conjugate(self, setup: Step, step: Step) -> Step:
        return self.notation.chain(setup, step, self.notation.invert(setup))

    def repeated(self, effect: _Effect[Step], pattern: re.Pattern[str]) -> _Effect[Step]:
        amount = self.take(pattern)
        if not amount[0]:
            return effect
        digits = amount["times"] or "1"
        if len(digits) > len(str(MAX_MOVES)) or int(digits) * max(effect.moves, 1) > MAX_MOVES:
            self.fail("the repeat", f"passes the limit of {MAX_MOVES:,} moves", amount.start())
        primed = amount["before"] or amount["after"]
        step = self.notation.invert(effect.step) if primed else effect.step
        return _Effect(self.notation.repeat(step, int(digits)), effect.moves * int(digits))

    def descend(self) -> None:
        if self.depth == MAX_NESTING:
            self.fail(f"the {self.peek()!r}", f"passes the nesting limit of {MAX_NESTING}")
        self.depth += 1
        self.index += 1

    def peek(self) -> str:
        return self.text[self.index : self.index + 1]

    def take(self, optional: re.Pattern[str]) -> re.Match[str]:
        found = optional.match(self.text, self.index)
        assert found is not None
        self.index = found.end()
        return found

    def unexpected(self) -> NoReturn:
        found = self.peek()
        if found in ")]}":
            self.fail(f"the {found!r}", "has no opening bracket to match")
        if found in ",:":
            self.fail(f"the {found!r}", "fits neither a commutator [A, B] nor a conjugate [A: B]")
        if found in "'0123456789":
            self.fail(f"the {found!r}", "must come once, straight after a move or a group")
        self.fail(repr(found), "is not a move" + self.notation.hint)

    def fail(self, subject: str, complaint: str, index: int | None = None) -> NoReturn:
        place = locate(self.text, self.index if index is None else index)
        raise InvalidInputError(f"{subject} at {place} {complaint}")
