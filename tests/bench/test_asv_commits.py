"""Plants faults in commits of a scratch repository, and requires asv to fail on each.

The commits differ only in Python, so they share the installed extension and nothing is compiled.
asv still makes its own environment, for which it needs a package index.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from prunekit import _core

pytest.importorskip("asv")
pytestmark = pytest.mark.slow
needs_valgrind = pytest.mark.skipif(not shutil.which("valgrind"), reason="valgrind is missing")

ROOT = Path(__file__).parents[2]

WRAPPER = """
import dataclasses as _dataclasses

_solve_many = solve_many


def solve_many(states, **options):
    found = _solve_many(states, **options)
    {}
    return found
"""
FAULTS = {
    "comment": "# Nothing.",
    "wrong-move": "found.moves[0, 0] = (found.moves[0, 0] + 1) % 18",
    "more-nodes": "found = _dataclasses.replace(found, nodes=found.nodes * 102 // 100)",
    # This cube takes 2.2% of the nodes of all 60.
    "more-instructions": "_solve_many(states[2:3], **options)",
}


def run(repository, *command):
    # The wheel takes the extension as it finds it.
    variables = {
        "PRUNEKIT_ASV": "",
        "SKBUILD_WHEEL_CMAKE": "false",
        "SKBUILD_WHEEL_PLATLIB": "true",
    }
    variables["ASV_PYTHONPATH"] = ""
    return subprocess.run(
        [sys.executable, "-m", *command],
        cwd=repository,
        env=os.environ | variables,
        capture_output=True,
        text=True,
    )


def continuous(repository, fault, benchmarks):
    selection = f"twophase.solve_21.track_({benchmarks})"
    return run(repository, "own_machine", "continuous", "--bench", selection, "base", fault)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository")

    def git(*arguments):
        author = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
        subprocess.run(["git", *author, *arguments], cwd=folder, check=True)

    for name in ("benchmarks", "pysrc"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("asv.conf.json", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    shutil.copy(_core.__file__, folder / "pysrc/prunekit")
    git("init", "-q", "-b", "base")
    git("add", "--force", ".")
    git("commit", "-q", "-m", "base")
    for name, fault in FAULTS.items():
        git("checkout", "-q", "-b", name)
        with (folder / "pysrc/prunekit/cube/__init__.py").open("a") as source:
            source.write(WRAPPER.format(fault))
        git("commit", "-q", "--all", "-m", name)
        git("checkout", "-q", "base")
    # This is asv, but for the file that it would write into the user's home.
    (folder / "own_machine.py").write_text(
        "import asv.machine, asv.main\n"
        "asv.machine.MachineCollection.get_machine_file_path = lambda: 'machine.json'\n"
        "asv.main.main()\n"
    )
    run(folder, "own_machine", "machine", "--yes").check_returncode()
    return folder


def flagged(ended):
    assert ended.returncode == 1, ended.stdout
    (row,) = [line for line in ended.stdout.splitlines() if line.startswith("| + ")]
    *_, ratio, name, _ = row.split("|")
    return name.split("(")[0].strip(), float(ratio)


def test_a_comment_passes(repository):
    ended = continuous(repository, "comment", "nodes|instructions|answers")
    assert ended.returncode == 0, ended.stdout
    assert "NOT SIGNIFICANTLY CHANGED" in ended.stdout


def test_a_wrong_move_fails(repository):
    ended = continuous(repository, "wrong-move", "nodes")
    assert ended.returncode == 2
    assert "twophase.solve_21[small] gave a wrong answer" in ended.stdout


def test_more_nodes_fail(repository):
    ended = continuous(repository, "more-nodes", "nodes")
    assert flagged(ended) == ("twophase.solve_21.track_nodes", 1.02)


@needs_valgrind
def test_more_instructions_fail(repository):
    # The solver is counted ahead, beside the lookup, and each commit must get its own count.
    selection = "twophase.(lookup|solve_21).track_instructions"
    arguments = ["continuous", "--bench", selection, "base", "more-instructions"]
    ended = run(repository, "own_machine", *arguments)
    assert flagged(ended) == ("twophase.solve_21.track_instructions", 1.02)


@needs_valgrind
def test_one_command_names_the_functions_that_did_more(repository):
    options = ["--only", "twophase.solve_21", "--time-limit", "5", "--markdown"]
    ended = run(repository, "benchmarks.tools.versus", "base", "more-instructions", *options)
    assert ended.returncode == 1, ended.stderr
    assert "more work" in ended.stdout or "slower" in ended.stdout
    # An installed extension may have no symbols.
    assert re.search(r"instructions in (cube::twophase|code without symbols)", ended.stdout)
    assert "Installing" not in ended.stdout
