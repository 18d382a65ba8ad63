"""Counts the instructions of one call with Callgrind, whatever else the machine is doing."""

import re
import shutil
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..._errors import Error
from ..workloads import PinnedWorkload
from .process import Process
from .side import Side

_UNNAMED = "code without symbols in {}"


class Instructions(NamedTuple):
    """``by_function`` leaves out what each function calls."""

    total: int
    by_function: Counter[str]

    @property
    def has_symbols(self) -> bool:
        """Whether the extension's functions have their names."""
        return self.by_function[_UNNAMED.format("_core")] <= self.total // 100


def available() -> bool:
    return bool(shutil.which("valgrind") and shutil.which("vgdb"))


def count(side: Side, workload: PinnedWorkload, file: str | None = None) -> Instructions:
    """``file`` is the user's file that defines the workload, if the package does not."""
    # The work of Python's dicts and sets follows the hashes of their keys.
    side = replace(side, settings={"PYTHONHASHSEED": "0", **side.settings})
    with tempfile.TemporaryDirectory(prefix="prunekit-") as scratch:
        load = ("load", workload.id, file, str(Path(scratch, "inputs")), None)
        # Inputs and missing tables are made at full speed.
        with Process(side) as process:
            process.ask(*load)
        with Process(side, _valgrind(Path(scratch, "counts"))) as process:
            process.ask(*load)
            process.ask("call_for_callgrind")
        # The first part is what came before the call.
        parts = [each for each in Path(scratch).glob("counts.*") if each.suffix != ".1"]
        by_function = parse("\n".join(each.read_text(errors="replace") for each in parts))
    if not by_function.total():
        raise Error(f"Callgrind counted no instruction of {workload.id}")
    return Instructions(by_function.total(), by_function)


def _valgrind(output: Path) -> list[str]:
    return [
        "valgrind",
        "--tool=callgrind",
        "--quiet",
        "--instr-atstart=no",
        "--dump-before=getloadavg",
        "--separate-recs=1",
        "--compress-strings=no",
        f"--callgrind-out-file={str(output).replace('%', '%%')}",
    ]


def parse(record: str) -> Counter[str]:
    """Adds up each function's own instructions. A function with no symbol counts as its library.

    ob=/lib/_core.so
    fn=solve
    16 20            line 16 ran 20 instructions
    calls=3 50
    +1 400           the line after ``calls=`` is the cost of the functions called
    """
    counts: Counter[str] = Counter()
    library = function = previous = ""
    for line in record.splitlines():
        if line.startswith("ob="):
            library = Path(line[3:]).name.partition(".")[0]
        elif line.startswith("fn="):
            unnamed = line.startswith("fn=0x")
            function = _UNNAMED.format(library) if unnamed else _short(line[3:])
        elif (cost := re.fullmatch(r"[-+*\d]\w* (\d+)", line)) and not previous.startswith(
            "calls="
        ):
            counts[function] += int(cost[1])
        previous = line
    return counts


def _short(name: str) -> str:
    """``void prunekit::f<3>(int) [clone .isra.0]`` becomes ``f``, so that copies count as one."""
    if name.startswith("_ZN"):
        return _leading_names(name[3:].removeprefix("K").removeprefix("8prunekit")) or name
    name = re.sub(r"\(anonymous namespace\)::|prunekit::| \[clone .*| const\b", "", name)
    while (shorter := re.sub(r"<[^<>]*>|\([^()]*\)|\{[^{}]*\}::", "", name)) != name:
        name = shorter
    return name.rpartition(" ")[2] or name


def _leading_names(mangled: str) -> str:
    """Valgrind leaves some C++20 names mangled: ``5table6lookupI...`` is ``table::lookup``."""
    names = []
    while length := re.match(r"\d+", mangled):
        end = length.end() + int(length[0])
        names.append(mangled[length.end() : end])
        mangled = mangled[end:]
    return "::".join(name for name in names if not name.startswith("_GLOBAL__N"))
