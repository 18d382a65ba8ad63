"""A ratio's interval that stays a 95% one although it is looked at again and again.

Each look has its own chance to be wrong, so the looks share the 5% between them. Those at fixed
numbers of samples get a little each, and the look at the time limit gets what they left.
"""

import functools
import math
import statistics
from collections.abc import Sequence

from prunekit.bench._statistics import Interval

LOOKS = (4, 7, 11, 17, 27, 45, 90)
_ERROR = 0.05
_ERROR_OF_A_LOOK = 0.006


def at_a_look(ratios: Sequence[float]) -> Interval:
    return _trimmed_mean(ratios, _ERROR_OF_A_LOOK)


def at_the_end(ratios: Sequence[float]) -> Interval:
    looks = sum(look <= len(ratios) for look in LOOKS)
    return _trimmed_mean(ratios, _ERROR - looks * _ERROR_OF_A_LOOK)


def _trimmed_mean(ratios: Sequence[float], error: float) -> Interval:
    """Tukey and McLaughlin's interval for the mean of the logarithms, less a tenth at either end.

    One process that was unlucky in its pages then moves neither the ratio nor its bounds.
    """
    logs = sorted(map(math.log, ratios))
    cut = len(logs) // 10
    kept = logs[cut : len(logs) - cut]
    winsorized = [kept[0]] * cut + kept + [kept[-1]] * cut
    squares = statistics.variance(winsorized) * (len(logs) - 1)
    margin = student_t(error, len(kept) - 1) * math.sqrt(squares / (len(kept) * (len(kept) - 1)))
    mean = statistics.mean(kept)
    return Interval(*(math.exp(min(mean + step, 700)) for step in (0, -margin, margin)))


@functools.cache
def student_t(error: float, freedom: int) -> float:
    """The value that the size of Student's t exceeds with the chance ``error``.

    With t = sqrt(freedom) * tan(angle), the angle's density is cos(angle) ** (freedom - 1).
    """
    steps = 20_000
    angles = [math.pi / 2 * (1 - (step + 0.5) / steps) for step in range(steps)]
    densities = [math.cos(angle) ** (freedom - 1) for angle in angles]
    tail = error * sum(densities)
    for angle, density in zip(angles, densities, strict=True):
        if (tail := tail - density) <= 0:
            return math.sqrt(freedom) * math.tan(angle)
    return 0.0
