import gzip
import json
import os
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from made_profiles import TABLE_BYTES, profile, samples, workload
from prunekit import InvalidInputError, bench
from prunekit.bench import _advice
from toy_tables import TOY

PROFILE = profile(
    workload("part.solve", 1e-3),
    workload("part.solve", 5e-4, threads=4),
    workload("part.lookup", 2.4e-8, kind="lookup", table_bytes=TABLE_BYTES, floor=2e-8),
    label="café",
)
TEXT = PROFILE.to_json()


def load(folder, content):
    path = folder / "given.json"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return bench.Profile.load(path)


def changed(*path, to):
    data = holder = json.loads(TEXT)
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = to
    return json.dumps(data)


@pytest.mark.parametrize(
    "content",
    [
        TEXT,
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        gzip.compress(TEXT.encode()),
        json.dumps(json.loads(TEXT), indent=2, sort_keys=True).replace("\n", "\r\n"),
        changed("added_by_a_later_release", to=1),
    ],
    ids=["plain", "bom", "utf-16", "gzip", "reformatted", "extended"],
)
def test_a_profile_is_read_back(tmp_path, content):
    assert load(tmp_path, content) == PROFILE


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (TEXT[: len(TEXT) // 2], "is cut or damaged"),
        ('{"benchmarks": []}', "not a prunekit profile"),
        ("[1, 2]", "not a prunekit profile"),
        ("[" * 100_000, "not a prunekit profile"),
        (str(PROFILE), "not a prunekit profile"),
        (changed("version", to=2), "version 2.*upgrade prunekit"),
        (changed("version", to="1"), "version should be a whole number"),
        (changed("machine", to={}), r"missing .*`cpu`.*\$.machine"),
        (changed("workloads", 0, "samples", to=[]), r"length >= 1.*workloads\[0\].samples"),
        (changed("reference", 1, to=float("nan")), r"reference\[1\]"),
        (changed("reference", 1, to=0), r">= 1e-15.*reference\[1\]"),
        (changed("probes", 0, "probe", "pages", to="vast"), r"'vast'.*probes\[0\].probe.pages"),
    ],
    ids=range(13),
)
def test_other_files_get_a_clear_error(tmp_path, content, message):
    with pytest.raises(InvalidInputError, match=message) as error:
        load(tmp_path, content)
    assert "given.json" in str(error.value)


def test_a_large_file_is_refused_while_it_is_read(tmp_path):
    # Reading on would find the cut in the compressed data.
    packed = gzip.compress((b"x" * 999 + b"\n") * 40_000, 1)
    with pytest.raises(InvalidInputError, match="limit of 16,777,216 characters"):
        load(tmp_path, packed[:-100])


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for step in value if isinstance(value, dict) else range(min(len(value), 2)):
            yield from places(value[step], (*path, step))


@given(
    st.sampled_from(list(places(json.loads(TEXT)))[1:]),
    st.sampled_from([None, True, 0, -1, 3, 2**64, 10**400, 1e-15, 1e9, 1e300, "", "x", [], {}]),
)
def test_a_changed_field_is_refused_or_harmless(tmp_path, path, value):
    try:
        loaded = load(tmp_path, changed(*path, to=value))
    except InvalidInputError:
        return
    comparison = bench.compare(loaded, PROFILE)
    assert "Advice" in str(loaded)
    assert "verdict" in str(comparison)
    assert "</html>" in comparison.to_html()


def test_the_summary_accounts_for_each_time():
    summary = str(PROFILE)
    assert "50 nodes x 20 us" in summary
    assert "1.20x its floor of 20 ns" in summary
    assert "2.00x one thread" in summary
    assert "41.7 M lookups/s" in summary
    assert "1 k puzzles/s" in summary


def test_only_a_95_percent_interval_is_called_one():
    assert "-2% +2% (range of 5)" in str(profile(workload("a", 1, count=5)))
    assert "-2% +2% (95%)" in str(profile(workload("a", 1, count=6)))


def test_the_summary_shows_counters_and_the_entries_of_a_build():
    counters = {"cycles": 4200.0, "tlb_misses": 0.25}
    summary = str(profile(workload("a", 2, kind="build", entries=10**7, counters=counters)))
    assert "5 M entries/s" in summary
    assert "cycles  TLB misses\na                       4,200        0.25" in summary


