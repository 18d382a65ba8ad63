"""Each file of inputs/saved comes out as its rule in cases.tsv says."""

import csv
import json
import re

from command_line import run_cli
from prunekit import cube

# A refusal names what the file seems to be, and what to do.
ADVICE = re.compile(r"--column|pencil marks; save|; put (quotes|a comma)")


def fault(path, puzzle, rule, expected):
    options = ["--tables", "small", "--max-length", 24] if puzzle == "cube" else []
    run = run_cli(puzzle, "solve", "-f", path, "--json", *options)
    entries = [json.loads(line) for line in run.out.splitlines()]
    if rule == "warn":
        return None if run.code == 0 and re.search(f"warning: .*{expected}", run.err) else run
    if rule == "read or refuse" and run.code and all("error" in entry for entry in entries):
        return None if ADVICE.search(run.err) else run
    wanted = expected.split(",")
    is_right = len(entries) == len(wanted) and all(map(answers, entries, wanted))
    return None if is_right else run


def answers(entry, wanted):
    if wanted.startswith("error: "):
        return wanted.removeprefix("error: ") in entry.get("error", "")
    if "solution" not in entry:
        return False
    if len(wanted) == 81:
        return re.fullmatch(wanted, entry["solution"])
    return cube.Cube(wanted) == cube.Cube(entry["solution"]).inverse()


def test_every_case(shared):
    folder = shared / "inputs/saved"
    with (folder / "cases.tsv").open(newline="") as file:
        cases = list(csv.reader(file, delimiter="\t"))[1:]
    assert cases
    faults = {name: fault(folder / name, *case) for name, *case in cases}
    assert not "\n".join(f"{name}: {run}" for name, run in faults.items() if run)
