"""Input that is too large is refused while it is read, under caps on memory and processor time."""

import gzip
import sys

import pytest

from puzzle_jobs import start_command

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")

# The caps are set after the imports: 300 MB more, and far more seconds than are needed.
CAPS = """
import resource, psutil
import prunekit.cube._command, prunekit.pyraminx._command, prunekit.sudoku._command
room = psutil.Process().memory_info().vms + (300 << 20)
resource.setrlimit(resource.RLIMIT_AS, (room, room))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
"""


def capped(*arguments, path):
    with path.open("rb") as file:
        process = start_command(*arguments, before=CAPS, stdin=file)
        return process.communicate()[1]


@pytest.mark.parametrize(
    ("command", "start", "filling", "limit"),
    [
        ("cube show", b"", b"R ", "100,000 characters"),
        ("pyraminx show", b"", b"\n", "100,000 characters"),
        ("sudoku solve", b"", b"1", "33,554,432 bytes"),
        ("sudoku solve", b'["', b"1", "33,554,432 bytes"),
        ("sudoku solve", b"{\n", b'"a": 1,\n', "33,554,432 bytes"),
        ("sudoku solve", b"<a>", b"<b/>\n", "33,554,432 bytes"),
    ],
    ids=["cube", "pyraminx", "line", "line of json", "json", "xml"],
)
def test_a_small_gzip_that_holds_a_gigabyte(tmp_path, command, start, filling, limit):
    megabyte = gzip.compress(filling * ((1 << 20) // len(filling)))
    (tmp_path / "big.gz").write_bytes(gzip.compress(start) + megabyte * 1024)
    assert f"limit of {limit}" in capped(*command.split(), path=tmp_path / "big.gz")


def test_long_runs_take_no_quadratic_time(tmp_path):
    lines = ["id|puzzle", "|" + "-" * 500_000 + "x", "(a" * 250_000]
    (tmp_path / "table").write_text("\n".join(lines))
    assert "line 3" in capped("sudoku", "solve", "--threads", 1, path=tmp_path / "table")
    (tmp_path / "list").write_text("[1]" + " " * 500_000 + "x")
    assert "line 1" in capped("sudoku", "solve", "--threads", 1, path=tmp_path / "list")
