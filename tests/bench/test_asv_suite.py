"""The asv suite, run by asv itself over the installed package and made-up workloads."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

asv = pytest.importorskip("asv")

ROOT = Path(__file__).parents[2]
WORKLOADS = Path("pysrc/prunekit/bench/workloads")

# The installed package has no part of this name, like a commit from before the part was added.
TOY = """
import time
from dataclasses import replace
from ._model import Outcome, PinnedWorkload

def solve(inputs, threads):
    time.sleep(0.05)
    return Outcome("answer", nodes=7000 * threads)

def lacking(inputs, threads):
    import prunekit.chess

SOLVE = PinnedWorkload(
    name="toy.solve", kind="solve", unit="puzzle", operations=1000, run=solve, layout="small",
    threaded=True, table_bytes=64,
)
WORKLOADS = (
    SOLVE,
    replace(SOLVE, layout="large", tier="long"),
    replace(SOLVE, name="toy.lacking", kind="lookup", run=lacking),
)
"""


@pytest.fixture
def checkout(tmp_path):
    shutil.copytree(ROOT / "benchmarks", tmp_path / "benchmarks")
    shutil.copy(ROOT / "asv.conf.json", tmp_path)
    (tmp_path / WORKLOADS).mkdir(parents=True)
    for name in ("__init__.py", "_model.py", "_clock.py"):
        shutil.copy(ROOT / WORKLOADS / name, tmp_path / WORKLOADS)
    (tmp_path / WORKLOADS / "toy.py").write_text(TOY)
    return tmp_path


def asv_runner(checkout, mode, *arguments, **variables):
    script, result = Path(asv.__file__).with_name("benchmark.py"), checkout / "result.json"
    command = [sys.executable, script, mode, checkout / "benchmarks", *arguments, result]
    # asv drops PYTHONPATH, and takes this in its place.
    usual = {"PRUNEKIT_ASV": "", "ASV_PYTHONPATH": os.environ.get("PYTHONPATH", "")}
    subprocess.run(command, env=os.environ | usual | variables, check=True)
    return json.loads(result.read_text())


def discover(checkout, **variables):
    return {each["name"]: each for each in asv_runner(checkout, "discover", **variables)}


def run(checkout, name):
    return asv_runner(checkout, "run", f"{name}-0", "{}", "None")


def test_figures_are_per_operation(checkout):
    (seconds,) = run(checkout, "toy.solve.time_per_operation")["samples"]
    # Sleeping counts. It has no upper limit on a busy machine, but a whole call takes 0.05 s.
    assert 0.04 / 1000 <= seconds < 0.05
    assert run(checkout, "toy.solve.track_nodes") == 7


def test_a_commit_that_lacks_a_workload_skips_it(checkout):
    assert str(run(checkout, "toy.lacking.time_per_operation")) == "nan"


def test_the_switch_adds_layouts_and_settings_but_keeps_the_version(checkout):
    name = "toy.solve.time_per_operation"
    default, everything = discover(checkout)[name], discover(checkout, PRUNEKIT_ASV="all")[name]
    assert default["param_names"] == ["layout", "isa", "pages", "threads"]
    assert [len(values) for values in default["params"]] == [1, 1, 1, 1]
    assert all(len(values) > 1 for values in everything["params"])
    assert default["version"] == everything["version"]
    (checkout / WORKLOADS / "toy.py").write_text(TOY.replace("=1000", "=500"))
    assert discover(checkout)[name]["version"] != default["version"]
