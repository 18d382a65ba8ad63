"""The counts are those published with Glenn Fowler's catalogue."""

from bisect import bisect_left

import numpy as np
import pytest

from command_line import run_cli
from prunekit import InvalidInputError, sudoku
from prunekit.sudoku import _catalogue
from reference import sudoku as reference

slow = pytest.mark.slow


def lines(grids):
    return str(grids).split()


@pytest.fixture(scope="module")
def catalogue():
    return sudoku.grids(300, threads=2)


@pytest.fixture(scope="module")
def listed(catalogue):
    return lines(catalogue[:])


@pytest.mark.parametrize(
    ("band", "count"), [(1, 1_007_170), (395, 0), pytest.param(6, 96_229_042, marks=slow)]
)
def test_published_counts(band, count):
    assert len(sudoku.grids(band)) == count


@slow
def test_the_total():
    assert sum(len(sudoku.grids(band)) for band in range(1, 417)) == 5_472_730_538


def test_the_grids_rise_and_are_their_own_forms(catalogue, listed):
    assert len(listed) == len(catalogue)
    assert listed == sorted(set(listed))
    assert {grid[:27] for grid in listed} == {sudoku.band_classes()[299]}
    assert lines(sudoku.canonical_many(listed[::9]).forms) == listed[::9]


def test_no_form_is_missing(listed):
    refilled = [sudoku.solutions(grid[:45] + "." * 36) for grid in listed[::9000]]
    forms = lines(sudoku.canonical_many(np.concatenate(refilled)).forms)
    of_this_band = {form for form in forms if form[:27] == listed[0][:27]}
    assert len(of_this_band) > 30
    assert of_this_band <= set(listed)


@pytest.mark.parametrize(
    "part", [np.s_[5:5], np.s_[1000:9000], np.s_[-3:], np.s_[:9000:4001], np.s_[900:3:-7]], ids=str
)
def test_slices(catalogue, listed, part):
    assert lines(catalogue[part]) == listed[part]


def test_a_part_is_a_sequence(listed):
    part = sudoku.grids(300, start=70_000, count=500, threads=1)
    expected = listed[70_000:70_500]
    assert list(map(str, part)) == expected
    assert list(map(str, reversed(part))) == expected[::-1]
    assert [str(part[index]) for index in (0, -1, -500)] == [expected[0], expected[-1], expected[0]]
    assert (part.index(sudoku.Grid(expected[7])), sudoku.Grid(listed[0]) in part) == (7, False)
    with pytest.raises(IndexError):
        part[500]


def test_blocks_join_up(catalogue, listed, monkeypatch):
    monkeypatch.setattr(_catalogue, "_GRIDS_IN_PIECE", 700)
    assert lines(catalogue[33:6000]) == listed[33:6000]
    assert lines(catalogue[33:6000:701]) == listed[33:6000:701]


def test_pairs_are_the_forms_of_two_bands(listed):
    pairs = sudoku.grids(300, pairs=True)
    some = lines(pairs[5000:9000])
    assert [grid[:54] for grid in some] == sorted({grid[:54] for grid in some})
    for grid in some[::500]:
        assert reference.pair_minlex(grid) == grid[:54]
        assert grid == min(lines(sudoku.solutions(grid[:54] + "." * 27)))
    for grid in listed[::50_000]:
        form = reference.pair_minlex(grid[54:] + grid[:54])
        assert str(pairs[bisect_left(pairs, form, key=str)]).startswith(form)


@slow
@pytest.mark.parametrize("band", [412, 413, 414, 415, 416])
def test_pairs_of_the_last_bands_where_ties_abound(band):
    for grid in lines(sudoku.grids(band, pairs=True)[:150]):
        assert reference.pair_minlex(grid) == grid[:54]


def test_the_command(listed):
    run = run_cli("sudoku", "grids", "--band", 300, "--start", len(listed) - 9000, "-n", 10**6)
    assert (run.code, run.out.splitlines()) == (0, listed[-9000:])
    assert run_cli("sudoku", "grids", "--band", 395, "--total").out == "0\n"


@pytest.mark.parametrize(
    "wrong", [{"band": 0}, {"band": 417}, {"band": "1"}, {"start": -1}, {"count": 1.5}], ids=str
)
def test_wrong_arguments(wrong):
    with pytest.raises(InvalidInputError, match=next(iter(wrong))):
        sudoku.grids(**{"band": 1} | wrong)
