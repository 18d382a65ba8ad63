import struct

import pytest

from command_line import run_cli
from prunekit.tables import _store

# tests/native/c_api_test.cpp pins the same one for what prunekit_build makes.
TINY_CHECKSUM = 0x5418CC7BAFD23315


def test_an_export_is_the_image_of_the_c_interface(tmp_path):
    path = tmp_path / "tiny.bin"
    assert run_cli("tables", "export", "tiny", "-o", path).code == 0
    image = path.read_bytes()
    assert len(image) <= 900_000
    header = struct.pack("<8sI20x16sQQ", b"PRUNEKC2", 1, b"tiny", len(image) - 64, TINY_CHECKSUM)
    assert image == header + _store.load("tiny").tobytes()

    assert run_cli("tables", "export", "pyraminx", "-o", path).code == 2
    assert path.read_bytes() == image
    assert run_cli("tables", "export", "pyraminx", "-o", path, "--overwrite").code == 0
    assert path.read_bytes()[32:41] == b"pyraminx\0"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["tiny"], "give -o FILE"),
        (["tiny", "-o", "missing/tiny.bin"], "no folder"),
        (["phase2-mod3", "-o", "out"], "C interface"),
        (["tinny", "-o", "out"], "tiny"),
    ],
)
def test_a_wrong_export_builds_and_writes_nothing(tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    run = run_cli("tables", "export", *words)
    assert run.code == 2
    assert cause in run.err
    assert [each.name for each in tmp_path.iterdir()] == ["builds"]
