"""A comparison as one self-contained page."""

import html
from collections.abc import Iterable, Sequence

from prunekit.bench._charts import Curve, bar_reach, latency_chart, ratio_axis, ratio_bar
from prunekit.bench._figures import PREFETCHED, Measurements
from prunekit.bench._probes import PAGE_SIZES
from prunekit.bench._ratio import Ratio
from prunekit.bench._readings import Readings
from prunekit.bench._summary import facts
from prunekit.bench._table import cells
from prunekit.bench._words import printable

# Okabe and Ito's palette, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")

_STYLE = """
:root { color-scheme: light dark; font: 14px/1.4 system-ui, sans-serif }
body { max-width: 1400px; margin: 1.5em auto; padding: 0 1em }
h1 { font-size: 1.5em } h2 { font-size: 1.15em; margin: 1.4em 0 .3em }
p { margin: .3em 0 }
.alert { padding: .3em .6em; border-left: 4px solid #e69f00; background: #e69f0022 }
.wide { overflow-x: auto }
table { border-collapse: collapse; width: 100% }
th, td { padding: 0 .6em; text-align: left; border-bottom: 1px solid #8883 }
.ratios th, .ratios td { white-space: nowrap; font-variant-numeric: tabular-nums }
.ratios td:last-child { white-space: normal; min-width: 22em }
.mean { font-weight: bold; background: #8882 }
.charts { display: flex; flex-wrap: wrap; gap: 1em }
figure { flex: 1 1 320px; max-width: 540px; margin: 0 } figcaption { text-align: center }
svg { display: block } svg text { fill: currentColor; font: 12px system-ui, sans-serif }
path, polyline { fill: none }
.grid { stroke: #8884 } .axis { stroke: #888 } .interval { stroke: currentColor }
.curve { stroke: currentColor; stroke-width: 2; stroke-linejoin: round }
.small { stroke-dasharray: 5 4 }
.bar { stroke: #8887; stroke-width: 14 }
.bar.faster { stroke: #56b4e9 } .bar.slower { stroke: #e69f00 }
"""


def page(
    profiles: Sequence[Measurements],
    ratios: Sequence[Ratio],
    notes: Sequence[str],
    alerts: Sequence[str],
) -> str:
    baseline, *others = profiles
    colours = "\n".join(f".p{at} {{ color: {colour} }}" for at, colour in enumerate(_COLOURS))
    title = _text(f"prunekit: {', '.join(each.label for each in others)} against {baseline.label}")
    reach = bar_reach(ratios)
    parts = [
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width">',
        '<meta http-equiv="Content-Security-Policy"'
        " content=\"default-src 'none'; style-src 'unsafe-inline'\">",
        f"<title>{title}</title><style>{_STYLE}{colours}</style></head><body><h1>{title}</h1>",
        *(f'<p class="alert">{_text(alert)}</p>' for alert in alerts),
        _latencies(profiles),
    ]
    for other in others:
        parts.append(f"<h2>Time in {_text(other.label)} over time in {_text(baseline.label)}</h2>")
        rows = [row for row in ratios if row.profile == other.label]
        parts.append(_ratios(rows, cells(baseline, other, rows), reach))
    parts += [f"<p>{_text(note)}</p>" for note in notes]
    parts += [_machines(profiles), "</body></html>\n"]
    return "\n".join(parts)


def _text(text: str) -> str:
    return html.escape(printable(text))


def _colour(position: int) -> str:
    return f"p{position % len(_COLOURS)}"


def _row(line: Iterable[str], tag: str = "td", style: str = "") -> str:
    return f'<tr class="{style}">{"".join(f"<{tag}>{cell}</{tag}>" for cell in line)}</tr>'


def _labels(profiles: Sequence[Measurements]) -> list[str]:
    return [f'<b class="{_colour(at)}">{_text(each.label)}</b>' for at, each in enumerate(profiles)]


def _latencies(profiles: Sequence[Measurements]) -> str:
    figures = []
    for in_flight, caption in ((1, "one at a time"), (PREFETCHED, f"{PREFETCHED} prefetched")):
        curves = [
            Curve(f"{_colour(at)} {pages}", Readings(profile.probes).curve(pages, in_flight))
            for at, profile in enumerate(profiles)
            for pages in PAGE_SIZES
        ]
        figures.append(
            f"<figure><figcaption>{caption}</figcaption>{latency_chart(curves)}</figure>"
        )
    return (
        "<h2>Nanoseconds for a random read, by the size of the region</h2>"
        f"<p>{', '.join(_labels(profiles))}. Solid: huge pages asked for. Dashed: small pages.</p>"
        f'<div class="charts">{"".join(figures)}</div>'
    )


def _ratios(rows: Sequence[Ratio], table: Sequence[Sequence[str]], reach: int) -> str:
    (_, *header), *body = ([_text(cell) for cell in line] for line in table)
    lines = [_row(["", ratio_axis(reach), *header], "th")]
    for row, (name, *rest) in zip(rows, body, strict=True):
        lines.append(_row([name, ratio_bar(row, reach), *rest], style=row.kind))
    return _table(lines, "ratios")


def _machines(profiles: Sequence[Measurements]) -> str:
    described = [facts(profile) for profile in profiles]
    lines = [_row(["", *_labels(profiles)], "th")]
    lines += [_row([fact, *(_text(each[fact]) for each in described)]) for fact in described[0]]
    return f"<h2>Machines</h2>{_table(lines, 'machines')}"


def _table(lines: Sequence[str], style: str) -> str:
    return "\n".join([f'<div class="wide"><table class="{style}">', *lines, "</table></div>"])
