"""Uses an installed prunekit from an empty cache, as a new user would."""

import os
import platform
import subprocess
import sys
import sysconfig
import tempfile
from importlib.metadata import version
from pathlib import Path

import prunekit
from prunekit import bench, cube, jobs, playfair, pyraminx, sudoku, tables

PACKAGE = Path(prunekit.__file__).parent
SCRAMBLE = "D2 F' R2 U B2 L' D R F2 U' B L2 D' R' F U2 L B' D F"
SUDOKU = "000000010400000000020000000000050407008000300001090000300400200050100000000806000"
GRID = "693784512487512936125963874932651487568247391741398625319475268856129743274836159"
# Word counts other than those of the lowest symspellpy that is allowed would change this hash.
PLAYFAIR_CHECKSUM = "b5f5e80274004875"


def check(condition: object, failure: str) -> None:
    if not condition:
        sys.exit(f"smoke test: {failure}")


def command(*arguments: object) -> str:
    program = Path(sysconfig.get_path("scripts")) / "prunekit"
    printed = subprocess.check_output(
        [program, *map(str, arguments)], env=os.environ | {"PYTHONUTF8": "1"}, encoding="utf-8"
    )
    return printed.strip()


def check_files() -> None:
    check(PACKAGE.is_relative_to(sysconfig.get_path("platlib")), f"{PACKAGE} is not installed")
    for name in ("py.typed", "_core/__init__.pyi"):
        check((PACKAGE / name).is_file(), f"{name} is missing")


def check_cube() -> None:
    solution = command("cube", "solve", SCRAMBLE)
    check(0 < len(solution.split()) <= 20, f"the command printed {solution!r}")
    check(len(cube.solve(f"{SCRAMBLE} {solution}")) == 0, f"{solution} does not solve the cube")
    found = cube.solve_many(cube.random_states(3, seed=1), max_length=24, tables="small")
    check(0 < found.length.min() <= found.length.max() <= 24, f"a batch gave {found}")


def check_sudoku() -> None:
    check(str(sudoku.solve(SUDOKU)) == GRID, "the Sudoku is solved wrongly")
    found = [str(each).replace(".", "0") for each in sudoku.search(GRID).puzzles]
    check(SUDOKU in found, f"the search of its grid found {found}")


def check_playfair() -> None:
    message = playfair.encrypt("the scheme really works", "cryptogram")
    text = playfair.crack(message, seed=1).text
    check(text == "the scheme really works", f"the message was read as {text!r}")


def check_tables() -> None:
    command("tables", "build", "pyraminx")
    built = {table.name: table.path for table in tables.info() if table.built}
    check(built.keys() == {"small", "pyraminx", "playfair"}, f"the cache holds {built}")
    for name in built:
        tables.verify(name)
    checksum = built["playfair"].read_bytes()[24:32].hex()
    check(checksum == PLAYFAIR_CHECKSUM, "the Playfair table is not the released one")


def check_job(folder: Path) -> None:
    source, output = folder / "in.txt", folder / "out.txt"
    source.write_text("U L' b\nnonsense\n")
    summary = jobs.run(jobs.SolvePyraminxes(), source, output)
    answer, error = output.read_text("utf-8").splitlines()
    check(summary.unanswered == 1 and error.startswith("error:"), f"a job gave {summary}")
    check(len(pyraminx.solve(f"U L' b {answer}")) == 0, f"{answer} does not solve the Pyraminx")


def check_profile(folder: Path) -> None:
    profile = bench.Profile.load(min((PACKAGE / "bench" / "reference").glob("*.json")))
    profile.save(copy := folder / "profile.json")
    check(bench.Profile.load(copy) == profile, "a profile changed when it was saved")
    report = command("compare", copy, "--reference")
    check(profile.workloads[0].id in report, f"the comparison printed {report!r}")


def main(folder: Path) -> None:
    os.environ["PRUNEKIT_CACHE"] = str(folder / "cache")
    check_files()
    check_cube()
    check_sudoku()
    check_playfair()
    check_tables()
    check_job(folder)
    check_profile(folder)
    print(f"passed on Python {platform.python_version()} with NumPy {version('numpy')}: {PACKAGE}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
