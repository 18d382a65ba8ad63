"""Stickers, cubies, lists and arrays, and what is said of those that make no cube."""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from prunekit import InvalidInputError, _core
from prunekit.cube import Cube
from prunekit.cube._input import _explain, read_cube, read_cubes, read_rows, read_stickers
from reference import cube as model

STATE = model.apply(model.random_moves(random.Random(1), 30))
NUMBERS = model.numbers(STATE)
COLOURS = ["white", "red", "green", "yellow", "orange", "blue"]


def read_state(state):
    return np.frombuffer(read_stickers(state), np.uint8)


def read_states(*arguments, **options):
    cubes, messages = read_cubes(*arguments, **options)
    return _core.cube.to_stickers(cubes), messages


def painted(symbols, state=STATE):
    return [symbols[number] for number in model.numbers(state)]


def in_order(order, state=STATE):
    return "".join(state[9 * model.FACES.index(face) :][:9] for face in order)


def moved(*cycles):
    """The solved cube with the stickers at each cycle's places shifted round it."""
    stickers = list(model.SOLVED)
    for cycle in cycles:
        for place, source in zip(cycle, cycle[1:] + cycle[:1], strict=True):
            stickers[place] = model.SOLVED[source]
    return "".join(stickers)


FORMS = {
    "facelets": STATE,
    "newline": STATE + "\r\n",
    "mixed case": STATE[:20].lower() + STATE[20:],
    "colours": "".join(painted("WRGYOB")),
    "letters of other faces": "".join(painted("FDBULR")),
    "b and B as two colours": "".join(painted("BRGYOb")),
    "digits": "".join(painted("123456")),
    "punctuation": "".join(painted("#/.*-+")),
    "emoji": "".join(painted(["⬜\ufe0f", "🟥", "🟩", "🟨", "🟧", "🟦"])),
    "faces apart": " / ".join(STATE[start : start + 9] for start in range(0, 54, 9)),
    "a row a line": "\n".join(STATE[start : start + 3] for start in range(0, 54, 3)),
    "commas": ", ".join(STATE),
    "words": " ".join(painted(COLOURS)),
    "quoted": f" '{STATE}' ",
    "comment": f"{STATE} # it's (mine)",
    "printed list": str(painted("WRGYOB")),
    "printed array": str(np.reshape(NUMBERS, (6, 9))),
    "bytes": STATE.encode(),
    "bytes of face numbers": bytes(NUMBERS),
    "list": NUMBERS,
    "list of words": painted(COLOURS),
    "list of faces": [STATE[start : start + 9] for start in range(0, 54, 9)],
    "nested lists": np.reshape(NUMBERS, (6, 3, 3)).tolist(),
    "array": np.array(NUMBERS, np.uint8),
    "array of large numbers": np.array(painted([-1, 256, 512, 0, 7, 2**40])).reshape(6, 9),
    "array of floats": np.array(NUMBERS, float),
    "array of letters": np.array(list(STATE)).reshape(6, 3, 3),
    "value": Cube(STATE),
    "net": Cube(STATE).net(),
    "reid": Cube(STATE).reid(),
    "reid in a list": Cube(STATE).reid().lower().split(),
}


@pytest.mark.parametrize("form", FORMS)
def test_forms_of_one_cube(form):
    assert model.letters(read_state(FORMS[form])) == STATE


def test_a_batch_may_mix_forms_and_bad_elements():
    rows, messages = read_states(["R Q", *FORMS.values(), None])
    assert {model.letters(row) for row in rows[1:-1]} == {STATE}
    assert list(messages) == [0, len(rows) - 1]
    assert (rows[[0, -1]] == 255).all()


def test_the_examples_of_typed_input(shared):
    lines = (shared / "inputs/cube/forms.tsv").read_text(encoding="utf-8").splitlines()
    _, texts, results = zip(*(line.split("\t") for line in lines[1:]), strict=True)
    rows, messages = read_states(texts)
    for index, result in enumerate(results):
        if result.startswith("error: "):
            assert result.removeprefix("error: ") in messages[index]
        else:
            assert model.letters(rows[index]) == result


@given(st.lists(st.sampled_from(model.ALL_MOVES), max_size=12))
def test_a_cube_held_any_way_up_is_read_by_its_centres(moves):
    held = model.apply(moves, STATE)
    expected = model.numbers(model.by_centres(held))
    assert read_state(held).tolist() == expected
    assert read_states([held])[0].tolist() == [expected]
    for dtype in (np.uint8, np.int64):
        assert read_states(np.array([model.numbers(held)], dtype))[0].tolist() == [expected]


def test_reid_notation_of_a_known_turn():
    reid = "UF FR UB UL DF BR DB DL DR FL UR BL FDR FRU UBL ULF BRD DFL DLB BUR"
    assert str(Cube(reid)) == model.apply("R")


