import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from prunekit import InvalidInputError, Status, pyraminx
from prunekit.pyraminx import Pyraminx
from reference import pyraminx as model

LAYERS = "U L' B R' U B' L R"
STATE = model.scrambled(LAYERS)
NUMBERS = ["FDLR".index(each) for each in STATE]


def written_in(symbols, state=STATE):
    return [symbols["FDLR".index(each)] for each in state]


def changed(*cycles, state=model.SOLVED):
    """Each cycle of places passes its stickers on by one."""
    stickers = list(state)
    for cycle in cycles:
        for place, source in zip(cycle, cycle[1:] + cycle[:1], strict=True):
            stickers[place] = state[source]
    return "".join(stickers)


FORMS = [
    LAYERS,
    f"  {LAYERS}\r\n",
    LAYERS.replace(" ", ""),
    LAYERS.replace(" ", ", "),
    LAYERS.replace(" ", "\n"),
    LAYERS.replace(" ", "\u00a0").replace("'", "’"),
    "U2' L2 B'2 R2 U B2 L R",
    f'"{LAYERS}"',
    f"{LAYERS} // round 1",
    f"{LAYERS} u u'",
    "UL'BR'UB'LRu2'u'r2'r'bb'",  # as long as 24 stickers
    LAYERS.split(),
    (LAYERS + " U U'" * 8).split(),
    LAYERS.encode(),
    STATE,
    model.without_tips(STATE),
    model.without_tips(STATE) + "DRLF",
    model.without_tips(STATE) + "FDLR",
    " ".join(STATE),
    ",".join(STATE),
    "\n".join(STATE[face : face + 9] for face in range(0, 36, 9)),
    "/".join(STATE[face : face + 9] for face in range(0, 36, 9)),
    [STATE[face : face + 9] for face in range(0, 36, 9)],
    *("".join(written_in(symbols)) for symbols in ("GYRB", "1234", "ULRB", "#/,'", "🟩🟨🟥🟦")),
    *(" ".join(written_in(symbols)) for symbols in ("ULRB", "BDLR", "#*,.")),
    " ".join(written_in(["green", "yellow", "red", "blue"])),
    written_in(["green", "yellow", "red", "blue"]),
    written_in("ULRB"),
    written_in([-5, 1000, 256, 0]),
    str(NUMBERS),
    NUMBERS,
    bytes(NUMBERS),
    np.array(NUMBERS, float),
    np.array(NUMBERS).reshape(4, 9),
    np.array(NUMBERS).reshape(4, 9).tolist(),
    np.array(list(STATE)),
    Pyraminx(LAYERS),
    Pyraminx(LAYERS).net(),
    Pyraminx(LAYERS).net(tips=False),
]


@pytest.mark.parametrize("form", FORMS, ids=lambda form: ascii(form)[:40])
def test_each_form_is_the_same_state(form):
    assert str(Pyraminx(form)) == STATE
    assert pyraminx.solve_many([form, "U"])[0] == pyraminx.solve(LAYERS)


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("(U L)2 r", "U L U L r"),
        ("(U L')'", "L U'"),
        ("[U L, R]", "U L R L' U' R'"),
        ("[U,L]2", "U L U' L' U L U' L'"),
        ("[U: L] [b]", "U L U' b"),
        ("[U: L]", "U L U'"),
        ("[U, L, R]", "U L R"),
    ],
)
def test_groups_are_multiplied_out(text, moves):
    assert str(Pyraminx(text)) == model.scrambled(moves)


@pytest.mark.parametrize("moves", ["U L R B " * 6, "U L " * 18, "U " * 25, "U L R B u l r " * 4])
def test_a_long_scramble_without_primes_is_not_stickers(moves):
    assert str(Pyraminx(moves.strip())) == model.scrambled(moves)


@given(
    st.integers(0, 2**64 - 1), st.lists(st.integers(0, 255), min_size=4, max_size=4, unique=True)
)
def test_colours_are_learnt_from_the_corners(seed, colours):
    states = pyraminx.random_states(20, seed=seed)
    painted = np.array(colours, np.uint8)[states]
    assert (pyraminx.solve_many(painted).moves == pyraminx.solve_many(states).moves).all()


def test_arrays_of_any_width_type_and_stride():
    states = pyraminx.random_states(50, seed=2, tips=False)
    expected = pyraminx.distances(states)
    tipless = states[:, np.arange(36) % 3 != 0]
    cut_faces = np.tile(np.arange(4), (50, 1))
    for array in (
        tipless,
        np.hstack([tipless, cut_faces]),
        np.asfortranarray(states),
        states.reshape(50, 4, 9),
        states.astype(np.int64) * 256,
        states / 4,
        np.array(list("FDLR"))[states],
        states.tolist(),
        iter(states),
    ):
        assert (pyraminx.distances(array) == expected).all()


