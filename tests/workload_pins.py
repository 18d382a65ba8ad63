"""Pins the signatures of a part's workloads, so that no change of nodes or answers goes unseen."""

import pytest

from prunekit.bench import workloads


def marks_of(workload):
    return [] if workload.tier in ("quick", "commit") else [pytest.mark.slow]


def pinned(part, signatures):
    """Test parameters for every workload of the part, and for every pin that has none."""
    by_id = {workload.id: workload for workload in workloads.of_part(part)}
    cases = []
    for name in by_id | signatures:
        workload = by_id.get(name)
        marks = marks_of(workload) if workload else []
        cases.append(pytest.param(workload, signatures.get(name), id=name, marks=marks))
    return cases


def check_workload(workload, signature):
    assert workload is not None, "a signature is pinned for a workload that does not exist"
    inputs = workload.inputs()
    input_hash = "" if inputs is None else workloads.digest(inputs)
    found = workload.sample(inputs).signature
    assert (workload.input_hash, signature) == (input_hash, found), (
        f"{workload.id} has input_hash={input_hash!r} and signature {found!r}"
    )
    if workload.threaded:
        on_two = workload.sample(inputs, threads=2).signature
        assert on_two == signature, f"{workload.id} has signature {on_two!r} on two threads"
