"""Times one workload on two sides that take turns.

The machine's speed drifts within a single call. So on Linux both sides make their call at once, on
one core: the scheduler gives them turns of a few milliseconds, and each side's clock stands still
while the other runs. Elsewhere the turns are whole calls.

Each process also has a bias of its own, from where its memory happens to lie. So a pair of
processes gives one sample, and the next sample needs a fresh pair.
"""

import os
import statistics
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from prunekit.bench._apart.process import Process, SideError
from prunekit.bench._apart.side import Side
from prunekit.bench.workloads import PinnedWorkload, Sample

# The calls of a pair take about twice as long as starting its processes.
_SECONDS_OF_A_PAIR = 0.7
_MOST_ROUNDS = 40


class Turns:
    """``ratios`` holds B's time over A's for each pair, ``samples`` every call of each side, and
    ``seconds`` the wall time that the pairs took."""

    def __init__(
        self, sides: tuple[Side, Side], workload: PinnedWorkload, file: str | None, scratch: Path
    ) -> None:
        self.ratios: list[float] = []
        self.samples: tuple[list[Sample], list[Sample]] = ([], [])
        self.seconds = 0.0
        self._sides = sides
        self._workload = workload
        self._checked: set[str] = set()
        self._core = max(os.sched_getaffinity(0)) if sys.platform == "linux" else None
        self._loads = [("load", workload.id, file, str(scratch / at), self._core) for at in "AB"]

    def try_side(self, at: int) -> None:
        """Makes the side's inputs and tables, and checks its answers."""
        with Process(self._sides[at]) as process:
            if process.ask(*self._loads[at]) != self._workload.identity:
                raise SideError(self._sides[at], "", "it makes other inputs")
            self._call({at: process})

    def take_pair(self) -> None:
        start = time.monotonic()
        # Whatever it is worth to go first falls to each side in turn.
        order = (0, 1) if len(self.ratios) % 2 else (1, 0)
        with ExitStack() as stack:
            players = {at: stack.enter_context(Process(self._sides[at])) for at in order}
            for at, process in players.items():
                process.send(*self._loads[at])
            for process in players.values():
                process.receive()
            rounds: list[dict[int, float]] = []
            spent = 0.0
            while spent < _SECONDS_OF_A_PAIR and len(rounds) < _MOST_ROUNDS:
                rounds.append(self._round(players))
                spent += sum(rounds[-1].values())
                players = dict(reversed(players.items()))
        self.ratios.append(statistics.median(seconds[1] / seconds[0] for seconds in rounds))
        self.seconds += time.monotonic() - start

    def _round(self, players: dict[int, Process]) -> dict[int, float]:
        if self._core is not None:
            return self._call(players)
        return {at: self._call({at: process})[at] for at, process in players.items()}

    def _call(self, players: dict[int, Process]) -> dict[int, float]:
        """Has these sides make one call each, at once, and returns their seconds."""
        for process in players.values():
            process.send("sample", sorted(self._checked))
        seconds = {}
        for at, process in players.items():
            sample = Sample(*process.receive())
            self._checked.add(sample.signature)
            self.samples[at].append(sample)
            seconds[at] = max(sample.seconds_per_operation * self._workload.operations, 1e-9)
        return seconds
