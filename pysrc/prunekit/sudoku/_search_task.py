"""The task of ``prunekit sudoku search``."""

from dataclasses import dataclass

from prunekit._arguments import check_seconds
from prunekit._errors import InvalidInputError
from prunekit._records import Shard
from prunekit._status import Status
from prunekit.jobs._task import Answer, Answers, Context, Task
from prunekit.sudoku._search import MAX_CLUES, MAX_TILE, Plan, Search, make_plan, run_plan
from prunekit.sudoku._solve import read_grid
from prunekit.sudoku._text import RECORD_FORMAT


@dataclass(frozen=True, kw_only=True)
class SearchGrids(Task):
    """Prints each grid's puzzles, as `prunekit.sudoku.search` finds them.

    ``counts`` also reports how much reached each stage.
    """

    record_format = RECORD_FORMAT

    clues: int = 17
    minimal: bool = False
    all_third_bands: bool = False
    pairs: bool = False
    method: str = "direct"
    stack_limit: bool = False
    tile: int = MAX_TILE
    timeout: float | None = None
    counts: bool = False

    def __post_init__(self) -> None:
        self._plan()
        check_seconds("timeout", self.timeout)

    def spreads(self, reproducible: bool) -> bool:
        # A grid to each thread wastes least, where one grid takes under a second or so.
        return not reproducible or self.clues == MAX_CLUES or self.all_third_bands

    def run(self, shard: Shard, context: Context) -> Answers:
        return self.render(shard, [self._answer(text, context) for text in shard.texts()])

    def _plan(self) -> Plan:
        return make_plan(
            self.clues, self.all_third_bands, self.pairs, self.method, self.stack_limit, self.tile
        )

    def _answer(self, text: str, context: Context) -> Answer:
        context.progress(0, 0)
        try:
            grid = read_grid(text)
        except InvalidInputError as error:
            return Answer(status=Status.INVALID, message=str(error))
        emit = None if self.json else context.emit
        found = run_plan(
            grid,
            self._plan(),
            context.threads,
            check_seconds("timeout", self.timeout),
            self.minimal,
            None if emit is None else lambda puzzle: emit(f"{puzzle}\n".encode()),
            context.progress,
        )
        lines = str(found.puzzles)
        fields = {
            "grid": str(found.grid),
            "clues": found.clues,
            "puzzles": lines.split(),
            "classes": found.classes,
            "complete": found.complete,
        }
        notes = [self._summary(found)] if found.complete else []
        if self.counts:
            fields["counts"] = found.counts
            notes += [] if found.complete else ["so far"]
            notes += [f"  {stage:<16}{count:>16,}" for stage, count in found.counts.items()]
        return Answer(
            text=lines if lines and emit is None else None,
            fields=fields,
            status=Status.OK if found.complete else Status.OUT_OF_TIME,
            message=f"out of time: the search is incomplete, with {len(found.puzzles):,} found",
            note="" if self.json else "\n".join(notes),
        )

    def _summary(self, found: Search) -> str:
        count, classes = len(found.puzzles), found.classes
        kind = ("minimal puzzle" if self.minimal else "puzzle") + ("s" if count > 1 else "")
        summary = f"{count or 'no'} {kind} with {self.clues} clues"
        if self.all_third_bands:
            summary += " and the most in the third band"
        if self.pairs:
            summary += " in this pair's share of the catalogue"
        return summary + (f", {classes} essentially different" if classes < count else "")
