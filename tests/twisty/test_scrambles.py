import itertools
from collections import Counter

import numpy as np
import pytest

from prunekit import InvalidInputError, cube, twisty
from prunekit.twisty._group import Chain
from prunekit.twisty._states import held_as_usual


@pytest.mark.parametrize(("puzzle", "moves", "least"), [("2x2x2", "RUF", 4), ("skewb", "RULB", 7)])
def test_competition_scrambles_keep_the_rules(puzzle, moves, least):
    found, solver = twisty.scrambles(puzzle, 400, seed=5), twisty.Solver(puzzle)
    assert set(found.length) == {11}
    assert {name[0] for each in found for name in each} == set(moves)
    assert not any(a[0] == b[0] for each in found for a, b in itertools.pairwise(each))
    assert solver.distances(found).min() >= least
    drawn = twisty.random_states(puzzle, 400, seed=5)
    kept = (twisty.to_array(puzzle, found) == drawn).all(axis=1)
    assert kept.tolist() == (solver.distances(drawn) >= least).tolist()
    assert puzzle == "2x2x2" or not kept.all()


def test_a_seed_gives_the_same_scrambles_for_ever():
    assert str(twisty.scrambles("2x2x2", 3, seed=1)[2]) == "R2 F' U R' F' U R U' F2 R' U'"
    assert str(twisty.scrambles("skewb", 1, seed=1)[0]) == "U' R U' B L' U L B L' U' R'"
    assert (
        str(twisty.scrambles("3x3x3", 1, subset="pll", seed=1)[0]) == "R2 U B2 U' F2 U B2 U' F2 R2"
    )


def test_states_are_uniform():
    states = twisty.random_states("3x3x3", 12 * 200, moves="R2 U2", seed=1)
    counts = np.array(list(Counter(map(bytes, states)).values()))
    assert len(counts) == 12
    assert ((counts - 200) ** 2 / 200).sum() < 31  # 11 degrees of freedom, p = 0.001


@pytest.mark.parametrize(
    ("puzzle", "moves", "order"),
    [
        ("3x3x3", "U R F D L B", 43_252_003_274_489_856_000),
        ("3x3x3", "R U", 73_483_200),
        ("pyraminx", "U L R B u l r b", 75_582_720),
        ("skewb", "R U L B", 3_149_280),
    ],
)
@pytest.mark.parametrize("padding", [0, 300])
def test_groups_have_their_known_orders(puzzle, moves, order, padding):
    turns = [twisty.load(puzzle)._turns[move] for move in moves.split()]
    padded = [np.append(turn, len(turn) + np.arange(padding)) for turn in turns]
    assert Chain(padded, []).order() == order


@pytest.mark.parametrize(
    ("subset", "corners", "edges", "twists", "flips"),
    [
        ("f2l", 8, 8, True, True),
        ("last-slot", 5, 5, True, True),
        ("last-layer", 4, 4, True, True),
        ("zbll", 4, 4, True, False),
        ("pll", 4, 4, False, False),
        ("edges", 0, 12, False, True),
        ("corners", 8, 0, True, False),
    ],
)
def test_a_subset_scrambles_its_pieces_alone(subset, corners, edges, twists, flips):
    states = twisty.random_states("3x3x3", 12, subset=subset, seed=2)
    pieces = cube.to_cubies(states // 9)
    assert (pieces.corners != np.arange(8)).any(axis=0).sum() == corners
    assert (pieces.edges != np.arange(12)).any(axis=0).sum() == edges
    assert (pieces.twists.any(), pieces.flips.any()) == (twists, flips)
    found = twisty.scrambles("3x3x3", 3, subset=subset, seed=2)
    assert (twisty.to_array("3x3x3", found) == states[:3]).all()


def test_other_scrambles_are_shortest():
    question = {"moves": "R U", "seed": 4}
    found, states = (
        twisty.scrambles("2x2x2", 9, **question),
        twisty.random_states("2x2x2", 9, **question),
    )
    assert (twisty.to_array("2x2x2", found) == states).all()
    assert found.length.tolist() == twisty.Solver("2x2x2", moves="R U").distances(states).tolist()


def test_a_scramble_with_slices_makes_its_state_as_it_is_then_held():
    puzzle, question = twisty.load("3x3x3"), {"moves": "M2 U", "seed": 4}
    made = twisty.to_array(puzzle, twisty.scrambles(puzzle, 30, **question))
    drawn = twisty.random_states(puzzle, 30, **question)
    assert (held_as_usual(puzzle, made) == held_as_usual(puzzle, drawn)).all()


def test_only_the_3x3x3_has_subsets():
    with pytest.raises(InvalidInputError, match="subset is only for the built-in 3x3x3"):
        twisty.scrambles("skewb", 1, subset="pll")
