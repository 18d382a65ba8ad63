import gzip
import os
import re
import threading
import tracemalloc
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fuzz_reader import without_fast_path
from prunekit import InvalidInputError
from prunekit._records import (
    Record,
    RecordFormat,
    Shard,
    _source,
    read_lines,
    read_records,
    read_shards,
    read_text,
)
from prunekit._records._decoding import MAX_LINE
from prunekit._records._reading import SAMPLE_LINES

A, B, C = "R U F' D2 L B R2 U'", "L2 B D R' F U2 L D'", "F D' B2"
MOVES = RecordFormat(
    columns=("scramble", "state"),
    recognise=lambda text: bool(re.fullmatch(r"[URFDLB2'’, ]{5,}", text)),
    plain_symbols="URFDLB2' ",
    plain_lengths=(5, 200),
    events=("333",),
)


class FourRows:
    """A toy grid: four rows of five digits."""

    def __init__(self):
        self.rows = []

    def feed(self, line, text):
        if re.fullmatch(r"[\d.]{5}", text):
            self.rows.append((line, text))
        return self.finish() if len(self.rows) == 4 else []

    def finish(self):
        rows, self.rows = self.rows, []
        text = "".join(row for _, row in rows)
        return [Record(rows[0][0], text, None if len(rows) == 4 else "short")] if rows else []


G, H = "12.4567..0123.567890", "9.8.7.6.5.4.3.2.1..."
GRIDS = RecordFormat(
    columns=("puzzle",),
    recognise=lambda text: bool(re.fullmatch(r"(?:[\d.] ?){18,22}", text)) * (1 + (text != H)),
    separators="\t;,| ",
    plain_symbols=".0123456789",
    plain_lengths=(20, 20),
    assembler=FourRows,
)


@pytest.fixture
def read(tmp_path):
    def read(content, record_format=MOVES, column=None):
        path = tmp_path / "input"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_records(path, record_format, column))

    return read


def texts(records):
    return [f"! {record.problem}" if record.problem else record.text for record in records]


