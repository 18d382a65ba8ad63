"""Damaged files, failing disks and scarce memory end in the right table or a clear error."""

import errno
import io
import os
import shutil
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import filelock
import pytest

import prunekit
from prunekit import _control_groups, tables
from prunekit.tables import _machine, _store
from toy_tables import SIZE, TOY, builds, is_right, start_python


def flipped(offset):
    def damage(data):
        data[offset] ^= 0x10
        return data

    return damage


DAMAGE = {
    "magic": (flipped(0), "not a table file"),
    "format": (flipped(8), "format is version 17"),
    "generator": (flipped(12), "header"),
    "size": (flipped(16), "header"),
    "checksum": (flipped(24), "checksum"),
    "name": (flipped(32), "header"),
    "padding": (flipped(4095), "header"),
    "first entry": (flipped(4096), "checksum"),
    "last entry": (flipped(-1), "checksum"),
    "empty": (lambda data: b"", "has 0 bytes"),
    "cut in the header": (lambda data: data[:20], "has 20 bytes"),
    "cut by a byte": (lambda data: data[:-1], "bytes, not"),
    "too long": (lambda data: data + b"\0", "bytes, not"),
    "half written": (lambda data: data[: SIZE // 2].ljust(len(data), b"\0"), "checksum"),
}


@pytest.mark.parametrize("storage", ["read", "map"])
@pytest.mark.parametrize(("damage", "cause"), DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_is_reported_and_rebuilt(toy_file, monkeypatch, storage, damage, cause):
    monkeypatch.setenv("PRUNEKIT_STORAGE", storage)
    sound = toy_file.read_bytes()
    toy_file.write_bytes(damage(bytearray(sound)))
    with pytest.raises(prunekit.Error, match=cause):
        tables.verify("toy")
    with pytest.warns(prunekit.PrunekitWarning, match=cause) as caught:
        assert is_right(_store.load("toy"))
    assert len(caught) == 1
    assert toy_file.read_bytes() == sound


@pytest.mark.skipif(sys.platform == "win32", reason="needs modes")
def test_a_rebuilt_file_keeps_its_mode(toy_file):
    toy_file.write_bytes(b"damaged")
    toy_file.chmod(0o640)
    with pytest.warns(prunekit.PrunekitWarning, match="building it again"):
        _store.load("toy")
    assert toy_file.stat().st_mode & 0o777 == 0o640


class FailingFile(io.BufferedWriter):
    """Fails at its nth write, flush or close."""

    def __init__(self, path, method, nth, fail):
        super().__init__(io.FileIO(path, "x"))
        setattr(self, method, failing_call(getattr(super(), method), nth, fail))


def failing_call(real, nth, fail):
    calls = []

    def call(*arguments, **options):
        calls.append(arguments)
        return fail() if len(calls) == nth else real(*arguments, **options)

    return call


# Each step: what holds it, its name, and which call of it fails.
STEPS = {
    "make the folder": (Path, "mkdir", 1),
    "lock": (filelock.FileLock, "acquire", 1),
    "clear a dead writer's file": (Path, "unlink", 1),
    "ask for free space": (shutil, "disk_usage", 1),
    "create": (FailingFile, "__init__", 1),
    "reserve": (os, "posix_fallocate", 1),
    "write the header": (None, "write", 1),
    "write the table": (None, "write", 2),
    "flush": (None, "flush", 1),
    "fsync": (os, "fsync", 1),
    "close": (None, "close", 1),
    "rename": (Path, "replace", 1),
}


@pytest.fixture(params=STEPS)
def fail_a_step(request, monkeypatch):
    """A function that makes one step of the next write raise the given error."""
    owner, name, nth = STEPS[request.param]
    if owner and not hasattr(owner, name):
        pytest.skip(f"this system has no {name}")

    def arm(error):
        def fail():
            raise error

        real_open = Path.open

        def open_file(path, mode="r", *rest, **options):
            if path.suffix != ".partial":
                return real_open(path, mode, *rest, **options)
            monkeypatch.setattr(Path, "open", real_open)
            return FailingFile(path, *(("close", 0) if owner else (name, nth)), fail)

        monkeypatch.setattr(Path, "open", open_file)
        if owner:
            monkeypatch.setattr(owner, name, failing_call(getattr(owner, name), nth, fail))

    return arm


def assert_clean_and_recoverable(cache):
    assert {path.name for path in cache.glob("*")} <= {"toy.lock"}
    tables.build("toy")
    tables.verify("toy")


def test_a_failed_write_leaves_the_table_in_memory(cache, fail_a_step):
    fail_a_step(OSError(errno.EIO, "the disk failed"))
    with pytest.warns(prunekit.PrunekitWarning, match="the disk failed.*memory alone"):
        assert is_right(_store.load("toy"))
    assert builds() == 1
    assert_clean_and_recoverable(cache)


def test_ctrl_c_during_a_write_leaves_nothing(cache, fail_a_step):
    fail_a_step(KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        _store.load("toy")
    assert_clean_and_recoverable(cache)


@pytest.mark.filterwarnings("error::prunekit.PrunekitWarning")
def test_a_folder_that_cannot_be_flushed_still_gets_the_table(monkeypatch):
    def fail():
        raise OSError(errno.EINVAL, "not for folders")

    monkeypatch.setattr(os, "fsync", failing_call(os.fsync, 2, fail))
    tables.build("toy")
    tables.verify("toy")


def test_progress_can_stop_a_build(cache):
    def stop(done, total):
        raise BrokenPipeError

    with pytest.raises(BrokenPipeError):
        tables.build("toy", progress=stop)
    assert builds() == 1
    assert_clean_and_recoverable(cache)


@pytest.mark.parametrize("step", ["os.fsync", "Path.replace"])
def test_a_writer_that_dies_leaves_no_table_and_no_lock(cache, step):
    writer = start_python(f"{step} = lambda *_: os._exit(9); _store.load(TOY)")
    writer.communicate(timeout=60)
    assert writer.returncode == 9
    assert (cache / "toy.v1.partial").exists()
    assert not _store.is_built("toy")
    assert is_right(_store.load("toy"))
    assert not (cache / "toy.v1.partial").exists()


def test_a_cache_that_is_not_a_folder(cache):
    cache.write_text("mine")
    with pytest.warns(prunekit.PrunekitWarning, match="memory alone; PRUNEKIT_CACHE"):
        assert is_right(_store.load("toy"))
    assert cache.read_text() == "mine"


def test_a_full_disk_is_reported_before_the_build(monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5000))
    with pytest.warns(
        prunekit.PrunekitWarning, match="1.2 MB of disk space, and only 5 kB"
    ) as seen:
        tables.build("toy", progress=lambda *_: seen.list or pytest.fail("no warning yet"))
    assert is_right(_store.load("toy"))


def test_too_little_memory_is_reported_before_the_build(cache):
    greedy = replace(TOY, extra_memory=10**14)
    assert not _store.fits(greedy)
    with pytest.raises(prunekit.ResourceError, match="'toy' needs 100 TB of memory, and only"):
        _store.load(greedy)
    assert builds() == 0
    assert_clean_and_recoverable(cache)
    tables.unload("toy")
    assert _store.fits(greedy)


def test_a_table_too_large_to_read_can_be_verified_and_mapped(toy_file, monkeypatch):
    monkeypatch.setattr(_machine, "_WORTH_ASKING", 0)
    monkeypatch.setattr(_machine, "available_memory", lambda: 1000)
    with pytest.raises(prunekit.ResourceError, match="only 1 kB is available"):
        _store.load("toy")
    tables.verify("toy")
    monkeypatch.setenv("PRUNEKIT_STORAGE", "map")
    assert _store.fits("toy")
    assert is_right(_store.load("toy"))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces these limits")
@pytest.mark.parametrize(("limit", "used"), [("RLIMIT_AS", "vms"), ("RLIMIT_DATA", "data")])
def test_a_memory_cap_on_the_process(limit, used):
    _, errors = start_python(
        "import psutil, resource\n"
        f"cap = psutil.Process().memory_info().{used} + 100_000_000\n"
        f"resource.setrlimit(resource.{limit}, (cap, cap))\n"
        "_store.load(replace(TOY, extra_memory=200_000_000))"
    ).communicate(timeout=60)
    assert "ResourceError: building the table 'toy' needs 201 MB of memory" in errors
    assert builds() == 0


CONTAINERS = {
    "version 2, limit above the process's group": (
        "0::/pod/job",
        {
            "pod/job/memory.max": "max",
            "pod/memory.max": "90000000",
            "pod/memory.current": "70000000",
            "pod/memory.stat": "anon 4\nactive_file 10000000\ninactive_file 20000000",
        },
    ),
    "version 1, group mounted as the root": (
        "3:cpu:/\n4:memory:/docker/abc\n0::/",
        {
            "memory/memory.limit_in_bytes": "60000000",
            "memory/memory.usage_in_bytes": "15000000",
            "memory/memory.stat": "inactive_file 1\ntotal_inactive_file 5000000",
        },
    ),
}


@pytest.mark.parametrize(("membership", "files"), CONTAINERS.values(), ids=CONTAINERS)
def test_a_containers_limit_counts(tmp_path, monkeypatch, membership, files):
    for name, text in {**files, "membership": membership}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    monkeypatch.setattr(_control_groups, "_MEMBERSHIP", tmp_path / "membership")
    monkeypatch.setattr(_control_groups, "_GROUPS", tmp_path)
    with pytest.raises(prunekit.ResourceError, match="only 50 MB is available"):
        _store.load(replace(TOY, extra_memory=60_000_000))
