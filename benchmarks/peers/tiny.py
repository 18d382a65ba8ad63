"""The tiny tables beside min2phase, on one core and the same cubes.

Give a command that serves min2phase. For each line of its input, a length limit and then cubes as
facelets, with spaces between, it solves them all and prints one line: its thread's processor
seconds for that, and then the solutions, with commas between. Both sides warm up first, and every
solution is replayed.
"""

import subprocess
import time
from functools import partial

from _rounds import alternate, argument_parser, pin_to_one_core, report
from twophase import SEED, States, checked

from prunekit import cube

CUBES = 2_000


def solve_with_prunekit(states: States, limit: int) -> tuple[float, list[str]]:
    start = time.process_time()
    found = cube.solve_many(states, max_length=limit, tables="tiny", threads=1)
    return time.process_time() - start, list(map(str, found))


def solve_with_peer(
    peer: subprocess.Popen[str], states: States, limit: int
) -> tuple[float, list[str]]:
    assert peer.stdout is not None
    print(limit, *map(cube.Cube, states), file=peer.stdin, flush=True)
    seconds, *solutions = peer.stdout.readline().split(",")
    return float(seconds), solutions


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("command", nargs="+", help="after --, the command and its arguments")
    arguments = parser.parse_args()
    pin_to_one_core()
    pipe = subprocess.PIPE
    with subprocess.Popen(arguments.command, stdin=pipe, stdout=pipe, text=True) as peer:
        solvers = {"prunekit": solve_with_prunekit, "min2phase": partial(solve_with_peer, peer)}
        for solver in solvers.values():
            checked(solver, cube.random_states(CUBES, seed=SEED + 1), 21)
        states = cube.random_states(CUBES, seed=SEED)
        for limit in (21, 22):
            runs = {name: partial(checked, each, states, limit) for name, each in solvers.items()}
            report(f"{limit} moves or fewer", alternate(runs, arguments.rounds), CUBES, "cube")


if __name__ == "__main__":
    main()
