import csv
import itertools
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from prunekit import InvalidInputError, NoSolutionError, Status, pyraminx, tables
from prunekit.pyraminx import _look_ahead
from reference import pyraminx as model
from workload_pins import check_workload, pinned

SIGNATURES = {
    "pyraminx.lookup": "200000:f81239729ccd2790",
    "pyraminx.solve": "1559052:12da28c3af58420d",
    "pyraminx.search": "7315208:f37a80c47e142398",
    "pyraminx.build": "0:9a12ddb03b4ee254",
}


@pytest.fixture(scope="module")
def layers():
    return list(model.layers())


@pytest.fixture
def no_tables(tmp_path, monkeypatch):
    monkeypatch.setenv("PRUNEKIT_CACHE", str(tmp_path))
    monkeypatch.setattr(_look_ahead, "_history", _look_ahead._History())
    tables.unload("pyraminx")
    return _look_ahead._history.partial_tables


def test_every_position_is_solved_in_its_distance(layers):
    assert [len(layer) for layer in layers] == model.DEPTH_COUNTS
    for depth, layer in enumerate(layers):
        found = pyraminx.solve_many(layer, look_ahead=11)
        assert (found.length == depth).all()
        assert (pyraminx.distances(layer) == depth).all()
        assert (found.moves[:, depth:] == 255).all()
        assert (model.replayed(layer, found.moves[:, :depth]) == model.SOLVED_ROW).all()


@pytest.mark.parametrize("look_ahead", range(11))
def test_every_look_ahead_gives_the_same_solutions(layers, look_ahead):
    each = min(2 * 3**look_ahead // 4 + 1, 2000)
    rows = np.concatenate([layer[:: -(-len(layer) // each)] for layer in layers])
    rows = np.concatenate([rows, pyraminx.random_states(each, seed=look_ahead)])
    searched = pyraminx.solve_many(rows, look_ahead=look_ahead, threads=2)
    walked = pyraminx.solve_many(rows, look_ahead=11)
    assert (searched.length == walked.length).all()
    assert (searched.moves == walked.moves).all()


def test_the_published_depth_counts(known, layers):
    published = json.loads((known / "depth_counts.json").read_text())
    counts = np.bincount(pyraminx.distances(np.concatenate(layers)))
    assert counts.tolist() == published["tetraminx"]
    tips = [" ".join(turns) for turns in itertools.product(*([" ", t, t + "'"] for t in "ulrb"))]
    with_tips = np.convolve(counts, np.bincount(pyraminx.distances(tips)))
    assert with_tips.tolist() == published["pyraminx_with_tips"]


def test_the_reference_scrambles_and_their_stickers(known):
    with (known / "pyraminx_optimal.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) == 150
    for row in rows:
        assert str(pyraminx.Pyraminx(row["scramble"])) == row["facelets"]
        assert model.scrambled(row["scramble"]) == row["facelets"]
        for form in ("scramble", "facelets"):
            solution = pyraminx.solve(row[form])
            assert len(solution) == int(row["optimal_length"])
            assert model.turned(row["facelets"], solution) == model.SOLVED


@given(st.lists(st.sampled_from(model.MOVES), max_size=19))
def test_a_solution_undoes_its_scramble_with_tips_last(moves):
    solution = pyraminx.solve(" ".join(moves))
    assert model.scrambled([*moves, *solution]) == model.SOLVED
    assert len(solution) <= len(moves)
    assert list(solution) == sorted(solution, key=str.islower)


def test_all_shortest_solutions_are_those_of_a_plain_search():
    by_state = {}
    frontier = [(model.SOLVED, ())]
    for _ in range(6):
        frontier = [
            (model.turned(state, [undone]), (move, *moves))
            for state, moves in frontier
            for axis in "ULRB"
            if not moves or moves[0][0] != axis
            for move, undone in ((axis, axis + "'"), (axis + "'", axis))
        ]
        for state, moves in frontier:
            by_state.setdefault(state, []).append(moves)
    by_state.pop(model.SOLVED, None)
    several = [state for state, found in by_state.items() if len(found) > 1][::20]
    assert len(several) > 100
    for state in several:
        shortest = [moves for moves in by_state[state] if len(moves) == len(by_state[state][0])]
        found = pyraminx.solve_all(state)
        assert sorted(solution.moves for solution in found) == sorted(shortest)
        assert found[0] == pyraminx.solve(state)


def test_all_solutions_end_with_the_same_tips():
    assert [str(each) for each in pyraminx.solve_all("b' U u")] == ["U' u' b"]
    assert [str(each) for each in pyraminx.solve_all("")] == [""]


@pytest.mark.parametrize("look_ahead", [0, 3, 11])
def test_the_move_limit_counts_tips(look_ahead):
    assert len(pyraminx.solve("U L R u", max_length=4, look_ahead=look_ahead)) == 4
    assert len(pyraminx.solve("U L R u", max_length=1000, look_ahead=look_ahead)) == 4
    with pytest.raises(NoSolutionError, match="3 moves or fewer"):
        pyraminx.solve("U L R u", max_length=3, look_ahead=look_ahead)
    found = pyraminx.solve_many(["", "u", "X", "U"], max_length=0, look_ahead=look_ahead)
    assert list(found.status) == [Status.OK, Status.NO_SOLUTION, Status.INVALID, Status.NO_SOLUTION]
    assert found.length.tolist() == [0, -1, -1, -1]
    assert (found.moves == 255).all()


def test_the_move_limit_holds_for_all_solutions():
    with pytest.raises(NoSolutionError, match="1 move or fewer"):
        pyraminx.solve_all("U L", max_length=1)


@pytest.mark.parametrize(
    "setting",
    [
        {"max_length": -1},
        {"max_length": 2.5},
        {"look_ahead": 12},
        {"look_ahead": "3"},
        {"threads": 0},
        {"progress": True},
    ],
)
def test_a_wrong_setting_is_named(setting):
    with pytest.raises(InvalidInputError, match=next(iter(setting))):
        pyraminx.solve_many(["U"], **setting)


def test_the_look_ahead_grows_with_the_work(no_tables, tmp_path):
    states = pyraminx.random_states(50_000, seed=1)
    pyraminx.solve("U")
    assert list(no_tables) == [5]
    pyraminx.solve_many(states)
    assert list(no_tables) == [5, 7]
    assert not list(tmp_path.iterdir())
    pyraminx.solve_many(states)
    tables.verify("pyraminx")


def test_a_saved_table_serves_even_one_solve(no_tables):
    tables.build("pyraminx")
    tables.unload("pyraminx")
    assert str(pyraminx.solve("U")) == "U'"
    assert not no_tables


def test_progress_can_stop_a_slow_search():
    def stop(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        pyraminx.solve_many(pyraminx.random_states(100_000), look_ahead=0, progress=stop)


@pytest.mark.parametrize(("workload", "signature"), pinned("pyraminx", SIGNATURES))
def test_workloads(workload, signature):
    check_workload(workload, signature)
