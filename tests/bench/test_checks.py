"""The workloads' checks reject wrong answers, and accept other right ones."""

import ast
import inspect
import random
import re
import sys

import numpy as np
import pytest

import reference.cube
import reference.playfair
import reference.pyraminx
import reference.sudoku
from prunekit import cube, sudoku, tables
from prunekit.bench import workloads
from prunekit.bench.workloads import WrongAnswerError
from prunekit.cube._workloads import _checks as _cube_checks
from prunekit.playfair._workloads import _checks as _playfair_checks
from prunekit.pyraminx._workloads._checks import PYRAMINX
from prunekit.sudoku._workloads import _checks as _sudoku_checks
from prunekit.tables import _store
from prunekit.tables._catalog import catalog
from workload_pins import marks_of

ALL = {workload.id: workload for workload in workloads.up_to("long")}
CUBES, SHORTEST = "twophase.solve_21[small]", "optimal.solve14[line-s]"


def table_of(workload):
    if workload.name.endswith("_tiny"):
        return "tiny"
    return workload.layout or workload.name.split(".")[0]


def run(name):
    workload = ALL[name]
    if workload.kind == "build" and table_of(workload) in catalog():
        # The pins' tests check a fresh build.
        return None, _store.load(table_of(workload))
    inputs = workload.inputs()
    return inputs, workload.run(inputs, 1).answers


def rejects(name, inputs, answers, fault="wrong answer"):
    with pytest.raises(WrongAnswerError, match=fault) as caught:
        ALL[name].verify(inputs, answers)
    assert isinstance(caught.value.__cause__, WrongAnswerError), "the check itself broke"


def corrupted(answers, at):
    if isinstance(answers, tuple):
        return corrupted(answers[0], at), *answers[1:]
    if isinstance(answers, str):
        letters = list(answers or "1")
        letters[at] = "X" if letters[at] != "X" else "Y"
        return "".join(letters)
    changed = answers.copy()
    if isinstance(answers, list):
        changed[at] = corrupted(answers[at], at)
    else:
        changed.flat[at] ^= changed.dtype.type(1)
    return changed


def with_moves_in_front(moves, row, extra):
    longer = np.pad(moves, [(0, 0), (0, len(extra))], constant_values=255)
    longer[row] = [*extra, *moves[row]]
    return longer


def test_no_workload_lacks_a_check():
    assert [name for name, workload in ALL.items() if workload.check is None] == []


