"""The result of `versus`, as objects, text and Markdown."""

from dataclasses import dataclass
from typing import Literal

from prunekit.bench._words import columns, markdown_table, markdown_text, sections

Verdict = Literal[
    "wrong", "slower", "more work", "faster", "level", "inconclusive", "not comparable"
]
_FAILING = ("wrong", "slower", "more work")
_ALIGNMENT = "<>>>>><"


@dataclass(frozen=True, kw_only=True)
class VersusRow:
    """One workload. ``ratio`` is B's time over A's, and ``low`` and ``high`` its 95% interval.

    ``seconds`` (for one operation), ``nodes`` and ``instructions`` (for one call) each hold A's
    figure and B's. What was not measured is None. ``rose`` names the functions whose instructions
    rose most, with the rise. ``other_answers`` is true if B's answers passed but are not A's.
    """

    name: str
    verdict: Verdict
    ratio: float | None = None
    low: float | None = None
    high: float | None = None
    pairs: int = 0
    rate: str = ""
    seconds: tuple[float, float] | None = None
    nodes: tuple[int, int] | None = None
    instructions: tuple[int, int] | None = None
    rose: tuple[tuple[str, int], ...] = ()
    other_answers: bool = False
    reason: str = ""


@dataclass(frozen=True, repr=False)
class Versus:
    """B against A. ``str`` gives the table. ``notes`` says what each side is."""

    rows: tuple[VersusRow, ...]
    notes: tuple[str, ...]

    @property
    def failed(self) -> bool:
        """Whether B is wrong, slower or does more work, or nothing could be compared."""
        verdicts = {row.verdict for row in self.rows}
        return verdicts == {"not comparable"} or not verdicts.isdisjoint(_FAILING)

    def to_markdown(self) -> str:
        notes, remarks = (
            [f"- {markdown_text(line)}" for line in lines]
            for lines in (self.notes, self._remarks())
        )
        return sections(notes, markdown_table(*self._table()), remarks)

    def __str__(self) -> str:
        return sections(self.notes, columns(*self._table()), self._remarks())

    def __repr__(self) -> str:
        return f"<Versus of {len(self.rows)} workloads{', failed' if self.failed else ''}>"

    def _table(self) -> tuple[list[list[str]], str]:
        header = ["workload", "rate of B", "time, B/A", "95% interval", "nodes", "instructions"]
        rows = [[*header, "verdict"], *map(_cells, self.rows)]
        shown = [at for at in range(len(_ALIGNMENT)) if any(row[at] for row in rows[1:])]
        return [[row[at] for at in shown] for row in rows], "".join(_ALIGNMENT[at] for at in shown)

    def _remarks(self) -> list[str]:
        remarks = []
        for row in self.rows:
            if row.reason:
                remarks.append(f"{row.name}: {row.reason}")
            remarks += [f"{row.name}: {rise:+,} instructions in {name}" for name, rise in row.rose]
        return remarks


def _cells(row: VersusRow) -> list[str]:
    times = ["", ""]
    if row.ratio is not None:
        times = [f"{row.ratio:.3f}", f"{row.low:.3f} to {row.high:.3f}"]
    return [row.name, row.rate, *times, _change(row.nodes), _change(row.instructions), row.verdict]


def _change(counts: tuple[int, int] | None) -> str:
    if counts is None or not any(counts):
        return ""
    before, after = counts
    if before == after:
        return f"{after:,} (same)"
    return f"{after:,} ({after / before - 1:+.2%})" if before else f"{after:,} (from 0)"
