"""Standard output and standard error that are closed, or cannot hold every character."""

import io
import os
import subprocess
import sys
from functools import partial

import pytest

from jobs_support import start_python
from prunekit.cli import main


def run_without(descriptor, *args):
    if os.name != "posix":
        pytest.skip("needs a process without a descriptor")
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    close = partial(os.close, descriptor)
    process = start_python("-m", "prunekit", *args, preexec_fn=close, text=True, **pipes)
    out, err = process.communicate(timeout=60)
    return process.returncode, out, err


@pytest.mark.parametrize("call", ["pyraminx solve U", "tables list", "--version"])
def test_results_with_nowhere_to_go_are_an_error(call):
    assert run_without(1, *call.split()) == (1, "", "error: standard output is closed\n")


def test_a_file_needs_no_standard_output(tmp_path):
    assert run_without(1, "pyraminx", "solve", "U", "-o", tmp_path / "out") == (0, "", "")
    assert (tmp_path / "out").read_text() == "U'\n"


def test_without_standard_error_the_answers_come_alone():
    code, out, _ = run_without(2, "pyraminx", "solve", "U", "nonsense")
    assert (code, [line[:6] for line in out.splitlines()]) == (1, ["U'", "error:"])


@pytest.mark.parametrize("errors", ["strict", "surrogateescape"])
def test_what_a_code_page_lacks_is_escaped(errors, tmp_path, monkeypatch):
    monkeypatch.setenv("PRUNEKIT_CACHE", str(tmp_path / "Łódź"))
    out = io.TextIOWrapper(io.BytesIO(), "cp1252", errors)
    monkeypatch.setattr(sys, "stdout", out)
    with pytest.raises(SystemExit) as end:
        main(["tables", "build", "pyraminx"])
    assert end.value.code == 0
    assert "\\u0141ód\\u017a" in out.buffer.getvalue().decode("cp1252")
