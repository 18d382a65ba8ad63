"""Times sudoku.generate against `qqwing --generate` at each level, by CPU time on one core.

    python benchmarks/peers/sudoku_generate.py [--symmetry rotate180] [--puzzles 100]

Both make puzzles from which no clue can go with its images. qqwing seeds itself, so its puzzles
differ from round to round. Each side's puzzles are rated by the other, outside the timing.
"""

import csv
import os
import sys
import time
from functools import partial

from _rounds import alternate, argument_parser, pin_to_one_core, report, run_program

from prunekit import sudoku

LEVELS = ("simple", "easy", "intermediate", "expert")
# prunekit makes so many times more puzzles, so that its time is long enough to measure.
SCALE = 100


def ours(level: str, symmetry: str, count: int) -> float:
    start = time.process_time()
    puzzles = sudoku.generate(SCALE * count, level=level, symmetry=symmetry, threads=1)
    seconds = time.process_time() - start
    _, table = run_program(["qqwing", "--solve", "--stats", "--csv"], f"{puzzles[:count]}\n")
    if {row["Difficulty"].lower() for row in csv.DictReader(table.splitlines())} != {level}:
        sys.exit(f"qqwing does not call all of prunekit's puzzles {level}")
    return seconds / len(puzzles)


def theirs(level: str, symmetry: str, count: int) -> float:
    before = os.times()
    _, lines = run_program(
        ["qqwing", "--generate", count, "--difficulty", level, "--symmetry", symmetry, "--one-line"]
    )
    after = os.times()
    if sudoku.rate_many(lines.split(), threads=1).levels.tolist() != [level] * count:
        sys.exit(f"prunekit does not call all of qqwing's puzzles {level}")
    user = after.children_user - before.children_user
    return (user + after.children_system - before.children_system) / count


def main() -> None:
    parser = argument_parser(__doc__)
    symmetries = ("rotate180", "rotate90", "mirror", "flip")
    parser.add_argument("--symmetry", choices=symmetries, default="rotate180")
    parser.add_argument("--puzzles", type=int, default=100, help="qqwing's in each round (100)")
    arguments = parser.parse_args()
    pin_to_one_core()
    for level in LEVELS:
        contenders = {
            name: partial(make, level, arguments.symmetry, arguments.puzzles)
            for name, make in (("prunekit", ours), ("qqwing", theirs))
        }
        report(level, alternate(contenders, arguments.rounds), unit="puzzle")


if __name__ == "__main__":
    main()
