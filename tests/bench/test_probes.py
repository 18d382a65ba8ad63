import mmap
import threading

import numpy as np
import pytest

from prunekit import InvalidInputError, _core
from prunekit._measuring.model import random_words
from prunekit.bench import _machine, _probes
from prunekit.bench._figures import Probe
from prunekit.bench._stopwatch import Stopwatch

WORD = 2**64 - 1
GOLDEN = 0x9E3779B97F4A7C15


@pytest.fixture
def region():
    block = _core.allocate(100 * 64, False)
    _core.probe.fill(block)
    return block


def plain_reads(region, in_flight, reads, seed):
    lines = region.view(np.uint32).reshape(-1, 16).tolist()
    state = int(random_words((seed - GOLDEN) & WORD, 1)[0])
    last_words, total = [0] * in_flight, 0
    for read in range(reads):
        state = (state * 6364136223846793005 + 1442695040888963407) & WORD
        word = lines[(state >> 32) * len(lines) >> 32][last_words[read % in_flight] % 16]
        last_words[read % in_flight] = word
        total += word
    return total


@pytest.mark.parametrize("in_flight", [1, 2, 32, 64])
def test_each_read_depends_on_the_last_of_its_chain(region, in_flight):
    expected = sum(plain_reads(region, in_flight, 640, seed) for seed in (5, 6))
    assert _core.probe.random_reads(region, in_flight, 640, 5, 2) == expected


@pytest.mark.parametrize("threads", [1, 3])
def test_streaming_reads_every_word(each_isa, threads):
    block = _core.allocate((9 << 20) + 64, False)
    _core.probe.fill(block)
    assert block[-64:].any()
    assert _core.probe.sum_in_order(block, threads) == int(block.view(np.uint64).sum())


@pytest.mark.parametrize("bits", _probes.MASK_BITS)
def test_mask_tests_count_the_disjoint_masks(each_isa, region, bits):
    region[:] = np.where(region < 24, 1 << (region & 7), 0)
    masks = region.reshape(-1, bits // 8)
    expected = sum((~(masks & masks[at % len(masks)]).any(axis=1)).sum() for at in range(450))
    assert 0 < expected < 450 * len(masks)
    assert _core.probe.disjoint_masks(region, bits, 450) == expected


def test_shuffles_look_up_every_byte(each_isa, region):
    lanes = region.reshape(-1, 16)
    found = sum(lanes[at % len(lanes)][lanes & 15] * (lanes < 128) for at in range(450))
    assert _core.probe.shuffle_bytes(region, 450) == (found.sum(axis=0) % 256).sum()


def test_events_are_counted_between_the_readings_and_on_new_threads():
    if not _core.probe.EventCounter("page_faults").counts():
        pytest.skip("this system counts no events")

    def touch(pages):
        with mmap.mmap(-1, pages * mmap.PAGESIZE) as memory:
            memory.madvise(mmap.MADV_NOHUGEPAGE)
            memory[:: mmap.PAGESIZE] = bytes(pages)

    stopwatch = Stopwatch(2)
    touch(3000)
    stopwatch()
    thread = threading.Thread(target=touch, args=(1000,))
    thread.start()
    thread.join()
    stopwatch()
    assert 1000 <= stopwatch.counts["page_faults"] < 2000


def test_an_event_that_the_machine_lacks_is_left_out():
    counter = _core.probe.EventCounter("comets")
    assert (counter.counts(), counter.read()) == (False, (0, 0, 0))


def test_the_governors_of_all_cores_are_read(tmp_path, monkeypatch):
    monkeypatch.setattr(_machine, "_CPUS", tmp_path)
    assert _machine._governor() is None
    for core, governor in enumerate(["performance", "powersave", "powersave"]):
        (folder := tmp_path / f"cpu{core}" / "cpufreq").mkdir(parents=True)
        (folder / "scaling_governor").write_text(f"{governor}\n")
    assert _machine._governor() == "performance, powersave"


def test_the_reference_loop_is_the_one_that_profiles_record():
    chains = np.arange(1, 5, dtype=np.uint64)
    for _ in range(100):
        chains ^= chains << np.uint64(13)
        chains ^= chains >> np.uint64(7)
        chains ^= chains << np.uint64(17)
    assert _core.probe.reference_loop(100, 1) == int(chains.sum())


def test_wrong_regions_and_counts_are_refused(region):
    for wrong in (region[:0], region[:100], region[8:72], region[::2], region.view(np.uint32)):
        with pytest.raises(InvalidInputError):
            _core.probe.random_reads(wrong, 1, 10, 0, 1)
    for in_flight in (0, 65):
        with pytest.raises(InvalidInputError):
            _core.probe.random_reads(region, in_flight, 10, 0, 1)
    with pytest.raises(InvalidInputError):
        _core.probe.disjoint_masks(region, 64, 1)


def test_the_probes_cover_each_table_and_each_core():
    probes = _probes.choose(1 << 20, [100_001, 1 << 30, 0], 6, "huge")
    assert {each.region_bytes for each in probes} == {
        0,
        1 << 14,
        1 << 16,
        100_032,
        1 << 18,
        1 << 20,
    }
    assert {each.threads for each in probes} == {1, 2, 4, 6}
    assert Probe("read", 100_032, "small", 32) in probes


def test_pages_that_were_forbidden_are_not_reported_as_huge():
    share = _machine.huge_page_share([_probes.Prober(4 << 20, 0).regions["small"]])
    assert share in (0, None)


def test_the_huge_share_is_that_of_the_arrays_own_mapping(region, monkeypatch):
    start = region.ctypes.data
    mappings = [(start - 4096, start, 900, 900), (start, start + 8192, 8, 2)]
    text = "".join(
        f"{low:x}-{high:x} rw-p 0 00:00 0\nSize: 9 kB\nRss: {rss} kB\nAnonHugePages: {huge} kB\n"
        for low, high, rss, huge in mappings
    )
    monkeypatch.setattr(_machine, "_text", lambda path: text)
    assert _machine.huge_page_share([region]) == 0.25
