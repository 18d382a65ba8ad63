"""Records the installed release: ``python record.py CHECKOUT``. README.md says when and how."""

import json
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from unittest import mock

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent))

from command_line import run_cli  # noqa: E402
from prunekit import __version__, jobs, tables  # noqa: E402
from releases.surface import surface  # noqa: E402

C_FILES = ("include/prunekit.h", "examples/solve.c", "examples/CMakeLists.txt")
# Those that the default tests build.
TABLES = ("pyraminx", "playfair", "small", "full", "standard", "phase2-mod3", "line-s")
# The command that writes the input; then the same job as a command, and as a task with settings.
JOBS = {
    "cube": (
        "cube scramble -n 5 --seed 1",
        "cube solve --max-length 23",
        ("SolveCubes", {"max_length": 23}),
    ),
    "optimal": (None, "cube solve --optimal", ("SolveCubes", {"optimal": True})),
    "pyraminx": ("pyraminx scramble -n 5 --seed 1", "pyraminx solve", ("SolvePyraminxes", {})),
    "sudoku": ("sudoku generate -n 5 --seed 1", "sudoku solve", ("SolveSudokus", {})),
    "search": (
        "sudoku generate -n 3 --seed 1",
        "sudoku search --clues 10 --json",
        ("SearchGrids", {"clues": 10, "json": True}),
    ),
}
SHORT_CUBES = "R U F' D2 L\nB2 L' U R2 F D'\nU D' R2 F B' L U2\nF R U R' U' F'\nL2 D B' R\n"


def table_file(name):
    tables.build(name)
    tables.unload(name)
    (table,) = (each for each in tables.info() if each.name == name)
    with table.path.open("rb") as file:
        header = file.read(table.path.stat().st_size - table.size)
    return {
        "file": table.path.name,
        "header": header.rstrip(b"\0").hex(),
        "header_size": len(header),
        "size": table.size,
    }


def run_job(job, source, output):
    if "command" in job:
        run_cli(*job["command"].split(), "-f", source, "-o", output, "--threads", 1)
    else:
        jobs.run(getattr(jobs, job["task"])(**job["settings"]), source, output, threads=1)


def interrupt_part_way(sink):
    if sink.records:
        raise KeyboardInterrupt


def stopped_job(job, text):
    """The files that Ctrl-C leaves, and the output of an unbroken run."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        source, output = folder / "in.txt", folder / "out.txt"
        source.write_text(text)
        run_job(job, source, output)
        whole = output.read_text()
        output.unlink()
        each_turn = "prunekit.jobs._resumable.ResumableSink.save_if_due"
        with mock.patch(each_turn, interrupt_part_way), suppress(KeyboardInterrupt):
            run_job(job, source, output)
        files = {path.name: path.read_text() for path in sorted(folder.iterdir())}
    assert 0 < len(files["out.txt.partial"]) < len(whole)
    return {**job, "files": files, "output": whole}


def stopped_jobs():
    for name, (maker, command, (task, settings)) in JOBS.items():
        text = (run_cli(*maker.split()).out if maker else SHORT_CUBES) + "nonsense\n"
        yield f"{name}-command", stopped_job({"command": command}, text)
        yield f"{name}-task", stopped_job({"task": task, "settings": settings}, text)


def record(checkout):
    folder = HERE / __version__
    (folder / "c").mkdir(parents=True, exist_ok=True)
    for name in C_FILES:
        shutil.copy(checkout / "cpp" / name, folder / "c")
    (folder / "surface.txt").write_text(surface(checkout))
    stored = {"tables": {name: table_file(name) for name in TABLES}, "jobs": dict(stopped_jobs())}
    for name, content in stored.items():
        (folder / f"{name}.json").write_text(json.dumps(content, indent=2) + "\n")


if __name__ == "__main__":
    record(Path(sys.argv[1]))
