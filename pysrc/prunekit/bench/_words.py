"""Figures as text, and text in columns."""

import re
from collections.abc import Sequence

from prunekit.bench._figures import PREFETCHED, Probe


def duration(seconds: float) -> str:
    for scale, unit in ((1, "s"), (1e-3, "ms"), (1e-6, "us")):
        if seconds >= scale * 0.9995:
            return f"{number(seconds / scale)} {unit}"
    return f"{number(seconds / 1e-9)} ns"


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 999.5 else f"{value:.3g}"


def size(count: int) -> str:
    """In binary units, in which caches and regions are round."""
    for shift, unit in ((30, "GiB"), (20, "MiB"), (10, "KiB")):
        if count >= 1 << shift:
            return f"{number(count / (1 << shift))} {unit}"
    return f"{count} B"


def share(value: float | None) -> str:
    return "unknown" if value is None else f"{value:.0%}"


def probe_title(probe: Probe) -> str:
    manner = {1: "dependent", PREFETCHED: "prefetched"}.get(probe.in_flight, "overlapped")
    title = {
        "read": f"{manner} read in {size(probe.region_bytes)}",
        "stream": "reading in order",
        "mask_test": f"{probe.bits}-bit mask test",
        "shuffle": "byte shuffle",
        "arithmetic": "scalar arithmetic",
    }[probe.name]
    return title if probe.threads == 1 else f"{title}, all cores"


def printable(text: str) -> str:
    """Text from a profile may hold anything, and must not steer the terminal."""
    return "".join(each if each.isprintable() else "?" for each in text)


def columns(rows: Sequence[Sequence[str]], alignment: str) -> list[str]:
    """``alignment`` holds a ``<`` or a ``>`` for each column."""
    widths = [max(len(row[at]) for row in rows) for at in range(len(alignment))]
    return [
        "  ".join(
            f"{cell:{side}{width}}"
            for cell, side, width in zip(row, alignment, widths, strict=True)
        ).rstrip()
        for row in rows
    ]


def sections(*blocks: Sequence[str]) -> str:
    return "\n\n".join("\n".join(map(printable, lines)) for lines in blocks if lines)


def markdown_text(text: str) -> str:
    """The text as it is, with no markup, link or cell border of its own."""
    return re.sub(r"[\\`*_\[\]<>|&~#!$@]|:(?=/)|(?<=www)\.", r"\\\g<0>", printable(text))


def markdown_table(rows: Sequence[Sequence[str]], alignment: str) -> list[str]:
    """Like `columns`. The first row is the header."""
    header, *body = ([markdown_text(cell) for cell in row] for row in rows)
    rule = ["---:" if side == ">" else "---" for side in alignment]
    return [f"| {' | '.join(row)} |" for row in (header, rule, *body)]
