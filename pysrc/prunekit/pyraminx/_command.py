"""``prunekit pyraminx``."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

import click

from prunekit._arguments import check_seed
from prunekit._pictures import wants_colour
from prunekit._text import MAX_CHARACTERS
from prunekit.cli._batch import batch_options
from prunekit.cli._batch_run import Batch
from prunekit.cli._one_puzzle import one_text, out_of_json, warn_if_unquoted
from prunekit.cli._options import Whole, count_option, json_option, seed_option
from prunekit.cli._output import Output, output_options
from prunekit.jobs._task import move_lines
from prunekit.pyraminx import Pyraminx
from prunekit.pyraminx._notation import RECORD_FORMAT
from prunekit.pyraminx._random import draw_scrambles
from prunekit.pyraminx._task import SolvePyraminxes

_SCRAMBLES_A_STEP = 2048

_tips_option = click.option(
    "--tips/--no-tips", default=True, help="A Pyraminx (the default), or a Tetraminx."
)


@click.group()
def command() -> None:
    """Solve, scramble and draw the Pyraminx and the Tetraminx."""


@command.command()
@click.argument("states", nargs=-1, metavar="[STATE]...")
@click.option("--all", is_flag=True, help="Print every shortest solution, with '; ' between them.")
@click.option(
    "--max-length", type=Whole(0), metavar="N", help="The most moves allowed, tips included."
)
@click.option(
    "--look-ahead",
    type=int,
    metavar="DEPTH",
    help="Build the table only this deep, 0 to 11. By default it is chosen for the work.",
)
@batch_options
def solve(states: Sequence[str], batch: Batch, **settings: Any) -> None:
    """Print a shortest solution for each state, one a line.

    A STATE is a scramble in quotes, or 36, 28 or 24 stickers in any four symbols. With no STATE
    and no FILE, they are read from standard input.

    \b
      prunekit pyraminx solve "U L' B R u"
      prunekit pyraminx solve -f scrambles.txt -o solutions.txt
    """
    warn_if_unquoted(states)
    batch.run(SolvePyraminxes(json=batch.json, **settings), states)


@command.command()
@count_option
@seed_option
@_tips_option
@click.option("--states", is_flag=True, help="Print the puzzles as 36 stickers, and no moves.")
@json_option
@output_options
def scramble(
    count: int, seed: int | None, tips: bool, states: bool, as_json: bool, output: Output
) -> None:
    """Print random-state scrambles: 11 moves, then the tips.

    The states are uniform among those that need at least 6 moves.
    """

    def with_state(moves: str) -> str:
        state = str(Pyraminx(moves))
        entry = {"state": state} if states else {"state": state, "scramble": moves}
        return json.dumps(entry) if as_json else state

    def lines_of(items: range) -> Iterable[str]:
        drawn = draw_scrambles(len(items), checked_seed, items.start, tips)
        lines = move_lines(drawn).decode().splitlines()
        return map(with_state, lines) if states or as_json else lines

    checked_seed = check_seed(seed)
    output.write_in_steps("scrambling", count, _SCRAMBLES_A_STEP, lines_of)


@command.command()
@click.argument("words", nargs=-1, metavar="[STATE]")
@click.option(
    "--as",
    "shape",
    type=click.Choice(["net", "svg", "facelets"], case_sensitive=False),
    help="What to print; by default svg for a FILE named *.svg, and else the net.",
)
@_tips_option
@output_options
def show(words: Sequence[str], shape: str | None, tips: bool, output: Output) -> None:
    """Draw one puzzle unfolded, or write its stickers.

    With no STATE, all of standard input is the state.
    """
    puzzle = Pyraminx(out_of_json(one_text(words, "a state", MAX_CHARACTERS), RECORD_FORMAT))
    named_svg = output.path is not None and output.path.suffix.lower() == ".svg"
    with output.open() as file:
        if shape == "facelets":
            text = "".join(each for place, each in enumerate(str(puzzle)) if tips or place % 3)
        elif shape == "svg" or (named_svg and shape is None):
            text = puzzle.svg(tips=tips)
        else:
            text = puzzle.net(colour=wants_colour(file), tips=tips)
        print(text, file=file)
