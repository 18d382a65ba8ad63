"""The one list of workloads, which asv, pytest-benchmark and ``prunekit bench`` all run.

Each module here defines ``WORKLOADS``. The asv suite loads this folder by path and runs it over
the packages of other commits, so its modules import each other relatively, and import prunekit
only inside functions. This is not a public interface.
"""

import importlib
import os
import pkgutil
import runpy

from ._model import (
    TIERS,
    Kind,
    Outcome,
    PinnedWorkload,
    Sample,
    Tier,
    Workload,
    WrongAnswerError,
    digest,
)

__all__ = [
    "TIERS",
    "Kind",
    "Outcome",
    "PinnedWorkload",
    "Sample",
    "Tier",
    "Workload",
    "WrongAnswerError",
    "digest",
    "of_file",
    "of_part",
    "up_to",
]


def of_part(part: str) -> tuple[PinnedWorkload, ...]:
    return tuple(importlib.import_module(f"{__name__}.{part}").WORKLOADS)


def up_to(tier: Tier) -> list[PinnedWorkload]:
    """The workloads of this tier and of the cheaper ones."""
    parts = [module.name for module in pkgutil.iter_modules(__path__)]
    return [
        workload
        for part in parts
        if not part.startswith("_")
        for workload in of_part(part)
        if TIERS.index(workload.tier) <= TIERS.index(tier)
    ]


def of_file(path: str | os.PathLike[str]) -> list[Workload]:
    """Runs a user's Python file, and returns its ``WORKLOADS``."""
    return list(runpy.run_path(os.fspath(path))["WORKLOADS"])