@given(st.permutations(model.FACES).map("".join))
def test_another_face_order(order):
    text = in_order(order)
    assert str(Cube(text, order=order.lower())) == STATE
    for batch in ([text], np.array([model.numbers(text)], np.uint8)):
        assert read_states(batch, order=order)[0].tolist() == [NUMBERS]


def test_format_overrides_the_guess():
    assert str(Cube(STATE, format="moves")) == model.apply(list(STATE))
    assert model.letters(read_states([STATE], "moves")[0][0]) == model.apply(list(STATE))
    assert "but this has 2" in read_states(["R U"], "stickers")[1][0]
    assert "20 cubies" in read_states([STATE], "reid")[1][0]


IMPOSSIBLE = [
    (moved([7, 19]), "one edge is flipped"),
    (moved([8, 9, 20]), "one corner is twisted"),
    (moved([10, 19]), "parity"),
    (moved([7, 19], [8, 9, 20]), "flipped and one corner is twisted"),
    (moved([9, 20]), r"corner at URF \(stickers U9, R1, F3\) shows U/F/R, a mirror image"),
    (moved([7, 10]), r"edge at UR \(stickers U6, R2\) shows U/U, which no edge has"),
    (moved([10, 25]), "the edge U/F is both at UR and at UF"),
    (moved([0, 13]), "the centres of U and R are both U"),
    ("U" * 54, "54 of U"),
]


@pytest.mark.parametrize(("state", "message"), IMPOSSIBLE)
def test_an_impossible_cube_is_explained(state, message):
    with pytest.raises(InvalidInputError, match=message) as error:
        read_state(state)
    assert read_states([state])[1] == {0: str(error.value)}
    assert _explain(np.array(model.numbers(state), np.uint8)) == str(error.value)


@pytest.mark.parametrize("place", range(54))
@pytest.mark.parametrize("typo", ["?", "2", "other"])
def test_one_misread_sticker_is_found(place, typo):
    stickers = painted("WRGYOB")
    right = stickers[place]
    wrong = stickers[place] = typo if typo != "other" else "RW"[right == "R"]
    name = f"{model.FACES[place // 9]}{place % 9 + 1}"
    with pytest.raises(InvalidInputError) as error:
        read_state("".join(stickers))
    assert f"sticker {place + 1} ({name}) were {right}, not {wrong}" in str(error.value)


@pytest.mark.parametrize("order", ["ULFRBD", "FRBLUD", "BDLRFU"])
def test_the_face_order_that_would_fit_is_named(order):
    with pytest.raises(InvalidInputError, match=f"would be valid with the face order {order}$"):
        read_state(in_order(order))


@pytest.mark.parametrize(
    ("state", "message"),
    [
        (STATE[1:], f"has 53 .8 of {STATE[0]}"),
        (STATE + "U", "has 55 .10 of U"),
        (STATE[9:], "has 45"),
        (f"{STATE} {STATE}", "has 108"),
        (STATE[:5] + "2" + STATE[6:], "1 of 2"),
        ("R U " * 25, "if these are moves"),
        (Cube(STATE).reid()[3:], "20 cubies, but this has 19"),
        ("UX" + Cube(STATE).reid()[2:], "cubie 1, UX, must be 2 of the letters"),
        ("FU" + Cube().reid()[2:], "flipped"),
        (NUMBERS[1:], "has 53"),
        (list(range(54)), "6 colours, but these stickers have 54"),
        ([float("nan")] * 54, "9 stickers of each"),
        (np.zeros((2, 54)), r"not the shape \(2, 54\)"),
        (None, "not NoneType"),
        (7, "not int"),
        ({"U": "UUUUUUUUU"}, "not dict"),
        (range(10**12), "limit"),
    ],
    ids=lambda value: None if len(str(value)) < 30 else "",
)
def test_what_is_no_cube(state, message):
    with pytest.raises(InvalidInputError, match=message):
        read_state(state)


def test_a_list_that_holds_itself():
    endless = []
    endless.append(endless)
    with pytest.raises(InvalidInputError, match="deeply nested"):
        read_state(endless)


def test_the_name_of_the_argument_leads_the_message():
    with pytest.raises(InvalidInputError, match=r"^goal: 'Q'"):
        read_cube("Q", "goal")


@pytest.mark.parametrize(
    "batch", [STATE, None, Cube(), np.zeros((2, 53)), np.zeros((2, 54), complex), np.array("R")]
)
def test_what_is_no_batch(batch):
    with pytest.raises(InvalidInputError, match="a batch is"):
        read_states(batch)


@pytest.mark.parametrize("batch", [[], iter(()), np.array([]), np.empty((0, 54), np.uint8)])
def test_an_empty_batch(batch):
    assert read_states(batch)[0].shape == (0, 54)


def test_an_array_of_face_numbers_is_not_copied():
    rows = np.array([NUMBERS] * 3, np.uint8)
    assert np.shares_memory(read_rows(rows), rows)


def test_wide_numbers_do_not_wrap_into_face_numbers():
    rows = np.array([NUMBERS] * 2)
    rows[1, 0] += 256
    assert list(read_states(rows)[1]) == [1]
