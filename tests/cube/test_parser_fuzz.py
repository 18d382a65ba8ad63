"""Damaged input of every form: the readers answer or refuse, quickly, and agree with each other."""

import random

import numpy as np
import pytest

from prunekit import InvalidInputError, _core
from prunekit._records import read_shards
from prunekit.cube import Cube
from prunekit.cube._files import CUBE_FORMAT
from prunekit.cube._forms import FORMATS
from prunekit.cube._input import _explain, read_cubes, read_in_full, read_lines
from prunekit.cube._moves import read_moves
from reference import cube as model

PIECES = [
    *"URFDLBurfdlbMESxyzwiWYGO0123456789'`’\"()[]{},:;.|/#*^-_",
    *" \t\r\n\x00\x1c\x85²٣İßǅ\u2028\ufeff\ud800🟥",
    *("//", "/*", "*/", "(21f)", "999", ")x", "1. ", "  "),
]


def clean_text(generator):
    moves = model.random_moves(generator, generator.choice([0, 1, 5, 20, 27, 44, 45, 54]))
    state = model.apply(moves[:8])
    painted = state.translate(
        str.maketrans(model.FACES, generator.choice(["wrgyob", "U2R1F3", "012345", "RwUiFD"]))
    )
    run = generator.choice([1, 3, 9])
    return generator.choice(
        [
            " ".join(moves),
            " ".join(move[0] for move in moves),
            "".join(moves),
            f"[{' '.join(moves[:2])}: [r U, M2]] ({' '.join(moves[2:5])})3' // x",
            state,
            painted,
            " ".join(painted[start : start + run] for start in range(0, 54, run)),
            ",".join(state),
            str(model.numbers(state)),
            Cube(state).reid(),
            Cube(state).net(),
        ]
    )


def damaged(generator, text):
    pieces = list(text)
    for _ in range(generator.choice([0, 1, 1, 2, 4, 12])):
        at, other = (generator.randrange(len(pieces) + 1) for _ in range(2))
        new = generator.choice([[], [generator.choice(PIECES)], pieces[other : other + 1]])
        pieces[at : at + generator.randrange(2)] = new
    return "".join(pieces)


def outcome(state, form, order):
    try:
        return list(read_in_full(state, form, order))
    except InvalidInputError as error:
        return str(error)


def turns(text):
    try:
        return read_moves(text)
    except InvalidInputError:
        return None


def fuzz_texts(seed, count):
    generator = random.Random(seed)
    clean = [clean_text(generator) for _ in range(30)]
    texts = [damaged(generator, generator.choice(clean)) for _ in range(count)]
    order = generator.choice([model.FACES, model.FACES, "ULFRBD"])
    for form in FORMATS:
        cubes, messages = read_cubes(texts, form, order)
        rows = _core.cube.to_stickers(cubes)
        assert _core.cube.from_stickers(rows)[1] == sorted(messages)
        for index, text in enumerate(texts):
            result = messages.get(index) or rows[index].tolist()
            assert result == outcome(text, form, order), text
        assert all(message.isprintable() for message in messages.values())
    for text in texts:
        CUBE_FORMAT.recognise(text)
        # A full stop is a pause, and sends the moves past the table of usual words to the parser.
        assert turns(text) == turns(f"{text} ."), text
        outcome(text.split(), "auto", order)
        outcome(list(text), "auto", order)


def fuzz_rows(seed, count):
    """The native check and the explanation in Python must agree on what is a cube."""
    generator = np.random.default_rng(seed)
    rows = _core.cube.random_states(count, seed, 0)
    for row in rows:
        places = generator.integers(54, size=generator.integers(1, 4))
        row[places] = row[np.roll(places, 1)] if len(places) > 1 else generator.integers(9) * 31
    refused = set(_core.cube.from_stickers(rows)[1])
    for index, row in enumerate(rows):
        if index not in refused:
            assert Cube(row).inverse().inverse() == Cube(row)
        else:
            assert _explain(row)


def fuzz_files(seed, count, path):
    """Damage to one row of a file leaves the rows around it alone."""
    generator = random.Random(seed)
    clean = [clean_text(generator) for _ in range(30)]
    good = model.apply("R U F")
    layouts = [("", "{}"), ("", "7. {}"), ("id,scramble", '7,"{}"'), ("", "7\t{}\tnote")]
    for _ in range(count):
        header, row = generator.choice(layouts)
        middle = damaged(generator, row.format(generator.choice(clean)))
        middle = middle.replace("\r", " ").replace("\n", " ")
        lines = [header, *[row.format(good)] * 2, middle, row.format(good)]
        path.write_bytes("\n".join(lines).encode(errors="surrogatepass"))
        results = []
        for shard in read_shards(path, CUBE_FORMAT):
            cubes, messages = read_lines(shard.data, "auto", model.FACES)
            rows = _core.cube.to_stickers(cubes)
            refused = {**messages, **shard.problems}
            results += [refused.get(at) or model.letters(row) for at, row in enumerate(rows)]
        assert results[:2] + results[-1:] == [good] * 3, lines


@pytest.mark.filterwarnings("ignore:column .* holds puzzles too")
def test_damaged_files(tmp_path):
    fuzz_files(seed=1, count=300, path=tmp_path / "cubes")


def test_damaged_text(each_isa):
    fuzz_texts(seed=len(each_isa), count=250)


def test_damaged_rows():
    fuzz_rows(seed=1, count=300)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100, 125))
@pytest.mark.filterwarnings("ignore:column .* holds puzzles too")
def test_at_length(seed, tmp_path):
    fuzz_files(seed, count=3000, path=tmp_path / "cubes")
    fuzz_texts(seed, count=3000)
    fuzz_rows(seed, count=1000)


def test_plain_lines_never_reach_the_full_reader(each_isa):
    moves = model.random_moves(random.Random(1), 25)
    state = model.apply(moves)
    digits = " ".join(move.replace("'", "3") if move[1:] else move + "1" for move in moves)
    data = "\n".join([" ".join(moves), digits, state, ",".join(state.lower()), ""]).encode()
    cubes, unread = _core.cube.read_lines(data, True, True, range(6))
    assert unread == []
    assert _core.cube.to_stickers(cubes).tolist() == [model.numbers(state)] * 4


def test_a_record_may_hold_line_breaks():
    cubes, messages = read_lines(b"R // first\rU\nR\rQ\n", "auto", model.FACES)
    rows = _core.cube.to_stickers(cubes)
    assert model.letters(rows[0]) == model.apply("R U")
    assert messages == {1: "'Q' at line 2, position 1 is not a move"}


def test_the_extension_checks_the_face_order():
    with pytest.raises(InvalidInputError, match="six groups"):
        _core.cube.read_lines(b"U" * 54 + b"\n", True, True, [0, 1, 2, 3, 4, 200])
