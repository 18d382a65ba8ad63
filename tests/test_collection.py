"""pytest-xdist refuses to run unless all its processes collect the same test ids."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

# The second collection sees another day, and another order of sets.
COLLECT = """
import sys, time, pytest
now = time.time
time.time = lambda: now() + 100_003 * int(sys.argv[1])
sys.exit(pytest.main(["--collect-only", "-q", "-m", "", "-p", "no:cacheprovider"]))
"""


def collected_ids(run):
    ended = subprocess.run(
        [sys.executable, "-c", COLLECT, str(run)],
        cwd=ROOT,
        env=os.environ | {"PYTHONHASHSEED": str(run)},
        capture_output=True,
        text=True,
        check=True,
    )
    return [line for line in ended.stdout.splitlines() if "::" in line]


@pytest.mark.slow
def test_no_test_id_depends_on_time_or_chance():
    first = collected_ids(1)
    assert len(first) > 1000
    assert collected_ids(2) == first
