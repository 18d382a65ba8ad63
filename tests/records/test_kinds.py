"""The kinds of file that timers, scramblers, sheets and forums write, for the twisty puzzles."""

import json
import os
from types import SimpleNamespace
from urllib.parse import quote_plus

import pytest

from command_line import run_cli
from prunekit import InvalidInputError, PrunekitWarning, cube, pyraminx
from puzzle_jobs import start_command
from reference import cube as cube_model
from reference import pyraminx as pyraminx_model

TWISTY = {
    "cube": SimpleNamespace(
        module=cube,
        state=cube_model.apply,
        a="R U2 F' L D B2 U' R2 F D' L2 B",
        b="F2 D' R B U2 L' F R2 D B' U L2",
        event="333",
        timer_event="333oh",
    ),
    "pyraminx": SimpleNamespace(
        module=pyraminx,
        state=pyraminx_model.scrambled,
        a="U L' B R U' B' L R' U B L' u b'",
        b="R B' U L R' U' B L' U' R B l",
        event="pyram",
        timer_event="pyrso",
    ),
}
# Each holds the scrambles $a and $b, and $s is a solution.
KINDS = {
    "extras": "1. $a\nE1. $b\n",
    "groups": "A1. $a\nB2. $b\n",
    "names": "Ub: $a\nR: $b\n",
    "labelled solutions": "Scramble 1: $a\nSolution: $s\nScramble 2: $b\n",
    "statistics": "Made by a timer\navg of 2: 5.10\n\nTime List:\n"
    "1. (1:04.20+)[pop]   $a   @2026-01-02 10:00:00\n2. DNF(6.00)   $b \n",
    "group column": "B,$a\nR,$b\n",
    "round column": "R1\t$a\nR2\t$b\n",
    "state and solution": "$A,$s\n$B,$s\n",
    "numbers, no header": "1,$a\n2,$b\n",
    "unknown header": "no,mix\n1,$a\n2,$b\n",
    "unknown header and solution": "Solution;Mix\n$s;$a\n$s;$b\n",
    "two separators": 'Puzzle,Scramble,Penalty\n"$e";"$a";"0"\n"$e";"$b";"0"\n',
    "event names a meeting": "Event,Scramble\nSpring Open,$a\n2026 Cup,$b\n",
    "puzzle numbers the rows": "puzzle,scramble\n219,$a\n220,$b\n221,$a\n222,$b\n",
    "puzzle names the event": "Puzzle,Mix\n$e,$a\n$e,$b\n",
    "bullets": "- $a\n> * $b\n",
    "bare numbers": "1 $a\n[2] $b\n",
    "bare extras": "1 $a\nE1 $b\n",
    "close extras": "1.$a\nE1.$b\n",
    "phases": "1. 9.12=2.00+7.12   $a\n2. DNF   $b\n",
    "times behind": "$a 12.34\n$b (1:02.20)\n",
    "counted solutions": "Scramble: $a\nBest solution (4): $s\nExtra: $b\n",
    "numbers like events": "222. $a\n444 $b\n",
    "numbered solutions": "1. $a\nSolution 1. $s\n2. $b\n",
    "quoted with commas": '"$a",\n"$b",\n',
    "markdown, unknown header": "| # | Mix |\n|---|---|\n| 1 | $a |\n| 2 | $b |\n",
    "saved by R": '"","x"\n"1","$a"\n"2","$b"\n',
    "saved by R, with more": "x,,note\n$a,1,ok\n$b,2,\n",
    "saved by pandas": ",0\n0,$a\n1,$b\n",
    "state is a word": "mix,state\n$a,done\n$b,open\n",
    "scramble is a number": "scramble,mix\n1,$a\n2,$b\n",
    "times like events": "2.22,$a\n4.44,$b\n",
    "json of pandas": '{"scramble": {"0": "$a", "1": "$b"}, "note": {"0": "ok", "1": "R U"}}',
    "json numbered": '[{"puzzle": 221, "scramble": "$a"}, {"puzzle": 222, "scramble": "$b"}, '
    '{"puzzle": 223}]',
    "json text inside": '[{"scramble": {"text": "$a"}, "moves": "$s"}, '
    '{"scramble": {"text": "$b"}}]',
    "json unsolved": '[{"unsolved": "$a", "solved": "$s"}, {"unsolved": "$b"}]',
    "xml with breaks": "<scramble>$a<br/>$b</scramble>",
    "fenced json": '```json\n[\n"$a",\n"$b"\n]\n```\n',
    "attempt with bars": "id\tscramble\n1\t$a|$b\n",
    "attempt with line breaks": 'id,scramble\n1,"$a\n$b"\n',
    "list": '["$a", "$b"]',
    "indented list": '[\n  "$a",\n  "$b"\n]\n',
    "objects": '{"solves": [{"solution": "$s", "mix": "$a"}, {"solution": "$s", "mix": "$b"}]}',
    "json lines": '{"solution": "$s", "scramble": "$a"}\n\n{"scramble": "$b"}\n',
    "json rows": '[[1, "$a", "fast"], [2, "$b", ""]]',
    "scrambler": '{"sheets": [{"scrambles": ["$a"], "extraScrambles": ["$b"], "event": "$e"}]}',
    "xml text": "<s>\n<scramble>$a</scramble><solution>$s</solution><scramble>$b</scramble></s>",
    "xml attributes": '<?xml version="1.0"?><set><x mix="$a" answer="$s"/><x mix="$b"/></set>',
}
LAYOUT_COUNT = {"puzzle numbers the rows": 2}


