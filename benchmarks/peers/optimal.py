"""The optimal solver: beside vcube on one core, on two threads, and with each table.

--vcube is its `vc-optimal` program, with the table of coordinate 112 already built. The cubes are
seeded scrambles. A solve's time depends much on luck, so each round has cubes of its own.
"""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from _rounds import alternate, argument_parser, pin_to_one_core, report, timed

from prunekit import cube, tables
from prunekit.cube._workloads.optimal import scrambles

CUBES_BESIDE_VCUBE = {16: 30, 17: 12}
CUBES_ON_THREADS = 4
CUBES_FOR_EACH_TABLE = 5
TABLES = ("line-l", "line-m", "line-s", "huge", "standard")

# Takes scrambles, and gives the seconds that it took and the solutions.
Solver = Callable[[list[str]], tuple[float, list[str]]]


def solve_with(table: str, threads: int, texts: list[str]) -> tuple[float, list[str]]:
    solve = partial(cube.solve_optimal, tables=table, threads=threads)
    return timed(lambda: [str(solve(text)) for text in texts])


def solve_with_vcube(process: "subprocess.Popen[str]", texts: list[str]) -> tuple[float, list[str]]:
    """By its own clock, which leaves out reading and printing."""
    assert process.stdin
    assert process.stdout
    seconds, solutions = 0.0, []
    for text in texts:
        print(text, file=process.stdin, flush=True)
        words = process.stdout.readline().split()
        if not words:
            sys.exit("vcube gave no answer")
        seconds += float(words[1])
        solutions.append(" ".join(words[3:]))
    return seconds, solutions


def compare(title: str, solvers: dict[str, Solver], moves: int, count: int, rounds: int) -> None:
    texts = scrambles(count * rounds, moves, seed=2018)
    lengths: dict[str, int] = {}

    def rounds_of(solver: Solver) -> Iterator[float]:
        for first in range(0, len(texts), count):
            batch = texts[first : first + count]
            seconds, solutions = solver(batch)
            for text, solution in zip(batch, solutions, strict=True):
                length = len(solution.split())
                solved = cube.Cube(f"{text} {solution}") == cube.Cube()
                if not solved or lengths.setdefault(text, length) != length:
                    sys.exit(f"the solution {solution} of {text} is wrong, or the lengths differ")
            yield seconds

    for solver in solvers.values():
        solver(["R U"])  # loads the table
    contenders = {name: rounds_of(solver).__next__ for name, solver in solvers.items()}
    seconds = alternate(contenders, rounds)
    deep = sum(length == moves for length in lengths.values())
    report(f"{title}, {deep} of {len(texts)} cubes at depth {moves}", seconds, count, "cube")


def beside_vcube(program: Path, depths: list[int], rounds: int) -> None:
    pin_to_one_core()
    command = [str(program), "--coord=112", "--workers=1"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as peer:
        solvers: dict[str, Solver] = {
            "prunekit": partial(solve_with, "line-l", 1),
            "vcube": partial(solve_with_vcube, peer),
        }
        for depth in depths:
            compare("one shortest solution", solvers, depth, CUBES_BESIDE_VCUBE[depth], rounds)


def main() -> None:
    parser = argument_parser(__doc__)
    choice = parser.add_mutually_exclusive_group(required=True)
    choice.add_argument("--vcube", type=Path, metavar="PROGRAM")
    choice.add_argument("--threads", action="store_true", help="two threads beside one")
    choice.add_argument("--tables", action="store_true", help="each table, which needs 4.2 GB")
    parser.add_argument("--depth", type=int, choices=CUBES_BESIDE_VCUBE, help="beside vcube (both)")
    given = parser.parse_args()
    if given.vcube:
        depths = [given.depth] if given.depth else list(CUBES_BESIDE_VCUBE)
        beside_vcube(given.vcube, depths, given.rounds)
    elif given.threads:
        on = {"two": partial(solve_with, "line-l", 2), "one": partial(solve_with, "line-l", 1)}
        compare("threads on one cube", {**on}, 17, CUBES_ON_THREADS, given.rounds)
    else:
        for name in TABLES:
            tables.build(name)
        pin_to_one_core()
        each = {name: partial(solve_with, name, 1) for name in TABLES}
        compare("each table", {**each}, 15, CUBES_FOR_EACH_TABLE, given.rounds)


if __name__ == "__main__":
    main()
