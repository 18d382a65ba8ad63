"""The default number of threads, in made-up control groups."""

import os

import pytest

from prunekit import _arguments, _control_groups


def version_1(group, quota):
    return {f"cpu/{group}/cpu.cfs_quota_us": quota, f"cpu/{group}/cpu.cfs_period_us": 100_000}


# The process's groups, their files, and the quota and the threads on 64 cores.
CASES = {
    "version 2, a container's root": ("0::/", {"cpu.max": "150000 100000"}, 1.5, 2),
    "version 2, a service": ("0::/system/job", {"system/job/cpu.max": "20000 100000"}, 0.2, 1),
    "version 2, the least of the path": (
        "0::/node/pod/job/thread",
        {
            "node/cpu.max": "800000 100000",
            "node/pod/cpu.max": "150000 50000",
            "node/pod/job/cpu.max": "400000 100000",
            "node/pod/job/thread/cpu.max": "max 100000",
            "node/other/cpu.max": "100000 100000",
        },
        3,
        3,
    ),
    "version 2, a colon in a name": ("0::/a:b", {"a/cpu.max": "1 1"}, None, 64),
    "version 2, more than there is": ("0::/job", {"job/cpu.max": "9900000 100000"}, 99, 64),
    "version 2, no limit": ("0::/job", {"job/cpu.max": "max 100000"}, None, 64),
    "version 1, a parent": (
        "5:cpuset:/other\n3:cpu,cpuacct:/pod/job\n0::/",
        version_1("pod/job", -1) | version_1("pod", 250_000) | version_1("other", 100_000),
        2.5,
        3,
    ),
    "version 1, group mounted as the root": ("3:cpu:/docker/abc", version_1(".", 400_000), 4, 4),
    "version 1, no limit": ("3:cpu:/", version_1(".", -1), None, 64),
    "no control groups": (None, {}, None, 64),
}


@pytest.mark.parametrize(("membership", "files", "quota", "threads"), CASES.values(), ids=CASES)
def test_the_least_quota_counts(tmp_path, monkeypatch, membership, files, quota, threads):
    for name, text in (files | {"membership": membership} if membership else files).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    monkeypatch.setattr(_control_groups, "_MEMBERSHIP", tmp_path / "membership")
    monkeypatch.setattr(_control_groups, "_GROUPS", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(64)), raising=False)
    monkeypatch.setattr(_arguments, "cpu_quota", _arguments.cpu_quota.__wrapped__)
    assert (_arguments.cpu_quota(), _arguments.check_threads(None)) == (quota, threads)
