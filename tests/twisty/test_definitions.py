import copy
import json
import random
from contextlib import suppress

import pytest

from prunekit import Error, InvalidInputError, twisty
from reference.twisty import random_definition, random_mask

TRIANGLE = {
    "name": "triangle",
    "orbits": [{"orbitName": "TIPS", "numPieces": 3, "numOrientations": 2}],
    "defaultPattern": {"TIPS": {"pieces": [0, 1, 2], "orientation": [0, 0, 0]}},
    "moves": {
        "A": {"TIPS": {"permutation": [1, 2, 0], "orientationDelta": [0, 0, 0]}},
        "B": {"TIPS": {"permutation": [1, 0, 2], "orientationDelta": [1, 0, 0]}},
    },
    "derivedMoves": {"D": "[C, A]", "C": "[A: B]"},
}


def changed(path, value):
    definition = part = copy.deepcopy(TRIANGLE)
    *keys, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in keys:
        part = part[key]
    part[last] = value
    return definition


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_its_text_and_its_dict_are_one_puzzle(encoding, tmp_path):
    text = json.dumps(TRIANGLE, indent=1)
    (path := tmp_path / "t.json").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    counts = [twisty.Solver(each).count() for each in (TRIANGLE, text, path, str(path))]
    assert counts == [counts[0]] * 4
    assert sum(counts[0]) == 24


def test_derived_moves_may_use_each_other():
    states = twisty.to_array(TRIANGLE, ["D", "A B A' A A B' A' A'", "C"]).tolist()
    assert states[0] == states[1] != states[2]


def test_equal_labels_are_interchangeable():
    moves = {"a": [1, 2, 3, 0], "b": [1, 0, 2, 3]}
    assert sum(twisty.Solver(twisty.from_permutations(moves)).count()) == 24
    assert sum(twisty.Solver(twisty.from_permutations(moves, solved="xxyy")).count()) == 6


def test_a_name_that_ends_in_a_digit_is_read_back():
    puzzle = twisty.from_permutations({"a1": [1, 2, 3, 4, 0]})
    found = twisty.Solver(puzzle).solve("a1 a1")
    assert str(found) == "(a1)2'"
    assert (twisty.to_array(puzzle, [f"a1 a1 {found}"]) == puzzle.solved).all()


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("moves.A.TIPS.permutation", [1, 1, 0], "move 'A', orbit 'TIPS': permutation lacks 2"),
        ("moves.A.TIPS.permutation", [1, 0], "move 'A', orbit 'TIPS': .* of 3 numbers, not 2"),
        ("moves.B.TIPS.permutation.0", 3, "move 'B', orbit 'TIPS': .* from 0 to 2, not 3"),
        ("moves.B.TIPS.orientationDelta.0", 2, "move 'B', orbit 'TIPS': orientationDelta"),
        ("moves.B.TIPS.orientation", [0, 0, 1], "move 'B', orbit 'TIPS': 'orientation' is not"),
        ("moves.B.TOPS", {}, "move 'B': the puzzle has no orbit 'TOPS'"),
        ("moves.a b", {}, "the move 'a b' needs a name"),
        ("derivedMoves.C", "D", "defined by each other: [CD] -> [CD] -> [CD]"),
        ("derivedMoves.C", "A Q", "derived move 'C': 'Q' at position 3 is not a move"),
        ("derivedMoves.A", "B", "derived move 'A' must be text, under a new name"),
        ("orbits.0.numPieces", 4000, "orbit 'TIPS': .* the limit of 4,096"),
        ("orbits.0.numOrientations", 0, "orbit 'TIPS': numOrientations must be a whole number"),
        ("defaultPattern.TIPS.orientation.1", 2, "orbit 'TIPS': orientation 2 is not below 2"),
        ("defaultPattern", None, "defaultPattern must be a JSON object, but it is missing"),
    ],
)
def test_a_bad_definition_names_the_move_and_the_orbit(path, value, message):
    with pytest.raises(InvalidInputError, match=message):
        twisty.load(changed(path, value))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"orbits": [', "not valid JSON.*line 1"),
        ('{"a": 1, "a": 2}', "the key 'a' comes twice"),
        ('{"a":' * 10**5, "not valid JSON"),
        ("{" + " " * 2**22, "passes the limit"),
    ],
    ids=["cut", "twice", "deep", "long"],
)
def test_bad_json_is_refused(text, message):
    with pytest.raises(InvalidInputError, match=message):
        twisty.load(text)


def mutate(value, draw):
    children = list(value) if isinstance(value, dict) else range(len(value))
    key = draw.choice(children)
    if value[key] and isinstance(value[key], dict | list) and draw.random() < 0.9:
        return mutate(value[key], draw)
    odd = [None, True, -1, 2.5, 255, 256, 2**64, "", "A", "[A, B]9", [], {}, [[0]], {"": 1}]
    if draw.random() < 0.1:
        return value.pop(key)
    value[key] = draw.choice(odd) if draw.random() < 0.4 else draw.randrange(5)
    return None


@pytest.mark.parametrize("rounds", [150, pytest.param(6000, marks=pytest.mark.slow)])
def test_no_definition_crashes_the_search(rounds):
    draw, searched = random.Random(rounds), 0
    for _ in range(rounds):
        definition = random_definition(draw) | {"derivedMoves": {"D": "[A: B]", "E": "D2 A"}}
        both = {"puzzle": definition, "goal": draw.choice([None, random_mask(draw, definition)])}
        for _ in range(draw.randrange(3)):
            mutate(both, draw) if both.get("puzzle") else None
        text = json.dumps(both.get("puzzle"))
        if draw.random() < 0.1:
            at = draw.randrange(len(text))
            text = text[:at] + draw.choice('{}[]",:019-') + text[at + 1 :]
        with suppress(Error):
            metric = draw.choice(["face", "quarter", "axial"])
            solver = twisty.Solver(text, goal=both.get("goal"), metric=metric, memory=1)
            solver.solve_many(["A B", "B' A2 D E"], timeout=0.05)
            searched += 1
            solver.solve("A", solutions=3, max_length=4)
            solver.count()
    assert rounds / 4 < searched < rounds
