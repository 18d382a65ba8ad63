import os
import pickle
import threading

import pytest

from known_sequences import SUNE
from prunekit import PrunekitWarning, ResourceError, twisty
from prunekit.tables import _machine, _on_demand
from prunekit.twisty import _tables


def test_tables_grow_with_the_work_and_threads_share_them(monkeypatch):
    monkeypatch.setattr(_tables, "_NODES_A_BYTE", 0.005)
    solver = twisty.Solver("3x3x3", moves="R U", memory=10)
    solver.solve(SUNE)
    assert solver._tables._stage.rung == 0
    states = twisty.random_states("3x3x3", 100, moves="R U", seed=1)
    found = []
    threads = [
        threading.Thread(target=lambda: found.append(list(solver.solve_many(states)))) for _ in "ab"
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert solver._tables._stage.rung == 1
    assert sum(part.nbytes for part in solver._tables._stage.parts[2::3]) < 10e6
    assert found[0] == found[1]
    assert found[0][:3] == list(
        twisty.Solver("3x3x3", moves="R U", memory=4).solve_many(states[:3])
    )


def test_a_solver_pickles_without_its_tables():
    question = {"moves": "R U", "step": "oll", "free": "U", "costs": {"R2": 3}, "memory": 4}
    solver = twisty.Solver("3x3x3", **question)
    found = solver.solve_all(SUNE)
    pickled = pickle.dumps(solver)
    assert len(pickled) < 100_000
    twin = pickle.loads(pickled)
    assert (twin.solve_all(SUNE), twin._tables.memory) == (found, 4_000_000)


def test_tables_stay_small_on_a_machine_without_memory(monkeypatch):
    monkeypatch.setattr(_tables, "_NODES_A_BYTE", 0.005)
    monkeypatch.setattr(_tables, "has_memory", lambda size: False)
    solver = twisty.Solver("3x3x3", moves="R U", memory=10)
    assert not solver.solve_many(twisty.random_states("3x3x3", 100, moves="R U", seed=1)).messages
    assert (solver._tables._stage.rung, solver._tables._rungs) == (0, 1)


def test_a_count_that_lacks_memory_leaves_the_solver_working(monkeypatch):
    monkeypatch.setattr(_machine, "available_memory", lambda: 0)
    solver = twisty.Solver("3x3x3", moves="R U")
    with pytest.raises(ResourceError, match="of memory"):
        solver.count()
    assert str(solver.solve("R U")) == "U' R'"


def test_large_tables_are_cached_within_a_bound(tmp_path, monkeypatch):
    monkeypatch.setenv("PRUNEKIT_CACHE", str(tmp_path))
    monkeypatch.setattr(_tables, "_SAVED_FROM", 0)
    counts = twisty.Solver("3x3x3", step="eo").count()
    [first] = tmp_path.glob("twisty-*.table")
    with monkeypatch.context() as patch:
        patch.setattr(_tables.core, "fill", lambda *_: pytest.fail("it was built again"))
        assert twisty.Solver("3x3x3", step="eo").count() == counts
    first.write_bytes(first.read_bytes()[:-1] + b"!")
    with pytest.warns(PrunekitWarning, match="checksum is wrong"):
        assert twisty.Solver("3x3x3", step="eo").count() == counts

    monkeypatch.setattr(_on_demand, "CACHE_BYTES", 2.5 * first.stat().st_size)
    os.utime(first, (0, 0))
    for metric in ("quarter", "axial"):
        assert twisty.Solver("3x3x3", step="eo", metric=metric).count() != counts
    assert not first.exists()
    assert len(list(tmp_path.glob("twisty-*.table"))) == 2
