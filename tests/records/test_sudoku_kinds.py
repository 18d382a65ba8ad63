"""The kinds of file that hold Sudokus."""

import json

import pytest

from command_line import run_cli
from prunekit import InvalidInputError, sudoku
from reference.sudoku import PUZZLE, SOLUTION, without

OTHER = without(SOLUTION, set(range(0, 81, 2)))


def drawing(puzzle, row_format="{1}"):
    rows = [puzzle[at : at + 9] for at in range(0, 81, 9)]
    return "".join(
        row_format.format(at, row, "ABCDEFGHJ"[at], ",".join(row.replace(".", "0"))) + "\n"
        for at, row in enumerate(rows)
    )


SUDOKU_KINDS = {
    "forum": lambda p: f"[code]\n{drawing(p)}[/code]\n",
    "web page": lambda p: f"<pre>\n{drawing(p)}</pre>\n",
    "statistics": lambda p: f"{drawing(p)}\nNumber of Givens: 30\nDifficulty: Easy\n",
    "coordinates": lambda p: "   123456789\n" + drawing(p, "{2} |{1}|"),
    "note": lambda p: drawing(p).rstrip() + "   ED=7.2/1.2\n",
    "saved game": lambda p: f"[Puzzle]\n{drawing(p)}[State]\n{drawing(SOLUTION)}",
    "pandas": lambda p: ",0,1,2,3,4,5,6,7,8\n" + drawing(p, "{0},{3}"),
    "placed digits": lambda p: f":0000:x:{p.replace('.', '+5', 9)}:::\n",
    "link": lambda p: f"https://example.org/play?level=2&bd={p.replace('.', '0')}\n",
    "labelled solution": lambda p: f"Puzzle: {p}\nSolution: {SOLUTION}\n",
    "unknown name and solution": lambda p: f"start,solution\n{p},{SOLUTION}\n",
    "named puzzles": lambda p: f"puzzle,givens\nEaster Monster,{p}\n",
    "solution first": lambda p: f"{SOLUTION},{p}\n",
    "json lines": lambda p: json.dumps({"solved": SOLUTION, "BaseGrid": p}) + "\n",
}


@pytest.mark.parametrize("kind", SUDOKU_KINDS)
def test_each_kind_of_sudoku_file(saved, kind):
    path = saved("".join(map(SUDOKU_KINDS[kind], [PUZZLE, OTHER])))
    assert list(map(str, sudoku.read(path))) == [PUZZLE, OTHER]


@pytest.mark.parametrize("title", ["Puzzle", "Next puzzle, grid"])
def test_a_grid_is_never_dropped_as_a_title(saved, title):
    crosses = drawing(PUZZLE).replace(".", "x")
    path = saved(f"{crosses}{title}\n{drawing(OTHER)}")
    assert list(map(str, sudoku.read(path))) == [PUZZLE, OTHER]


def test_sudokus_in_documents(saved):
    generated = run_cli("sudoku", "generate", "-n", 2, "--seed", 1, "--json").out
    assert list(sudoku.read(saved(generated))) == list(sudoku.generate(2, seed=1))
    for text in (
        json.dumps([PUZZLE, OTHER]),
        "<s>"
        + "".join(f"<grid>{drawing(p, '<row>{1}</row>')}</grid>" for p in (PUZZLE, OTHER))
        + "</s>",
        json.dumps([{"puzzle": 1, "grid": PUZZLE}, {"puzzle": 2, "grid": OTHER}], indent=2),
        f'<pack><name>Easy</name><game data="{PUZZLE}"/><game data="{OTHER}"/></pack>',
    ):
        assert list(map(str, sudoku.read(saved(text)))) == [PUZZLE, OTHER]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{PUZZLE[:40]},{SOLUTION}\n", "40 cells, not 81"),
        (f"{PUZZLE[:15]},{SOLUTION}\n", "15 cells"),
        ("1 23 456 7 89 12 3 45 6\n" * 9, "pencil marks"),
        ("1.3.5.7.9" * 81, "pencil marks"),
        ("<s><cell><x>1</x><y>2</y><value>3</value></cell></s>", "no field of this XML"),
    ],
    ids=range(5),
)
def test_what_is_no_sudoku_is_named(saved, text, cause):
    with pytest.raises(InvalidInputError, match=cause):
        list(sudoku.read(saved(text)))
