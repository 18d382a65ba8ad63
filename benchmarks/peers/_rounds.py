"""What the side-by-side comparisons share: alternating rounds, and ratios with their range.

A machine's speed drifts, so a ratio is taken within each round and never between rounds. This
folder has no __init__.py, which keeps asv from importing it.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from prunekit.bench._words import duration

Result = TypeVar("Result")


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--rounds", type=_positive, default=3, help="alternating rounds (3)")
    return parser


def _positive(text: str) -> int:
    if not text.isdigit() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def pin_to_one_core() -> None:
    """Keeps this process and its children on one core, where the system allows it."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def timed(call: Callable[[], Result]) -> tuple[float, Result]:
    start = time.perf_counter()
    result = call()
    return time.perf_counter() - start, result


def run_program(command: Sequence[object], stdin: str = "") -> tuple[float, str]:
    """The wall time of a program, start-up included, and its output. Exits if it fails."""
    words = [str(word) for word in command]
    try:
        seconds, ended = timed(
            lambda: subprocess.run(words, input=stdin, capture_output=True, text=True, check=False)
        )
    except OSError as error:
        sys.exit(f"cannot run {words[0]}: {error.strerror}")
    if ended.returncode != 0:
        sys.exit(f"{words[0]} ended with status {ended.returncode}:\n{ended.stderr[-2000:]}")
    return seconds, ended.stdout


def alternate(contenders: Mapping[str, Callable[[], float]], rounds: int) -> dict[str, list[float]]:
    """Calls each contender once a round, and collects the seconds that it returns."""
    seconds: dict[str, list[float]] = {name: [] for name in contenders}
    order = list(contenders)
    for _ in range(rounds):
        for name in order:
            seconds[name].append(contenders[name]())
        order.reverse()  # so that a steady drift favours nobody
    return seconds


def report(
    title: str, seconds: Mapping[str, Sequence[float]], operations: int = 1, unit: str = "run"
) -> None:
    """Prints each median with its range, and how many times faster the first contender is."""
    ours, *peers = seconds
    rows = dict(seconds)
    if len(peers) > 1:
        fastest = min(peers, key=lambda name: statistics.median(seconds[name]))
        rows[f"fastest peer ({fastest})"] = seconds[fastest]
    width = max(map(len, rows))
    print(f"{title}: time per {unit}, median (range) of {len(seconds[ours])} rounds")
    for name, times in rows.items():
        line = f"  {name:<{width}}  {_spread([each / operations for each in times], duration)}"
        if name != ours:
            ratios = [theirs / mine for theirs, mine in zip(times, seconds[ours], strict=True)]
            line += f"  speed of {ours}: {_spread(ratios, '{:.2f}x'.format)}"
        print(line, flush=True)


def _spread(values: Sequence[float], show: Callable[[float], str]) -> str:
    return f"{show(statistics.median(values))} ({show(min(values))} to {show(max(values))})"
