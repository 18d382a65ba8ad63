import getpass
import itertools
import json
import platform
import re
import time
from dataclasses import replace

import pytest

from command_line import run_cli
from prunekit import Error, ResourceError, bench
from prunekit._core.probe import EventCounter
from prunekit._measuring import clock as _clock
from prunekit.bench import _run, workloads
from prunekit.bench._readings import Readings
from prunekit.bench._schedule import run_rounds
from prunekit.bench.workloads import Outcome, PinnedWorkload, digest

TINY = _run.Plan(quick=True, seconds=1, max_rounds=3, largest_region=1 << 18, probe_seconds=0)

LOOKUP = PinnedWorkload(
    name="part.lookup",
    layout="flat",
    kind="lookup",
    unit="state",
    operations=3,
    inputs=lambda: [1, 2, 3],
    input_hash=digest([1, 2, 3]),
    run=lambda inputs, threads: Outcome(inputs),
    table_bytes=100_000,
)
SOLVE = replace(
    LOOKUP, name="part.solve", kind="solve", run=lambda *_: Outcome("R U", nodes=30, probes=12)
)


@pytest.fixture
def tiny(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(_run, "QUICK", TINY)
    monkeypatch.setattr(workloads, "up_to", lambda tier: [LOOKUP, SOLVE])


def test_a_run_gives_samples_floors_and_signatures(tmp_path):
    profile = _run.measure(TINY, [LOOKUP, SOLVE])
    lookup, solve = profile.workloads
    read = Readings(profile.probes).read(100_032, profile.machine.pages)
    assert lookup.floor == pytest.approx(read, rel=1e-4)
    assert solve.floor == pytest.approx(4 * read, rel=1e-4)
    assert (solve.nodes, solve.signature) == (30, f"30:{digest('R U')}")
    assert {len(each.samples) for each in (*profile.probes, *profile.workloads)} == {3}
    profile.save(tmp_path / "profile.json")
    assert bench.Profile.load(tmp_path / "profile.json") == profile


def test_a_profile_names_neither_host_nor_user():
    profile = _run.measure(TINY, [])
    words = set(re.findall(r"[\w.-]+", profile.to_json()))
    assert not {platform.node(), getpass.getuser()} & words


def test_work_that_changes_between_samples_is_an_error():
    answers = itertools.count()
    with pytest.raises(Error, match="the same work must give the same answers"):
        _run.measure(TINY, [replace(SOLVE, run=lambda *_: Outcome(next(answers)))])


def test_inputs_that_are_not_the_pinned_ones_are_never_timed():
    with pytest.raises(RuntimeError, match="hash to"):
        replace(LOOKUP, inputs=lambda: [1, 2, 4]).prepare()


def test_work_that_does_not_fit_is_skipped_with_the_reason():
    def refuse(inputs, threads):
        raise ResourceError("no room")

    vast = replace(LOOKUP, name="part.build", kind="build", table_bytes=1 << 60)
    profile = _run.measure(TINY, [replace(LOOKUP, run=refuse), SOLVE, vast])
    assert [each.id for each in profile.workloads] == [SOLVE.id]
    assert profile.skipped[LOOKUP.id] == "no room"
    assert "memory" in profile.skipped[vast.id]


def test_the_wait_for_a_core_is_left_out_on_one_thread_only(monkeypatch):
    waited = [0.0]

    def wait(inputs, threads):
        start = time.perf_counter()
        time.sleep(0.05)
        waited[0] += time.perf_counter() - start

    monkeypatch.setattr(_clock, "_seconds_waited", lambda: waited[0])
    monkeypatch.setattr(_run, "usable_cores", lambda: 2)
    profile = _run.measure(TINY, [replace(SOLVE, run=wait, operations=1, threaded=True)])
    alone, together = profile.workloads
    assert min(alone.samples) < 0.05 <= min(together.samples)


def test_a_users_workload_gets_a_rate_and_a_floor(tiny, monkeypatch):
    monkeypatch.setenv("PRUNEKIT_STORAGE", "memory")
    own = bench.Workload(
        name="mine", run=lambda *_: 7, check=lambda *_: True, kind="lookup", table_bytes=5000
    )
    profile = bench.run(quick=True, workloads=[own])
    (result,) = profile.workloads
    assert (result.id, result.checked, len(profile.shuffle)) == ("mine", True, 3)
    assert re.search(r"mine .* lookups/s", str(profile))
    assert result.floor > 0
    assert ("page_faults" in result.counters) == EventCounter("page_faults").counts()
    assert profile.machine.settings["PRUNEKIT_STORAGE"] == "memory"
    assert "PRUNEKIT_CACHE" not in profile.to_json()


@pytest.mark.parametrize(
    ("fields", "code", "message"),
    [
        ("run=lambda *_: 7", 0, "The profile is in"),
        ("run=lambda *_: 7, check=lambda *_: False", 1, "error: mine gave a wrong answer"),
        ("run=lambda *_: 1 / 0", 1, "error: the workload mine failed: ZeroDivisionError"),
        ("run=lambda *_: sys.exit(0), kind='build'", 1, "mine failed: SystemExit"),
        ("run=lambda *_: Outcome(7, nodes=-1)", 1, "nodes must be"),
        ("run=lambda items, _: items.sort(), inputs=lambda: [2, 1]", 1, "changes its inputs"),
    ],
)
def test_the_command_times_a_file_of_workloads(tiny, tmp_path, fields, code, message):
    imports = "import sys\nfrom prunekit.bench import Outcome, Workload\n"
    (tmp_path / "own.py").write_text(f"{imports}WORKLOADS = [Workload(name='mine', {fields})]")
    result = run_cli("bench", "--quick", "--workloads", "own.py", "-o", "own.json")
    assert (result.code, (tmp_path / "own.json").exists()) == (code, code == 0)
    assert message in result.err


@pytest.mark.parametrize("command", [["bench"], ["versus", ".", "."]], ids=["bench", "versus"])
@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("sys.exit(0)", "do not load: SystemExit"),
        ("WORKLOADS = [Workload(name='a', run=max, inputs=lambda: sys.exit(0))]", "SystemExit"),
        ("workloads = []", "must define WORKLOADS"),
        ("WORKLOADS = [Workload(name='a\\x1b[2J', run=max)]", "name must be printable"),
        ("WORKLOADS = [Workload(name='a', run=max, unit='')]", "unit must be printable"),
        ("WORKLOADS = [Workload(name='a', run=max, check=True)]", "must be functions"),
    ],
)
def test_a_faulty_file_of_workloads_is_a_wrong_call(tiny, tmp_path, command, source, cause):
    (tmp_path / "own.py").write_text(f"import sys\nfrom prunekit.bench import Workload\n{source}")
    result = run_cli(*command, "--workloads", "own.py")
    assert (result.code, result.out) == (2, "")
    assert cause in result.err
    assert "\x1b" not in result.err


