"""A program written against a release keeps working."""

from pathlib import Path

import pytest

from releases.surface import breaks, surface

HERE = Path(__file__).parent
RELEASED = "f: function | 1:state required | 2:limit=5\n"


@pytest.mark.parametrize(
    "path", sorted(HERE.glob("*/surface.txt")), ids=lambda path: path.parent.name
)
def test_nothing_released_is_gone_or_changed(path):
    found = breaks(path.read_text(), surface(HERE.parents[1]))
    assert not found, "\n".join(found)


def test_an_addition_is_no_break():
    today = "f: function | 1:state required | 2:limit=5 | 3:more=0 | seed=None\ng: function\n"
    assert not breaks(RELEASED, today)


@pytest.mark.parametrize(
    "today",
    [
        "g: function | 1:state required | 2:limit=5",
        "f: function | 1:state required | 2:limit=6",
        "f: function | 1:state required | 2:more=0 | 3:limit=5",
        "f: function | 1:state required | 2:limit=5 | seed required",
    ],
)
def test_any_other_change_is_one(today):
    assert len(breaks(RELEASED, today)) == 1
