"""The task of `prunekit cube solve`."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from prunekit import _core
from prunekit._arguments import usable_cores
from prunekit._errors import InvalidInputError, wrong_argument
from prunekit._lazy import cached_property
from prunekit._questions import USUAL_MEMORY
from prunekit._records import RecordFormat, Shard
from prunekit._solutions import Batch, Solution, Solved
from prunekit.cube._files import doubts, record_format_for
from prunekit.cube._forms import check_format, check_order
from prunekit.cube._general import PUZZLE, as_states
from prunekit.cube._input import read_lines
from prunekit.cube._moves import FACES
from prunekit.cube._search import (
    OPTIMAL_TABLES,
    Search,
    choose_optimal_table,
    choose_tables,
    unproved,
)
from prunekit.cube._solve import Options
from prunekit.jobs._task import Answers, Context, Task

if TYPE_CHECKING:
    from prunekit.twisty._task import SolveTwisty


@dataclass(frozen=True, kw_only=True)
class SolveCubes(Options, Task):
    """Solves each cube as `prunekit.cube.solve` does, or with ``optimal`` as ``solve_optimal``.

    ``timeout`` has that function's default. ``all`` asks for every shortest solution. ``format``
    and ``order`` say how the records are read, as for a ``Cube``.
    ``spread`` gives all threads to one cube at a time; by default a short optimal batch does,
    and a lone cube that is to be improved.
    ``memory`` is that of `SolveTwisty`, where the general search answers.
    """

    goal: str | None = None
    format: str = "auto"
    order: str = FACES
    spread: bool | None = None
    memory: int = USUAL_MEMORY
    _expected: int | None = None

    def __post_init__(self) -> None:
        check_format(self.format)
        if self.goal is not None and not isinstance(self.goal, str):
            raise InvalidInputError(f"a task's goal is text, not {type(self.goal).__name__}")
        is_optimal_table = isinstance(self.tables, str) and any(
            self.tables in names for names in OPTIMAL_TABLES.values()
        )
        if is_optimal_table and not self.optimal:
            raise InvalidInputError(f"the table {self.tables!r} is for the optimal search")
        _ = self._general or self._search
        if not self._general and not (isinstance(self.memory, int) and self.memory == USUAL_MEMORY):
            raise wrong_argument("memory", "is only for the general search; here tables set it")

    @property
    def record_format(self) -> RecordFormat:  # type: ignore[override]
        return record_format_for(self.format)

    @cached_property
    def _search(self) -> Search:
        return self._checked(check_order(self.order))

    @cached_property
    def _general(self) -> "SolveTwisty | None":
        question = self._question(check_order(self.order))
        if question is None:
            return None
        from prunekit.twisty._task import SolveTwisty

        question |= {} if self.timeout == "auto" else {"timeout": self.timeout}
        shared = ("json", "solutions", "all", "max_length", "memory", "_expected")
        return SolveTwisty(puzzle=PUZZLE, **question, **{n: getattr(self, n) for n in shared})

    def settle(self, expected: int | None) -> dict[str, object]:
        if self._general:
            return self._general.settle(expected)
        chosen: dict[str, object] = {}
        tables = self._tables(expected or 0)
        if self.tables == "auto" and (self.optimal or expected is not None):
            chosen["tables"] = tables
        if self.spread is None:
            improves_one = self.improve is not None and expected == 1
            chosen["spread"] = improves_one or _core.spreads(tables, expected or 0, usable_cores())
        return chosen

    def prepare(self, threads: int) -> None:
        if self._general:
            self._general.prepare(threads)
        else:
            self._search.load(self._tables(1), threads)

    def prepare_for(self, shard: Shard, threads: int) -> None:
        if self.tables == "auto" and not self._general:
            self._search.load(self._tables(shard.lines[-1]), threads)

    def _tables(self, line: int) -> str:
        """A pipe, whose size is not known, moves to the full tables once it has run that long."""
        if self.tables != "auto":
            return self.tables
        if self.optimal:
            return choose_optimal_table(self.metric)
        return choose_tables(line, self._search.problem["max_length"], self._search.metric)

    def spreads(self, reproducible: bool) -> bool:
        return bool(self.spread)

    def run(self, shard: Shard, context: Context) -> Answers:
        if self._general:
            states = as_states(read_lines(shard.data, self.format, self.order.upper()))
            return self._with_doubts(shard, self._general._answer(shard, states, context))
        if self._tables(shard.lines[0]) == "small" != self._tables(shard.lines[-1]):
            small = bisect_left(shard.lines, True, key=lambda line: self._tables(line) != "small")
            first, rest = (self.run(part, context) for part in shard.split(small))
            return Answers(
                first.output + rest.output,
                {**first.errors, **{small + at: why for at, why in rest.errors.items()}},
                {**first.warnings, **{small + at: why for at, why in rest.warnings.items()}},
            )
        batch = read_lines(shard.data, self.format, self.order.upper())
        tables = self._tables(shard.lines[0])
        if self.optimal and len(shard) == 1:
            solved = self._watched(batch, tables, context)
        else:
            solved = self._search.run(batch, tables, context.threads, context.progress)
        return self._with_doubts(shard, self.render_solutions(shard, solved))

    def _with_doubts(self, shard: Shard, answers: Answers) -> Answers:
        if self.format != "auto":
            return answers
        return replace(answers, warnings=doubts(shard.data))

    def _watched(self, batch: Batch, tables: str, context: Context) -> Solved:
        """Shows the depth of one cube's search, and after Ctrl-C what is known of it."""
        known: list[str] = []

        def on_bounds(lower_bound: int, best: Solution | None) -> None:
            known.append(unproved(lower_bound, best, self._search.metric))
            context.describe(f"depth {lower_bound}")

        try:
            return self._search.run_one(batch, tables, context.threads, context.progress, on_bounds)
        except KeyboardInterrupt:
            if known:
                context.note(f"the cube in hand {known[-1]}")
            raise
