import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from prunekit import _core

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

# A shell starts a background command with Ctrl-C ignored, and children would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def shared_cache(tmp_path_factory):
    """One table cache for the run, away from the user's. PRUNEKIT_TEST_CACHE keeps it for later."""
    run_folder = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        run_folder = run_folder.parent
    folder = os.environ.get("PRUNEKIT_TEST_CACHE") or str(run_folder / "cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PRUNEKIT_CACHE", folder)
        yield Path(folder)


@pytest.fixture(scope="session")
def known():
    """The folder of known distances and depth counts that comes with the tests."""
    return Path(__file__).with_name("data")


@pytest.fixture(scope="session")
def shared():
    """The folder of reference material, which holds data/ and inputs/."""
    folder = os.environ.get("PRUNEKIT_TEST_DATA")
    if not folder:
        pytest.skip("PRUNEKIT_TEST_DATA is not set")
    return Path(folder)


@pytest.fixture(params=_core.instruction_sets())
def each_isa(request, monkeypatch):
    """Runs a test once under each instruction set that this machine has."""
    monkeypatch.setenv("PRUNEKIT_SIMD", request.param)
    return request.param