def test_no_check_imports_the_code_under_test():
    checks = [getattr(each.check, "func", each.check) for each in ALL.values()]
    modules = {check.__module__ for check in checks}
    assert {name.split(".", 2)[-1] for name in modules} == {"_workloads._checks"}
    for name in [*modules, "prunekit._measuring.checks"]:
        for node in ast.walk(ast.parse(inspect.getsource(sys.modules[name]))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert not re.search(r"prunekit|from \.\.(?!\._measuring)", ast.unparse(node))


def test_every_build_states_its_entries():
    for workload in ALL.values():
        assert (workload.entries > 0) == (workload.kind == "build")
        table = catalog().get(table_of(workload)) if workload.entries else None
        parts = table.depth_counts if table else {}
        counted = sum(sum(counts) for part, counts in parts.items() if part != "the header")
        if counted and "line" not in table.name:
            assert workload.entries == counted
        elif counted:
            # Cache lines hold 62 entries in 16 bytes, and their deepest are not counted.
            assert counted <= workload.entries <= table.size * 62 / 16


def test_comparisons_cover_the_cubes_solvers_and_the_cache_lines():
    covered = {(each.name.split(".")[0], each.kind) for each in workloads.up_to("commit")}
    for part in ("twophase", "optimal"):
        assert {(part, "lookup"), (part, "solve"), (part, "build")} <= covered
    assert {ALL[f"layouts.{kind}[cache-line]"].tier for kind in ("lookup", "build")} == {"commit"}


@pytest.mark.parametrize("name", [pytest.param(name, marks=marks_of(ALL[name])) for name in ALL])
def test_one_wrong_element_is_rejected(name):
    inputs, answers = run(name)
    ALL[name].verify(inputs, answers)
    for at in (0, -1):
        rejects(name, inputs, corrupted(answers, at))
    if ALL[name].tier == "long":
        tables.unload(ALL[name].layout)


@pytest.mark.parametrize(
    ("puzzle", "model", "names"),
    [
        (_cube_checks.CUBE, reference.cube.apply, reference.cube.FACE_TURNS),
        (PYRAMINX, lambda move, s: reference.pyraminx.turned(s, move), reference.pyraminx.MOVES),
    ],
    ids=["cube", "pyraminx"],
)
def test_the_replayed_moves_are_those_of_the_geometry(puzzle, model, names):
    numbered = np.arange(len(puzzle.solved), dtype=np.uint8)
    moves = np.arange(len(names), dtype=np.uint8)[:, None]
    found = puzzle.after(np.tile(numbered, (len(names), 1)), moves)
    assert [row.tobytes().decode() for row in found] == [
        model(name, numbered.tobytes().decode()) for name in names
    ]


@pytest.mark.parametrize(("name", "amounts"), [(CUBES, 3), (SHORTEST, 3), ("pyraminx.solve", 2)])
def test_wrong_solutions_are_rejected(name, amounts):
    states, moves = run(name)
    clockwise = np.where(moves == 255, moves, moves - moves % amounts)
    rejects(name, states, clockwise, "does not solve")
    one_empty = moves.copy()
    one_empty[5] = 255
    rejects(name, states, one_empty, "does not solve")
    rejects(name, states, moves[:-1], "one solution for each")
    rejects(name, states, with_moves_in_front(moves, 5, [255]), "after its end")
    rejects(name, states, with_moves_in_front(moves, 5, [18]), "unknown move")


@pytest.mark.parametrize(
    ("name", "same", "fault"),
    [
        (CUBES, {0: [2, 1], 1: [0, 0], 2: [0, 1]}, "more than 21 moves"),
        (SHORTEST, {0: [2, 1], 1: [0, 0], 2: [0, 1]}, "not a shortest"),
        ("pyraminx.solve", {0: [1, 1], 1: [0, 0]}, "lengths"),
    ],
    ids=["two-phase", "optimal", "pyraminx"],
)
def test_a_solution_that_is_one_move_too_long_is_rejected(name, same, fault):
    states, moves = run(name)
    # The optimal solver's shortest answer is then still no longer than its scramble.
    lengths = (moves != 255).sum(axis=1)
    row = lengths.argmax() if name == CUBES else lengths.argmin()
    first = int(moves[row, 0])
    amount = first % len(same)
    longer = with_moves_in_front(moves, row, [0])
    longer[row, :2] = [first - amount + each for each in same[amount]]
    rejects(name, states, longer, fault)


def test_other_solutions_within_the_limit_pass():
    states, moves = run(CUBES)
    others = moves.copy()
    found = cube.solve_many(states[:5], max_length=20, tables="small", timeout=None).moves
    others[:5] = np.pad(found, [(0, 0), (0, 21 - found.shape[1])], constant_values=255)
    assert not np.array_equal(others, moves)
    ALL[CUBES].verify(states, others)


@pytest.mark.parametrize(
    ("name", "commute"),
    [(SHORTEST, lambda a, b: a // 3 == b // 3 + 3), ("pyraminx.solve", lambda a, b: a >= 8)],
    ids=["optimal", "pyraminx"],
)
def test_other_shortest_solutions_pass(name, commute):
    states, moves = run(name)
    left, right = moves[:, :-1], moves[:, 1:]
    row, at = np.argwhere((commute(left, right) | commute(right, left)) & (right != 255))[0]
    others = moves.copy()
    others[row, [at, at + 1]] = moves[row, [at + 1, at]]
    ALL[name].verify(states, others)


def test_wrong_grids_are_rejected():
    name = "sudoku.solve_hard"
    puzzles, (grids, status) = run(name)
    relabelled, twice, blank = grids.copy(), grids.copy(), grids.copy()
    free = puzzles[7].argmin()
    relabelled[7] = grids[7] % 9 + 1
    twice[7, free] = relabelled[7, free]
    blank[7, free] = 0
    rejects(name, puzzles, (relabelled, status), "ignores a clue")
    rejects(name, puzzles, (twice, status), "digit twice")
    rejects(name, puzzles, (blank, status), "no digit")
    rejects(name, puzzles, (grids, corrupted(status, 7)), "not reported as solved")
    latin = (np.add.outer(range(9), range(9)) % 9 + 1).astype(np.uint8).reshape(1, 81)
    rejects(name, 0 * latin, (latin, status[:1]), "digit twice")


def test_the_checks_count_solutions_as_the_plain_model_does():
    chance = random.Random(1)
    whole = reference.sudoku.SOLUTION
    texts = [reference.sudoku.without(whole, chance.sample(range(81), 46)) for _ in range(30)]
    texts += [reference.sudoku.with_cell(text, text.index("."), "5") for text in texts]
    rows = np.array([list(map(int, text.replace(".", "0"))) for text in texts], np.uint8)
    expected = [len(reference.sudoku.solutions(text, 4)) for text in texts]
    assert set(expected) == {0, 1, 2, 3, 4}
    assert _sudoku_checks.count_solutions(_sudoku_checks._candidates(rows), 4).tolist() == expected


def test_any_minimal_puzzles_pass_and_no_others():
    puzzles = np.asarray(sudoku.generate(8, seed=99))
    _sudoku_checks.generated(8, None, puzzles)
    spare, open_, twice = puzzles.copy(), puzzles.copy(), puzzles.copy()
    spare[3, puzzles[3].argmin()] = sudoku.solve_many(puzzles).grids[3, puzzles[3].argmin()]
    open_[3, puzzles[3].argmax()] = 0
    twice[3] = twice[4]
    faults = {"to spare": spare, "exactly one": open_, "twice": twice, "not 8": puzzles[1:]}
    for fault, wrong in faults.items():
        with pytest.raises(WrongAnswerError, match=fault):
            _sudoku_checks.generated(8, None, wrong)


def test_sets_may_come_in_another_order_but_none_may_be_missing():
    grids, sets = run("sudoku.unavoidable")
    by_size = [
        np.array(sorted(each[::-1].tolist(), key=lambda row: sum(map(int.bit_count, row))), "u8")
        for each in sets
    ]
    assert workloads.digest(by_size) != workloads.digest(sets)
    ALL["sudoku.unavoidable"].verify(grids, by_size)
    rejects("sudoku.unavoidable", grids, [each[::-1].copy() for each in sets], "smallest")
    rejects("sudoku.unavoidable", grids, [sets[0][:-1], *sets[1:]], "not the known")
    name = "sudoku_search.chunk_loop[transposed]"
    chunks, pairs = run(name)
    ALL[name].verify(chunks, [each[::-1] for each in pairs])
    rejects(name, chunks, [pairs[0][:-1], *pairs[1:]], "not the known")


def test_a_search_may_count_its_stages_otherwise():
    grid, (puzzles, _) = run("sudoku_search.clues_16[direct]")
    ALL["sudoku_search.clues_16[direct]"].verify(grid, (puzzles, [1, 2]))


def test_any_true_rival_passes_and_no_other():
    name = "sudoku_search.brute_force"
    (grid, clues), masks = run(name)
    text = reference.sudoku.without(
        "".join(map(str, grid)), [cell for cell in range(54) if not int(clues[0]) >> cell & 1]
    )
    true = {
        sum(1 << cell for cell in range(54) if int(other[cell]) != grid[cell])
        for other in reference.sudoku.solutions(text, 10)
    } - {0, int(masks[0])}
    assert true
    ALL[name].verify((grid, clues[[0] * len(true)]), np.array(sorted(true), np.uint64))
    rejects(name, (grid, clues[:1]), np.zeros(1, np.uint64), "missed")
    rejects(name, (grid, clues[:1]), masks[:1] | clues[:1], "changes a clue")
    rejects(name, (grid, clues[:1]), masks[:1] & masks[:1] - np.uint64(1), "no grid")


def test_readings_may_be_split_otherwise_but_must_name_the_keyword():
    messages, found = run("playfair.sweep")
    joined = [(text.replace(" ", ""), keywords) for text, keywords in found]
    ALL["playfair.sweep"].verify(messages, joined)
    rejects("playfair.sweep", messages, [(found[0][0], ("other",)), *found[1:]], "keyword")


def test_noise_may_be_read_under_any_square():
    message = ALL["playfair.anneal"].inputs()
    # Turning a square upside down and mirroring it gives the inverse cipher.
    plaintext = reference.playfair.encipher(message, reference.playfair.square("any other")[::-1])
    ALL["playfair.anneal"].verify(message, plaintext)
    for wrong in (message, plaintext[::-1], plaintext[1::-1] + plaintext[2:]):
        rejects("playfair.anneal", message, wrong, "no square")
    rejects("playfair.anneal", message, plaintext[:-2], "as long")


def test_statistics_from_other_word_counts_need_only_look_like_english(monkeypatch):
    monkeypatch.setattr(_playfair_checks, "_STATISTICS", {})
    _, table = run("playfair.build")
    ALL["playfair.build"].verify(None, corrupted(table, 0))
    rejects("playfair.build", None, np.roll(table, 1), "does not expect")


def test_a_changed_table_is_told_what_it_needs():
    _, table = run("twophase.build[small]")
    rejects("twophase.build[small]", None, corrupted(table, 1000), "needs its new hash")
