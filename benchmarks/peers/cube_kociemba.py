"""Single solves on the small tables, beside the default call of the kociemba package.

The package must be installed where this script can import it.
"""

import importlib
import statistics
import sys
from collections.abc import Callable
from functools import partial

from _replay import replayed_cost
from _rounds import alternate, argument_parser, pin_to_one_core, report, timed

from prunekit import cube
from prunekit.compat import kociemba


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--cubes", type=int, default=1000, help="random cubes (1000)")
    parser.add_argument("--seed", type=int, default=2075)
    arguments = parser.parse_args()
    try:
        original = importlib.import_module("kociemba")
    except ImportError:
        sys.exit("the kociemba package is not installed")
    if "lib" not in vars(original):
        sys.exit("the kociemba package lacks its C extension, so the comparison would be unfair")

    pin_to_one_core()
    states = [
        str(cube.Cube(row)) for row in cube.random_states(arguments.cubes, seed=arguments.seed)
    ]
    solvers: dict[str, Callable[[str], object]] = {
        "cube.solve, 21 or fewer": partial(cube.solve, max_length=21, tables="small"),
        "compat.kociemba": kociemba.solve,
        "kociemba": original.solve,
    }
    mean_lengths = {}

    def solve_all(name: str) -> float:
        solvers[name](states[0])
        seconds, solutions = timed(lambda: [str(solvers[name](state)) for state in states])
        mean_lengths[name] = statistics.mean(map(replayed_cost, states, solutions))
        return seconds

    seconds = alternate({name: partial(solve_all, name) for name in solvers}, arguments.rounds)
    *ours, peer = solvers
    for name in ours:
        pair = {name: seconds[name], peer: seconds[peer]}
        report(f"{len(states):,} random cubes", pair, len(states), "cube")
    for name, length in mean_lengths.items():
        print(f"mean length, {name}: {length:.2f}")


if __name__ == "__main__":
    main()