@pytest.fixture(params=TWISTY)
def twisty(request):
    return SimpleNamespace(name=request.param, **vars(TWISTY[request.param]))


def filled(template, twisty):
    values = {"a": twisty.a, "b": twisty.b, "s": "L U' R B", "e": twisty.event}
    values |= {"A": twisty.state(twisty.a), "B": twisty.state(twisty.b)}
    for name, value in values.items():
        template = template.replace(f"${name}", value)
    return template


def states(twisty, path, **options):
    return list(map(str, twisty.module.read(path, **options)))


def both(twisty):
    return [twisty.state(twisty.a), twisty.state(twisty.b)]


def inputs_or_errors(name, path):
    options = ["--tables", "small", "--max-length", 24] if name == "cube" else []
    lines = run_cli(name, "solve", "--json", "-f", path, *options).out.splitlines()
    return [entry.get("error", entry["input"]) for entry in map(json.loads, lines)]


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_gives_its_puzzles_and_no_other(saved, twisty, kind):
    expected = both(twisty) * LAYOUT_COUNT.get(kind, 1)
    assert states(twisty, saved(filled(KINDS[kind], twisty))) == expected


@pytest.mark.parametrize(
    ("template", "column"),
    [
        ("$s,$a\n$s,$b\n", "2"),
        ("$b | $a\n$a | $b\n", "2"),
        ("alg,setup\n$s,$a\n$s,$b\n", "setup"),
        ("output,input\n$s,$a\n$s,$b\n", "input"),
        ('[{"x": "$s", "y": "$a"}, {"x": "$s", "y": "$b"}]', "y"),
        ('["$s", "$a"]\n["$s", "$b"]\n', "2"),
        ('<r><c x="$s" y="$a"/><c x="$s" y="$b"/></r>', "y"),
    ],
)
def test_two_fields_of_puzzles_need_a_column(saved, twisty, template, column):
    path = saved(filled(template, twisty))
    with pytest.raises(InvalidInputError, match="both hold puzzles; choose one with --column"):
        states(twisty, path)
    assert states(twisty, path, column=column) == both(twisty)


@pytest.mark.parametrize(
    "template",
    [
        "$a\t$b\n$b\t$a\n",
        "$a;$b\n$b;$a\n",
        "1\t$a\t$b\n2\t$b\t$a\n",
        '"$a","$b"\n"$b","$a"\n',
        "$a\n$b\t$s\n",
    ],
)
def test_without_a_header_the_first_column_is_read_with_a_warning(saved, twisty, template):
    path = saved(filled(template, twisty))
    with pytest.warns(PrunekitWarning, match="holds puzzles too; choose one with") as caught:
        assert states(twisty, path) == both(twisty)
    assert len(caught) == 1