FORMS = {
    "list": f"{A}\n{B}\n{C}\n",
    "untidy list": f"# mine\n\n  {A} \n// next\n \n{B}\t\n{C}",
    "numbered": f"1. {A}\n2) {B}\n3.{C}\n",
    "one quoted column": f'Scrambles\n"{A}"\n"{B}"\n""\n"{C}"\n',
    "title over one column": f"My set\n\nscramble\n{A}\n{B}\n{C}\n",
    "csv": f'id,scramble,note\n1,{A},\n2,"{B}","a, ""b"""\n3,{C},x\n',
    "spaced csv": f'id, SCRAMBLE , note\n1, "{A}", x\n2, {B}, y\n3, {C}, z\n',
    "title, empty rows": f"sep=;\nMarch;;\n;;\nNo.;Scramble;P.1\n1;{A};1\n\n2;{B};2\n3;{C}\n;;\n",
    "title that names a column": f"State,Ohio\nid,scramble\n1,{A}\n2,{B}\n3,{C}\n",
    "best column": f"state\tscrambleId\tscramble\nx\t1\t{A}\ny\t2\t{B}\nz\t3\t{C}\n",
    "number column": f"#,scramble\n1,{A}\n2,{B}\n3,{C}\n",
    "note of two lines": f'note,scramble\n"one\n\n# two",{A}\n,{B}\n,{C}\n',
    "joined sheets": f"id,scramble\n1,{A}\n\ufeffid,scramble\n2,{B}\nscramble,id\n{C},3\n",
    "trailing separator": f"scramble,\n{A},\n{B},\n{C},\n",
    "markdown": f"```\n| id | scramble |\n|---|:--|\n| 1 | {A} |\n| 2 | {B} |\n| 3 | {C} |\n```\n",
    "no header": f"1\t{A}\t9.5\n2\t{B}\t8.1\n3\t{C}\t7.7\n",
    "no header, quoted": f'1,"{A}",x\n2,"{B}",y\n3,"{C}",z\n',
}
SAVINGS = {
    "utf-8": str.encode,
    "bom, crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 le, no mark": lambda text: text.encode("utf-16-le"),
    "utf-16 be, no mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "gzip of utf-16": lambda text: gzip.compress(text.encode("utf-16")),
    "two gzip members": lambda text: (
        gzip.compress(text[:9].encode()) + gzip.compress(text[9:].encode())
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_however_it_is_saved_and_cut(read, monkeypatch, form):
    clean = read(FORMS[form])
    assert texts(clean) == [A, B, C]
    for read_size in (5, 4096):
        monkeypatch.setattr(_source, "READ_SIZE", read_size)
        for name, save in SAVINGS.items():
            assert read(save(FORMS[form])) == clean, name


def test_line_numbers_count_every_line(read):
    records = read(f'title\r\n\r\nnote,scramble\r\n"a\r\nb",{A}\r\n# c\r\n,{B}\r\n')
    assert records == [Record(4, A), Record(7, B)]


def test_a_windows_code_page_keeps_its_prime(read):
    assert texts(read("R U’ F D\n".encode("cp1252"))) == ["R U’ F D"]


def test_doubtful_lines_are_records_unless_a_header_follows(read):
    assert texts(read(f"R\nhello\n{A}\nR, Q\n")) == ["R", "hello", A, "R, Q"]
    assert texts(read("R\n" * 100)) == ["R"] * 100


def test_a_line_break_inside_a_cell_is_kept(read):
    assert texts(read('id,scramble\n1,"R U // a\nF"\n')) == ["R U // a\nF"]


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("2,333,,x", "column 'scramble' is empty"),
        ("Total", "column 'scramble' is empty"),
        ("2,333,R U F, D L B,x", "the row has 5 fields and the header 4"),
        ('2,333,"R U F,x', "a quote is not closed"),
        (f"2,444,{B},x", "eventId is '444', which is another puzzle"),
    ],
)
@pytest.mark.parametrize("below", [1, 150])
def test_a_bad_row_costs_only_itself(read, row, problem, below):
    first, bad, *rest = read(
        f"id,eventId,scramble,note\n1,333,{A},\n{row}\n" + f"3,,{C},\n" * below
    )
    assert (first.text, bad.line, texts(rest)) == (A, 3, [C] * below)
    assert bad.problem.startswith(problem)


def test_a_column_can_be_named(read):
    sheet = f"scramble,My Mix\n{A},{B}\n"
    assert texts(read(sheet, column="my mix")) == [B]
    for content in (sheet, "x\n"):
        with pytest.raises(InvalidInputError, match="no header names a column 'other'"):
            read(content, column="other")


def test_records_of_several_lines_mix_with_others(read):
    rows = "\n".join(re.findall(".....", G))
    records = read(f"Puzzle\n{rows}\nPuzzle\n{rows}\n{H}\n12345\n{H}\n12345\n", GRIDS)
    assert texts(records) == [G, G, H, "! short", H, "! short"]
    assert [record.line for record in records] == [2, 7, 11, 12, 13, 14]


@pytest.mark.parametrize("line", ["ab12 {} 2.3", "{};ED=1.5", "{},{}", "7. {}", "x|{}|y"])
def test_a_field_is_found_without_a_header(read, line):
    assert texts(read(f"{line.format(G, H)}\n" * 3, GRIDS)) == [G] * 3


def test_a_damaged_puzzle_does_not_hand_over_to_its_solution(read):
    records = read(f"{G},{H}\n123,{H}\n,{H}\n{G},{H}\n", GRIDS)
    assert texts(records) == [G, "123", "! column '1' is empty", G]


def test_groups_are_not_taken_for_numbering(read):
    grouped = "12. 456 7.. 012 3.5 678 90"
    assert texts(read(grouped, GRIDS)) == [grouped]


