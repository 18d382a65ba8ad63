"""The two-phase solver beside cube20src and rob-twophase, on one core and the same cubes.

Give the path of each peer's `twophase` program. Each runs in its own folder, where it keeps its
tables, and with huge pages for its heap. Start-up is left out on all sides, and every solution
is replayed. The peers choose their metric when they are compiled, so give those that suit --metric.
For `release`, --other-python has another release of prunekit.
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
from _replay import replayed_cost
from _rounds import alternate, argument_parser, pin_to_one_core, report, run_program, timed
from numpy.typing import NDArray

from prunekit import cube
from prunekit.cube._metrics import METRICS

States = NDArray[np.uint8]
Solver = Callable[[States, int], tuple[float, Sequence[str]]]

CUBES_BY_LIMIT = {21: 10_000, 20: 10_000, 19: 100, 26: 1_000}
SEED = 20_19_21
IMPROVED_CUBES = 1_000
IMPROVE_MS = 10
# What a release runs in a process of its own. The first batch loads the tables and warms them.
BATCH = """
import sys, time
from prunekit import cube
states = cube.to_array(sys.stdin.read().split())
options = {"tables": sys.argv[1], "max_length": int(sys.argv[2]), "threads": 1}
cube.solve_many(states[:100], **options)
start = time.perf_counter()
found = cube.solve_many(states, **options)
print(time.perf_counter() - start, *found, sep="\\n")
"""


def solve_with_prunekit(
    states: States, limit: int, metric: str = "face", threads: int = 1, improve: float | None = None
) -> tuple[float, list[str]]:
    solve = partial(cube.solve_many, tables="full", metric=metric, threads=threads, improve=improve)
    seconds, found = timed(lambda: solve(states, max_length=limit))
    return seconds, list(map(str, found))


def solve_with_release(
    python: str, tables: str, states: States, limit: int
) -> tuple[float, list[str]]:
    cubes = "\n".join(str(cube.Cube(state)) for state in states)
    seconds, *found = run_program([python, "-c", BATCH, tables, limit], cubes)[1].splitlines()
    return float(seconds), found


@contextmanager
def started(command: Sequence[object], folder: Path) -> Iterator[Callable[[str, str, int], str]]:
    """Gives `ask(input, marker, count)`, which returns the output once it has that many markers.

    The output goes through a file, so that the program is not interrupted for each line.
    """
    with (
        tempfile.NamedTemporaryFile("w") as sink,
        Path(sink.name).open() as output,
        subprocess.Popen(
            list(map(str, command)), stdin=subprocess.PIPE, stdout=sink, cwd=folder, text=True
        ) as process,
    ):

        def ask(request: str, marker: str, count: int) -> str:
            print(request, end="", file=process.stdin, flush=True)
            text = output.read()
            while text.count(marker) < count:
                if process.poll() is not None:
                    sys.exit(f"{command[0]} ended early:\n{text[-2000:]}")
                time.sleep(0.01)
                text += output.read()
            return text

        try:
            yield ask
        finally:
            process.kill()


def solve_with_rob(
    program: Path, states: States, limit: int, milliseconds: int = 600_000
) -> tuple[float, list[str]]:
    """The sum of the program's own times, which leave out its input and output."""
    requests = "".join(f"solve {cube.Cube(state)}\n" for state in states)
    with started([program, "-t", 1, "-l", limit, "-m", milliseconds], program.parent) as ask:
        output = ask(requests, "Ready!", 1 + len(states))
    # Without the brackets of axial moves, but with the length after them.
    output = re.sub(r"\((?=[A-Z])|(?<=[A-Z'])\)|(?<=[A-Z]2)\)", "", output)
    answers = re.findall(r"^([\d.]+)ms\n(?:(.*)\(\d+\)$)?", output, re.MULTILINE)
    return sum(float(ms) for ms, _ in answers) / 1000, [moves for _, moves in answers]


def solve_with_cube20src(program: Path, states: States, limit: int) -> tuple[float, list[str]]:
    """The program prints the moves that make a cube, so it is given the inverses."""
    requests = "".join(f"{cube.Cube(state).inverse().reid()}\n" for state in states)
    with started([program, "-s", limit], program.parent) as ask:
        ask("R1\n", "\nR1\n", 1)
        seconds, output = timed(lambda: ask(requests + "\n", "Solution", len(states) + 1))
    return seconds, re.findall(r"^((?:[URFDLB][123])+)$", output, re.MULTILINE)


def merged_cost(state: States, moves: str, metric: str) -> int:
    """The peers spell a half turn as two quarter turns."""
    return replayed_cost(state, str(cube.simplify_moves(moves)), metric)


