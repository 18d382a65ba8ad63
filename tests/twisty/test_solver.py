import numpy as np
import pytest

from known_sequences import SCRAMBLE, SUNE, T_PERM
from prunekit import (
    InvalidInputError,
    NoSolutionError,
    OutOfTimeError,
    PrunekitWarning,
    Status,
    cube,
    pyraminx,
    twisty,
)
from workload_pins import check_workload, pinned

SOLVED = str(cube.Cube())
SIGNATURES = {
    "twisty.lookup": "10000:762f20a875ae5d56",
    "twisty.solve": "87508:c39428c51db104e2",
    "twisty.search": "1271937:b39e6f14d2ea730c",
    "twisty.build": "0:b7211e7707a12d12",
}


def faces_after(text):
    return str(cube.Cube(text))


def known_rows(path):
    return [line.split("\t") for line in path.read_text().splitlines()[1:]]


@pytest.fixture(scope="module")
def whole_cube():
    return twisty.Solver("3x3x3", memory=8)


def test_short_cubes_agree_with_the_tuned_solver(whole_cube):
    for text in ("R2 L2 U2 D2 F2 B2", "R U F D2 L B' U2 F", "R2 U2 R2 U2 R2 U2", "U D' R L2 F"):
        found = whole_cube.solve_all(text)
        assert len(found[0]) == len(cube.solve(text))
        assert all(cube.Cube(f"{text} {each}") == cube.Cube() for each in found)
        assert found == sorted(set(found), key=lambda s: list(map(cube.MOVE_NAMES.index, s)))
    assert len(whole_cube.solve_all("R2 U2 R2 U2 R2 U2")) > 1


@pytest.mark.slow
def test_cubes_agree_with_the_optimal_solver(known):
    rows = [row for row in known_rows(known / "cube_optimal.tsv") if int(row[-1]) <= 12]
    solver = twisty.Solver("3x3x3")
    assert len(rows) > 20
    for row in rows:
        assert solver.solve_all(row[0]) == cube.solve_optimal_all(row[0], tables="line-s")


@pytest.mark.parametrize("count", [12, pytest.param(20_000, marks=pytest.mark.slow)])
def test_pyraminxes_agree_with_the_tuned_solver(count):
    states = pyraminx.random_states(count, seed=3)
    found = twisty.Solver("pyraminx").solve_many(states)
    assert found.length.tolist() == pyraminx.distances(states).tolist()
    assert all(pyraminx.Pyraminx(states[i]).turn(found[i]) == pyraminx.Pyraminx() for i in range(9))


@pytest.mark.parametrize(
    ("question", "text", "solution", "cost"),
    [
        ({"metric": "quarter"}, "R2 U", "U' R2", 3),
        ({"metric": "axial"}, "R L2 U", "U' R' L2", 2),
        ({"metric": "axial-quarter"}, "R L2 U", "U' R' L2", 3),
        ({"metric": "slice"}, "R L'", "M'", 1),
        ({"moves": "R2 U"}, "R2 U R2", "R2 U' R2", 3),
        ({"moves": "R2 U", "metric": "quarter"}, "R2", "R2", 2),
        ({"moves": "M U"}, "M U2 M'", "M U2 M'", 3),
        ({"moves": ["r", "U"]}, "r U", "U' r'", 2),
        ({"moves": "R U", "costs": {"R2": 5, "R'": 9}}, "R", "R R R", 3),
        ({"moves": "R U", "free": "U"}, "U2 R U", "U' R' U2", 1),
        ({"moves": "R U", "goal": "R U"}, "R'", "R2 U", 2),
        ({"moves": "R U", "goal": "R U // why?"}, "R'", "R2 U", 2),
        ({}, "x R y", "F'", 1),
    ],
)
def test_moves_metrics_and_goals(question, text, solution, cost):
    solver = twisty.Solver("3x3x3", memory=1, **question)
    assert (str(solver.solve(text)), solver.distances([text])[0]) == (solution, cost)


@pytest.mark.parametrize(
    ("metric", "text", "solutions"),
    [
        ("axial", "D", ["D'"]),
        ("axial", "D R", ["R' D'"]),
        ("axial", "R L2", ["R' L2"]),
        ("axial-quarter", "D2", ["D2"]),
    ],
)
def test_an_axial_list_has_no_last_turn_to_spare(metric, text, solutions):
    solver = twisty.Solver("3x3x3", step="cross", metric=metric)
    assert list(map(str, solver.solve_all(text))) == solutions


def test_one_text_is_no_batch_and_no_function_is_suggested():
    with pytest.raises(InvalidInputError, match=r"array, not one str$"):
        twisty.Solver("2x2x2").solve_many("scrambles.txt")


