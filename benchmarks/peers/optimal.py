"""The optimal solver: beside vcube or nxopt on one core, on two threads, and with each table.

--vcube is its `vc-optimal` program, with the table of coordinate 112 already built. The cubes are
seeded scrambles of 16 or 17 moves, and seeded random cubes that need 18. A solve's time depends
much on luck, so each round has cubes of its own.

--nxopt is that program in quarter turns, with its table of 2.6 GB beside it. --cubes has a heading,
and then a line of facelets and a length for each cube, of which the first 30 count. --large takes
the cubes that need 18 moves. Both are long, so --skip lets a later round run alone.
"""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import psutil
from _replay import replayed_cost
from _rounds import alternate, argument_parser, pin_to_one_core, report, timed

from prunekit import cube, tables
from prunekit.cube._workloads.optimal import scrambles

CUBES_BESIDE_VCUBE = {16: 30, 17: 12, 18: 8}
CUBES_BESIDE_NXOPT = 30
# Of the seeded random cubes, the first 24 that need 18 moves.
DEEP_CUBES = tuple(sorted(set(range(31)) - {1, 5, 8, 16, 18, 19, 25}))
CUBES_ON_THREADS = 4
CUBES_FOR_EACH_TABLE = 5
TABLES = ("line-l", "line-m", "line-s", "huge", "standard")

# Takes scrambles, and gives the seconds that it took and the solutions.
Solver = Callable[[list[str]], tuple[float, list[str]]]
# The same for the facelets of one cube, in CPU time.
OneSolver = Callable[[str], tuple[float, str]]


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


def deep_scrambles() -> list[str]:
    texts = cube.scrambles(DEEP_CUBES[-1] + 1, seed=2018)
    return [str(texts[number]) for number in DEEP_CUBES]


def compare(title: str, solvers: dict[str, Solver], moves: int, count: int, rounds: int) -> None:
    wanted = count * rounds
    texts = deep_scrambles()[:wanted] if moves == 18 else scrambles(wanted, moves, seed=2018)
    if len(texts) < wanted:
        sys.exit(f"{len(texts)} cubes of {moves} moves are too few for {rounds} rounds")
    lengths: dict[str, int] = {}

    def rounds_of(solver: Solver) -> Iterator[float]:
        for first in range(0, len(texts), count):
            batch = texts[first : first + count]
            seconds, solutions = solver(batch)
            for text, solution in zip(batch, solutions, strict=True):
                length = replayed_cost(text, solution)
                if lengths.setdefault(text, length) != length:
                    sys.exit(f"{text} was solved in {lengths[text]} moves, and by {solution}")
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


def solve_one(table: str, metric: str, facelets: str) -> tuple[float, str]:
    start = time.process_time()
    solution = cube.solve_optimal(facelets, metric=metric, tables=table, threads=1)
    return time.process_time() - start, str(solution)


def solve_one_with_nxopt(process: "subprocess.Popen[str]", facelets: str) -> tuple[float, str]:
    """The line after its report has the turns that make the cube, such as R1 and U3."""
    assert process.stdin
    assert process.stdout
    cpu_times = psutil.Process(process.pid).cpu_times
    start = sum(cpu_times()[:2])
    print(cube.Cube(facelets).reid(), file=process.stdin, flush=True)
    for line in process.stdout:
        if line.startswith("Solved"):
            turns = reversed(process.stdout.readline().split())
            moves = " ".join(turns).replace("1", "'").replace("3", "")
            return sum(cpu_times()[:2]) - start, moves
    sys.exit("nxopt gave no answer")


def cube_by_cube(
    solvers: dict[str, OneSolver], metric: str, cubes: list[tuple[str, int]], rounds: range
) -> None:
    """Long solves alternate at each cube. A round is the sum of a third of the cubes."""
    count = len(cubes) // 3
    if count == 0 or len(cubes) % 3:
        sys.exit(f"{len(cubes)} cubes do not make three equal rounds")
    cubes = cubes[rounds.start * count : rounds.stop * count]
    seconds: dict[str, list[float]] = {name: [] for name in solvers}
    print("length", *solvers, sep="\t")
    for number, (facelets, length) in enumerate(cubes):
        for name in reversed(solvers) if number % 2 else solvers:
            taken, solution = solvers[name](facelets)
            if replayed_cost(facelets, solution, metric) != length:
                sys.exit(f"{name} gave {solution} for {facelets}, which needs {length} moves")
            seconds[name].append(taken)
        print(length, *(f"{each[-1]:.2f}" for each in seconds.values()), sep="\t", flush=True)
    sums = {
        name: [sum(each[first : first + count]) for first in range(0, len(cubes), count)]
        for name, each in seconds.items()
    }
    report("one shortest solution, CPU time", sums, count, "cube")


def beside_nxopt(program: Path, file: Path, lengths: list[int] | None, rounds: range) -> None:
    lines = file.read_text().splitlines()[1 : 1 + CUBES_BESIDE_NXOPT]
    cubes = [(facelets, int(length)) for facelets, length in map(str.split, lines)]
    cubes = [each for each in cubes if not lengths or each[1] in lengths]
    tables.build("line-l-quarter")
    pin_to_one_core()
    with subprocess.Popen(
        [program.resolve(), "-t", "1", "-"],
        cwd=program.parent,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as peer:
        solvers: dict[str, OneSolver] = {
            "prunekit": partial(solve_one, "line-l-quarter", "quarter"),
            "nxopt": partial(solve_one_with_nxopt, peer),
        }
        for solver in solvers.values():
            solver(str(cube.Cube("R U")))  # loads the table
        cube_by_cube(solvers, "quarter", cubes, rounds)


def beside_line_l(table: str, rounds: range) -> None:
    cubes = [(str(cube.Cube(text)), 18) for text in deep_scrambles()]
    solvers: dict[str, OneSolver] = {}
    for name in (table, "line-l"):
        solvers[name] = partial(solve_one, name, "face")
        solvers[name](str(cube.Cube("R U")))  # loads the table
    pin_to_one_core()
    cube_by_cube(solvers, "face", cubes, rounds)


def main() -> None:
    parser = argument_parser(__doc__)
    choice = parser.add_mutually_exclusive_group(required=True)
    choice.add_argument("--vcube", type=Path, metavar="PROGRAM")
    choice.add_argument("--nxopt", type=Path, metavar="PROGRAM", help="in quarter turns")
    choice.add_argument("--large", choices=("line-xl", "line-xxl"), help="beside line-l")
    choice.add_argument("--threads", action="store_true", help="two threads beside one")
    choice.add_argument("--tables", action="store_true", help="each table, which needs 4.2 GB")
    parser.add_argument("--depth", type=int, choices=CUBES_BESIDE_VCUBE, help="beside vcube (all)")
    parser.add_argument("--cubes", type=Path, metavar="FILE")
    parser.add_argument("--lengths", type=int, nargs="+", help="only these of --cubes (all)")
    parser.add_argument("--skip", type=int, choices=range(3), default=0, help="so many rounds")
    given = parser.parse_args()
    rounds = range(given.skip, min(given.skip + given.rounds, 3))
    if given.nxopt:
        if not given.cubes:
            parser.error("--nxopt needs --cubes")
        beside_nxopt(given.nxopt, given.cubes, given.lengths, rounds)
    elif given.large:
        beside_line_l(given.large, rounds)
    elif given.vcube:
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
