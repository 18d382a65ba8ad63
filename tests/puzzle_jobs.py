"""Each puzzle's batch command with an input for it, and a way to run one as a process."""

import subprocess
from functools import cache

from command_line import run_cli
from jobs_support import start_python

# The command, and the one that writes its input.
JOBS = {
    "cube": ("cube solve --tables small --max-length 23", "cube scramble --states -n 60"),
    "pyraminx": ("pyraminx solve", "pyraminx scramble -n 3000"),
    "search": ("sudoku search --clues 10", "sudoku generate -n 5"),
    "sudoku": ("sudoku solve", "sudoku generate -n 200"),
    "twisty": ("twisty solve 2x2x2 --all", "twisty scramble 2x2x2 -n 300"),
}


@cache
def _records(maker):
    return run_cli(*maker.split(), "--seed", 1).out + "nonsense\n"


def prepare_job(puzzle, folder, copies=1):
    """Writes the input, and gives the command's arguments and the output of an unbroken run."""
    command, maker = JOBS[puzzle]
    source = folder / "in.txt"
    source.write_text(_records(maker))
    arguments = [*command.split(), "-f", source]
    expected = run_cli(*arguments, "--threads", 1).out
    source.write_text(_records(maker) * copies)
    return arguments, expected * copies


def start_command(*args, before="", **options):
    """``before`` is Python that runs first."""
    code = f"{before}\nfrom prunekit.cli import main\nmain()"
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    return start_python("-c", code, *args, text=True, **pipes | options)
