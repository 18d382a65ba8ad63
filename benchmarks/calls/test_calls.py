"""Times the calls that Python users make: `pytest benchmarks/calls`, with pytest-benchmark."""

import pytest
from pytest_benchmark.fixture import BenchmarkFixture

from prunekit import cube, playfair, pyraminx, sudoku
from prunekit.bench import workloads

CUBE = "DRLUUBFBRBLURRLRUBLRDDFDLFUFUFFDBRDUBRUFLLFDDBFLUBLRBD"
SUDOKU = ".......1.4.........2...........5.4.7..8...3....1.9....3..4..2...5.1........8.6..."

# One puzzle a call, where parsing and building the result cost as much as the search.
SINGLE_CALLS = {
    "cube.solve, stickers": lambda: cube.solve(CUBE, tables="small"),
    "cube.solve, moves": lambda: cube.solve("R U F' L2 D", tables="small"),
    "cube.lookup": lambda: cube.lookup([CUBE], "small"),
    "pyraminx.solve": lambda: pyraminx.solve("U L' R B' U' L R' B"),
    "sudoku.solve": lambda: sudoku.solve(SUDOKU),
    "playfair.encrypt": lambda: playfair.encrypt("Hide the gold in the tree stump", "playfair"),
}


@pytest.mark.benchmark(group="single calls")
@pytest.mark.parametrize("name", SINGLE_CALLS)
def test_single_call(benchmark: BenchmarkFixture, name: str) -> None:
    first = SINGLE_CALLS[name]()  # loads the tables
    assert str(benchmark(SINGLE_CALLS[name])) == str(first)


@pytest.mark.benchmark(group="workloads")
@pytest.mark.parametrize(
    "workload",
    [
        pytest.param(each, id=each.id, marks=[] if each.tier == "quick" else [pytest.mark.slow])
        for each in workloads.up_to("full")
    ],
)
def test_workload(benchmark: BenchmarkFixture, workload: workloads.PinnedWorkload) -> None:
    inputs = workload.prepare()
    signature = workload.sample(inputs).signature
    benchmark.extra_info.update(
        operations=workload.operations, unit=workload.unit, signature=signature
    )
    result = benchmark(workload.run, inputs, 1)
    assert signature.endswith(workloads.digest(getattr(result, "answers", result)))
