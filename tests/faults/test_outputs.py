"""No command loses a file: not its input, not an older output, and not another job's."""

import errno
import os
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from command_line import run_cli
from jobs_support import Multiply, hooks, start_python, wait_until, write_numbers
from prunekit import _atomic, jobs
from prunekit.cli import _batch_run

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs modes, links and signals")

# The three ways to write a file: with a journal, from a pipe, and all at once.
WRITERS = {
    "job": "pyraminx solve -f in",
    "pipe": "pyraminx solve",
    "text": "pyraminx scramble --seed 1",
}
each_writer = pytest.mark.parametrize("call", WRITERS.values(), ids=WRITERS)
each_batch = pytest.mark.parametrize("call", [WRITERS["job"], WRITERS["pipe"]], ids=["job", "pipe"])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").write_text("U\n" * 50)
    yield
    hooks.clear()


def run(call):
    return run_cli(*call.split(), stdin="U\n" * 50)


def start(call, **streams):
    return start_python("-m", "prunekit", *call.split(), stderr=subprocess.PIPE, **streams)


def files():
    return {path.name: path.read_text() for path in Path().iterdir()}


def mode_of(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


def after_first_answers(monkeypatch, act):
    acts = [act]
    monkeypatch.setattr(_batch_run._Screen, "written", lambda *_: acts and acts.pop()())


@pytest.mark.parametrize(
    ("call", "stream", "mode"),
    [("-o in --overwrite", "stdin", "r"), ("-f in", "stdout", "a")],
)
def test_a_redirection_cannot_make_the_input_the_output(call, stream, mode):
    before = files()
    with Path("in").open(mode) as file:
        process = start(f"pyraminx solve {call}", **{stream: file})
    try:
        assert b"is the input too" in process.communicate(timeout=20)[1]
    finally:
        process.kill()
    assert (process.returncode, files()) == (2, before)


@pytest.mark.parametrize("suffix", ["partial", "journal.new", "journal.lock"])
def test_the_input_cannot_be_a_file_of_the_job(suffix):
    Path("in").rename(f"out.{suffix}")
    before = files()
    assert "is the input too" in run(f"pyraminx solve -f out.{suffix} -o out --overwrite").err
    assert files() == before


def test_a_failed_run_from_a_pipe_leaves_the_older_output():
    Path("out").write_text("older")
    before = files()
    process = start("pyraminx solve --column nope -o out --overwrite", stdin=subprocess.PIPE)
    process.communicate(b"U\n", timeout=60)
    assert (process.returncode, files()) == (2, before)


def test_a_run_from_a_pipe_leaves_an_unfinished_job_alone(monkeypatch):
    after_first_answers(monkeypatch, lambda: signal.raise_signal(signal.SIGINT))
    assert "the same command resumes" in run("pyraminx solve -f in -o out").err
    before = files()
    assert "has an unfinished job" in run("pyraminx solve -o out --overwrite").err
    assert files() == before


@each_writer
def test_a_running_job_keeps_its_output_to_itself(call):
    expected = write_numbers(Path("numbers"), 3)
    Path("link").symlink_to("out")
    others = []
    hooks[1] = lambda context: others.append(run(f"{call} -o link --overwrite"))
    jobs.run(Multiply(), "numbers", "out")
    refusal = f"another job is writing {Path('out').resolve()}: it holds "
    assert (others[0].code, others[0].err[7:].startswith(refusal)) == (1, True)
    assert Path("out").read_text() == expected


def replace_with_copy(path):
    content = path.read_bytes()
    path.unlink()
    path.write_bytes(content)


def overwrite_a_byte(path):
    with path.open("r+b") as file:
        file.write(b"L")


HARM = {
    "cut": lambda path: os.truncate(path, 1),
    "removed": Path.unlink,
    "replaced": replace_with_copy,
    "extended": lambda path: path.write_bytes(path.read_bytes() + b"more"),
    "edited": overwrite_a_byte,
}


@each_batch
@pytest.mark.parametrize("harm", HARM.values(), ids=HARM)
def test_a_harmed_partial_output_is_neither_published_nor_called_kept(call, harm, monkeypatch):
    Path("out").write_text("older")
    after_first_answers(monkeypatch, lambda: harm(Path("out.partial")))
    result = run(f"{call} -o out --overwrite")
    assert (result.code, Path("out").read_text()) == (1, "older")
    assert result.err.startswith("error: out.partial was ")


def test_ctrl_c_does_not_call_a_removed_partial_output_kept(monkeypatch):
    def remove_and_interrupt():
        Path("out.partial").unlink()
        raise KeyboardInterrupt

    after_first_answers(monkeypatch, remove_and_interrupt)
    assert run("pyraminx solve -f in -o out").err == "interrupted\n"


def test_a_cut_draft_is_not_published():
    def write():
        with _atomic.writing_text(Path("in")) as file:
            print("first", file=file, flush=True)
            os.truncate(next(Path().glob("*.tmp")), 0)
            print("second", file=file)

    before = files()
    with pytest.raises(OSError, match="changed while it was being written"):
        write()
    assert files() == before


@each_writer
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o444], ids=oct)
def test_a_replaced_file_keeps_its_mode_and_its_link(call, mode):
    Path("out").write_text("older")
    Path("out").chmod(mode)
    Path("link").symlink_to("out")
    assert run(f"{call} -o link --overwrite").code == 0
    assert (mode_of("out"), Path("out").read_text()) == (mode, run(call).out)
    assert Path("link").is_symlink()
    assert sorted(files()) == ["in", "link", "out"]


