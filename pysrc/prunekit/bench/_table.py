"""The cells of a comparison, which the text, the Markdown and the page all show."""

from collections.abc import Iterable
from dataclasses import replace

from prunekit.bench._figures import Measurements
from prunekit.bench._ratio import Ratio

ALIGNMENT = "<>>>><<"


def cells(baseline: Measurements, other: Measurements, rows: Iterable[Ratio]) -> list[list[str]]:
    """The header, and then a line for each row."""
    # An older profile does not count a build's entries, but both sides need the same unit.
    entries = {
        each.identity: each.entries
        for each in (*baseline.workloads, *other.workloads)
        if each.entries
    }
    rates = [
        {
            each.title: replace(each, entries=entries.get(each.identity, 0)).rate
            for each in side.workloads
        }
        for side in (baseline, other)
    ]
    title = f"{other.label} / {baseline.label}"
    lines = [[title, baseline.label, other.label, "time", "bounds", "verdict", "why"]]
    for row in rows:
        name = f"probe: {row.name}" if row.kind == "probe" else row.name
        speeds = [side.get(row.name, "") if row.kind == "workload" else "" for side in rates]
        figures = ["", ""]
        if row.ratio is not None:
            figures = [f"{row.ratio:.2f}", f"{row.low:.2f} to {row.high:.2f} ({row.bounds})"]
        lines.append([name, *speeds, *figures, row.verdict, row.reason])
    return lines
