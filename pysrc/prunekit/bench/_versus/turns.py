"""Times one workload on two sides that take turns.

The machine's speed drifts within a second, so each call is set only against the other side's calls
just before and after it. Each process also has a bias of its own, from where its memory happens to
lie. So a pair of processes gives one sample, and the next sample needs a fresh pair.
"""

import itertools
import os
import statistics
from pathlib import Path

from prunekit.bench._apart.process import Process, SideError
from prunekit.bench._apart.side import Side
from prunekit.bench.workloads import PinnedWorkload, Sample

# The calls of a pair take about twice as long as starting its processes.
_SECONDS_OF_A_PAIR = 0.7
_MOST_CALLS = 80


class Turns:
    """``ratios`` holds B's time over A's for each pair, and ``samples`` every call of each side."""

    def __init__(
        self, sides: tuple[Side, Side], workload: PinnedWorkload, file: str | None, scratch: Path
    ) -> None:
        self.ratios: list[float] = []
        self.samples: tuple[list[Sample], list[Sample]] = ([], [])
        self._sides = sides
        self._workload = workload
        self._checked: set[str] = set()
        core = max(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else None
        self._loads = [("load", workload.id, file, str(scratch / name), core) for name in "AB"]

    def try_side(self, at: int) -> None:
        """Makes the side's inputs and tables, and checks its answers."""
        with Process(self._sides[at]) as process:
            if process.ask(*self._loads[at]) != self._workload.identity:
                raise SideError(self._sides[at], "", "it makes other inputs")
            self._call(process, at)

    def take_pair(self) -> None:
        # Whatever it is worth to start first goes to each side in turn.
        order = (0, 1) if len(self.ratios) % 2 else (1, 0)
        with Process(self._sides[order[0]]) as first, Process(self._sides[order[1]]) as second:
            players = list(zip((first, second), order, strict=True))
            for process, at in players:
                process.send(*self._loads[at])
            for process, _ in players:
                process.receive()
            times: list[float] = []
            while sum(times) < _SECONDS_OF_A_PAIR and len(times) < _MOST_CALLS:
                times += [self._call(process, at) for process, at in players]
        second_over_first = neighbour_ratio(times)
        self.ratios.append(second_over_first if order[1] else 1 / second_over_first)

    def _call(self, process: Process, at: int) -> float:
        sample = Sample(*process.ask("sample", sorted(self._checked)))
        self._checked.add(sample.signature)
        self.samples[at].append(sample)
        return max(sample.seconds_per_operation * self._workload.operations, 1e-9)


def neighbour_ratio(times: list[float]) -> float:
    """Of the times a1 b1 a2 b2, the median of b1/a1, b1/a2 and b2/a2."""
    return statistics.median(
        earlier / later if at % 2 else later / earlier
        for at, (earlier, later) in enumerate(itertools.pairwise(times))
    )
