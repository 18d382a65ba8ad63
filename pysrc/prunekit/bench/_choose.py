"""Which workloads a run takes: the package's or the user's own, narrowed by name."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import get_args

from prunekit._arguments import check_choice, check_integer
from prunekit._errors import InvalidInputError, quoted
from prunekit.bench import workloads as built_in
from prunekit.bench.workloads import TIERS, Kind, PinnedWorkload, Tier, Workload

Own = str | os.PathLike[str] | Iterable[Workload]


def choose(
    tier: Tier, only: str | Iterable[str] = (), own: Own | None = None, *, reach: Tier | None = None
) -> list[PinnedWorkload]:
    """``own`` replaces the package's workloads. A text of ``only`` that matches nothing up to
    ``tier`` is tried on each further tier, up to ``reach``."""
    if own is None:
        tiers = TIERS[TIERS.index(tier) : TIERS.index(reach or tier) + 1]
        offers = [built_in.up_to(each) for each in tiers]
    else:
        offers = [_own_workloads(own)]
    texts = _as_list(only)
    if not texts:
        return offers[0]
    wanted = {name for text in texts for name in _matches(text, offers)}
    return [each for each in offers[-1] if each.id in wanted]


def _as_list(given: object) -> list[object]:
    if isinstance(given, Iterable) and not isinstance(given, str | memoryview):
        return list(given)
    return [given]


def _matches(text: object, offers: Sequence[Sequence[PinnedWorkload]]) -> list[str]:
    for offered in offers:
        if names := [each.id for each in offered if isinstance(text, str) and text in each.id]:
            return names
    known = ", ".join(each.id for each in offers[-1])
    raise InvalidInputError(f"no workload's name contains {quoted(text)}; this run has {known}")


def _own_workloads(own: Own) -> list[PinnedWorkload]:
    if isinstance(own, str | os.PathLike):
        if not Path(own).is_file():
            raise InvalidInputError(f"there is no file of workloads at {own}")
        try:
            own = built_in.of_file(own)
        except (Exception, SystemExit) as error:
            raise InvalidInputError(f"the workloads in {own} do not load: {error!r}") from error
    listed = _as_list(own)
    if not listed:
        raise InvalidInputError("the list of workloads is empty")
    pinned = [_pinned(each) for each in listed]
    names = [each.id for each in pinned]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InvalidInputError(f"two workloads are named {repeated[0]!r}")
    return pinned


def _pinned(workload: object) -> PinnedWorkload:
    if not isinstance(workload, Workload):
        raise InvalidInputError(f"expected a bench.Workload, not a {type(workload).__name__}")
    for field, text in (("name", workload.name), ("unit", workload.unit)):
        if not (isinstance(text, str) and text and text.isprintable()):
            raise InvalidInputError(f"a workload's {field} must be printable text, not {text!r}")
    if not callable(workload.run) or not (workload.check is None or callable(workload.check)):
        raise InvalidInputError(f"the run and the check of {workload.name} must be functions")
    check_integer("operations", workload.operations, 1, 2**63 - 1)
    check_integer("table_bytes", workload.table_bytes, 0, 2**63 - 1)
    check_choice("kind", workload.kind, get_args(Kind))
    try:
        return PinnedWorkload.of(workload)
    except (Exception, SystemExit) as error:
        raise InvalidInputError(f"the inputs of {workload.name} fail: {error!r}") from error
