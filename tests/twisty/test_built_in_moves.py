import numpy as np
import pytest

from known_sequences import SCRAMBLE, T_PERM
from prunekit import cube, twisty


@pytest.mark.parametrize("move", [*"URFDLBMESxyzurfdlb", "Rw", "[R, U]2 M'"])
def test_the_cube_turns_as_the_tuned_one(move):
    stickers = twisty.to_array("3x3x3", [f"{SCRAMBLE} {move}"]) // 9
    assert cube.Cube(stickers[0]) == cube.Cube(f"{SCRAMBLE} {move}")


def test_the_cube_has_the_moves_of_cubing_js(shared):
    theirs = twisty.load(shared / "data/kpuzzle/3x3x3-Reid.def.json")
    pattern = (shared / "data/kpuzzle/T-perm.scramble.json").read_text()
    for puzzle in (theirs, "3x3x3"):
        assert np.array_equal(*twisty.to_array(puzzle, [pattern, T_PERM]))
    ours = twisty.load("3x3x3")
    for orbit in ("EDGES", "CORNERS"):
        renamed = np.zeros(54, int)
        renamed[ours._orbits[orbit]] = theirs._orbits[orbit]
        for move in "URFDLBMESxyz":
            turned = renamed[ours._turns[move][ours._orbits[orbit]]]
            assert (turned == theirs._turns[move][theirs._orbits[orbit]]).all()


def test_the_skewb_turns_by_the_notation_of_the_wca():
    # Clockwise about DRB, so the centre of D goes to R, that of R to B and that of B to D.
    cycles = {"R": "DRB", "U": "ULB", "L": "DLF", "B": "DBL"}
    for move, cycle in cycles.items():
        centres = twisty.to_array("skewb", [move])[0, ::5] // 5
        shown = dict(zip("URFDLB", ("URFDLB"[face] for face in centres), strict=True))
        assert [shown[face] for face in cycle[1:] + cycle[0]] == list(cycle)