@pytest.mark.filterwarnings("error")
def test_a_column_that_is_chosen_gets_no_warning(saved, twisty):
    path = saved(filled("$b\t$a\n$a\t$b\n", twisty))
    assert states(twisty, path, column="2") == both(twisty)


def test_a_name_for_the_puzzle_goes_before_a_setup(saved, twisty):
    path = saved(filled(f"setup,{twisty.name}\n$s,$a\n$s,$b\n", twisty))
    assert states(twisty, path) == both(twisty)


def test_two_cells_in_a_list_are_never_joined(saved, twisty):
    found = inputs_or_errors(twisty.name, saved(filled("$a\n$b\n$a,$s\n", twisty)))
    assert found[:2] == [twisty.a, twisty.b]
    assert "--column" in found[2]


@pytest.mark.parametrize(
    "template",
    [
        "Event;Puzzle;Scramble\nOpen;$e;$a\nOpen;2x2x2;R U\n",
        "$e;Normal;$a\n2x2x2;Normal;R U\n",
        "Event;Scramble\nwarm-up;$a\n2x2x2;R U\n",
        "Puzzle;Scramble\n$e;$a\n2x2x2;R U\n",
        "Type;Scramble\n$e;$a\n2x2x2;R U\n",
        "$a\n2x2x2\nR U R U R U R U R U R U R\n",
        "1\t$a\n2x2x2:\n1\tR U\n",
        "$a\n2x2x2: R U\n",
        '{"$e": ["$a"], "2x2x2": ["R U"]}',
        '[{"scramble": "$a"}, {"event": {"name": "2x2x2"}, "scramble": "R U"}]',
        '[{"cube_type": "$e", "scramble": "$a"}, {"scramble": "R U", "cube_type": "2x2x2"}]',
        '{"events": [{"id": "$e", "sets": [{"scrambles": ["$a"]}]}, '
        '{"id": "2x2x2", "sets": [{"scrambles": ["R U"]}]}]}',
        '<r><scramble event="$e">$a</scramble><scramble event="2x2x2">R U</scramble></r>',
    ],
)
def test_the_event_is_obeyed(saved, twisty, template):
    ours, other = inputs_or_errors(twisty.name, saved(filled(template, twisty)))
    assert ours == twisty.a
    assert "'2x2x2', which is another puzzle" in other


def test_the_first_event_may_come_far_below(saved, twisty):
    text = filled("Event,Scramble\n" + "warm-up,$a\n" * 150 + "2x2x2,R U\n", twisty)
    *ours, other = inputs_or_errors(twisty.name, saved(text))
    assert ours == [twisty.a] * 150
    assert "'2x2x2', which is another puzzle" in other


def test_a_merged_event_cell_holds_for_its_rows(saved, twisty):
    text = filled("Event,Scramble\n2x2x2,R U\n,U R\n$e,$a\n,$b\n", twisty)
    first, second, *ours = inputs_or_errors(twisty.name, saved(text))
    assert all("'2x2x2', which is another puzzle" in each for each in (first, second))
    assert ours == [twisty.a, twisty.b]


def test_an_event_column_may_mark_only_the_exceptions(saved, twisty):
    text = filled("Event,Scramble\n,$a\n2x2x2,R U\n,$b\n", twisty)
    first, other, last = inputs_or_errors(twisty.name, saved(text))
    assert [first, last] == [twisty.a, twisty.b]
    assert "another puzzle" in other


def test_a_heading_holds_until_the_next(saved, twisty):
    heading = {"cube": "3x3x3", "pyraminx": "Pyraminx"}[twisty.name]
    text = filled(f"Skewb:\n1. R U\n{heading}:\n1. $a\n", twisty)
    other, ours = inputs_or_errors(twisty.name, saved(text))
    assert "'Skewb', which is another puzzle" in other
    assert ours == twisty.a


@pytest.mark.parametrize("heading", ["4x4", "4×4", "4 x 4 x 4", "444bf", "555BLD final:"])
def test_a_heading_may_start_with_a_size(saved, twisty, heading):
    ours, other = inputs_or_errors(twisty.name, saved(filled(f"$a\n{heading}\n$b\n", twisty)))
    assert ours == twisty.a
    assert "which is another puzzle" in other


