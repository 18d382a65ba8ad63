"""Every input is refused at its limit, before it can take much memory or time."""

import gzip
import itertools
import subprocess
import sys

import pytest

from command_line import run_cli
from jobs_support import start_python
from prunekit import InvalidInputError, playfair

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits")

CAPPED = """
import resource, sys, psutil
from prunekit import playfair
from prunekit.cli import main
cap = psutil.Process().memory_info().vms + (200 << 20)
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
main(["playfair", *sys.argv[1:]])
"""


def refusal(*args, stdin=subprocess.DEVNULL):
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    process = start_python("-c", CAPPED, *map(str, args), stdin=stdin, text=True, **pipes)
    out, err = process.communicate()
    assert (process.returncode in (1, 2), out) == (True, "")
    return err


@pytest.fixture(scope="module")
def gigabyte(tmp_path_factory):
    path = tmp_path_factory.mktemp("limits") / "text.gz"
    path.write_bytes(gzip.compress((b"ab " * 333 + b"\n") * 1000, mtime=0) * 1000)
    return path


@on_linux
@pytest.mark.parametrize(
    ("args", "limit"),
    [
        ("encrypt --key a -f", "16,000,000"),
        ("decrypt --key a -f", "16,000,000"),
        ("crack -f", "16,000,000"),
        ("crack --each-line -f", "64,000,000"),
        ("crack ABCD --words", "64,000,000"),
    ],
)
def test_a_small_gzip_that_expands_hugely(gigabyte, args, limit):
    assert f"text.gz passes the limit of {limit} characters" in refusal(*args.split(), gigabyte)


@on_linux
def test_standard_input(gigabyte):
    with gigabyte.open() as file:
        assert "input passes the limit of 16,000,000" in refusal("decrypt", "-k", "a", stdin=file)


@on_linux
@pytest.mark.parametrize(("action", "word"), [("encrypt", "thé "), ("decrypt", "ABCD ")])
def test_too_many_letters_in_a_file_that_is_short_enough(tmp_path, action, word):
    (tmp_path / "text").write_text((word * 100 + "\n") * 30_000, "utf-8")
    assert "more than 1,000,000 letters" in refusal(action, "-k", "a", "-f", tmp_path / "text")


def test_the_longest_message_fits_however_it_is_spaced():
    done = run_cli("playfair", "decrypt", "-k", "a", stdin=("B  -  C  -  " * 50 + "\r\n") * 10_000)
    assert (done.code, done.out == "AB" * 500_000 + "\n") == (0, True)


@pytest.mark.parametrize(
    ("word", "limit"),
    [("a" * 999, "64,000,000 characters"), ("a\n" * 99, "8,000,000 lines")],
    ids=["characters", "lines"],
)
def test_a_long_stream_of_words_is_not_read_to_its_end(word, limit):
    words = itertools.chain(itertools.repeat(word, 100_000), [None])
    with pytest.raises(InvalidInputError, match=f"the word list passes the limit of {limit}"):
        playfair.Breaker(words)