@each_writer
def test_a_new_file_has_the_usual_mode(call):
    assert run(f"{call} -o out").code == 0
    assert mode_of("out") == mode_of("in")


@each_writer
def test_root_keeps_the_owner(call):
    if os.geteuid():
        pytest.skip("only root can give a file away")
    Path("out").touch()
    os.chown("out", 123, 456)
    assert run(f"{call} -o out --overwrite").code == 0
    assert (Path("out").stat().st_uid, Path("out").stat().st_gid) == (123, 456)


def test_unfinished_files_are_as_private_as_the_output(monkeypatch):
    modes = []
    Path("out").touch(0o600)
    after_first_answers(
        monkeypatch, lambda: modes.extend(map(mode_of, ["out.partial", "out.journal"]))
    )
    run("pyraminx solve -f in -o out --overwrite")
    with _atomic.writing_text(Path("out")):
        modes.extend(map(mode_of, Path().glob("*.tmp")))
    assert modes == [0o600] * 3


@each_writer
def test_a_link_to_nowhere_is_refused(call):
    Path("loop").symlink_to("loop")
    Path("lost").symlink_to("missing/out")
    assert "symbolic links" in run(f"{call} -o loop").err
    assert "folder" in run(f"{call} -o lost").err
    assert "cannot write /dev/fd/9999" in run(f"{call} -o /dev/fd/9999").err
    assert sorted(path.name for path in Path().iterdir()) == ["in", "loop", "lost"]


@each_writer
def test_a_named_pipe_is_written_to(call):
    os.mkfifo("out")
    with open(os.open("out", os.O_RDONLY | os.O_NONBLOCK)) as reader:  # noqa: PTH123
        assert run(f"{call} -o out").code == 0
        assert reader.read() == run(call).out
    assert Path("out").is_fifo()


@each_writer
@pytest.mark.parametrize("flag", ["", "--overwrite"])
def test_an_open_descriptor_is_written_where_it_stands(call, flag):
    Path("log").write_text("older\n")
    with Path("log").open("a") as log:
        # What /dev/stdout is, after `>> log`.
        Path("stdout").symlink_to(f"/dev/fd/{log.fileno()}")
        assert run(f"{call} -o stdout {flag}").code == 0
    assert Path("log").read_text() == "older\n" + run(call).out


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_draft(name):
    number = getattr(signal, name)
    before = files()
    call = "pyraminx scramble -n 1000000000 -o in --overwrite"
    process = start(call, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
    try:
        wait_until(lambda: any(path.stat().st_size for path in Path().glob("*.tmp")), 60)
    finally:
        process.send_signal(number)
    process.communicate(timeout=60)
    assert (process.returncode, sorted(files())) == (-number, ["in"])
    assert files() == before


def test_answers_to_a_pipe_outlast_a_signal():
    with start("pyraminx solve -o out", stdin=subprocess.PIPE, text=True) as process:
        print("U", file=process.stdin, flush=True)
        wait_until(lambda: any(files().get(name) for name in ("out", "out.partial")), 60)
        process.terminate()
        assert "the answers so far are in out.partial" in process.stderr.read()
    assert files() == {"in": "U\n" * 50, "out.partial": "U'\n"}


@pytest.mark.parametrize(
    ("failure", "steps"),
    [
        (None, ["full", "full"]),
        (errno.ENOTSUP, ["full", "fsync", "full", "fsync"]),
        (errno.EIO, ["full", "error"]),
    ],
)
def test_on_macos_the_drive_is_told_to_flush(failure, steps, monkeypatch):
    import fcntl

    def control(descriptor, command):
        seen.append({51: "full"}[command])
        if failure:
            raise OSError(failure, os.strerror(failure))

    seen = []
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
        patch.setattr(fcntl, "fcntl", control)
        patch.setattr(os, "fsync", lambda descriptor: seen.append("fsync"))
        try:
            with _atomic.writing_text(Path("out")) as file:
                file.write("new")
        except OSError:
            seen.append("error")
    assert (seen, Path("out").exists()) == (steps, failure != errno.EIO)