@pytest.mark.parametrize("slip", ["222", "999U", "222R U B"])
def test_a_number_before_moves_is_no_heading(saved, twisty, slip):
    first, _, last = inputs_or_errors(twisty.name, saved(filled(f"$a\n{slip}\n$b\n", twisty)))
    assert [first, last] == [twisty.a, twisty.b]


def test_the_steps_below_a_scramble_are_no_puzzles(saved, twisty):
    text = filled("Scramble: $a\nInverse: $s\n", twisty)
    ours, step = inputs_or_errors(twisty.name, saved(text))
    assert ours == twisty.a
    assert "labelled 'Inverse'" in step


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("id,solution\n1,$a\n2,$b\n", "only solutions"),
        ("scramble,alg\nTODO,$s\n", "line 2"),
        ("R U Solution: U' R'\n", "line 1"),
    ],
)
def test_a_solution_never_stands_in(saved, twisty, template, cause):
    with pytest.raises(InvalidInputError, match=cause):
        states(twisty, saved(filled(template, twisty)))


def test_an_element_for_each_move(saved, twisty):
    moves = "".join(f"<move>{move}</move>" for move in twisty.a.split())
    assert states(twisty, saved(f"<scramble>{moves}</scramble>")) == both(twisty)[:1]


def test_show_takes_the_json_of_scramble(twisty):
    one, two = (run_cli(twisty.name, "scramble", "-n", n, "--json").out for n in (1, 2))
    shown = run_cli(twisty.name, "show", stdin=one)
    assert shown.out == run_cli(twisty.name, "show", json.loads(one)["state"]).out != ""
    assert "holds 2 puzzles, not one" in run_cli(twisty.name, "show", stdin=two).err


def test_a_timers_export_on_one_long_line(saved, twisty):
    kinds = {"1": {"opt": {"scrType": twisty.timer_event}}, "2": {"opt": {"scrType": "skbso"}}}
    export = {
        "session1": [[[0, 9000], moves, "R U " * 300, 17] for moves in [twisty.a, twisty.b] * 1000],
        "session2": [[[0, 9000], "R U", "", 17]],
        "properties": {"sessionData": json.dumps(kinds)},
    }
    puzzles = twisty.module.read(saved(json.dumps(export)))
    assert [str(next(puzzles)) for _ in range(2000)] == both(twisty) * 1000
    with pytest.raises(InvalidInputError, match="'skbso', which is another puzzle"):
        next(puzzles)


def test_links(saved, twisty):
    underscored = twisty.a.replace(" ", "_").replace("'", "-")
    links = f"https://example.org/?alg=R_U&setup={underscored}\n"
    links += f"https://example.org/edit/?setup-alg={quote_plus(twisty.b)}\n"
    assert states(twisty, saved(links)) == both(twisty)


def test_a_column_for_each_sticker(saved, twisty):
    header = ",".join(f"s{place}" for place in range(len(both(twisty)[0])))
    rows = "".join(f"7,{','.join(state)},R U\n" for state in both(twisty))
    assert states(twisty, saved(f"id,{header},best\n{rows}")) == both(twisty)


def test_lists_of_stickers_and_a_face_on_each_line(saved, twisty):
    numbers = [[sorted(set(state)).index(face) for face in state] for state in both(twisty)]
    assert states(twisty, saved(json.dumps(numbers))) == both(twisty)
    faces = [state[at : at + 9] for state in both(twisty) for at in range(0, len(state), 9)]
    assert states(twisty, saved("\n".join(faces))) == both(twisty)


def test_the_net_reads_back_in(saved, twisty):
    a, b = (run_cli(twisty.name, "show", moves).out for moves in (twisty.a, twisty.b))
    assert states(twisty, saved(f"First one\n{a}\nSecond one\n{b}")) == both(twisty)
    cut = "".join(a.splitlines(keepends=True)[1:])
    found = inputs_or_errors(twisty.name, saved(a + cut + b))
    assert ["holds nets" in each for each in found] == [False, True, False]


