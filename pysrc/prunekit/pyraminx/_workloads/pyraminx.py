"""The Pyraminx: distances, solves and building the table."""

from functools import partial
from typing import Any

from ..._measuring.model import Outcome, PinnedWorkload, table_build
from . import _checks as checks

_POSITIONS = 933_120
_TABLE_BYTES = _POSITIONS
_STATES = 200_000
_SEARCHED_STATES = 20_000


def _states(count: int) -> Any:
    from prunekit import pyraminx

    return pyraminx.random_states(count, seed=1999)


def _lookup(states: Any, threads: int) -> Outcome:
    from prunekit import pyraminx

    return Outcome(pyraminx.distances(states, threads=threads), len(states), len(states))


def _solve(look_ahead: int, states: Any, threads: int) -> Outcome:
    from prunekit import pyraminx

    found = pyraminx.solve_many(states, look_ahead=look_ahead, threads=threads)
    return Outcome(found.moves, found.nodes, found.probes)


_on_states = partial(PinnedWorkload, unit="state", threaded=True, vectorised=False)

WORKLOADS = (
    _on_states(
        name="pyraminx.lookup",
        kind="lookup",
        operations=_STATES,
        run=_lookup,
        check=checks.distances,
        inputs=partial(_states, _STATES),
        input_hash="4f14450620786ad8",
        table_bytes=_TABLE_BYTES // 2,
    ),
    _on_states(
        name="pyraminx.solve",
        operations=_STATES,
        run=partial(_solve, 11),
        check=checks.shortest_solutions,
        inputs=partial(_states, _STATES),
        input_hash="4f14450620786ad8",
        table_bytes=_TABLE_BYTES,
    ),
    _on_states(
        name="pyraminx.search",
        operations=_SEARCHED_STATES,
        run=partial(_solve, 5),
        check=checks.shortest_solutions,
        inputs=partial(_states, _SEARCHED_STATES),
        input_hash="0561b5c77f666fa8",
        tier="full",
        table_bytes=_TABLE_BYTES // 2,
    ),
    table_build(
        "pyraminx",
        name="pyraminx.build",
        check=checks.table,
        entries=_POSITIONS,
        table_bytes=_TABLE_BYTES,
        vectorised=False,
    ),
)
