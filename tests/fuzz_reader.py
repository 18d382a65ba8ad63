"""A fuzz target for the file reader: `python tests/fuzz_reader.py -max_total_time=600`.

That needs atheris. records/test_fuzz.py runs the same check on seeded mutations.
"""

import json
import sys
import tempfile
from pathlib import Path
from unittest import mock

SCRAMBLE = "R U F' D2 L B R2 U' F2 D L' B2"
SUDOKU = ".4..1.9....13....7...5.....58..9.6....4..2.1..96.78.53.18.4..3.425......93..81..."
ROWS = [SUDOKU[start : start + 9] for start in range(0, 81, 9)]
LAYOUTS = [
    "{0}\n{0}\n",
    "Times:\n1. 12.34 {0} @2026-01-02\nE1. {0}\nUb: {0}\n",
    'title\nid,event,scramble,puzzle\n1,333,"{0}|{0}",{0}\n2,pyram,"{0}\n{0}",{0}\n',
    "A\t{0}\t1.5\nB\t{0}\t2.5\n",
    "| id | state | grid |\n|---|---|---|\n| 1 | {0} | {0} |\n",
    '{{"solution": "{0}", "state": "{0}", "grid": "{0}"}}\n{{"state": null}}\n',
    '[\n {{"event": "222", "x": ["{0}", [1, 2]]}}\n]\n',
    '{{"session1":[[[0,1],"{0}","",1]],"properties":{{"sessionData":"{{}}"}}}}',
    '<?xml version="1.0"?>\n<a event="333"><game data="{0}"/><state>{0}</state></a>',
    "https://example.org/?setup=R_U-&bd={0}\n",
]
SEEDS = [
    *(layout.format(puzzle) for layout in LAYOUTS for puzzle in (SCRAMBLE, "U L' B R u", SUDOKU)),
    "[Puzzle]\n" + "\n".join(ROWS) + "\n[State]\n",
    "\n".join(
        f"{name} |{row[:3]}|{row[3:6]}|{row[6:]}|"
        for name, row in zip("ABCDEFGHJ", ROWS, strict=True)
    ),
    json.dumps([list(row) for row in ROWS], indent=1),
    "U U U\n" * 3 + "L L L  F F F  R R R  B B B\n" * 3 + "D D D\n" * 3,
]


def check(data, path):
    """Any bytes give records or a clear error, safe to print, with or without the fast path."""
    from prunekit import InvalidInputError, cube, pyraminx, sudoku
    from prunekit._records import read_shards
    from prunekit.cube._files import CUBE_FORMAT
    from prunekit.pyraminx._notation import RECORD_FORMAT as PYRAMINX_FORMAT
    from prunekit.sudoku._text import RECORD_FORMAT as SUDOKU_FORMAT

    path.write_bytes(data)
    for record_format, parse in [
        (CUBE_FORMAT, cube.Cube),
        (PYRAMINX_FORMAT, pyraminx.Pyraminx),
        (SUDOKU_FORMAT, sudoku.Grid),
    ]:
        said = []
        try:
            shards = read_shards(path, record_format, tell=said.append)
            records = [record for shard in shards for record in shard]
        except InvalidInputError as error:
            said.append(str(error))
            records = []
        else:
            with without_fast_path():
                slow = [record for shard in read_shards(path, record_format) for record in shard]
            assert records == slow
        lines = [record.line for record in records]
        assert lines == sorted(lines)
        for record in records[:20]:
            try:
                said.append(record.problem or str(parse(record.text)))
            except InvalidInputError as error:
                said.append(str(error))
        assert all(text.isprintable() for text in said), said


def without_fast_path():
    def take_none(block, position, *args, **layout):
        return b"", 0, position

    return mock.patch("prunekit._core.records.take_plain_lines", take_none)


if __name__ == "__main__":
    import atheris

    with atheris.instrument_imports(include=["prunekit"]):
        import prunekit.cube
        import prunekit.pyraminx
        import prunekit.sudoku  # noqa: F401

    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "corpus")
        corpus.mkdir()
        for number, seed in enumerate(SEEDS):
            (corpus / str(number)).write_text(seed)
        atheris.Setup([*sys.argv, str(corpus)], lambda data: check(data, Path(folder, "input")))
        atheris.Fuzz()
