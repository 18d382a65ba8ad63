"""The Pyraminx solver on one core: beside PyraminXolver, from nothing, and at each look-ahead.

--peer is a folder from which `pyraminxolver` can be imported, with its graph already set up.
"""

import importlib
import statistics
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from _rounds import alternate, argument_parser, pin_to_one_core, report, run_program, timed

from prunekit import pyraminx
from prunekit._core.pyraminx import DIAMETER
from prunekit.tables import _store
from prunekit.tables._catalog import registered

PEER_SCRAMBLES = 10_000
CONTEST_STATES = 100_000

# In a process of its own, with no table in memory or on disk.
CONTEST = """
import os, sys, time
os.environ["PRUNEKIT_STORAGE"] = "memory"
from prunekit import pyraminx
states = pyraminx.random_states({count}, seed=1, tips=False)
start = time.perf_counter()
found = pyraminx.solve_many(states, threads=1)
print(time.perf_counter() - start)
sys.exit(bool(found.messages))
"""


def beside_peer(folder: Path, rounds: int) -> None:
    sys.path.append(str(folder))
    peer = importlib.import_module("pyraminxolver").PyraminXolver()
    # The peer knows no tips.
    texts = [str(moves) for moves in pyraminx.scrambles(PEER_SCRAMBLES, seed=1, tips=False)]
    lengths = pyraminx.distances(texts).tolist()

    def ours() -> float:
        seconds, found = timed(lambda: pyraminx.solve_many(texts, threads=1))
        check([str(solution) for solution in found])
        return seconds

    def one_by_one(solve: Callable[[str], Any], first: Callable[[Any], str]) -> float:
        seconds, found = timed(lambda: [solve(text) for text in texts])
        check([first(each) for each in found])
        return seconds

    def check(solutions: list[str]) -> None:
        replayed = pyraminx.distances([f"{a} {b}" for a, b in zip(texts, solutions, strict=True)])
        if replayed.any() or [len(solution.split()) for solution in solutions] != lengths:
            sys.exit("a solution is wrong, or not shortest")

    theirs = partial(one_by_one, peer.search_scramble, lambda found: found[0][0])
    for title, mine in {
        "one solution each, as a batch": ours,
        "one solution, a call each": partial(one_by_one, pyraminx.solve, str),
        "all shortest solutions, a call each": partial(
            one_by_one, pyraminx.solve_all, lambda found: str(found[0])
        ),
    }.items():
        seconds = alternate({"prunekit": mine, "PyraminXolver": theirs}, rounds)
        report(title, seconds, len(texts), "scramble")


def from_nothing(rounds: int) -> None:
    def contest() -> float:
        return float(run_program([sys.executable, "-c", CONTEST.format(count=CONTEST_STATES)])[1])

    title = f"{CONTEST_STATES:,} sticker arrays, the table's build included"
    report(title, alternate({"prunekit": contest}, rounds))


def each_look_ahead(rounds: int) -> None:
    states = pyraminx.random_states(CONTEST_STATES, seed=1)

    def build(depth: int) -> float:
        name = "pyraminx" if depth == DIAMETER else f"pyraminx-{depth}"
        return timed(lambda: _store.generate(registered()[name], threads=1, huge=False))[0]

    def solve(depth: int) -> float:
        some = states[: 20 * 3**depth]
        pyraminx.solve(some[0], look_ahead=depth)
        seconds, _ = timed(lambda: pyraminx.solve_many(some, look_ahead=depth, threads=1))
        return seconds / len(some)

    def medians(measure: Callable[[int], float]) -> list[float]:
        contenders = {str(depth): partial(measure, depth) for depth in range(DIAMETER + 1)}
        return [statistics.median(each) for each in alternate(contenders, rounds).values()]

    costs = list(zip(medians(build), medians(solve), strict=True))
    print("look-ahead   build (ms)   solve (us)   quickest from this many states")
    quickest_from: dict[int, int] = {}
    for step in range(700):
        count = round(1.02**step)
        totals = [building + count * solving for building, solving in costs]
        quickest_from.setdefault(totals.index(min(totals)), count)
    for depth, (building, solving) in enumerate(costs):
        start = quickest_from.get(depth, "never")
        print(f"{depth:10} {building * 1e3:12.2f} {solving * 1e6:12.3f}   {start}")


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--peer", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    pin_to_one_core()
    from_nothing(options.rounds)
    each_look_ahead(options.rounds)
    if options.peer:
        beside_peer(options.peer, options.rounds)


if __name__ == "__main__":
    main()
