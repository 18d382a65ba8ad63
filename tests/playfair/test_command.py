import io
import json
import sys

import pytest

from command_line import run_cli
from prunekit import playfair
from prunekit.cli import main

SEED = "HW UY RF UL UQ YL QL AE FK DG EO"
CRACKED = "the scheme really works   (keyword cryptogram, square read off by columns)\n"
KEY = ("--key", "cryptogram", "--fill", "columns")


def run(*args, **options):
    return run_cli("playfair", *args, **options)


def test_encrypt_and_decrypt():
    assert run("encrypt", "The scheme really works.", *KEY, "--group", 2).out == SEED + "\n"
    assert run("decrypt", *KEY, stdin=SEED).out == "THESCHEMEREALXLYWORKSX\n"
    assert run("decrypt", SEED, *KEY, "--split").out == "the scheme really works\n"


def test_a_whole_square_with_j():
    call = ("decrypt", "NYTFM YKDID MYLCY NSGYK", "--key", "GOLDENJUBIACFHKMPQRSTVWXY")
    assert run(*call).out == run(*call, "--alphabet", "YZ").out == "ITWASTHEBESTOFTIMESI\n"
    assert run(*call, "--split").out == "it was the best of times i\n"


def test_crack_from_arguments_file_or_pipe(tmp_path):
    (tmp_path / "message").write_bytes(SEED.lower().replace(" ", "\r\n").encode("utf-8-sig"))
    for done in (
        run("crack", SEED),
        run("crack", *SEED.split()),
        run("crack", "-f", tmp_path / "message"),
        run("crack", stdin=SEED),
    ):
        assert (done.code, done.out, done.err) == (0, CRACKED, "")


def test_crack_with_a_word_list_into_a_file(tmp_path):
    (tmp_path / "words").write_text("CRYPTOGRAM\nREALLY\nSCHEME\nTHE\nWORKS\n")
    assert run("crack", SEED, "--words", tmp_path / "words", "-o", tmp_path / "out").code == 0
    assert (tmp_path / "out").read_text() == CRACKED


def test_an_accent_that_the_output_lacks_is_escaped(tmp_path, monkeypatch):
    (tmp_path / "words").write_text("cryptogram\nreally\nschemé\nthe\nworks\n", "utf-8")
    out = io.TextIOWrapper(io.BytesIO(), "ascii")
    monkeypatch.setattr(sys, "stdout", out)
    with pytest.raises(SystemExit) as end:
        main(["playfair", "crack", SEED, "--words", str(tmp_path / "words")])
    assert end.value.code == 0
    assert out.buffer.getvalue().startswith(b"the schem\\xe9 really works ")


def test_annealing_as_json(prose):
    ciphertext = playfair.encrypt(prose, "the quick brown fox jumps over")
    entry = json.loads(run("crack", ciphertext, "--json", "--seed", 0, "--timeout", "inf").out)
    assert (entry["status"], entry["broken"], entry["method"]) == ("ok", True, "annealing")
    assert playfair.decrypt(ciphertext, entry["square"]) == entry["plaintext"]
    assert entry["text"].startswith("the keeper of the lighthouse")


@pytest.mark.parametrize(
    ("pairs", "options", "why"),
    [
        (5, (), "it needs 36 letters (24 with a crib), and the message has 10"),
        (30, ("--timeout", 0), "the limit on its time is 0"),
        (30, ("--max-steps", 0), "the limit on its steps is 0"),
        (20, ("--alphabet", "6x6"), "it needs 60 letters, and the message has 40"),
    ],
)
def test_says_why_annealing_is_left_out(pairs, options, why):
    assert f"annealing was left out, since {why}\n" in run("crack", "AB" * pairs, *options).err


def test_has_no_excuse_after_annealing_or_a_keyword():
    for message in ("AB" * 30, SEED):
        done = run("crack", message, "--max-steps", 1, "--seed", 0, "--json")
        assert json.loads(done.out)["why_not_annealed"] is None


def test_each_line_goes_on_after_a_bad_one():
    done = run("crack", "--each-line", stdin=f"A\n\n# note\nHW UY RR\n{SEED}\n")
    odd, short, good = done.out.splitlines(keepends=True)
    assert (done.code, good) == (1, CRACKED)
    assert odd.startswith("error: the ciphertext has an odd number")
    assert short.startswith("error: not broken")
    assert "error: line 1: the ciphertext" in done.err
    assert "warning: line 4: the ciphertext has the doubled pair RR" in done.err
    assert done.err.count("(keyword ") > 1


@pytest.mark.parametrize(
    ("args", "code", "cause"),
    [
        (("decrypt", "ABC", *KEY), 1, "odd number"),
        (("encrypt", "at 5", *KEY), 1, "6x6"),
        (("encrypt", "hi", "--alphabet", "zz", *KEY), 2, "two letters that share a cell"),
        (("encrypt", "hi"), 2, "--key"),
        (("encrypt", "hi", "--key", "?"), 2, "key has no letters"),
        (("crack", SEED, "--filler", "5"), 2, "filler must be"),
        (("crack", SEED, "--words", "missing"), 2, "cannot read missing"),
        (("crack", SEED, "--crib-at", 3), 2, "needs --crib"),
        (("crack", "-f", "missing"), 2, "cannot read missing"),
        (("crack", SEED, "-f", "both"), 2, "not both"),
    ],
)
def test_errors(args, code, cause):
    done = run(*args)
    assert (done.code, done.out) == (code, "")
    assert cause in done.err
