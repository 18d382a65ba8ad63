"""Proves the verdicts of `prunekit versus` on this machine, with three busy processes beside it.

Side B is the installed package with a fault planted in one of its functions. Start it on an idle
machine, where it first finds how much extra work makes each workload 5% slower. Then every core
runs trials, for about half an hour on two. It needs Linux and valgrind.
"""

import argparse
import json
import os
import queue
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from prunekit._core import probe
from prunekit.bench import workloads
from prunekit.bench._apart import callgrind
from prunekit.bench._apart.side import Side

BUSY_PROCESSES = 3
LONGEST_TRIAL_SECONDS = 120
WRONG_ANSWER = "a wrong answer"

# Each workload, the function that it times, and the array in that function's result.
TARGETS = {
    "twophase.solve_21[small]": ("cube", "solve_many", "found.moves"),
    "sudoku.solve_hard": ("sudoku", "solve_many", "found.grids"),
    "twophase.lookup[small]": ("cube", "lookup", "found"),
}

# Python runs a module of this name as it starts.
SITECUSTOMIZE = """
from dataclasses import replace
from prunekit import {module} as module
from prunekit._core import probe

def planted(*arguments, original=module.{function}, **options):
    found = original(*arguments, **options)
    {fault}
    return found

module.{function} = planted
"""


@dataclass
class Plant:
    """``must_fail`` is the share of trials that must catch it. If that is 0, none may fail."""

    name: str
    workload: str
    code: str
    must_fail: float
    trials: int
    options: tuple[str, ...] = ()
    results: list[tuple[int, float, dict[str, object]]] = field(default_factory=list)

    def holds(self) -> bool:
        if any(seconds >= LONGEST_TRIAL_SECONDS for _, seconds, _ in self.results):
            return False
        failed = [row for code, _, row in self.results if code]
        if not self.must_fail:
            return not failed
        return sum(map(self._caught_by, failed)) >= self.must_fail * self.trials

    def _caught_by(self, row: dict[str, object]) -> bool:
        """A plant that merely crashes its side fails too, and proves nothing."""
        if self.name == WRONG_ANSWER:
            return row["verdict"] == "wrong" and "gave a wrong answer" in str(row["reason"])
        return row["verdict"] in ("slower", "more work")


def planted(workload: str, fault: str) -> str:
    module, function, array = TARGETS[workload]
    return SITECUSTOMIZE.format(module=module, function=function, fault=fault.format(array=array))


def spin(steps: float) -> str:
    return f"probe.reference_loop({round(steps)}, 1)"


def steps_in_one_call(workload: workloads.PinnedWorkload) -> float:
    """How many steps of the reference loop take as long as the workload, on an idle machine."""
    inputs, steps = workload.prepare(), 1_000_000
    while True:
        psutil.cpu_percent()
        ratios = []
        for _ in range(40):
            call = workload.sample(inputs).seconds_per_operation * workload.operations
            start = time.thread_time()
            probe.reference_loop(steps, 1)
            ratios.append(call / (time.thread_time() - start))
        # This process is one busy core.
        if psutil.cpu_percent() / 100 * psutil.cpu_count() < 1.15:
            return steps * statistics.median(ratios)
        print("waiting for an idle machine", file=sys.stderr)
        time.sleep(5)


def steps_in_instructions(workload: workloads.PinnedWorkload, scratch: Path) -> float:
    """How many steps of the reference loop have as many instructions as the workload."""
    steps = 1_000_000
    plain, more = (
        callgrind.count(Side.parse(side_with(planted(workload.id, spin(each)), scratch)), workload)
        for each in (0, steps)
    )
    return steps * plain.total / (more.total - plain.total)


def side_with(code: str, scratch: Path) -> str:
    folder = Path(tempfile.mkdtemp(dir=scratch))
    (folder / "sitecustomize.py").write_text(code)
    return f"PYTHONPATH={os.pathsep.join([str(folder), os.environ.get('PYTHONPATH', '')])}"


def plants(name: str, timed: int, counted: int, scratch: Path) -> list[Plant]:
    workload = next(each for each in workloads.up_to("quick") if each.id == name)
    slower = spin(0.05 * steps_in_one_call(workload))
    print(f"{name}: 5% more time is {slower}", flush=True)
    chosen = [
        Plant("a comment", name, "# Only a comment.\n", 0, timed),
        Plant("5% more time", name, planted(name, slower), 0.95, timed),
        Plant(WRONG_ANSWER, name, planted(name, "{array}.flat[0] ^= 1"), 1, counted),
    ]
    # With a short time limit, only the counts can catch these.
    brief = ("--time-limit", "0")
    if counted:
        longer = planted(name, spin(0.02 * steps_in_instructions(workload, scratch)))
        chosen.append(
            Plant("2% more instructions", name, longer, 1, counted, ("--instructions", *brief))
        )
    if workload.kind == "solve":
        more = planted(name, "found = replace(found, nodes=round(found.nodes * 1.02))")
        chosen.append(Plant("2% more nodes", name, more, 1, counted, brief))
    return [each for each in chosen if each.trials]


def trial(plant: Plant, cores: queue.Queue[int], scratch: Path) -> None:
    core = cores.get()
    command = ["taskset", "-c", str(core), sys.executable, "-m", "prunekit", "versus", "--json"]
    command += [".", side_with(plant.code, scratch), "--only", plant.workload, *plant.options]
    start = time.monotonic()
    ended = subprocess.run(command, capture_output=True, text=True, check=False)
    seconds = time.monotonic() - start
    cores.put(core)
    row = json.loads(ended.stdout)
    plant.results.append((ended.returncode, seconds, row))
    print(f"{plant.name}, exit {ended.returncode}, {seconds:.0f} s: {row}", file=sys.stderr)


def run_trials(chosen: list[Plant], scratch: Path) -> None:
    cores: queue.Queue[int] = queue.Queue()
    for core in os.sched_getaffinity(0):
        cores.put(core)
    spinning = [sys.executable, "-c", "while True: pass"]
    busy = [subprocess.Popen(spinning) for _ in range(BUSY_PROCESSES)]
    try:
        turns = range(max(plant.trials for plant in chosen))
        order = [plant for turn in turns for plant in chosen if turn < plant.trials]
        with ThreadPoolExecutor(cores.qsize()) as pool:
            list(pool.map(lambda plant: trial(plant, cores, scratch), order))
    finally:
        for process in busy:
            process.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--timed", type=int, default=20, help="trials that time decides (20)")
    parser.add_argument("--counted", type=int, default=5, help="trials of the other faults (5)")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="prunekit-") as scratch:
        counts = arguments.timed, arguments.counted
        chosen = [plant for name in TARGETS for plant in plants(name, *counts, Path(scratch))]
        run_trials(chosen, Path(scratch))
    for plant in chosen:
        codes, seconds, rows = zip(*plant.results, strict=True)
        verdicts = Counter(row["verdict"] for row in rows)
        print(
            f"{plant.workload}, {plant.name}: {codes.count(1)} of {len(codes)} failed "
            f"{dict(verdicts)}; {statistics.median(seconds):.0f} s a trial, at most "
            f"{max(seconds):.0f} s; {'as required' if plant.holds() else 'NOT AS REQUIRED'}"
        )
    sys.exit(0 if all(plant.holds() for plant in chosen) else 1)


if __name__ == "__main__":
    main()
