"""The Pyraminx: distances, solves and building the table."""

from functools import partial
from typing import Any

from ..._measuring.model import Outcome, PinnedWorkload, build_table
from ..._measuring.shared import Row, rows_beside
from . import _checks as checks


def _states(count: int, seed: int) -> Any:
    from prunekit import pyraminx

    return pyraminx.random_states(count, seed=seed)


def _lookup(states: Any, threads: int) -> Outcome:
    from prunekit import pyraminx

    return Outcome(pyraminx.distances(states, threads=threads), len(states), len(states))


def _solve(look_ahead: int, states: Any, threads: int) -> Outcome:
    from prunekit import pyraminx

    found = pyraminx.solve_many(states, look_ahead=look_ahead, threads=threads)
    return Outcome(found.moves, found.nodes, found.probes)


def _workload(row: Row) -> PinnedWorkload:
    made = partial(row.workload, vectorised=False)
    if row.kind == "build":
        return made(run=partial(build_table, row.table), check=checks.table)
    made = partial(made, inputs=partial(_states, row.operations, row.seed), threaded=True)
    if row.kind == "lookup":
        return made(run=_lookup, check=checks.distances)
    return made(run=partial(_solve, row.setting), check=checks.shortest_solutions)


WORKLOADS = tuple(map(_workload, rows_beside(__file__)))
