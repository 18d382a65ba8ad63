import io
import re
import struct
import sys
from dataclasses import replace

import pytest
import xxhash

import prunekit
from prunekit import _bars, _core, tables
from prunekit.tables import _store
from prunekit.tables._catalog import catalog
from toy_tables import CONTENTS, SIZE, TOY, builds, is_right, start_python

pytestmark = pytest.mark.filterwarnings("error::prunekit.PrunekitWarning")


def test_a_table_is_built_once_and_then_read():
    assert not _store.is_built("toy")
    block = _store.load("toy")
    assert is_right(block)
    assert not block.flags.writeable
    assert _store.load(TOY) is block
    assert _store.loaded() == ["toy"]

    tables.unload("toy")
    assert _store.is_built("toy")
    assert not _store.is_loaded("toy")
    assert is_right(_store.load("toy"))
    assert builds() == 1


def test_the_file_has_the_documented_format(toy_file):
    data = toy_file.read_bytes()
    checksum = xxhash.xxh3_64_intdigest(CONTENTS.tobytes())
    assert data[:32] == b"PRUNEKIT" + struct.pack("<IIQQ", 1, 1, SIZE, checksum)
    assert data[32:4096] == b"toy".ljust(4064, b"\0")
    assert data[4096:] == CONTENTS.tobytes()


def test_versions_live_side_by_side_until_removed(toy_file, cache):
    _store.load(replace(TOY, version=2))
    assert builds() == 2
    assert toy_file.exists()
    assert tables.remove("toy") == 2 * (SIZE + 4096)
    assert not _store.is_built("toy")
    assert not list(cache.glob("*.table"))
    assert tables.remove("toy") == 0


def test_build_restores_the_file_of_a_loaded_table(toy_file):
    tables.build("toy")
    assert builds() == 1
    toy_file.unlink()
    tables.build("toy")
    tables.verify("toy")
    (toy,) = (table for table in tables.info() if table.name == "toy")
    assert (toy.built, toy.loaded, toy.size, toy.path) == (True, True, SIZE, toy_file)


def test_memory_storage_touches_no_file(cache, monkeypatch):
    monkeypatch.setenv("PRUNEKIT_STORAGE", "memory")
    tables.build("toy")
    tables.build("toy")
    assert is_right(_store.load("toy"))
    assert builds() == 1
    assert not cache.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps a mapped file")
def test_a_mapped_table_shares_the_file_and_outlives_it(cache, monkeypatch):
    monkeypatch.setenv("PRUNEKIT_STORAGE", "map")
    block = _store.load("toy")
    assert block.ctypes.data % 64 == 0
    with (cache / "toy.v1.table").open("r+b", buffering=0) as file:
        file.seek(4096)
        file.write(b"\x07")
        assert block[0] == 7
        file.seek(4096)
        file.write(b"\x00")
    tables.remove("toy")
    assert is_right(block)


def test_benchmarks_bypass_the_cache(toy_file):
    assert is_right(_store.generate("toy"))
    assert builds() == 2
    assert not _store.is_loaded("toy")


@pytest.mark.parametrize(("setting", "huge"), [("", True), ("1", True), ("0", False)])
def test_the_switch_for_huge_pages(monkeypatch, setting, huge):
    asked, allocate = [], _core.allocate
    monkeypatch.setattr(_core, "allocate", lambda *call: asked.append(call) or allocate(*call))
    monkeypatch.setenv("PRUNEKIT_HUGE_PAGES", setting)
    tables.build("toy")
    tables.build("toy")
    assert asked == [(SIZE, huge)] * 2


@pytest.mark.parametrize("variable", ["PRUNEKIT_STORAGE", "PRUNEKIT_HUGE_PAGES"])
def test_a_wrong_setting_is_named(monkeypatch, variable):
    monkeypatch.setenv(variable, "yes")
    with pytest.raises(prunekit.InvalidInputError, match=f"{variable} must be one of"):
        tables.build("toy")


@pytest.mark.parametrize("call", [tables.build, tables.verify, tables.remove, tables.unload])
@pytest.mark.parametrize("name", ["../toy", "", None])
def test_a_wrong_name_lists_the_right_ones(call, name):
    with pytest.raises(prunekit.InvalidInputError, match=r"one of .*toy"):
        call(name)


def test_a_wrong_generator_is_caught_by_the_depth_counts(cache):
    wrong = replace(TOY, depth_counts={"all": (SIZE // 3,) * 2})
    with pytest.raises(prunekit.Error, match="all has 400000 entries at depth 2, not 0"):
        _store.load(wrong)
    assert not _store.is_built("toy")

    _store.load(replace(TOY, build=lambda *_: None, depth_counts={}))
    with pytest.raises(prunekit.Error, match="all has 1200000 entries at depth 0"):
        tables.verify("toy")


def test_recheck_finds_a_bit_flipped_in_memory():
    blocks = []
    _store.load(
        replace(TOY, build=lambda block, *rest: (TOY.build(block, *rest), blocks.append(block[:])))
    )
    _store.recheck()
    blocks[0][-1] ^= 4
    with pytest.raises(prunekit.Error, match="'toy' has changed in memory"):
        _store.recheck()
    assert is_right(_store.load("toy"))


def test_progress_goes_to_the_caller():
    heard = []
    tables.build("toy", progress=lambda *call: heard.append(call))
    assert heard == [(1, 2), (2, 2)]


@pytest.mark.parametrize(
    ("terminal", "quiet_seconds", "drawn"), [(True, 0, True), (True, 600, False), (False, 0, False)]
)
def test_a_bar_is_drawn_for_a_long_build_on_a_terminal(monkeypatch, terminal, quiet_seconds, drawn):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(_bars, "_DELAY", quiet_seconds)
    tables.build("toy")
    assert ("Building the table 'toy'" in stream.getvalue()) if drawn else not stream.getvalue()


def test_reading_a_small_table_imports_nothing_heavy(toy_file):
    code = "_store.load(TOY); print(*{'filelock', 'psutil', 'rich'} & set(sys.modules))"
    assert start_python(code).communicate(timeout=60) == ("\n", "")


def test_the_catalog_fits_the_file_format():
    for name, table in catalog().items():
        assert re.fullmatch(r"[a-z0-9-]{1,32}", name)
        assert bool(table.depth_counts) == bool(table.count_depths)
