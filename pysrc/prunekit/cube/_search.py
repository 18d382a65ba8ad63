"""Runs a checked problem on a batch of cubes, with the tables that suit it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from prunekit._arguments import Progress
from prunekit._core import cube as core
from prunekit._solutions import Batch, Solution, Solved, solve_states
from prunekit._status import Status
from prunekit.cube._metrics import FACE, METRICS, Metric
from prunekit.cube._moves import MOVE_NAMES
from prunekit.tables import _store
from prunekit.tables._catalog import catalog

OnBounds = Callable[[int, Solution | None], object]


def _tables_of(solver: str, metric: Metric) -> tuple[str, ...]:
    own = (table for table in catalog().values() if table.solver == solver)
    return tuple(table.name for table in own if table.metric == metric.number)


TWO_PHASE_TABLES = _tables_of("two-phase", FACE)
# By the name of the metric.
OPTIMAL_TABLES = {name: _tables_of("optimal", METRICS[name]) for name in ("face", "quarter")}

# A batch that takes the small tables a second or two, which is longer than loading the full ones,
# and a good part of building them: below the metric's usual limit, at it, and above it.
_CUBES_THAT_PAY = (20, 1_000, 2_500)
# How long the two-phase search looks for the best known solution. Ctrl-C waits for it.
_BEST_SECONDS = 0.05


def choose_tables(count: int, max_length: int, metric: Metric = FACE) -> str:
    """The tables for this many cubes. What is cached plays no part, so answers can be repeated."""
    pays = count >= _CUBES_THAT_PAY[min(max(max_length - metric.usual_limit + 1, 0), 2)]
    return "full" if pays and _store.fits("full" + metric.table_suffix) else "small"


def choose_optimal_table(metric: str = "face") -> str:
    # The registry lists them from the smallest to the largest.
    lines = [name for name in OPTIMAL_TABLES[metric] if name.startswith("line-")]
    usable = [name for name in lines if _store.is_built(name) and _store.fits(name)]
    return usable[-1] if usable else lines[0]


@dataclass(frozen=True)
class Search:
    """``problem`` holds fields of the engine's `Problem`, and ``wanted`` says it in words."""

    optimal: bool
    problem: dict[str, Any]
    wanted: str
    metric: Metric = FACE

    def table_name(self, tables: str) -> str:
        """Each metric has its own "small" and "full" set."""
        return tables if self.optimal else tables + self.metric.table_suffix

    def load(self, tables: str, threads: int | None) -> None:
        """An optimal search needs the small tables for Ctrl-C, which should not wait for them."""
        _store.load(self.table_name(tables), threads=threads)
        if self.optimal:
            _store.load("small" + self.metric.table_suffix, threads=threads)

    def run(
        self,
        batch: Batch,
        tables: str,
        threads: int | None,
        progress: Progress | None = None,
        in_detail: bool = False,
    ) -> Solved:
        """With no ``threads``, only building a table gets all cores."""
        name = self.table_name(tables)
        table, threads = (name, _store.load(name, threads=threads)), threads or 1
        solved = solve_states(
            table, batch, self.problem, self.wanted, MOVE_NAMES, threads, progress, in_detail
        )
        return self.metric.with_costs(self._with_reasons(solved, batch, tables, threads))

    def run_one(
        self,
        batch: Batch,
        tables: str,
        threads: int,
        progress: Progress | None,
        on_bounds: OnBounds | None,
    ) -> Solved:
        """An optimal search for one cube, which reports as `solve_optimal` does."""
        depth = 0

        def watch(done: int, total: int) -> None:
            nonlocal depth
            reached, part = divmod(done, core.PROGRESS_PER_DEPTH)
            if reached > depth:
                depth = reached
                if on_bounds:
                    on_bounds(depth, None)
            if progress:
                progress(part, core.PROGRESS_PER_DEPTH)

        if on_bounds:
            self.load(tables, threads)
        try:
            solved = self.run(batch, tables, threads, watch, in_detail=True)
        except KeyboardInterrupt:
            if on_bounds:
                on_bounds(depth, self._best_known(batch, [0], 1)[0])
            raise
        if on_bounds and solved.best:
            on_bounds(int(solved.lower_bounds[0]), solved.best[0])
        return solved

    def _with_reasons(self, solved: Solved, batch: Batch, tables: str, threads: int) -> Solved:
        """Says what is known of each cube whose time ran out."""
        if not solved.solutions.messages:
            return solved
        status, messages = solved.solutions.status, dict(solved.solutions.messages)
        late = np.flatnonzero(status == Status.OUT_OF_TIME).tolist()
        if late and self.optimal:
            solved.best.update(zip(late, self._best_known(batch, late, threads), strict=True))
        for index in late:
            best, lower_bound = solved.best.get(index), int(solved.lower_bounds[index])
            if best is None:
                hint = "; the full tables search much faster" if tables in ("tiny", "small") else ""
                seconds = self.problem["timeout"]
                messages[index] = f"out of time: no {self.wanted} was found in {seconds:g} s{hint}"
            elif best.cost == lower_bound and not self.problem["all"]:
                status[index], solved.solutions.length[index] = Status.OK, len(best)
                solved.solutions.moves[index, : len(best)] = list(map(MOVE_NAMES.index, best))
                del messages[index]
            else:
                messages[index] = f"out of time: {unproved(lower_bound, best, self.metric)}"
        return solved._replace(solutions=replace(solved.solutions, messages=messages))

    def _best_known(self, batch: Batch, indexes: list[int], threads: int) -> list[Solution]:
        problem = {
            "goal": self.problem["goal"],
            "metric": self.metric.number,
            "max_length": self.metric.highest_limit,
            "improve": _BEST_SECONDS,
        }
        search = Search(False, problem, "solution", self.metric)
        tables = "full" if _store.is_loaded(search.table_name("full")) else "small"
        return list(search.run((batch[0][indexes], {}), tables, threads).solutions)


def unproved(lower_bound: int, best: Solution | None, metric: Metric) -> str:
    """What is known of a cube whose search was cut short."""
    needs = f"needs at least {metric.spelled(lower_bound)}"
    if best is None:
        return needs
    standing = (
        "one shortest solution" if best.cost == lower_bound else "best found, not proved shortest"
    )
    return f"{needs}; {standing}: {best} ({metric.spelled(best.cost)})"
