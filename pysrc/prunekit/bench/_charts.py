"""Inline SVG for the comparison page. Labels are text, so they can be searched and copied."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from prunekit.bench._ratio import Ratio
from prunekit.bench._words import size

_WIDTH, _HEIGHT = 480, 280
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 450, 10, 250
_BAR_WIDTH = 160


class Curve(NamedTuple):
    """``points`` are (bytes, seconds); ``style`` names CSS classes."""

    style: str
    points: Sequence[tuple[int, float]]


class _LogScale(NamedTuple):
    low: float
    high: float
    start: float
    end: float

    def place(self, value: float) -> float:
        share = math.log(value / self.low) / (math.log(self.high / self.low) or 1)
        return round(self.start + min(max(share, 0), 1) * (self.end - self.start), 1)


def latency_chart(curves: Sequence[Curve]) -> str:
    sizes = [region for curve in curves for region, _ in curve.points]
    times = [seconds * 1e9 for curve in curves for _, seconds in curve.points]
    if not sizes:
        return "<p>No reads were probed.</p>"
    steps = [digit * 10.0**power for power in range(-7, 20) for digit in (1, 2, 5)]
    x = _LogScale(min(sizes), max(sizes), _LEFT, _RIGHT)
    y = _LogScale(
        max(step for step in steps if step <= min(times)),
        min(step for step in steps if step > max(times)),
        _BOTTOM,
        _TOP,
    )
    marks = []
    for step in steps:
        if y.low <= step <= y.high:
            at = y.place(step)
            marks.append(f'<path class="grid" d="M{_LEFT} {at}H{_RIGHT}"/>')
            marks.append(f'<text x="{_LEFT - 6}" y="{at + 4}" text-anchor="end">{step:g}</text>')
    for region in (1 << power for power in range(2, 64, 4)):
        if x.low <= region <= x.high:
            at = x.place(region)
            marks.append(f'<path class="grid" d="M{at} {_TOP}V{_BOTTOM}"/>')
            marks.append(
                f'<text x="{at}" y="{_BOTTOM + 18}" text-anchor="middle">{size(region)}</text>'
            )
    for style, points in curves:
        line = " ".join(f"{x.place(region)},{y.place(each * 1e9)}" for region, each in points)
        marks.append(f'<polyline class="curve {style}" points="{line}"/>')
    return f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}">{"".join(marks)}</svg>'


def bar_reach(rows: Sequence[Ratio]) -> int:
    """The power of 2 at which the bars' scale ends on either side of 1."""
    furthest = max((abs(math.log2(row.ratio)) for row in rows if row.ratio), default=0)
    return int(2 ** (math.floor(furthest) + 1))


def ratio_axis(reach: int) -> str:
    return (
        f'<svg width="{_BAR_WIDTH}" height="16"><text y="13">1/{reach}</text>'
        f'<text x="{_BAR_WIDTH / 2}" y="13" text-anchor="middle">1</text>'
        f'<text x="{_BAR_WIDTH}" y="13" text-anchor="end">{reach}</text></svg>'
    )


def ratio_bar(row: Ratio, reach: int) -> str:
    """A bar from 1 to the ratio, under a line that spans its interval."""
    if not (row.ratio and row.low and row.high):
        return ""
    x = _LogScale(1 / reach, reach, 0, _BAR_WIDTH)
    low, high = x.place(row.low), x.place(row.high)
    return (
        f'<svg width="{_BAR_WIDTH}" height="20">'
        f'<path class="bar {row.verdict}" d="M{x.place(1)} 10H{x.place(row.ratio)}"/>'
        f'<path class="axis" d="M{x.place(1)} 0v20"/>'
        f'<path class="interval" d="M{low} 6v8m0 -4H{high}m0 -4v8"/></svg>'
    )
