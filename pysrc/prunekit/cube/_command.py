"""prunekit cube: solve, scramble, show, scan and coset."""

import json
from collections.abc import Callable, Sequence
from typing import Any

import click
from click.core import ParameterSource

from prunekit._errors import InvalidInputError
from prunekit._pictures import wants_colour
from prunekit._text import MAX_CHARACTERS
from prunekit.cli._batch import batch_options
from prunekit.cli._batch_run import Batch
from prunekit.cli._one_puzzle import one_text, out_of_json, warn_if_unquoted
from prunekit.cli._options import (
    count_option,
    json_option,
    seed_option,
    threads_option,
    timeout_option,
)
from prunekit.cli._output import Output, output_options
from prunekit.cli._question_options import memory_option, question_options, solutions_option
from prunekit.cli._repeats import one_value
from prunekit.cube import Cube
from prunekit.cube._camera_command import scan
from prunekit.cube._coset_command import coset
from prunekit.cube._files import CUBE_FORMAT
from prunekit.cube._forms import check_order
from prunekit.cube._random import draw
from prunekit.cube._scrambles import scrambles_of
from prunekit.cube._stickers import letters

_SCRAMBLES_A_STEP = 256


@click.group()
def command() -> None:
    """Solve, scramble and draw Rubik's cubes."""


def _check_order(context: click.Context, option: click.Parameter, order: str) -> str:
    try:
        return check_order(order)
    except InvalidInputError as error:
        raise click.BadParameter(str(error)) from None


_order_option = click.option(
    "--order",
    default="URFDLB",
    show_default=True,
    callback=_check_order,
    metavar="FACES",
    help="The order of the faces in stickers.",
)
command.add_command(_order_option(scan))
command.add_command(coset)


def _reading_options(function: Callable[..., None]) -> Callable[..., None]:
    function = _order_option(function)
    return click.option(
        "--format",
        type=click.Choice(["auto", "stickers", "reid", "moves"], case_sensitive=False),
        default="auto",
        help="How to read a cube; by default it is told from the text.",
    )(function)


@command.command()
@click.argument("cubes", nargs=-1, metavar="[CUBE]...")
@click.option("--optimal", is_flag=True, help="Find a shortest solution, which takes far longer.")
@click.option("--all", is_flag=True, help="With --optimal, print every one, with '; ' between.")
@click.option(
    "--max-length",
    type=int,
    metavar="N",
    help="The most moves allowed, in the metric.  [default: 20 face, 26 quarter, 16 axial or 22 "
    "axial-quarter; 3 to 5 more with --without]",
)
@click.option(
    "--goal",
    metavar="CUBE",
    help="Reach this cube in place of the solved one; ? is a sticker that does not matter.",
)
@click.option(
    "--improve",
    type=float,
    metavar="SECONDS",
    help="Look this long for a shorter solution; a lone cube gets every thread.",
)
@click.option(
    "--without",
    multiple=True,
    callback=one_value,
    type=click.Choice("URFDLB", case_sensitive=False),
    metavar="FACE",
    help="Never turn this face, for a five-armed robot.",
)
@click.option(
    "--tables",
    default="auto",
    metavar="NAME",
    help="small or full, which stand for the metric's own set, or tiny in face turns; with "
    "--optimal, a name from `prunekit tables list`. By default they are chosen for the work.",
)
@question_options
@solutions_option
@memory_option
@timeout_option(help="Time limit for each cube; 'inf' for none.  [default: 60; inf with --optimal]")
@_reading_options
@batch_options
def solve(cubes: Sequence[str], timeout: float | None, batch: Batch, **settings: Any) -> None:
    """Print a solution for each cube, one a line.

    A CUBE is 54 stickers in any six symbols, 20 Reid cubies, or a scramble in quotes. With no
    CUBE and no FILE, they are read from standard input.

    \b
      prunekit cube solve "R U R' U'"
      prunekit cube solve --metric quarter --improve 0.1 --solutions 5 "R U F D2 L"
      prunekit cube solve --step cross --solutions 5 "R U F D2 L"
      prunekit cube solve -f cubes.txt -o solutions.txt
    """
    from prunekit.cube._task import SolveCubes

    if click.get_current_context().get_parameter_source("timeout") != ParameterSource.DEFAULT:
        settings["timeout"] = timeout
    warn_if_unquoted(cubes)
    batch.run(SolveCubes(json=batch.json, **settings), cubes)


@command.command()
@count_option
@seed_option
@click.option("--states", is_flag=True, help="Print the cubes as facelets, and no moves.")
@json_option
@threads_option
@output_options
def scramble(
    count: int, seed: int | None, states: bool, as_json: bool, threads: int | None, output: Output
) -> None:
    """Print scrambles of uniformly random cubes, in 21 moves or fewer."""

    def lines_of(items: range) -> list[str]:
        rows = draw(len(items), seed, items.start)
        entries = [{"state": letters(row.tobytes())} for row in rows]
        if not states:
            for entry, moves in zip(entries, scrambles_of(rows, threads), strict=True):
                entry["scramble"] = str(moves)
        key = "state" if states else "scramble"
        return [json.dumps(each) if as_json else each[key] for each in entries]

    output.write_in_steps("scrambling", count, _SCRAMBLES_A_STEP, lines_of)


@command.command()
@click.argument("words", nargs=-1, metavar="[CUBE]")
@click.option(
    "--as",
    "shape",
    type=click.Choice(["net", "svg", "facelets", "reid"], case_sensitive=False),
    help="What to print; by default svg for a FILE named *.svg, and else the net.",
)
@_reading_options
@output_options
def show(words: Sequence[str], shape: str | None, format: str, order: str, output: Output) -> None:
    """Draw one cube unfolded, or write it in another form.

    With no CUBE, all of standard input is the cube.
    """
    text = out_of_json(one_text(words, "a cube", MAX_CHARACTERS), CUBE_FORMAT)
    cube = Cube(text, format=format, order=order)
    if shape is None and output.path and output.path.suffix.lower() == ".svg":
        shape = "svg"
    with output.open() as file:
        net = cube.net(colour=wants_colour(file))
        texts = {"net": net, "svg": cube.svg(), "facelets": str(cube), "reid": cube.reid()}
        print(texts[shape or "net"], file=file)