def test_the_net_of_a_tetraminx_reads_back_in(saved):
    net = run_cli("pyraminx", "show", "--no-tips", "U L' B").out
    assert list(pyraminx.read(saved(net * 2))) == [pyraminx.Pyraminx(net)] * 2


@pytest.mark.parametrize("flags", [[], ["--states"]])
def test_the_json_of_scramble_reads_back_in(saved, twisty, flags):
    out = run_cli(twisty.name, "scramble", "-n", 3, "--seed", 1, "--json", *flags).out
    assert states(twisty, saved(out)) == [json.loads(line)["state"] for line in out.splitlines()]


def test_a_document_names_the_line_of_a_bad_puzzle(saved, twisty):
    text = json.dumps([{"scramble": moves} for moves in (twisty.a, twisty.a, "R Q")], indent=1)
    with pytest.raises(InvalidInputError, match="line 9: 'Q'"):
        states(twisty, saved(text))


def test_a_damaged_line_of_json_costs_only_itself(saved, twisty):
    text = '{"scramble": "$a"}\n{"scramble": "R\n{"solution": "$s"}\n{"scramble": "$b"}\n'
    a, cut, lacking, b = inputs_or_errors(twisty.name, saved(filled(text, twisty)))
    assert (a, b) == (twisty.a, twisty.b)
    assert "the JSON is damaged" in cut
    assert "lacks the puzzle" in lacking


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"group": "B", "solution": "R U F"}', "no field of this JSON holds"),
        ('{\n"scramble": "R U F",\n', "the JSON is damaged at line 2"),
        ('{"a":' * 100_000, "nested too deeply"),
        ("<a><scramble>R U</a>", "the XML cannot be read: mismatched tag: line 1"),
        ('<!DOCTYPE a [<!ENTITY e "R U">]><a><scramble>&e;</scramble></a>', "never expanded"),
        ('<!DOCTYPE a SYSTEM "a.dtd"><a><scramble>&e;</scramble></a>', "undefined entity"),
    ],
    ids=range(6),
)
def test_a_document_is_refused_with_its_cause(saved, twisty, text, cause):
    with pytest.raises(InvalidInputError, match=cause):
        states(twisty, saved(text))


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("R᾿ Uߴ F՚", "R' U' F'"),
        ("L 2Rw U 2Fw'", "L Rw U Fw'"),
        ("U FW2", "U Fw2"),
        ("R2. U F", "R2 U F"),
        ("Scrambles\nR2. U F", "R2 U F"),
        ("E2. M2. S2", "E2 M2 S2"),
        ("R U, F D, L2", "R U F D L2"),
    ],
)
def test_spellings_of_moves(saved, text, same):
    assert list(cube.read(saved(text))) == [cube.Cube(same)]


@pytest.mark.parametrize(
    ("text", "word"), [("UUUURRRRFFFFDDDDLLLLBBBB", "stickers"), ("(R U) x2 D", "x2")]
)
def test_a_doubtful_reading_warns(text, word):
    run = run_cli("cube", "solve", "--tables", "small", stdin=f"R\n{text}\n")
    assert run.code == 0
    assert run.err.startswith("warning: standard input, line 2: ")
    assert word in run.err


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal")
def test_a_terminal_is_told_the_form(saved):
    arguments = ["pyraminx", "solve", "-f", saved("id,Scramble\n1,U\n")]
    assert run_cli(*arguments).err == ""
    screen, terminal = os.openpty()
    assert start_command(*arguments, stderr=terminal).communicate()[0] == "U'\n"
    os.write(terminal, b"end")
    assert b"reading CSV, column Scramble" in os.read(screen, 4096)
    os.close(terminal)
    os.close(screen)


@pytest.mark.parametrize(
    "text",
    ["event\x1b\x07,scramble\x1b\n222,U\n333,\n", "a\x1b[2Jbcd,xyz\x9b\nU L,R B\n", "U \x1b[2J\n"],
)
def test_control_characters_are_shown_escaped(twisty, text):
    run = run_cli(twisty.name, "solve", stdin=text)
    assert "\\x1b" in run.err
    assert (run.out + run.err).replace("\n", "").isprintable()
