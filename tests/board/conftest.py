"""These tests need programs that `.ci/native release board` builds, and skip without them."""

import os
from functools import cache
from pathlib import Path

import pytest

from prunekit.bench import workloads


def named_by(variable):
    if not os.environ.get(variable):
        pytest.skip(f"{variable} is not set")
    return Path(os.environ[variable]).resolve()


@pytest.fixture(scope="session")
def program():
    """prunekit-bench for this machine."""
    return named_by("PRUNEKIT_TEST_BENCH")


@pytest.fixture(scope="session")
def firmware():
    """The folder of a build for the MPS2 board, with the table `tiny`."""
    return named_by("PRUNEKIT_TEST_FIRMWARE")


@pytest.fixture(scope="session")
def check_against_python():
    known = {each.id: each for each in workloads.up_to("full")}
    sample = cache(lambda name: known[name].sample(known[name].pinned_inputs()))

    def check(profile):
        assert profile.workloads
        for result in profile.workloads:
            own, done = known[result.id], sample(result.id)
            assert (result.identity, result.signature) == (own.identity, done.signature), result.id
            assert (result.kind, result.table_reads) == (own.kind, done.probes), result.id
            assert (result.table_bytes, result.entries) == (own.table_bytes, own.entries)

    return check