def schedule(costs, seconds, slowing=1):
    """The order of the steps and the total time, on a clock that only the steps advance."""
    order, now = [], [0]

    def step(name):
        now[0] += costs[name] * (slowing if name in order else 1)
        order.append(name)

    steps = [lambda name=name: step(name) for name in costs]
    run_rounds(steps, seconds, 9, lambda done, total: None, lambda: now[0])
    return "".join(order), now[0]


def test_samples_are_spread_over_the_run():
    assert schedule({"a": 1, "b": 1}, 100) == ("ab" * 9, 18)
    assert schedule({"a": 1, "b": 1}, 11) == ("ab" * 5, 10)
    assert schedule({"a": 1, "b": 1}, 1) == ("ab" * 3, 6)
    assert schedule({"a": 1, "S": 10}, 37) == ("aSaaaSaaaS", 37)
    assert schedule({"a": 1, "S": 10}, 25) == ("aSaaaaS", 25)


def test_a_machine_that_slows_down_gets_fewer_rounds():
    order, seconds = schedule({"a": 2}, 18, slowing=2)
    assert 3 <= len(order) < 9
    assert seconds <= 18 * 1.25


def test_the_command_saves_the_profile_and_prints_its_summary(tiny, tmp_path):
    path = tmp_path / "profile.json"
    result = run_cli("bench", "--quick", "--only", "solve", "--label", "desk", "-o", path)
    profile = bench.Profile.load(path)
    assert (result.code, result.out) == (0, f"{profile}\n")
    assert (profile.label, [each.id for each in profile.workloads]) == ("desk", [SOLVE.id])
    assert json.loads(run_cli("bench", "--quick", "--json").out)["version"] == 1


def test_a_profile_is_kept_without_being_asked_for(tiny, tmp_path):
    result = run_cli("bench", "--quick")
    (path,) = tmp_path.iterdir()
    assert path.name in result.err
    assert result.out == f"{bench.Profile.load(path)}\n"


def test_the_command_refuses_a_wrong_call_before_it_measures(tiny, tmp_path, monkeypatch):
    monkeypatch.setattr(_run, "measure", lambda *_: pytest.fail("it measured"))
    path = tmp_path / "profile.json"
    unknown = run_cli("bench", "--only", "chess", "-o", path)
    assert (unknown.code, list(tmp_path.iterdir())) == (2, [])
    assert SOLVE.id in unknown.err
    path.write_text("kept")
    assert (run_cli("bench", "-o", path).code, path.read_text()) == (2, "kept")
    monkeypatch.setenv("PRUNEKIT_SIMD", "mmx")
    assert "PRUNEKIT_SIMD" in run_cli("bench").err


def test_the_list_of_workloads_suits_asv():
    listed = workloads.up_to("long")
    assert len({each.id for each in listed}) == len(listed)
    for each in listed:
        part, task = each.name.split(".")
        assert task.isidentifier()
        assert each in workloads.of_part(part)


@pytest.mark.slow
def test_the_quick_run_covers_the_quick_tier():
    profile = bench.run(quick=True)
    assert {each.id for each in profile.workloads} == {each.id for each in workloads.up_to("quick")}
