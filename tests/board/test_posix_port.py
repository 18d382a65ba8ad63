import os
import platform
import shutil
import subprocess

import pytest

from prunekit import bench

SHORT = ("--quick", "--only", "random_chunk", "--buffer", 1 << 20)


def run(*command, **options):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)


def profile_of(path, *command, **options):
    ended = run(*command, "-o", path, **options)
    assert (ended.returncode, ended.stderr) == (0, "")
    return bench.Profile.load(path)


def test_a_quick_run_does_the_work_of_the_python_harness(program, tmp_path, check_against_python):
    profile = profile_of(tmp_path / "native.json", program, "--quick")
    check_against_python(profile)
    assert len(profile.workloads) >= 10
    assert {each.kind for each in profile.workloads} == {"lookup", "solve", "build"}
    assert (profile.skipped, profile.machine.emulator) == ({}, None)

    comparison = bench.compare(profile, reference=True)
    rows = [row for row in comparison.ratios if row.name in ("pyraminx.solve", "128-bit mask test")]
    assert rows
    assert all(row.ratio for row in rows)
    assert "<svg" in comparison.to_html()
    assert "twophase.solve_22_tiny" in str(profile)


@pytest.mark.slow
def test_so_does_a_full_run(program, tmp_path, check_against_python):
    profile = profile_of(tmp_path / "native.json", program)
    check_against_python(profile)
    assert not profile.skipped


def test_what_does_not_fit_is_skipped(program, tmp_path, check_against_python):
    only = ("--only", "build", "--only", "solve_few", "--only", "chunk_loop")
    profile = profile_of(tmp_path / "p.json", program, "--quick", *only, "--buffer", 200_000)
    check_against_python(profile)
    assert [each.id for each in profile.workloads] == ["sudoku.solve_few"]
    assert len(profile.skipped) == 3
    reason = "it needs at least 933120 bytes, and the buffer has 200000"
    assert profile.skipped["pyraminx.build"] == reason


def test_the_log_holds_the_profile(program, tmp_path):
    name = 'a "simulator" \\ é'
    forced = {**os.environ, "PRUNEKIT_SIMD": "portable"}
    (tmp_path / "log").write_text(run(program, *SHORT, "--emulator", name, env=forced).stdout)
    machine = bench.Profile.load(tmp_path / "log").machine
    assert (machine.emulator, machine.instruction_set) == ('a "simulator" \\ ??', "portable")


def test_qemu_is_noticed(program, tmp_path):
    qemu = f"qemu-{platform.machine()}"
    if not shutil.which(qemu):
        pytest.skip(f"there is no {qemu}")
    assert profile_of(tmp_path / "p.json", qemu, program, *SHORT).machine.emulator == qemu


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--fast"], 'no option "--fast"'),
        (["--only"], "needs a value"),
        (["--only", "chess"], 'contains "chess"'),
        (["--only", "pyraminx.search", "--quick"], "in a quick run"),
        (["--buffer", "1M"], "in digits"),
        (["--buffer", "100"], "at least 16384 bytes"),
        (["--buffer", "9" * 30], "no buffer of that size"),
        (["-o"], "needs a value"),
        (["-o", "."], "folder"),
        (["-o", "missing/p.json"], "No such file"),
        (["-o", "kept.json"], "--overwrite"),
        (["-o", "kept.json", "--overwrite", "--only", "chess"], "chess"),
    ],
)
def test_a_wrong_call_is_refused_before_any_work(program, tmp_path, options, cause):
    (tmp_path / "kept.json").write_text("older")
    ended = run(program, *options, cwd=tmp_path)
    assert (ended.returncode, ended.stdout) == (2, "")
    assert cause in ended.stderr
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [
        ("kept.json", "older")
    ]


def test_a_wrong_answer_ends_the_run_with_no_profile(program, tmp_path):
    """The program is made to expect other survivors."""
    known = bench.workloads.of_part("sudoku_search")
    (check,) = (each.check for each in known if "random_chunk" in each.id)
    changed = tmp_path / "changed"
    changed.write_bytes(program.read_bytes().replace(check.args[0].encode(), b"0" * 16))
    changed.chmod(0o700)
    ended = run(changed, *SHORT, "-o", tmp_path / "p.json")
    assert ended.returncode == 1
    assert "random_chunk[plain] gave a wrong answer" in ended.stderr
    assert list(tmp_path.iterdir()) == [changed]
