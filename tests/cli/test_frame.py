"""What all the commands have in common."""

import subprocess

import click
import pytest

from command_line import run_cli
from jobs_support import start_python
from prunekit.cli._main import COMMANDS, PUZZLES, _prunekit


def every_command():
    for name in COMMANDS:
        command = _prunekit.get_command(None, name)
        subcommands = getattr(command, "commands", {"": command})
        yield from ((f"{name} {sub}".split(), each) for sub, each in subcommands.items())


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_help_imports_nothing_heavy(name):
    code = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))\n"
        "from prunekit.cli import main; main()"
    )
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    out, modules = start_python("-c", code, *name.split(), "-h", text=True, **pipes).communicate()
    assert out.startswith("Usage: prunekit")
    unwanted = {"rich", "distributed", *(f"prunekit.{each}" for each in PUZZLES if each != name)}
    # A puzzle's command is in its package, which imports these.
    if name not in PUZZLES:
        unwanted |= {"numpy", "psutil", "prunekit._core"}
    assert not unwanted & set(modules.split())


def test_a_shared_option_is_the_same_everywhere():
    shared = {"--threads", "--seed", "--output", "--overwrite", "--count", "--scheduler"}
    forms = {}
    for words, command in every_command():
        assert run_cli(*words, "--help").code == 0
        for option in command.params:
            if isinstance(option, click.Option):
                assert option.help, (words, option.name)
                form = (*option.opts, option.metavar, option.help, option.type.name)
                forms.setdefault(option.opts[-1], set()).add(form)
    assert {flag: len(forms[flag]) for flag in shared} == dict.fromkeys(shared, 1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("", "Usage: prunekit"),
        ("cub", "No such command 'cub'"),
        ("cube solve R --max-length 99", "error: --max-length must be from 0 to 30, not 99"),
        ("cube solve R --threads 0", "'--threads': 0 is less than 1"),
        ("cube solve R --threads two", "'two' is not a valid whole number"),
        ("cube solve R --timeout nan", "nan is not 0 or more seconds"),
        ("cube scramble --seed 18446744073709551616", "is more than 18446744073709551615"),
        ("pyraminx solve U -f in.txt", "not both"),
        ("pyraminx solve -f in.txt -f other.txt", "--file takes one value"),
        ("pyraminx solve -f missing.txt", "cannot read missing.txt"),
        ("pyraminx solve U -o in.txt", "in.txt exists; give --overwrite"),
        ("pyraminx scramble -o in.txt", "in.txt exists; give --overwrite"),
        ("pyraminx scramble -o missing/out.txt", "there is no folder missing"),
    ],
)
def test_a_wrong_call_exits_2_and_changes_nothing(call, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.txt").write_text("U\n")
    run = run_cli(*call.split())
    assert (run.code, run.out) == (2, "")
    assert message in run.err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["U\n"]


def test_a_file_given_without_its_flag_gets_a_hint():
    run = run_cli("pyraminx", "solve", __file__)
    assert run.code == 1
    assert run.err.endswith(f"{__file__} is a file: give it with -f\n")


def test_a_record_from_a_pipe_is_answered_before_the_next_comes():
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with start_python("-m", "prunekit", "pyraminx", "solve", text=True, **pipes) as process:
        for move in "UL":
            print(move, file=process.stdin, flush=True)
            assert process.stdout.readline() == f"{move}'\n"
    assert process.returncode == 0