@pytest.mark.parametrize("empty", [[], np.array([]), np.empty((0, 36), np.uint8)])
def test_an_empty_batch(empty):
    assert len(pyraminx.solve_many(empty)) == len(pyraminx.distances(empty)) == 0


IMPOSSIBLE = [
    ("F" * 36, "four colours, 9 of each, not 36 of 'F'"),
    ("X" + model.SOLVED[1:], "four colours"),
    ("D" + model.SOLVED[1:], "10 of 'D'"),
    (model.without_tips(model.SOLVED) + "FFDL", "four colours, 7 of each"),
    (changed([24, 9], state=model.without_tips(model.SOLVED) + "FDLR"), "cut faces"),
    (changed([1, 22]), "corner at U has its colours in mirror order"),
    (changed([1, 11]), "corners at U and B have the same colours"),
    (changed([2, 22]), "corner at U has the colour 'F' twice"),
    (changed([0, 21]), "tip at U"),
    (changed([5, 23]), "edge at UL has one colour twice"),
    (changed([8, 14]), "edge at .. has the same colours as another"),
    (changed([8, 23]), "flipped"),
    (changed([8, 2], [23, 35]), "parity"),
]


@pytest.mark.parametrize(("stickers", "cause"), IMPOSSIBLE)
def test_an_impossible_puzzle_gets_its_cause(stickers, cause):
    with pytest.raises(InvalidInputError, match=cause):
        pyraminx.solve(stickers)
    assert pyraminx.distances(["U", stickers]).tolist() == [1, -1]
    rows = np.frombuffer(stickers.encode(), np.uint8)[None]
    for batch in ([stickers], rows):
        for look_ahead in (2, 11):
            found = pyraminx.solve_many(batch, look_ahead=look_ahead)
            assert (found.status[0], found.length[0]) == (Status.INVALID, -1)
            assert str(found[0]).startswith("error: ")


def test_whatever_swap_is_accepted_is_truly_solved():
    states = pyraminx.random_states(36 * 36, seed=3)
    for number, row in enumerate(states):
        places = list(divmod(number, 36))
        row[places] = row[places[::-1]]
    found = pyraminx.solve_many(states)
    sound = found.status == Status.OK
    assert 300 < sound.sum() < 500
    assert sorted(found.messages) == np.flatnonzero(~sound).tolist()
    faces = model.replayed(states[sound], found.moves[sound]).reshape(-1, 4, 9)
    assert (faces == faces[:, :, :1]).all()


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        ("U L F", "'F' at position 5 is not a move"),
        ("U''", "position 3 must come once"),
        ("U L; L' U'", "';' at position 4"),
        ("(U L, L' U')", "',' at position 5"),
        ("(U L", "not closed"),
        ("U L R B " * 6 + "X", "'X' at position 49"),
        ("U L, L' U'", "',' at position 4"),
        ("[U, L']", "may be a commutator"),
        ("# U L", "only a comment"),
        (STATE[:-1], "35 stickers"),
        ("".join(written_in("ULRB"))[:-1], "35 stickers"),
        ("".join(written_in("#+-="))[:-1], "35 stickers"),
        (" ".join(written_in("ULRB", changed([8, 23]))), "flipped"),
        (NUMBERS[:-1], "35 stickers"),
        ("U’ " * 50_000, "limit"),
        ("\ud800", "not a move"),
        (None, "not NoneType"),
        (7, "not int"),
        ([[0]] * 36, "not list"),
        (np.zeros((2, 36)), "shape"),
        (pyraminx.Solution((), Status.INVALID, "why"), "holds no moves: why"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_unreadable_input_gets_its_cause_and_spares_the_rest(state, cause):
    with pytest.raises(InvalidInputError, match=cause):
        pyraminx.solve(state)
    found = pyraminx.solve_many(["U", state, "L"])
    assert (str(found[0]), found[1].status, str(found[2])) == ("U'", Status.INVALID, "L'")


@pytest.mark.parametrize(
    "batch", ["U L", None, {"U": 1}, np.zeros(36), np.zeros((2, 35)), np.zeros((2, 36), complex)]
)
def test_what_is_no_batch(batch):
    with pytest.raises(InvalidInputError, match="a batch is"):
        pyraminx.solve_many(batch)


@given(st.text("ULRBulrb'2 ,#/*FD\n’\"[]", max_size=60) | st.binary(max_size=40))
def test_any_text_is_solved_or_refused_alike_alone_and_in_a_batch(text):
    try:
        alone = str(pyraminx.solve(text))
    except InvalidInputError as error:
        alone = f"error: {error}"
    assert str(pyraminx.solve_many([text])[0]) == alone
