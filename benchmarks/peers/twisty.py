"""The general search beside twsearch: whole commands on one thread, with an empty cache and 1 GB.

--peer is the twsearch program. It gets definitions that hold only the pieces which move, and
writes no tables. The times are CPU times.
"""

import os
import random
import re
import resource
import sys
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from _rounds import alternate, argument_parser, pin_to_one_core, report, run_program

from prunekit import twisty

OURS = [sys.executable, "-m", "prunekit"]


def definition(name: str, moves: str) -> str:
    """In twsearch's format, where a twist is listed at the position that its piece leaves."""
    puzzle = twisty.load(name)
    turns = {move: puzzle._turns[move] for move in moves.split()}
    moved = np.any([turn != puzzle.solved for turn in turns.values()], axis=0)
    sets, solved, blocks = [], [], {move: [f"Move {move}"] for move in turns}
    for orbit, every in puzzle._orbits.items():
        if not len(places := every[moved[every].any(axis=1)]):
            continue
        where = {place: at for at, place in np.ndenumerate(places)}
        sources = {m: [where[place] for place in turn[places[:, 0]]] for m, turn in turns.items()}
        twists = any(twist for each in sources.values() for _, twist in each)
        sets.append(f"Set {orbit} {len(places)} {places.shape[1] if twists else 1}")
        solved += [orbit, " ".join(str(at + 1) for at in range(len(places)))]
        for move, each in sources.items():
            blocks[move] += [orbit, " ".join(str(piece + 1) for piece, _ in each)]
            blocks[move] += [" ".join(str(twist) for _, twist in sorted(each))]
    lines = [f"Name {name}", *sets, "Solved", *solved, "End"]
    return "\n".join([*lines, *(line for each in blocks.values() for line in [*each, "End"]), ""])


def random_moves(faces: str, length: int, count: int) -> list[str]:
    draw, texts = random.Random(17), []
    for _ in range(count):
        face, words = draw.randrange(len(faces)), []
        for _ in range(length):
            face = (face + draw.randrange(1, len(faces))) % len(faces)
            words.append(faces[face] + draw.choice(["", "2", "'"]))
        texts.append(" ".join(words))
    return texts


def cpu_run(command: Sequence[object], stdin: str = "") -> tuple[float, str]:
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    with tempfile.TemporaryDirectory() as cache:
        os.environ["PRUNEKIT_CACHE"], before = cache, used()
        output = run_program(command, stdin)[1]
        return used() - before, output


def compare(
    peer: Path, rounds: int, title: str, name: str, moves: str, memory: int, texts: list[str] | None
) -> None:
    """Solves the scrambles, or without any counts the states at each depth."""
    answers: set[tuple[int, ...]] = set()
    with tempfile.TemporaryDirectory() as folder:
        puzzle, scrambles = Path(folder, "puzzle.tws"), Path(folder, "scrambles.txt")
        puzzle.write_text(definition(name, moves))
        scrambles.write_text("".join(f"{text}\n" for text in texts or ()))

        def check(solutions: list[str]) -> None:
            after = [f"{a} {b}" for a, b in zip(texts or (), solutions, strict=True)]
            if (twisty.to_array(name, after) != twisty.load(name).solved).any():
                sys.exit("a solution is wrong")
            answers.add(tuple(len(solution.split()) for solution in solutions))

        def ours() -> float:
            job = ["solve", name, "-f", scrambles] if texts else ["count", name]
            seconds, output = cpu_run([*OURS, "twisty", *job, "--moves", moves, "--threads", 1])
            if texts:
                check(output.splitlines())
            else:
                answers.add(tuple(map(int, output.split()[1::2])))
            return seconds

        def theirs() -> float:
            options = [
                "-t",
                1,
                "--nowrite",
                "-M",
                memory,
                *(["--quiet", "-s"] if texts else ["-g"]),
            ]
            seconds, output = cpu_run([peer, *options, puzzle], scrambles.read_text())
            if texts:
                check(re.findall(r"^(?: .*)?(?=\n)", output, re.MULTILINE))
            else:
                counts = map(int, re.findall(r"^Dist \d+ cnt (\d+)", output, re.MULTILINE))
                answers.add(tuple(count for count in counts if count))
            return seconds

        report(title, alternate({"prunekit": ours, "twsearch": theirs}, rounds))
    if len(answers) != 1:
        sys.exit("the lengths or the counts differ")


def first_answer(*words: str) -> float:
    return cpu_run([*OURS, "cube", "solve", "--threads", 1, *words])[0]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--peer", type=Path, help="the twsearch program")
    parser.add_argument("--only", default="", help="run the jobs whose titles contain this")
    options = parser.parse_args()
    pin_to_one_core()

    def random_states(name: str, moves: str, count: int) -> list[str]:
        return list(map(str, twisty.scrambles(name, count, moves=moves, seed=1)))

    jobs = {
        "20 of 17 moves in <R,U,F>": ("3x3x3", "R U F", 1024, lambda: random_moves("RUF", 17, 20)),
        "300,000 2x2x2s": ("2x2x2", "R U F", 64, lambda: random_states("2x2x2", "R U F", 300_000)),
        "100,000 in <R,U>": ("3x3x3", "R U", 1024, lambda: random_states("3x3x3", "R U", 100_000)),
        "counts of the Skewb": ("skewb", "R U L B", 1024, lambda: None),
        "counts of <R,U>": ("3x3x3", "R U", 1024, lambda: None),
    }
    for title, (name, moves, memory, texts) in jobs.items():
        if options.peer and options.only in title:
            compare(options.peer, options.rounds, title, name, moves, memory, texts())
    for title, words in {
        "a first cross": ["--step", "cross", *random_moves("URFDLB", 20, 1)],
        "a first algorithm": ["--moves", "R U", "R2 U R U R' U' R' U' R' U R'"],
    }.items():
        if options.only in title:
            report(title, alternate({"prunekit": partial(first_answer, *words)}, options.rounds))


if __name__ == "__main__":
    main()
