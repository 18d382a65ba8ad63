"""The table on which the benchmarks compare the layouts."""

import numpy as np
import pytest

from prunekit import _core
from prunekit.cube._workloads import layouts
from prunekit.tables._catalog import find

pytestmark = pytest.mark.slow

ENTRIES = 168 * 495 * 2048


def entries(layout):
    table = layouts._generate(layout)
    assert len(table) == layouts._BYTES[layout]
    runs = np.array_split(np.arange(ENTRIES, dtype=np.uint32), 16)
    return np.concatenate([_core.layouts.read(layout, table, run) for run in runs])


def test_every_layout_holds_the_depths_of_phase_1():
    depths = entries("4-bits")
    counts = [np.count_nonzero(depths == depth) for depth in range(13)]
    assert counts == find("full").depth_counts["phase1"][:13]
    assert np.array_equal(entries("move-masks"), depths)
    assert np.array_equal(entries("2-bits"), depths % 3)
    assert np.array_equal(entries("1.6-bits"), depths % 3)
    bounds = entries("cache-line")
    assert (bounds <= depths).all()
    assert np.array_equal(bounds.clip(8), depths.clip(8, 11))