def test_a_2x2x2_or_a_skewb_may_be_held_in_any_way():
    assert str(twisty.Solver("2x2x2").solve("L D")) == "U' F'"
    assert len(set(twisty.to_array("2x2x2", ["L D U' F'"])[0, :4] // 4)) == 1
    assert str(twisty.Solver("2x2x2", moves="L D").solve("R")) == "L'"
    assert len(twisty.Solver("skewb").solve("R y R x")) == 2


def agrees(stickers, goal):
    return all(wanted in (shown, "?") for shown, wanted in zip(stickers, goal, strict=True))


@pytest.mark.parametrize(
    ("step", "face", "text", "goal"),
    [
        ("cross", "U", SCRAMBLE, "?U?UUU?U? ?R??R???? ?F??F???? ????D???? ?L??L???? ?B??B????"),
        ("xcross", None, SCRAMBLE, "????U???? ???RR?RR? ????FF?FF ?DDDDD?D? ????L??L? ????B??B?"),
        (
            "first-block",
            "D",
            SCRAMBLE,
            "????????? ????????? ???F??F?? D??D??D?? ???LLLLLL ?????B??B",
        ),
        ("f2l", None, "R U F' D L2", "????U???? ???RRRRRR ???FFFFFF DDDDDDDDD ???LLLLLL ???BBBBBB"),
        ("oll", None, SUNE, "UUUUUUUUU ???RRRRRR ???FFFFFF DDDDDDDDD ???LLLLLL ???BBBBBB"),
    ],
)
def test_a_step_is_its_stickers(step, face, text, goal):
    named = twisty.Solver("3x3x3", step=step, face=face, memory=4).solve(text)
    assert len(named) > 2
    assert agrees(faces_after(f"{text} {named}"), goal.replace(" ", ""))
    assert twisty.Solver("3x3x3", goal=goal, memory=4).solve(text) == named


def test_dr_and_eo_leave_a_cube_of_their_groups():
    text = "R U F D2 L B' U2"
    reduced = faces_after(f"{text} {twisty.Solver('3x3x3', step='dr').solve(text)}")
    assert set(reduced[:9] + reduced[27:36]) == set("UD")
    assert cube.solve_phase2(reduced, tables="small")
    oriented = f"{SCRAMBLE} {twisty.Solver('3x3x3', step='eo').solve(SCRAMBLE)}"
    assert not cube.to_cubies([oriented]).flips.any()
    assert cube.to_cubies([SCRAMBLE]).flips.any()


def test_a_whole_goal_is_reached_however_the_cube_is_then_held():
    solver = twisty.Solver("3x3x3", moves="R L M U", goal="M U", memory=1)
    assert str(solver.solve("")) == "M U"


def test_a_partial_goal_is_not_met_by_other_colours():
    goal = ["?"] * 54
    goal[28], goal[25] = "DF"
    with pytest.raises(NoSolutionError):
        twisty.Solver("3x3x3", moves="R U", goal="".join(goal)).solve("F")


def test_a_power_is_not_written_as_another_move():
    puzzle = twisty.from_permutations({"a": [1, 2, 3, 0, 4], "a2": [0, 1, 2, 4, 3]})
    found = twisty.Solver(puzzle).solve_many(["a a", "a2"])
    assert list(map(str, found)) == ["(a)2", "a2"]


@pytest.mark.parametrize("labels", ["xxy", [0, 0, 1], [5, 5, 7], ["red", "red", "blue"]])
def test_a_state_may_be_given_in_the_puzzles_own_labels(labels):
    puzzle = twisty.from_permutations({"a": [1, 2, 0]}, solved=labels)
    solver, turned = twisty.Solver(puzzle), labels[1:] + labels[:1]
    assert str(solver.solve(turned)) == "a'"
    assert solver.distances([labels, turned]).tolist() == [0, 1]
    assert solver.distances(twisty.to_array(puzzle, [labels, "a"])).tolist() == [0, 1]


def test_labels_that_could_be_taken_for_a_row_are_refused():
    with pytest.raises(InvalidInputError, match="numbers in another order"):
        twisty.from_permutations({"a": [1, 2, 0]}, solved=[2, 0, 1])


def test_a_partial_goal_may_want_a_piece_away_from_home():
    goal = ["?"] * 24
    goal[3], goal[9], goal[4] = "FDR"
    assert len(twisty.Solver("2x2x2", goal="".join(goal)).solve("")) == 1
    with pytest.raises(InvalidInputError, match="at UFR fit several pieces"):
        twisty.Solver("2x2x2", goal="???D" + "?" * 20)


def test_the_target_patterns_of_cubing_js_are_goals(shared):
    goal = (shared / "data/kpuzzle/OLL-or-CLS.target-pattern.json").read_text()
    found = twisty.Solver("3x3x3", moves="R U", goal=goal).solve(SUNE, solutions=3)
    assert found == twisty.Solver("3x3x3", moves="R U", step="oll").solve(SUNE, solutions=3)


def test_a_state_with_one_orientation_ignored_is_a_goal():
    corners = {"pieces": [1, 0, *range(2, 8)], "orientationMod": [1, 1, *[0] * 6]}
    solver = twisty.Solver("2x2x2", goal={"CORNERS": corners})
    twisted = {"CORNERS": {"pieces": corners["pieces"], "orientation": [1, 2, *[0] * 6]}}
    assert solver.distances([twisted, ""]).tolist()[0] == 0 < solver.distances([""])[0]


def swapped(*pairs):
    stickers = list(SOLVED)
    for a, b in pairs:
        stickers[a], stickers[b] = stickers[b], stickers[a]
    return "".join(stickers)


@pytest.mark.parametrize(
    ("question", "state"),
    [
        ({"moves": "R U"}, "F"),
        ({"moves": "R U"}, T_PERM),
        ({"moves": "R2 L2 U2 D2 F2 B2"}, "R U R' U'"),
        ({}, swapped((5, 10))),  # a flipped edge
        ({}, swapped((10, 19))),  # two edges, which only their parity gives away
        ({"step": "cross", "moves": "R U"}, "D"),
    ],
)
def test_a_state_out_of_reach_is_reported(question, state):
    with pytest.raises(NoSolutionError, match="cannot take this state to the goal"):
        twisty.Solver("3x3x3", memory=8, **question).solve(state, timeout=5)


def test_limits_say_what_is_known(whole_cube):
    with pytest.raises(NoSolutionError, match="no solution of length 3 or less"):
        whole_cube.solve("R U F D", max_length=3)
    with pytest.raises(OutOfTimeError, match=r"a solution has length \d+ or more$") as caught:
        whole_cube.solve(SCRAMBLE, timeout=0.05)
    assert 5 < caught.value.lower_bound <= 20
    with pytest.raises(OutOfTimeError, match=r"found \d+, and any other") as caught:
        whole_cube.solve("R U F", solutions=10**5, timeout=0.05)
    assert str(caught.value.best[0]) == "F' U' R'"


def test_a_search_that_may_never_end_says_so():
    def stop(done, total):
        raise KeyboardInterrupt

    solver = twisty.Solver("3x3x3", step="oll", memory=1)
    with pytest.raises(OutOfTimeError, match="not known whether these moves can reach"):
        solver.solve(SCRAMBLE, timeout=0.02)
    with pytest.warns(PrunekitWarning, match="no time limit"), pytest.raises(KeyboardInterrupt):
        solver.solve(SCRAMBLE, timeout=None, progress=stop)


def test_a_batch_takes_every_form_and_goes_on_after_a_fault(whole_cube):
    stickers = faces_after("R U")
    colours = stickers.translate(str.maketrans("URFDLB", "WRGYOB"))
    right = [
        "R U",
        "(R U)",
        ["R", "U"],
        stickers,
        colours,
        " ".join(stickers),
        np.asarray(cube.Cube("R U")),
    ]
    wrong = ["R Q", stickers[1:], swapped((0, 9)), "?" + stickers[1:], None, [1, 2]]
    found = whole_cube.solve_many(right + wrong, threads=2)
    assert list(map(str, found[: len(right)])) == ["U' R'"] * len(right)
    assert found.status[len(right) :].tolist() == [Status.INVALID] * len(wrong)
    causes = ["'Q' at position 3", "has 53", "make no piece", "only a goal", "None", "54 whole"]
    assert all(
        cause in each.message for cause, each in zip(causes, found[len(right) :], strict=True)
    )
    assert len(whole_cube.solve_many([])) == 0


def test_a_puzzle_of_256_positions():
    rings = {
        "a": [at // 4 * 4 + (at + 1) % 4 if at < 200 else at for at in range(256)],
        "b": [at ^ 5 * (at >= 96) for at in range(256)],
        "c": [255 - at if at % 7 == 0 or (255 - at) % 7 == 0 else at for at in range(256)],
    }
    puzzle, text = twisty.from_permutations(rings), "a b c a2 c b a' c"
    found = twisty.Solver(puzzle, memory=4).solve(text)
    assert 0 < len(found) <= 8
    assert (twisty.to_array(puzzle, [f"{text} {found}"]) == puzzle.solved).all()


@pytest.mark.parametrize(
    ("puzzle", "question", "message"),
    [
        ("4x4x4", {}, "puzzle must be 2x2x2, 3x3x3, skewb, pyraminx or a KPuzzle file"),
        ("2x2x2", {"moves": "R M"}, "moves must name moves of the puzzle.*'M'"),
        ("2x2x2", {"moves": "R4"}, "a move that changes the puzzle"),
        ("2x2x2", {"metric": "slice"}, "the moves M, E and S"),
        ("2x2x2", {"step": "cross"}, "only for the built-in 3x3x3"),
        ("2x2x2", {"costs": {"D": 1}}, "costs must name moves of the search"),
        ("2x2x2", {"costs": {"R": 0}}, "the cost of R must be from 1"),
        ("2x2x2", {"free": "R U"}, "free must be one move"),
        ("3x3x3", {"face": "U"}, "face needs a step"),
        ("3x3x3", {"step": "eo", "face": "UD"}, "two that touch"),
        ("3x3x3", {"step": "eo", "goal": "R"}, "cannot both be given"),
        ("3x3x3", {"goal": "?" * 53}, "the goal: a 3x3x3 has 54 stickers, but this has 53"),
    ],
)
def test_a_wrong_question_names_its_fault(puzzle, question, message):
    with pytest.raises(InvalidInputError, match=message):
        twisty.Solver(puzzle, **question)


@pytest.mark.parametrize(("workload", "signature"), pinned("twisty", SIGNATURES))
def test_workloads(workload, signature):
    check_workload(workload, signature)
