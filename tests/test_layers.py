"""Includes and imports run one way. import-linter checks Python's layers, from pyproject.toml."""

import ast
import graphlib
import re
from importlib.util import resolve_name
from pathlib import Path

import pytest

from prunekit.cli._main import PUZZLES

PACKAGE = Path(__file__).parents[1] / "pysrc" / "prunekit"
SOURCES = Path(__file__).parents[1] / "cpp" / "src"
SHARED_LAYERS = ["base", "simd", "table"]
FOLDERS = sorted(path.name for path in SOURCES.iterdir() if path.is_dir())


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_kernel_includes_only_its_own_folder_and_lower_layers(folder):
    below = (
        SHARED_LAYERS[: SHARED_LAYERS.index(folder)] if folder in SHARED_LAYERS else SHARED_LAYERS
    )
    included = {
        name
        for path in (SOURCES / folder).rglob("*.?pp")
        for name in re.findall(r'^#include "([^/"]+)', path.read_text("utf-8"), re.M)
    }
    assert included - set(below) == {folder}


def includes(*folders):
    texts = [path.read_text("utf-8") for folder in folders for path in folder.glob("*.?pp")]
    return {name for text in texts for name in re.findall(r'^#include "([^/"]+)/', text, re.M)}


def test_the_engine_needs_no_host_and_the_host_names_no_puzzle():
    assert includes(SOURCES.parent / "engine") <= {"engine", *FOLDERS}
    host = SOURCES.parent / "host"
    assert includes(host) <= {"host", "engine", *SHARED_LAYERS}
    for path in host.iterdir():
        assert not re.search("cube|pyraminx|sudoku|playfair", path.read_text("utf-8"), re.I), path


def test_the_front_ends_reach_the_puzzles_through_the_engine():
    front_ends = [SOURCES.parent / "c_api", SOURCES.parents[1] / "bindings"]
    assert includes(*front_ends) <= {"base", "c_api", "engine", "host", "records"}
    for path in (path for folder in front_ends for path in folder.iterdir()):
        assert "dispatch(" not in path.read_text("utf-8"), path


def imports_of(path, modules):
    """Wherever they stand, so also in functions and under TYPE_CHECKING."""
    package = ".".join(path.parent.relative_to(PACKAGE.parent).parts)
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            for each in node.names:
                yield name if (name := f"{source}.{each.name}") in modules else source


def test_no_modules_import_each_other():
    modules = {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
            ".__init__"
        ): path
        for path in PACKAGE.rglob("*.py*")
        if path.suffix in (".py", ".pyi")
    }
    graph = {name: set(imports_of(path, modules)) - {name} for name, path in modules.items()}
    assert "prunekit._measuring.model" in graph["prunekit.bench.workloads"]
    graphlib.TopologicalSorter(graph).prepare()


def test_the_shared_packages_name_no_puzzle():
    # "twisty" also names the kind of puzzle whose moves the reader and the checks know.
    named = set(PUZZLES) - {"twisty"}
    words = re.compile("|".join([*named, "rubik", "tetraminx", "two-?phase", "optimal"]), re.I)
    naming = {
        path.relative_to(PACKAGE).as_posix()
        for folder in ("_measuring", "_records", "bench", "cli", "jobs", "tables")
        for path in (PACKAGE / folder).rglob("*.py")
        if words.search(path.read_text("utf-8"))
    }
    # These hold the list of puzzles, and the released names of their tasks.
    assert naming == {"cli/_main.py", "jobs/__init__.py"}
