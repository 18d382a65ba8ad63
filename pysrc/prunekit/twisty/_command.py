"""``prunekit twisty``."""

import json
from collections.abc import Sequence
from typing import Any

import click

from prunekit._arguments import check_seed, check_threads
from prunekit._questions import USUAL_TIMEOUT
from prunekit._records import read_text
from prunekit.cli._batch import batch_options
from prunekit.cli._batch_run import Batch
from prunekit.cli._one_puzzle import warn_if_unquoted
from prunekit.cli._options import (
    as_wrong_call,
    count_option,
    json_option,
    seed_option,
    threads_option,
    timeout_option,
)
from prunekit.cli._output import Output, output_options
from prunekit.cli._question_options import (
    free_option,
    memory_option,
    moves_option,
    question_options,
    solutions_option,
)
from prunekit.twisty._kpuzzle import MAX_JSON_CHARACTERS
from prunekit.twisty._scrambles import SUBSETS, Scrambler
from prunekit.twisty._solver import Solver
from prunekit.twisty._task import SolveTwisty

_SCRAMBLES_A_STEP = 256


def _read_goal(context: click.Context, option: click.Parameter, goal: str | None) -> str | None:
    if goal is None or not goal.lower().endswith(".json"):
        return goal
    with as_wrong_call():
        return read_text(goal, MAX_JSON_CHARACTERS)


_goal_option = click.option(
    "--goal",
    metavar="STATE",
    callback=_read_goal,
    help="Reach this in place of the solved puzzle: a scramble, stickers with ? for those that do "
    "not matter, or a KPuzzle pattern in a file named *.json.",
)


@click.group()
def command() -> None:
    """Solve, count and scramble any twisty puzzle, with any moves, metric and goal.

    A PUZZLE is 2x2x2, 3x3x3, skewb, pyraminx, or a KPuzzle JSON file.
    """


@command.command()
@click.argument("puzzle")
@click.argument("states", nargs=-1, metavar="[STATE]...")
@question_options
@_goal_option
@free_option
@solutions_option
@click.option("--all", is_flag=True, help="Print every shortest solution, with '; ' between them.")
@click.option("--max-length", type=int, metavar="N", help="The most allowed, in the metric.")
@timeout_option(USUAL_TIMEOUT)
@memory_option
@batch_options
def solve(states: Sequence[str], batch: Batch, **settings: Any) -> None:
    """Print a shortest solution for each state, one a line.

    A STATE is a scramble in quotes, or the stickers of a built-in puzzle. With no STATE and no
    FILE, they are read from standard input.

    \b
      prunekit twisty solve 2x2x2 -f scrambles.txt
      prunekit twisty solve 3x3x3 --moves "R U" --free U "R U R' U R U2 R'"
    """
    task = SolveTwisty(json=batch.json, **settings)
    warn_if_unquoted(states)
    batch.run(task, states)


@command.command()
@click.argument("puzzle")
@question_options
@_goal_option
@memory_option
@json_option
@threads_option
@output_options
def count(as_json: bool, threads: int | None, output: Output, **settings: Any) -> None:
    """Print each depth from 0, and the number of states that far from the goal."""
    with as_wrong_call():
        solver = Solver(**settings)
    with output.open() as file:
        for depth, states in enumerate(solver.count(threads=threads)):
            entry = {"depth": depth, "count": states}
            print(json.dumps(entry) if as_json else f"{depth} {states}", file=file)


@command.command()
@click.argument("puzzle")
@moves_option
@click.option(
    "--subset",
    type=click.Choice(list(SUBSETS), case_sensitive=False),
    help="Scramble only this part of the 3x3x3.",
)
@count_option
@seed_option
@json_option
@threads_option
@output_options
def scramble(
    puzzle: str,
    moves: str | None,
    subset: str | None,
    count: int,
    seed: int | None,
    as_json: bool,
    threads: int | None,
    output: Output,
) -> None:
    """Print scrambles of uniformly random states.

    The 2x2x2 and the Skewb follow the rules of competitions.
    """
    with as_wrong_call():
        scrambler = Scrambler(puzzle, moves, subset, check_seed(seed))

    def lines_of(items: range) -> list[str]:
        texts = map(str, scrambler.scrambles(items, check_threads(threads)))
        return [json.dumps({"scramble": text}) if as_json else text for text in texts]

    output.write_in_steps("scrambling", count, _SCRAMBLES_A_STEP, lines_of)
