"""The general search: an exact table of the 2x2x2, and a search of the cube by three faces."""

from functools import cache, partial
from typing import Any

import numpy as np

from ..._measuring.model import Outcome, PinnedWorkload, random_words
from . import _checks as checks

_POCKET_STATES = 3_674_160
_POCKET_CUBES = 10_000
_CUBES = 16
# The first tables take this much, so they never grow, and each call does the same work.
_SEARCH_MEGABYTES = 4


def _scrambled(count: int, length: int) -> Any:
    words = random_words(19, count * length).reshape(count, length).astype(np.uint32)
    faces = np.cumsum(1 + words % 2, axis=1) % 3
    cubes = np.tile(checks.THREE_FACES.solved, (count, 1))
    return checks.THREE_FACES.after(cubes, (3 * faces + words // 2 % 3).astype(np.uint8))


def _pocket_cubes() -> Any:
    return _scrambled(_POCKET_CUBES, 20)[:, checks.CORNER_STICKERS]


@cache
def _solver(puzzle: str, memory: int) -> Any:
    from prunekit import twisty

    return twisty.Solver(puzzle, moves="U R F", memory=memory)


def _lookup(states: Any, threads: int) -> Outcome:
    found = _solver("2x2x2", 100).distances(states, threads=threads)
    return Outcome(found, len(states), len(states))


def _solve(puzzle: str, memory: int, states: Any, threads: int) -> Outcome:
    found = _solver(puzzle, memory).solve_many(states, threads=threads)
    return Outcome(found.moves, found.nodes, found.probes)


def _count(inputs: None, threads: int) -> Outcome:
    from prunekit import twisty

    return Outcome(np.array(twisty.Solver("2x2x2").count(threads=threads), np.int64))


_on_states = partial(PinnedWorkload, unit="state", threaded=True, vectorised=False, tier="full")
_on_pocket_cubes = partial(
    _on_states,
    operations=_POCKET_CUBES,
    inputs=_pocket_cubes,
    input_hash="791ef74dc572b144",
    table_bytes=_POCKET_STATES,
)

WORKLOADS = (
    _on_pocket_cubes(name="twisty.lookup", kind="lookup", run=_lookup, check=checks.distances),
    _on_pocket_cubes(
        name="twisty.solve", run=partial(_solve, "2x2x2", 100), check=checks.pocket_solutions
    ),
    _on_states(
        name="twisty.search",
        operations=_CUBES,
        run=partial(_solve, "3x3x3", _SEARCH_MEGABYTES),
        check=checks.cube_solutions,
        inputs=partial(_scrambled, _CUBES, 13),
        input_hash="6a9171c48b8a3e84",
        table_bytes=_SEARCH_MEGABYTES * 10**6,
    ),
    PinnedWorkload(
        name="twisty.build",
        kind="build",
        unit="table",
        run=_count,
        check=checks.depth_counts,
        tier="full",
        threaded=True,
        entries=_POCKET_STATES,
        table_bytes=_POCKET_STATES,
    ),
)
