"""The two-phase cube solver: lookups, solves and builds, on both sets of tables."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from ..._measuring.model import Outcome, PinnedWorkload, Tier, table_build
from . import _checks as checks

States = NDArray[np.uint8]

_SHUFFLES = {("small", 21): 4.07e4, ("full", 21): 1.78e3, ("full", 20): 5.9e3}
_SMALL_BYTES = 8_407_040
_PHASE1_BYTES = 168 * 495 * 2048 * 4
_FULL_BYTES = _PHASE1_BYTES + 2768 * 40320 // 2


def _random_states(count: int) -> States:
    from prunekit import cube

    return cube.random_states(count, seed=2)


def _look_up(table: str, states: States, threads: int) -> Outcome:
    from prunekit import cube

    return Outcome(cube.lookup(states, table, threads=threads), len(states), len(states))


def _solve(tables: str, max_length: int, states: States, threads: int) -> Outcome:
    from prunekit import cube

    found = cube.solve_many(
        states, max_length=max_length, tables=tables, timeout=None, threads=threads
    )
    return Outcome(found.moves, found.nodes, found.probes)


def _lookups(table: str, size: int, count: int, input_hash: str, tier: Tier) -> PinnedWorkload:
    return PinnedWorkload(
        name="twophase.lookup",
        layout=table,
        kind="lookup",
        unit="lookup",
        operations=count,
        inputs=partial(_random_states, count),
        input_hash=input_hash,
        run=partial(_look_up, table),
        check=partial(checks.depths, table),
        tier=tier,
        threaded=True,
        table_bytes=size,
        shuffles=12.7 if table == "small" else 9.64,
    )


def _solves(
    tables: str, max_length: int, count: int, input_hash: str, tier: Tier
) -> PinnedWorkload:
    return PinnedWorkload(
        name=f"twophase.solve_{max_length}",
        layout=tables,
        kind="solve",
        unit="cube",
        operations=count,
        inputs=partial(_random_states, count),
        input_hash=input_hash,
        run=partial(_solve, tables, max_length),
        check=partial(checks.solutions, max_length),
        tier=tier,
        threaded=True,
        table_bytes=_SMALL_BYTES if tables == "small" else _FULL_BYTES,
        shuffles=_SHUFFLES.get((tables, max_length), 0),
    )


def _builds(tables: str, entries: int, tier: Tier) -> PinnedWorkload:
    return table_build(
        tables,
        name="twophase.build",
        layout=tables,
        check=partial(checks.table, tables),
        entries=entries,
        tier=tier,
        threaded=True,
        table_bytes=_SMALL_BYTES if tables == "small" else _FULL_BYTES,
    )


WORKLOADS = (
    _lookups("small", _SMALL_BYTES, 300_000, "2044665f661c6eba", "quick"),
    _lookups("phase1", _PHASE1_BYTES, 1_000_000, "a62dba7ce850a864", "full"),
    _solves("small", 21, 60, "185e3c04a42263d8", "quick"),
    _solves("small", 20, 100, "a9e484063002fadf", "long"),
    _solves("full", 21, 3_000, "f579d73ecb4cc330", "full"),
    _solves("full", 20, 2_000, "0a4a067677307f3f", "full"),
    _solves("full", 19, 100, "a9e484063002fadf", "long"),
    _builds("small", 7_060_992, "commit"),
    _builds("full", 281_983_872, "full"),
)
