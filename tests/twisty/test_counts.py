"""The published distributions."""

import json

import pytest

from prunekit import ResourceError, twisty

SOLVED = "".join(face * 9 for face in "URFDLB")


def showing(*stickers):
    """A goal that shows the centres and these stickers, numbered from 1 on each face."""
    shown = {9 * "URFDLB".index(name[0]) + int(name[1]) - 1 for name in " ".join(stickers).split()}
    return "".join(c if at in shown or at % 9 == 4 else "?" for at, c in enumerate(SOLVED))


QUESTIONS = {
    "2x2x2": {},
    "2x2x2, quarter turns": {"metric": "quarter"},
    "skewb": {},
    "3x3x3 eo": {"step": "eo"},
    "3x3x3 cross": {"step": "cross"},
    "3x3x3 block DLB DL DB BL": {"goal": showing("D7 L7 B9", "D4 L8", "D8 B8", "B6 L4")},
    "3x3x3 block DFL DLB DL FL BL": {"step": "first-block"},
    "3x3x3 eocross": {"step": "eocross"},
    "3x3x3 xcross, one slot": {"step": "xcross"},
    "3x3x3 moves U F, quarter turns": {"moves": "U F", "metric": "quarter"},
}
LARGE = list(QUESTIONS)[-3:]


@pytest.fixture(scope="module")
def published(known):
    return json.loads((known / "twisty_depth_counts.json").read_text())


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.slow] * (n in LARGE)) for n in QUESTIONS]
)
def test_depth_counts_are_the_published_ones(name, published):
    puzzle = name.split()[0].strip(",")
    assert twisty.Solver(puzzle, **QUESTIONS[name]).count() == published[name]


def test_every_complete_distribution_is_asked_for(published):
    assert set(QUESTIONS) == {n for n in published if "(start)" not in n and "coset" not in n}


@pytest.mark.parametrize("threads", [1, 3])
def test_any_instruction_set_and_threads_count_alike(each_isa, threads, published):
    solver = twisty.Solver("2x2x2", metric="quarter")
    assert solver.count(threads=threads) == published["2x2x2, quarter turns"]


@pytest.mark.parametrize("face", ["U", "F", "l", "RB"])
def test_a_step_is_the_same_on_any_face(face, published):
    assert twisty.Solver("3x3x3", step="eo", face=face).count() == published["3x3x3 eo"]


@pytest.mark.parametrize("moves", ["R U", "U F", "F R"])
def test_any_two_faces_fit_one_small_table(moves):
    assert twisty.Solver("3x3x3", moves=moves)._tables.planner.exact().bytes < 200e6


def test_the_tetraminx_is_the_pyraminx_without_its_tips():
    tips_peeled = "".join("?" + 2 * face for face in "FDLR" for _ in range(3))
    counts = twisty.Solver("pyraminx", moves="U L R B", goal=tips_peeled).count()
    assert counts == [1, 8, 48, 288, 1728, 9896, 51808, 220111, 480467, 166276, 2457, 32]


def test_a_file_of_cubing_js_gives_the_same_counts(shared, published):
    solver = twisty.Solver(shared / "data/kpuzzle/2x2x2.kpuzzle.json", moves="R U F")
    assert solver.count() == published["2x2x2"]


def test_a_small_group_on_many_positions_is_counted():
    # Two reflections of a polygon make its 2n symmetries, two at each distance but the ends.
    size = 250
    mirrors = {name: [(k - at) % size for at in range(size)] for k, name in enumerate("ab")}
    assert twisty.Solver(twisty.from_permutations(mirrors)).count() == [1, *[2] * 249, 1]


def test_orbits_that_move_together_are_counted():
    def everywhere(move):
        return [first + at for first in range(0, 300, 5) for at in move]

    moves = {"a": [1, 2, 3, 4, 0], "b": [1, 0, 2, 3, 4]}
    locked = twisty.from_permutations({name: everywhere(move) for name, move in moves.items()})
    assert twisty.Solver(locked).count() == twisty.Solver(twisty.from_permutations(moves)).count()


@pytest.mark.parametrize("question", [{}, {"step": "xcross", "memory": 20}])
def test_a_space_that_does_not_fit_is_refused(question):
    with pytest.raises(ResourceError, match="does not fit the memory limit"):
        twisty.Solver("3x3x3", **question).count()