def test_a_busy_machine_marks_the_times_that_include_waiting():
    def marked(**machine):
        return str(profile(*PROFILE.workloads, **machine)).count("includes the wait")

    assert (marked(), marked(waited=0.5), marked(waited=None, other_load=0.5)) == (0, 1, 3)


def advice(given=PROFILE, free_memory=1 << 40):
    return "\n".join(_advice.advise(given, free_memory))


def test_advice_on_threads_follows_the_scaling():
    assert "Use 2 threads for solvers that read large" in advice()
    assert "Use 4 threads for solvers that work in the cache" in advice()
    assert "Use 1 thread:" in advice(profile(cores=1))


def test_advice_on_tables_follows_the_memory(monkeypatch):
    sizes = {"tiny": 10**6, "mid": 10**9, "vast": 10**10}
    offered = {name: replace(TOY, name=name, size=size) for name, size in sizes.items()}
    monkeypatch.setattr(_advice, "catalog", lambda: offered)
    assert "Avoid" not in advice()
    fitting, _, avoided = advice(free_memory=4 * 10**9).partition("Avoid")
    assert [name for name in sizes if name in fitting] == ["mid"]
    assert [name for name in sizes if name in avoided] == ["vast"]


def test_advice_on_layouts_follows_the_times():
    def with_large_at(seconds):
        small = workload("part.solve[small]", 1, table_bytes=1000)
        return advice(profile(small, workload("part.solve[large]", seconds, table_bytes=9000)))

    assert "prefer the table 'large': 4.0x as fast as 'small'" in with_large_at(0.25)
    assert "the table 'small' is enough" in with_large_at(0.95)


def test_advice_that_the_noise_does_not_bear_is_withheld():
    noisy = [replace(each, samples=samples(each.samples[4], 0.4)) for each in PROFILE.probes]
    for doubtful in (replace(PROFILE, probes=noisy), profile(waited=0.3)):
        assert "No advice on threads" in advice(doubtful)
        assert "Use " not in advice(doubtful)
    small = workload("a[small]", 1, 0.3, table_bytes=1000)
    for seconds in (0.7, 1):
        given = profile(small, workload("a[large]", seconds, table_bytes=9000))
        assert "No advice on tables for a" in advice(given)


def test_advice_names_what_holds_the_machine_back():
    assert not any(word in advice() for word in ("pages", "PRUNEKIT", "idle", "drifted"))
    assert "2.0x as long" in advice(profile(huge_pages_in_tables=0))
    assert "granted 0%" in advice(profile(huge_pages_in_tables=0, huge_pages_granted=0))
    assert "PRUNEKIT_SIMD" in advice(profile(instruction_set="portable"))
    assert "took 30%" in advice(profile(steal=0.1, other_load=0.2))
    assert "governor is 'powersave'" in advice(profile(governor="powersave"))
    assert "governor" not in advice(profile(governor="performance"))
    assert "drifted by 2.00x" in advice(replace(PROFILE, reference=(1, 2)))


def test_the_probes_keep_to_the_names_that_the_first_release_reads():
    names = {each["probe"]["name"] for each in json.loads(TEXT)["probes"]}
    assert names == {"read", "stream", "mask_test", "arithmetic"}


def test_a_file_of_version_1_loads_and_compares_in_every_release():
    path = Path(__file__).with_name("data") / "profile-v1.json"
    old = bench.Profile.load(path)
    lookup = old.workloads[0]
    assert (lookup.id, lookup.operations) == ("twophase.lookup[phase1]", 1_000_000)
    assert "x its floor of 16.1 ns" in str(old)
    slower = replace(lookup, samples=tuple(2 * each for each in lookup.samples))
    row = bench.compare(path, replace(old, workloads=(slower,))).ratios[0]
    assert (row.name, row.ratio, row.verdict) == (lookup.id, 2, "slower")


@pytest.mark.skipif(os.name != "posix", reason="needs modes")
def test_a_replaced_profile_keeps_its_mode(tmp_path):
    path = tmp_path / "profile.json"
    path.touch(0o600)
    PROFILE.save(path)
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_failed_save_leaves_the_older_profile(tmp_path, monkeypatch):
    path = tmp_path / "profile.json"
    path.write_text("older")
    monkeypatch.setattr(os, "fsync", lambda descriptor: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        PROFILE.save(path)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["older"]
