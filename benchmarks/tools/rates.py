"""Prints the throughput of each commit in asv's results, and plots it in a page that works offline.

It shows the default settings of the workloads that asv ran last, with the oldest commit first.
"""

import argparse
import itertools
import sys
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

import asv.plugin_manager  # noqa: F401 (It registers git.)
from asv.benchmarks import Benchmarks
from asv.config import Config
from asv.repo import get_repo
from asv.results import iter_results
from asv.util import UserError
from tabulate import tabulate

from .._checkout import borrow

_rates = borrow("bench._rates")

_WIDTH, _HEIGHT = 360, 170
_LEFT, _RIGHT, _TOP, _BOTTOM = 75, 325, 10, 145
_STYLE = """
:root { color-scheme: light dark; font: 14px/1.4 system-ui, sans-serif }
h1 { font-size: 1.5em } h2 { font-size: 1.15em }
figure { display: inline-block; margin: .6em 1em .6em 0 } svg { display: block }
text { fill: currentColor; font-size: 12px } line { stroke: #8884 }
polyline { fill: none; stroke: #0072b2; stroke-width: 2 } circle { fill: #0072b2 }
.table { overflow-x: auto } table { border-collapse: collapse; white-space: nowrap }
th, td { padding: 0 .6em; border-bottom: 1px solid #8883 }
"""


class History(NamedTuple):
    """One machine and environment. A workload's rates are by its name and unit, then by commit."""

    title: str
    commits: list[str]
    rates: dict[tuple[str, str], dict[str, float]]


def read_histories(conf: Config, last: int) -> Iterator[History]:
    def place(results: Any) -> str:
        return f"{results.params['machine']}, {results.env_name}"

    benchmarks = Benchmarks.load(conf)
    stored = list(iter_results(conf.results_dir))
    # Dates need not follow the history. They only order the commits that no branch has any more.
    order = get_repo(conf).get_revisions({each.commit_hash for each in stored})
    stored.sort(key=lambda each: (place(each), order.get(each.commit_hash, -1), each.date))
    for title, group in itertools.groupby(stored, place):
        found = {each.commit_hash[:8]: dict(_rates_of(each, benchmarks)) for each in group}
        commits = [commit for commit in found if found[commit]][-last:]
        rates: dict[tuple[str, str], dict[str, float]] = {}
        for commit in commits:
            for workload, rate in found[commit].items():
                rates.setdefault(workload, {})[commit] = rate
        if commits:
            yield History(title, commits, dict(sorted(rates.items())))


def _rates_of(results: Any, benchmarks: Benchmarks) -> Iterator[tuple[tuple[str, str], float]]:
    # asv leaves out the results of other versions of a workload.
    for name in results.get_result_keys(benchmarks):
        benchmark = benchmarks[name]
        for layout, rate in benchmark.get("rates", {}).items():
            defaults = [
                [repr(layout)] if setting == "layout" else values[:1]
                for setting, values in zip(
                    benchmark["param_names"], benchmark["params"], strict=True
                )
            ]
            (seconds,) = results.get_result_value(name, defaults)
            # A failure is None, and a skip is NaN.
            if seconds is not None and seconds > 0:
                workload = name.rpartition(".")[0] + (f"[{layout}]" if layout else "")
                yield (workload, rate["unit"]), _rates.per_second(seconds, rate["entries"])


def table(history: History, style: str) -> str:
    rows = [
        [*workload, *(_rates.with_prefix(rates[c]) if c in rates else "-" for c in history.commits)]
        for workload, rates in history.rates.items()
    ]
    return tabulate(
        rows,
        ["workload", "unit", *history.commits],
        tablefmt=style,
        disable_numparse=True,
        colalign=["left", "left", *["right"] * len(history.commits)],
    )


def plot(commits: list[str], rates: dict[str, float]) -> str:
    """Starts at zero, so that noise looks as small as it is."""
    highest = max(rates.values())

    def x(commit: str) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * commits.index(commit) / max(len(commits) - 1, 1), 1)

    def y(rate: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * rate / highest, 1)

    grid = "".join(
        f'<line x1="{_LEFT}" x2="{_RIGHT}" y1="{y(rate)}" y2="{y(rate)}"/>'
        f'<text x="{_LEFT - 10}" y="{y(rate) + 4}" text-anchor="end">'
        f"{_rates.with_prefix(rate)}</text>"
        for rate in (0, highest / 2, highest)
    )
    ends = "".join(
        f'<text x="{x(commit)}" y="{_HEIGHT - 6}" text-anchor="middle">{escape(commit)}</text>'
        for commit in dict.fromkeys([commits[0], commits[-1]])
    )
    points = " ".join(f"{x(commit)},{y(rate)}" for commit, rate in rates.items())
    dots = "".join(
        f'<circle cx="{x(commit)}" cy="{y(rate)}" r="3.5">'
        f"<title>{escape(commit)}: {_rates.with_prefix(rate)}</title></circle>"
        for commit, rate in rates.items()
    )
    return (
        f'<svg width="{_WIDTH}" height="{_HEIGHT}">'
        f'{grid}{ends}<polyline points="{points}"/>{dots}</svg>'
    )


def page(histories: list[History]) -> str:
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>Throughput across commits</title><style>{_STYLE}</style>",
        "<h1>Throughput across commits</h1><p>Higher is better. The oldest commit comes first.</p>",
    ]
    for history in histories:
        parts.append(f"<h2>{escape(history.title)}</h2>")
        parts += [
            f"<figure><figcaption><b>{escape(name)}</b>, {escape(unit)}</figcaption>"
            f"{plot(history.commits, rates)}</figure>"
            for (name, unit), rates in history.rates.items()
        ]
        parts.append(f'<div class="table">{table(history, "html")}</div>')
    return "\n".join([*parts, "</html>\n"])


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.tools.rates", description=__doc__)
    parser.add_argument("--last", type=int, default=10, metavar="N", help="commits to show (10)")
    parser.add_argument(
        "-o", "--output", type=Path, default=".asv/rates.html", help="the page (%(default)s)"
    )
    arguments = parser.parse_args()
    if arguments.last < 1:
        parser.error("--last must be 1 or more")
    try:
        histories = list(read_histories(Config.load("asv.conf.json"), arguments.last))
        if not histories:
            parser.exit(2, "asv has recorded no times of these workloads; use `asv run`.\n")
        for history in histories:
            print(f"{history.title}\n\n{table(history, 'simple')}\n")
        arguments.output.write_text(page(histories), encoding="utf-8")
    except (OSError, UserError) as error:
        parser.exit(2, f"{error}\n")
    print(f"The plots are in {arguments.output}", file=sys.stderr)


if __name__ == "__main__":
    main()
