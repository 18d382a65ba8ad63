"""The shared parser on a puzzle of its own. The puzzles' tests cover the grammar."""

import pytest

from prunekit._notation import Notation
from prunekit._permutations import permutation


@pytest.mark.parametrize(
    ("size", "made"), [(256, permutation), (1000, lambda places: "".join(map(chr, places)))]
)
def test_a_ring_of_any_size(size, made):
    def spun(by):
        return made((place + by) % size for place in range(size))

    ring = Notation({"spin": spun(1), "flip": made(reversed(range(size)))}, "spin|flip")
    assert ring.read("") == ring.read("flip2 spin0") == spun(0)
    assert ring.read("spin2' spin'") == spun(-3)
    assert ring.read("(spin3)101") == spun(303)
    assert ring.read("[spin, flip] [flip: spin7]") == spun(2 - 7)
