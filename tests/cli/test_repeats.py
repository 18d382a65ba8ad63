"""No option that is given twice drops a value in silence."""

import click
import pytest

from command_line import run_cli
from prunekit.cli._main import COMMANDS, _prunekit

ADD_UP = {"--only"}


def two_uses(option):
    if option.secondary_opts:
        return [option.opts[0], option.secondary_opts[0]]
    first, second = getattr(option.type, "choices", "12")[:2]
    return [option.opts[0], first, f"{option.opts[-1]}={second}"]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_names_two_values(name, monkeypatch):
    group = _prunekit.get_command(None, name)
    for sub, command in getattr(group, "commands", {"": group}).items():
        monkeypatch.setattr(command, "callback", lambda **options: None)
        for option in command.params:
            takes_value = isinstance(option, click.Option) and not option.is_flag
            if (takes_value or option.secondary_opts) and option.opts[-1] not in ADD_UP:
                run = run_cli(name, *sub.split(), *two_uses(option))
                flag = option.opts[-1]
                assert f"{flag} takes one value" in run.err or f"both {flag} and" in run.err


def test_the_last_value_still_overrides():
    run = run_cli("playfair", "encrypt", "hello", "-k", "first", "-k", "second")
    assert (run.code, run.out) == (0, run_cli("playfair", "encrypt", "hello", "-k", "second").out)
    assert "'first' and 'second'; the last counts" in run.err


@pytest.mark.parametrize("options", ["--without B --without D", "-f a.txt -f b.txt"])
def test_an_option_that_reads_like_a_list_refuses(options):
    run = run_cli("cube", "solve", *options.split())
    assert (run.code, run.out) == (2, "")
    assert "takes one value" in run.err


@pytest.mark.parametrize(
    "call",
    [
        "pyraminx solve --threads 1 --threads=01 --json --json U",
        "pyraminx scramble --no-tips --no-tips",
        "pyraminx solve -f - --file -",
        "playfair encrypt hello -k a --key a --fill rows --fill ROWS",
        "playfair encrypt -k a -- -k b",
        "playfair encrypt hello --key --key",
        "cube solve --without B --without D --help",
    ],
)
def test_one_value_may_be_repeated(call):
    run = run_cli(*call.split(), stdin="U\n")
    assert (run.code, run.err) == (0, "")
    assert run.out


def test_a_repeatable_option_gets_every_value(monkeypatch):
    seen = {}
    monkeypatch.setattr(_prunekit.get_command(None, "bench"), "callback", seen.update)
    assert run_cli("bench", "--only", "a", "--only", "b").code == 0
    assert seen["only"] == ("a", "b")