def checked(solver: Solver, states: States, limit: int, metric: str = "face") -> float:
    seconds, solutions = solver(states, limit)
    for state, moves in zip(states, solutions, strict=True):
        if merged_cost(state, moves, metric) > limit:
            sys.exit(f"{moves!r} costs over {limit}")
    return seconds


def compare_costs(metric: str, rob: Path | None, rounds: int) -> None:
    """Neither has a limit to meet. A cube that the peer leaves unsolved is left out of its mean."""
    states = cube.random_states(IMPROVED_CUBES, seed=SEED)
    solvers = {
        "prunekit": partial(solve_with_prunekit, states, 30, metric, improve=IMPROVE_MS / 1000)
    }
    if rob:
        solvers["rob-twophase"] = partial(solve_with_rob, rob.resolve(), states, -1, IMPROVE_MS)
    print(f"mean cost after {IMPROVE_MS} ms, in the {metric} metric")
    for name in [*solvers] * rounds:
        seconds, solutions = solvers[name]()
        pairs = zip(states, solutions, strict=True)
        costs = [merged_cost(state, moves, metric) for state, moves in pairs if moves]
        print(
            f"  {name:<12}  {statistics.mean(costs):.2f} for {len(costs)} cubes, "
            f"in {1000 * seconds / len(states):.2f} ms each",
            flush=True,
        )


def compare_releases(other_python: str, rounds: int) -> None:
    pythons = {"this release": sys.executable, "the other": other_python}
    for tables, count in (("full", CUBES_BY_LIMIT[20]), ("small", 1_000)):
        states = cube.random_states(count, seed=SEED)
        runs = {
            name: partial(checked, partial(solve_with_release, python, tables), states, 20)
            for name, python in pythons.items()
        }
        report(f"20 moves or fewer, {tables} tables", alternate(runs, rounds), count, "cube")


def build_with_prunekit() -> float:
    """Start-up and saving the tables are counted, here and for the peer."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PRUNEKIT_CACHE"] = folder
        return run_program([sys.executable, "-m", "prunekit", "tables", "build", "full"])[0]


def build_with_rob(program: Path) -> float:
    with tempfile.TemporaryDirectory() as folder, started([program], Path(folder)) as ask:
        return timed(lambda: ask("", "Ready!", 1))[0]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--cube20src", type=Path, metavar="PROGRAM")
    parser.add_argument("--rob-twophase", type=Path, metavar="PROGRAM", dest="rob")
    parser.add_argument("--other-python", metavar="PROGRAM")
    parser.add_argument("--metric", choices=METRICS, default="face")
    parser.add_argument(
        "work", nargs="+",
        choices=[*map(str, CUBES_BY_LIMIT), "improve", "build", "threads", "release"],
        help="a length limit, the cost after 10 ms, building the tables, 2 threads against one, "
        "or 20 face turns beside another release",
    )  # fmt: skip
    arguments = parser.parse_args()
    if "release" in arguments.work and not arguments.other_python:
        parser.error("release needs --other-python")
    metric = arguments.metric
    os.environ["GLIBC_TUNABLES"] = "glibc.malloc.hugetlb=1"
    solvers: dict[str, Solver] = {"prunekit": partial(solve_with_prunekit, metric=metric)}
    if arguments.cube20src:
        solvers["cube20src"] = partial(solve_with_cube20src, arguments.cube20src.resolve())
    if arguments.rob:
        solvers["rob-twophase"] = partial(solve_with_rob, arguments.rob.resolve())
    cube.solve("R", tables="full", metric=metric)

    if "threads" in arguments.work:
        states = cube.random_states(CUBES_BY_LIMIT[20], seed=SEED)
        on = {
            name: partial(checked, partial(solve_with_prunekit, threads=threads), states, 20)
            for name, threads in (("two threads", 2), ("one thread", 1))
        }
        report("20 moves or fewer", alternate(on, arguments.rounds), len(states), "cube")
    pin_to_one_core()
    for limit, count in CUBES_BY_LIMIT.items():
        if str(limit) in arguments.work:
            states = cube.random_states(count, seed=SEED)
            runs = {
                name: partial(checked, each, states, limit, metric)
                for name, each in solvers.items()
            }
            report(f"{limit} moves or fewer", alternate(runs, arguments.rounds), count, "cube")
    if "release" in arguments.work:
        compare_releases(arguments.other_python, arguments.rounds)
    if "improve" in arguments.work:
        compare_costs(metric, arguments.rob, arguments.rounds)
    if "build" in arguments.work:
        builds: dict[str, Callable[[], float]] = {"prunekit": build_with_prunekit}
        if arguments.rob:
            builds["rob-twophase"] = partial(build_with_rob, arguments.rob.resolve())
        report("building both tables", alternate(builds, arguments.rounds))


if __name__ == "__main__":
    main()
