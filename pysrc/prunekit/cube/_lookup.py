"""What a table says about many cubes."""

import numpy as np
from numpy.typing import NDArray

from prunekit import _core
from prunekit._arguments import check_choice, check_threads
from prunekit.cube._input import States, read_rows
from prunekit.cube._moves import STICKERS
from prunekit.tables import _store
from prunekit.tables._catalog import catalog

_ROWS = np.dtype(np.uint8), (STICKERS,)
# For each name: the stored table that holds it, and which part of that it is.
_TABLES = {"phase1": ("full", 0), "phase2": ("full", 1)} | {
    name: (name, 0) for name, table in catalog().items() if table.solver in ("two-phase", "optimal")
}


def lookup(states: States, table: str, *, threads: int | None = None) -> NDArray[np.int8]:
    """Each cube's depth or lower bound in a table, or -1 for an impossible cube.

    "phase1", or "full", gives the moves to the subgroup of phase 2, and "small" and "tiny" a
    lower bound on them. "phase2" gives the moves of phase 2 that solve all but the slice edges, up
    to 16, and -1 outside the subgroup; "phase2-mod3" gives them up to 18. An optimal solver's table
    gives a lower bound on the solution's length.
    """
    check_choice("table", table, _TABLES)
    threads = check_threads(threads)
    if not isinstance(states, np.ndarray) or (states.dtype, states.shape[1:]) != _ROWS:
        return _look_up(read_rows(states), table, threads)
    # Checking the centres would take longer than the lookups, so only refused rows are read again.
    depths = _look_up(states, table, threads)
    if depths.min(initial=0) < 0:
        refused = np.flatnonzero(depths < 0)
        depths[refused] = _look_up(read_rows(states[refused]), table, threads)
    return depths


def _look_up(rows: NDArray[np.uint8], table: str, threads: int) -> NDArray[np.int8]:
    name, part = _TABLES[table]
    return _core.look_up(name, _store.load(name, threads=threads), part, rows, threads)
