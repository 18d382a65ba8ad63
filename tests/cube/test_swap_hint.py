import itertools
import random
import re

import pytest

from prunekit import InvalidInputError
from prunekit.cube import Cube
from prunekit.cube._faults import piece_fault
from reference import cube as model

STATE = model.apply(model.random_moves(random.Random(1), 30))


def swapped(text, first, second):
    stickers = list(text)
    stickers[first], stickers[second] = text[second], text[first]
    return "".join(stickers)


def hinted_pairs(text, order="URFDLB"):
    with pytest.raises(InvalidInputError) as error:
        Cube(text, order=order)
    found = re.findall(r"(\d+) \((\w\d)\) and (\d+) \((\w\d)\)", str(error.value))
    for number, name in [pair for each in found for pair in (each[:2], each[2:])]:
        face, cell = divmod(int(number) - 1, 9)
        assert name == f"{order[face]}{cell + 1}"
    return [(int(first) - 1, int(second) - 1) for first, _, second, _ in found]


@pytest.mark.parametrize("order", ["URFDLB", "ULFRBD"])
def test_a_red_swapped_with_an_orange_is_found(order):
    text = "".join(STATE[9 * model.FACES.index(face) :][:9] for face in order)
    reds, oranges = ([place for place in range(54) if text[place] == face] for face in "RL")
    edges = [
        [9 * order.index(model.FACES[place // 9]) + place % 9 for place in model.stickers_at(slot)]
        for slot in itertools.permutations(model.FACES, 2)
        if model.FACES.index(slot[0]) % 3 != model.FACES.index(slot[1]) % 3
    ]
    other = dict(edges)
    for pair in itertools.product(reds, oranges):
        wrong = swapped(text, *pair)
        hints = hinted_pairs(wrong, order)
        # If the two stickers have partners of one colour, two whole edges have changed places.
        partners = {text[other[place]] if place in other else place for place in pair}
        assert (tuple(sorted(pair)) in hints) == (len(partners) == 2)
        for hint in hints:
            Cube(swapped(wrong, *hint), order=order)


def test_the_hint_follows_the_cause():
    wrong = swapped(model.SOLVED, 9, 37)
    cause = piece_fault(bytes(model.numbers(wrong)))
    with pytest.raises(InvalidInputError) as error:
        Cube(wrong)
    hint = "the cube would be valid if stickers 10 (R1) and 38 (L2) were swapped"
    assert str(error.value) == f"{cause}; {hint}"


def test_no_hint_where_many_swaps_would_do_or_none():
    assert hinted_pairs(swapped(STATE, 7, 19)) == []
    assert hinted_pairs(swapped(swapped(model.SOLVED, 9, 37), 0, 28)) == []
