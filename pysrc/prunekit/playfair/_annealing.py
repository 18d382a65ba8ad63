"""Annealing one message under several alphabets in turn."""

import time
from dataclasses import dataclass

from prunekit._arguments import Progress
from prunekit.playfair._reader import Attempt, cheapest

NO_LIMIT = 2**64 - 1
# Each round starts again with more steps, so an alphabet's search is what it would be alone.
_FIRST_ROUND = 2_000_000
_GROWTH = 3
# In nats: another alphabet must read this much better than the one that was asked for.
_OTHER_ALPHABET = 4.0


def likeliest(attempts: list[Attempt]) -> Attempt:
    """The first is under the alphabet that was asked for."""
    other = cheapest(*attempts)
    return other if other.cost + _OTHER_ALPHABET < attempts[0].cost else attempts[0]


@dataclass
class Annealing:
    """``max_steps`` is for each alphabet, and ``deadline`` is by `time.monotonic`."""

    seed: int
    max_steps: int
    threads: int
    deadline: float | None
    progress: Progress | None
    _steps: int = 0

    def run(self, starts: list[Attempt], contenders: int) -> Attempt:
        """Searches under the first few alphabets. The rest only look near an answer."""
        found = list(starts)
        steps = min(_FIRST_ROUND if contenders > 1 else NO_LIMIT, self.max_steps)
        while True:
            for place, start in enumerate(starts[:contenders]):
                found[place] = cheapest(self._anneal(start, steps), found[place])
                if found[place].best.broken:
                    return self._settle(found, found[place])
                if self._seconds_left() == 0:
                    return likeliest(found[:contenders])
            if steps == self.max_steps:
                return likeliest(found[:contenders])
            steps = min(steps * _GROWTH, self.max_steps)

    def _settle(self, attempts: list[Attempt], sure: Attempt) -> Attempt:
        """The wrong alphabet may garble a reading too little to raise a doubt."""
        return likeliest(
            [
                each if each is sure else self._anneal(each.reader.borrow_square(each, sure), 1)
                for each in attempts
            ]
        )

    def _anneal(self, start: Attempt, steps: int) -> Attempt:
        progress, before = self.progress, self._steps
        total = 0 if self.max_steps == NO_LIMIT else self.max_steps
        report = progress and (lambda done, _: progress(before + done, total))
        left = self._seconds_left()
        found = start.reader.anneal(start, self.seed, steps, self.threads, left, report)
        self._steps += found.best.steps
        return found

    def _seconds_left(self) -> float | None:
        return None if self.deadline is None else max(0.0, self.deadline - time.monotonic())
