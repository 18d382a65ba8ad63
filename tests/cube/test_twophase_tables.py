import json
import random

import numpy as np
import pytest

import prunekit
from prunekit import _core, cube
from prunekit.tables import _store
from reference import cube as model
from reference.subgroup import PHASE2_TURNS, in_subgroup


def scrambled(count, turns, longest, seed):
    generator = random.Random(seed)
    lengths = [n % (longest + 1) for n in range(count)]
    return [model.apply(generator.choices(turns, k=length)) for length in lengths]


def with_neighbours(states, turns):
    return [model.apply(moves, state) for state in states for moves in ["", *turns]]


def test_depth_counts_are_the_published_ones(known):
    published = json.loads((known / "depth_counts.json").read_text())
    counted = _core.count_depths("full", _store.load("full"), 3)
    assert np.trim_zeros(counted["phase1"]) == published["cube_phase1_168x2048x495"]
    phase2 = published["cube_phase2_2768x40320"]
    # An entry holds its depth less one, from 0 to 15.
    assert np.trim_zeros(counted["phase2"]) == [sum(phase2[:2]), *phase2[2:16], sum(phase2[16:])]


def test_move_masks_agree_with_the_depths_of_the_18_neighbours():
    states = scrambled(600, model.FACE_TURNS, 20, seed=1)
    depths = cube.lookup(with_neighbours(states, model.FACE_TURNS), "phase1").reshape(-1, 19)
    assert (np.abs(depths - depths[:, :1]) <= 1).all()
    assert (depths[:, 0] == 0).tolist() == [in_subgroup(state) for state in states]
    for moves_left in range(15):
        expected = ((depths[:, 1:] < moves_left) << np.arange(18)).sum(axis=1)
        assert np.array_equal(cube.move_masks(states, moves_left), expected)


def test_phase_1_reaches_the_subgroup_in_as_many_moves_as_its_depth():
    states = scrambled(200, model.FACE_TURNS, 24, seed=2)
    for state, depth in zip(states, cube.lookup(states, "phase1"), strict=True):
        moves = cube.solve_phase1(state)
        assert len(moves) == depth
        assert in_subgroup(model.apply(moves, state))


def test_a_phase_2_entry_is_one_more_than_its_closest_neighbour():
    states = scrambled(600, PHASE2_TURNS, 40, seed=3)
    depths = cube.lookup(with_neighbours(states, PHASE2_TURNS), "phase2").reshape(-1, 11)
    assert (np.abs(depths - depths[:, :1]) <= 1).all()
    exact = depths[(depths[:, 0] > 0) & (depths[:, 0] < 16)]
    assert (exact.min(axis=1) == exact[:, 0] - 1).all()
    assert cube.lookup(["", "U", "R", "R ?"], "phase2").tolist() == [0, 1, -1, -1]


def test_both_sets_of_tables_solve_phase_2_equally_short():
    states = scrambled(80, PHASE2_TURNS, 39, seed=4)
    for n, (state, bound) in enumerate(zip(states, cube.lookup(states, "phase2"), strict=True)):
        moves = cube.solve_phase2(state, tables="full")
        assert model.solves(state, moves)
        assert set(moves) <= set(PHASE2_TURNS)
        assert bound <= len(moves) <= min(n % 40, 18)
        assert len(cube.solve_phase2(state)) == len(moves)
    with pytest.raises(prunekit.InvalidInputError, match="not in the subgroup"):
        cube.solve_phase2("R")


@pytest.mark.parametrize("table", ["tiny", "small"])
def test_the_smaller_tables_never_overestimate(table):
    states = np.concatenate(
        [cube.random_states(20_000, seed=5), cube.to_array(scrambled(900, model.FACE_TURNS, 8, 5))]
    )
    exact, bound = cube.lookup(states, "phase1"), cube.lookup(states, table)
    assert (bound <= exact).all()
    assert np.array_equal(np.minimum(bound, 2), np.minimum(exact, 2))


@pytest.mark.parametrize("table", ["small", "phase1"])
@pytest.mark.parametrize("count", [0, 1, 31, 32, 33, 65, 20_001])
def test_lookups_refuse_exactly_the_impossible_rows(table, count, each_isa, monkeypatch):
    states = cube.random_states(count, seed=6)
    with monkeypatch.context() as patch:
        patch.delenv("PRUNEKIT_SIMD")
        expected = cube.lookup(states, table)
    generator = np.random.default_rng(count)
    for row in range(0, count, 3):
        states[row, generator.integers(54)] ^= 1 << row % 8
        expected[row] = -1
    assert np.array_equal(cube.lookup(states, table), expected)


def test_any_swap_of_two_stickers_or_pieces_is_judged_as_the_slow_reader_does():
    generator = np.random.default_rng(7)
    states = cube.random_states(3000, seed=7)
    for state in states:
        for _ in range(generator.integers(1, 3)):
            places = generator.choice([p for p in range(54) if p % 9 != 4], 2, replace=False)
            state[places] = state[places[::-1]]
    states[0] = cube.to_array([""])[0]
    states[0, [5, 10, 7, 19]] = states[0, [7, 19, 5, 10]]

    def is_valid(state):
        try:
            cube.Cube(state)
        except prunekit.InvalidInputError:
            return False
        return True

    assert (cube.lookup(states, "small") >= 0).tolist() == list(map(is_valid, states))


def test_lookups_read_the_colours_by_the_centres():
    states = cube.random_states(50, seed=8)
    assert np.array_equal(cube.lookup(5 - states, "small"), cube.lookup(states, "small"))


@pytest.mark.parametrize("name", ["tiny", "small", pytest.param("full", marks=pytest.mark.slow)])
def test_every_instruction_set_builds_the_same_bytes(name, each_isa, monkeypatch):
    forced = _store.generate(name, threads=3)
    monkeypatch.delenv("PRUNEKIT_SIMD")
    assert np.array_equal(forced, _store.load(name))


def test_memory_that_holds_no_tables_is_refused():
    blank = _core.allocate(len(_store.load("small")), False)
    with pytest.raises(prunekit.InvalidInputError, match="not built"):
        _core.look_up("small", blank, 0, cube.random_states(1), 1)
