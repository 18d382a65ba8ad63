"""Profiles with chosen figures, for testing what is concluded from them."""

from dataclasses import replace

from prunekit.bench import Profile, _probes
from prunekit.bench._figures import Machine, ProbeResult, WorkloadResult

TABLE_BYTES = 600 << 20

MACHINE = Machine(
    cpu="Test CPU",
    architecture="x86_64",
    system="Linux 6.1",
    cores=4,
    cpu_quota=None,
    caches={"L1": 32 << 10, "L2": 1 << 20},
    memory=16 << 30,
    instruction_set="avx2",
    instruction_sets=("portable", "avx2"),
    compiler="GCC 12",
    python="3.11.0",
    huge_pages_granted=1.0,
    huge_pages_in_tables=1.0,
    steal=0.0,
    other_load=0.0,
    waited=0.0,
)


def samples(seconds, spread=0.02, count=9):
    return tuple(seconds * (1 + spread * (2 * step / (count - 1) - 1)) for step in range(count))


def workload(name, seconds, spread=0.02, count=9, **changes):
    result = WorkloadResult(
        id=name,
        kind="solve",
        unit="puzzle",
        operations=100,
        threads=1,
        identity="inputs",
        signature="5000:answers",
        nodes=5000,
        table_reads=0,
        table_bytes=0,
        floor=None,
        samples=samples(seconds, spread, count),
    )
    return replace(result, **changes)


def probe_seconds(probe):
    """Reads cost twice as much on small pages, and stop scaling at two threads."""
    if probe.name == "read":
        alone = 1e-7 / min(probe.in_flight, 10) * (2 if probe.pages == "small" else 1)
        return alone / min(probe.threads, 2)
    return 1e-9 / probe.threads


def profile(*workloads, label="", scale=lambda probe: 1, reference=None, **machine):
    machine = replace(MACHINE, **machine)
    probes = _probes.choose(1 << 30, [TABLE_BYTES], machine.cores, machine.pages)
    return Profile(
        label=label,
        created="2026-01-01T00:00:00+00:00",
        prunekit="0.1.0",
        quick=False,
        seconds=100.0,
        machine=machine,
        overhead=1e-6,
        reference=reference or samples(1e-9 * scale(_probes.REFERENCE)),
        probes=tuple(
            ProbeResult(probe=probe, samples=samples(probe_seconds(probe) * scale(probe)))
            for probe in probes
        ),
        workloads=workloads,
        skipped={},
        advice=(),
        shuffle=samples(1e-9 * scale(_probes.SHUFFLE)),
    )
