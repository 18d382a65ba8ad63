"""Intervals that assume nothing about how the samples are distributed."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

# With fewer samples, not even their whole range is a 95% interval: of a median, and of a ratio.
ENOUGH_FOR_A_MEDIAN = 6
ENOUGH_FOR_A_RATIO = 7


class Interval(NamedTuple):
    value: float
    low: float
    high: float

    def allowing(self, *drifts: float) -> "Interval":
        """Widened to hold whether or not one of these factors in it came from the machine."""
        return Interval(self.value, self.low / max(1, *drifts), self.high / min(1, *drifts))

    def widened(self, factor: float) -> "Interval":
        return self.allowing(factor, 1 / factor)


def median_interval(samples: Sequence[float], risk: float = 0.05) -> Interval:
    """The median and its confidence interval, from the order of the samples.

    Too few samples give their range.
    """
    ordered, count = sorted(samples), len(samples)
    dropped, outcomes = 0, 1
    while (outcomes := outcomes + math.comb(count, dropped + 1)) / 2**count <= risk / 2:
        dropped += 1
    return Interval(statistics.median(ordered), ordered[dropped], ordered[-1 - dropped])


def ratio_interval(above: Sequence[float], below: Sequence[float]) -> Interval:
    """The ratio of the medians. Each takes half of the risk, so both hold 95 times in 100."""
    top, bottom = median_interval(above, 0.025), median_interval(below, 0.025)
    return Interval(top.value / bottom.value, top.low / bottom.high, top.high / bottom.low)


def drift_of(reference: Sequence[float]) -> float:
    """The slowest sample over the fastest, without a tenth of them at either end."""
    ordered, tenth = sorted(reference), len(reference) // 10
    return ordered[-1 - tenth] / ordered[tenth]


def geometric_mean(intervals: Sequence[Interval]) -> Interval:
    """The bounds do not tighten with more figures, because drift moves them all together."""
    return Interval(*(statistics.geometric_mean(each) for each in zip(*intervals, strict=True)))
