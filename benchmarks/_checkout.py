"""The checkout's workloads, for use over the installed package of any commit.

Each commit's own list could differ, and the commits would then be timed on different work.
"""

import runpy
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

from asv_runner.benchmarks.mark import SkipNotImplemented

PACKAGE = Path(__file__).resolve().parents[1] / "pysrc" / "prunekit"

borrow = runpy.run_path(str(PACKAGE / "bench" / "_borrow.py"))["borrow"]

# A missing module, function or argument, an unknown name, and inputs that hash to something else.
_SIGNS_OF_LACK = (ImportError, AttributeError, TypeError, LookupError, ValueError, RuntimeError)


def skip(reason: str) -> NoReturn:
    # asv drops the reason of a benchmark that has already begun.
    print(f"skipped: {reason}", flush=True)
    raise SkipNotImplemented


@contextmanager
def skipped_if_lacking(workload: Any) -> Iterator[None]:
    """Turns a missing feature into a skip, unless the installed commit lists this very workload.

    One failure, even on the old commit alone, would cost `asv continuous` its whole table. A
    wrong answer is never skipped.
    """
    try:
        yield
    except _SIGNS_OF_LACK as error:
        if workload.identity in _installed_identities():
            raise
        skip(f"this commit lacks {workload.id}: {error!r}")


def _installed_identities() -> set[str]:
    try:
        from prunekit.bench.workloads import up_to
    except ModuleNotFoundError as error:
        # A package that cannot be imported is broken, not old.
        if error.name not in ("prunekit.bench", "prunekit.bench.workloads"):
            raise
        return set()
    return {each.identity for each in up_to("long")}
