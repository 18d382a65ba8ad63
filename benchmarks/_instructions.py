"""Counts instructions for two workloads at once, since asv would leave a core idle."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from ._checkout import borrow, skip


def skip_without_valgrind() -> None:
    if not borrow("bench._apart.callgrind").available():
        skip("instructions are counted with valgrind, which is not installed")


def count(workload: Any, upcoming: Any | None) -> int:
    """Counts ``upcoming`` too, and keeps that for its turn. If it fails, it fails again then."""
    callgrind = borrow("bench._apart.callgrind")
    side = borrow("bench._apart.side").Side(sys.executable)
    if "PRUNEKIT_ASV_SCRATCH" not in os.environ:
        return callgrind.count(side, workload).total
    if _record(workload).exists():
        return int(_record(workload).read_text())
    # Load does not change a count, and both end before anything else is timed.
    with ThreadPoolExecutor() as pool:
        ahead = upcoming and pool.submit(callgrind.count, side, upcoming)
        total = callgrind.count(side, workload).total
    if ahead and not ahead.exception():
        _record(upcoming).write_text(str(ahead.result().total))
    return total


def _record(workload: Any) -> Path:
    build = [os.environ.get(name, "") for name in ("ASV_ENV_NAME", "ASV_COMMIT")]
    name = borrow("bench.workloads").digest([*build, workload.identity])
    return Path(os.environ["PRUNEKIT_ASV_SCRATCH"], f"instructions-{name}")
