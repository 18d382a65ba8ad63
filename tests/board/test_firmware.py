import re
import subprocess

from command_line import run_cli
from prunekit import bench, cube


def run(program, *words):
    qemu = ["qemu-system-arm", "-M", "mps2-an386", "-nographic", "-semihosting"]
    ended = subprocess.run(
        [*qemu, "-kernel", program, "-append", " ".join(words)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=900,
    )
    return ended.returncode, ended.stdout + ended.stderr


def test_cubes_get_the_answers_of_this_machine(firmware):
    states = cube.random_states(12, seed=7)
    status, output = run(firmware / "solve-cubes", *(str(cube.Cube(each)) for each in states))
    expected = cube.solve_many(states, max_length=22, tables="tiny")
    assert (status, output.splitlines()[:-1]) == (0, list(map(str, expected)))


def test_an_impossible_cube_is_an_error(firmware):
    status, output = run(firmware / "solve-cubes", "U" * 54)
    assert status == 1
    assert "error: the puzzle is unreadable or impossible" in output


def test_firmware_for_cubes_links_only_their_solver(firmware):
    symbols = subprocess.check_output(["arm-none-eabi-nm", firmware / "solve-cubes"], text=True)
    assert "twophase" in symbols
    assert not re.findall(r".*(?:pyraminx|sudoku|playfair|optimal|malloc).*", symbols, re.I)


def test_a_damaged_table_is_noticed(firmware, tmp_path):
    for name in ("solve-cubes", "prunekit-bench"):
        image = bytearray((firmware / name).read_bytes())
        image[image.index((firmware / "tiny.bin").read_bytes()) + 400_000] ^= 1
        (tmp_path / name).write_bytes(image)
        status, output = run(tmp_path / name)
        assert status == 1
        assert "damaged" in output


def test_the_board_prints_a_profile_of_the_same_work(firmware, tmp_path, check_against_python):
    texts = ["tiny", "small", "pyraminx.solve", "solve_few", "chunk"]
    options = [word for text in texts for word in ("--only", text)]
    status, log = run(firmware / "prunekit-bench", "--quick", *options)
    assert status == 0, log
    (tmp_path / "board.log").write_text(log)
    profile = bench.Profile.load(tmp_path / "board.log")
    check_against_python(profile)
    assert (len(profile.workloads), len(profile.skipped)) == (6, 3)
    assert profile.machine.emulator

    compared = run_cli("compare", tmp_path / "board.log", "--reference")
    assert compared.code == 0
    assert re.search(r"pyraminx.solve .* the same signature, but emulated times", compared.out)