@pytest.mark.filterwarnings("ignore:column .* holds puzzles too")
@pytest.mark.parametrize("record_format", [MOVES, GRIDS])
@settings(max_examples=150)
@given(data=st.data())
def test_the_fast_path_changes_nothing(read, record_format, data):
    cell = st.sampled_from([A, G, G, H, f" {G} ", G[1:], G[:-1] + "/", "12345", "", "#", '"', "é"])
    row = st.builds(str.join, st.sampled_from(",,,;\t "), st.lists(cell, min_size=1, max_size=3))
    header = data.draw(st.sampled_from(["", "puzzle,scramble\n", "scramble,puzzle\n"]))
    rows = data.draw(st.lists(st.tuples(row, st.sampled_from([1, 1, 2, 40])), max_size=8))
    content = header + "".join(f"{text}\n" * times for text, times in rows)

    def outcome():
        try:
            return read(content, record_format)
        except InvalidInputError as error:
            return str(error)

    fast = outcome()
    with without_fast_path():
        assert outcome() == fast


@pytest.mark.parametrize("line", ["{}", "{} ", "id,{},x"])
def test_plain_lines_stay_out_of_python(read, line):
    shown = []
    counting = replace(GRIDS, recognise=lambda text: shown.append(text) or GRIDS.recognise(text))
    assert texts(read(f"{line.format(G)}\r\n" * 5000, counting)) == [G] * 5000
    assert len(shown) < 10 * SAMPLE_LINES


@given(st.binary(max_size=200))
def test_any_bytes_give_records_or_a_clear_error(read, content):
    try:
        lines = [record.line for record in read(content)]
    except InvalidInputError:
        return
    assert lines == sorted(lines)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04rest", "save it as CSV"),
        (b"BZh91AY", "bzip2"),
        (bytes(range(256)), "not a text"),
    ],
)
def test_other_kinds_of_file_are_named(read, content, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read(content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InvalidInputError, match=r"cannot read .*absent: No such file"):
        read_text(tmp_path / "absent")


def test_cut_gzip_gives_its_whole_records_and_then_says_so(read, tmp_path):
    packed = gzip.compress(f"{A}\n{B}\n".encode(), compresslevel=0)
    assert texts(read(packed[:-12])) == [A, "! the gzip data is cut short"]
    with pytest.raises(InvalidInputError, match="line 2: the gzip data is cut short"):
        read_text(tmp_path / "input")
    assert texts(read(packed[:-8] + bytes(8)))[-1] == "! the gzip data is damaged"


def test_an_endless_line_is_skipped(read):
    records = read(f"{A}\n{'R' * 2 * MAX_LINE}\n{B}\n{'R' * (MAX_LINE + 1)}")
    assert [record.line for record in records] == [1, 2, 3, 4]
    assert texts(records)[::2] == [A, B]
    assert all("longer than the limit" in record.problem for record in records[1::2])


def test_lines_are_only_decoded(tmp_path):
    (tmp_path / "words").write_bytes("# é\r\n\r\n1. b".encode("utf-16"))
    assert list(read_lines(tmp_path / "words")) == [(1, "# é"), (2, ""), (3, "1. b")]


def test_memory_does_not_grow_with_the_file(tmp_path):
    (tmp_path / "big.gz").write_bytes(gzip.compress(f"{G}\n".encode() * 1_000_000, 1))
    tracemalloc.start()
    count = sum(map(len, read_shards(tmp_path / "big.gz", GRIDS)))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 1_000_000
    assert peak < 4_000_000


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
@pytest.mark.parametrize("first", [A, "R"])
def test_a_piped_line_does_not_wait_for_the_next(tmp_path, first):
    os.mkfifo(tmp_path / "pipe")
    pipe = os.open(tmp_path / "pipe", os.O_RDWR)
    watchdog = threading.Timer(20, os.write, [pipe, b"gave up waiting\n" * 50])
    watchdog.start()
    shards = read_shards(tmp_path / "pipe", MOVES)
    for text in (first, "U", B):
        os.write(pipe, f"{text}\r".encode() if text == B else f"{text}\n".encode())
        assert next(shards).texts() == [text]
    watchdog.cancel()
    os.close(pipe)


@given(st.lists(st.tuples(st.text("ab\né"), st.sampled_from([None, "bad"]))), st.integers(0, 9))
def test_shards_split_and_join_without_loss(items, count):
    records = [Record(2 * n, text.strip(), problem) for n, (text, problem) in enumerate(items)]
    first, rest = Shard.of(records).split(count)
    assert (list(first), list(rest)) == (records[:count], records[count:])
    assert list(Shard.join([first, rest])) == records
