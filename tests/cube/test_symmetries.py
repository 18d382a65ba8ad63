import json

import numpy as np
import pytest

from prunekit import cube
from reference import cube as model

SUPERFLIP = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"
# Cubes near the solved one have images that differ only in their last stickers, or not at all.
STATES = np.vstack(
    [cube.random_walks(12, np.arange(12), seed=1)[0], cube.to_array([SUPERFLIP, "[R, U]3"])]
)


def test_the_images_are_those_of_the_model():
    for row, found in zip(STATES, cube.symmetries(STATES), strict=True):
        texts = list(map(model.letters, found))
        assert sorted(texts) == sorted(model.images(model.letters(row)))
        assert texts[24:] == [model.image(text, (0, 1, 2), (-1, 1, 1)) for text in texts[:24]]


def test_the_order_of_the_images_is_the_one_in_the_manual():
    text = model.letters(STATES[11])
    expected = [
        model.by_centres(model.apply(f"{to_top} {spin}", text))
        for to_top in ("", "z'", "x", "x2", "z", "x'")
        for spin in ("", "y", "y2", "y'")
    ]
    assert list(map(model.letters, cube.symmetries([text])[0, :24])) == expected


def test_the_canonical_form_is_the_least_image():
    before = STATES.copy()
    expected = [min(map(model.numbers, model.images(model.letters(row)))) for row in STATES]
    assert cube.canonical_many(STATES).tolist() == expected
    assert (before == STATES).all()


def test_many_cubes_and_none():
    states = cube.random_states(2100, seed=1)
    expected = [min(map(bytes, images)) for images in cube.symmetries(states)]
    assert list(map(bytes, cube.canonical_many(states))) == expected
    assert (cube.symmetries([]).shape, cube.canonical_many([]).shape) == ((0, 48, 54), (0, 54))


@pytest.mark.parametrize(
    ("metric", "key", "depth"),
    [
        ("face", "3x3x3 up to 48 symmetries (start)", 5),
        ("quarter", "3x3x3 up to 48 symmetries, quarter turns (start)", 6),
        pytest.param("face", "3x3x3 up to 48 symmetries (start)", 7, marks=pytest.mark.slow),
    ],
)
def test_the_published_counts_up_to_symmetry(known, metric, key, depth):
    level = cube.to_array([""])
    seen, counts = {bytes(level[0])}, [1]
    for _ in range(depth):
        around = cube.neighbours(level, metric=metric).reshape(-1, 54)
        new = set(map(bytes, cube.canonical_many(around))) - seen
        seen |= new
        counts.append(len(new))
        level = np.frombuffer(b"".join(new), np.uint8).reshape(-1, 54)
    assert counts == json.loads((known / "twisty_depth_counts.json").read_text())[key][: depth + 1]
