"""A profile as text."""

import itertools
import textwrap

from prunekit.bench._conditions import includes_waits
from prunekit.bench._figures import PREFETCHED, Measurements, WorkloadResult
from prunekit.bench._probes import PAGE_SIZES
from prunekit.bench._readings import Readings
from prunekit.bench._statistics import ENOUGH_FOR_A_MEDIAN, drift_of, median_interval
from prunekit.bench._words import columns, duration, number, probe_title, sections, share, size


def summarise(profile: Measurements) -> str:
    readings = Readings.of(profile)
    advice = [
        textwrap.wrap(each, 100, initial_indent="- ", subsequent_indent="  ")
        for each in profile.advice
    ]
    return sections(
        columns(list(facts(profile).items()), "<<"),
        _by_region(readings),
        _by_overlap(readings),
        _throughput(readings),
        _workloads(profile),
        _counters(profile),
        [f"skipped {name}: {reason}" for name, reason in profile.skipped.items()],
        ["Advice", *itertools.chain(*advice)],
    )


def facts(profile: Measurements) -> dict[str, str]:
    machine = profile.machine
    quota = "" if machine.cpu_quota is None else f", with a quota of {machine.cpu_quota:g}"
    caches = ", ".join(f"{level} {size(count)}" for level, count in machine.caches.items())
    calls = [each.seconds * each.operations for each in profile.workloads]
    overhead = f", {profile.overhead / min(calls):.3%} of the shortest" if calls else ""
    settings = " ".join(f"{name}={value}" for name, value in machine.settings.items())
    # prunekit-bench, which has no Python, does not watch the other programs.
    other_load = machine.other_load if machine.python else None
    return {
        "CPU": machine.cpu
        if machine.emulator is None
        else f"emulated by {machine.emulator}: no time here is a real processor's",
        "cores": f"{machine.cores}{quota}",
        "caches": caches or "unknown",
        "memory": size(machine.memory),
        "instruction set": machine.instruction_set,
        "huge pages": f"{share(machine.huge_pages_granted)} granted, "
        f"{share(machine.huge_pages_in_tables)} of the tables",
        "software": f"prunekit {profile.prunekit}, {machine.compiler}, {machine.system}",
        "settings": settings or "none recorded",
        "governor": machine.governor or "unknown",
        "counters": ", ".join(map(_event_title, _events(profile))) or "none",
        "run": f"{'quick' if profile.quick else 'full'}, {duration(profile.seconds)}",
        "noise": f"drift {drift_of(profile.reference):.2f}x, steal {share(machine.steal)}, "
        f"other programs {share(other_load)}, waited {share(machine.waited)}",
        "overhead": f"{duration(profile.overhead)} a call{overhead}",
    }


def _nanoseconds(seconds: float | None) -> str:
    return "" if seconds is None else f"{seconds * 1e9:.1f}"


def _by_region(readings: Readings) -> list[str]:
    kinds = list(itertools.product((1, PREFETCHED), PAGE_SIZES))
    rows = [
        ["Random read, ns", "dependent", "", "prefetched", ""],
        ["pages", *(pages for _, pages in kinds)],
    ]
    for region in readings.regions():
        times = (readings.read(region, pages, in_flight) for in_flight, pages in kinds)
        rows.append([size(region), *map(_nanoseconds, times)])
    return columns(rows, ">>>>>")


def _by_overlap(readings: Readings) -> list[str]:
    region = readings.largest_region()
    counts = sorted({probe.in_flight for probe in readings.named("read")})
    rows = [[f"Reads in flight in {size(region)}, ns", *map(str, counts)]]
    for pages in PAGE_SIZES:
        times = (readings.read(region, pages, count) for count in counts)
        rows.append([f"{pages} pages", *map(_nanoseconds, times)])
    return columns(rows, "<" + ">" * len(counts))


def _throughput(readings: Readings) -> list[str]:
    rows = [["Throughput", "one thread", "more threads"]]
    for probe, seconds in readings.seconds.items():
        if probe.threads == 1 and probe.name != "read":
            scale, unit = (1e9, "GB/s") if probe.name == "stream" else (1e6, "million/s")
            rate = f"{number(1 / seconds / scale)} {unit}"
            rows.append([probe_title(probe), rate, _gains(readings.scaling(probe.name))])
    rows.append(["prefetched reads", "", _gains(readings.scaling("read"))])
    return columns(rows, "<><")


def _gains(scaling: dict[int, float]) -> str:
    return ", ".join(f"{gain:.2f}x on {count}" for count, gain in scaling.items() if count > 1)


def _workloads(profile: Measurements) -> list[str]:
    alone = {each.id: each.seconds for each in profile.workloads if each.threads == 1}
    rows = [["Workload", "rate", "time", "per", "bounds", ""]]
    for result in profile.workloads:
        if includes_waits(profile.machine, result.threads):
            account = "includes the wait for a core"
        elif result.threads > 1 and result.id in alone:
            account = f"{alone[result.id] / result.seconds:.2f}x one thread"
        else:
            account = _account(result)
        time = duration(result.seconds)
        rows.append([result.title, result.rate, time, result.unit, _bounds(result), account])
    return columns(rows, "<>><><")


def _bounds(result: WorkloadResult) -> str:
    time, count = median_interval(result.samples), len(result.samples)
    name = "95%" if count >= ENOUGH_FOR_A_MEDIAN else f"range of {count}"
    return f"{time.low / time.value - 1:+.0%} {time.high / time.value - 1:+.0%} ({name})"


def _events(profile: Measurements) -> list[str]:
    return list(dict.fromkeys(event for each in profile.workloads for event in each.counters))


def _event_title(event: str) -> str:
    return event.replace("_", " ").replace("tlb", "TLB")


def _counters(profile: Measurements) -> list[str]:
    events = _events(profile)
    rows = [
        [
            result.title,
            *(number(result.counters[each]) if each in result.counters else "" for each in events),
        ]
        for result in profile.workloads
        if any(result.counters.values())
    ]
    header = ["Counted per operation", *map(_event_title, events)]
    return columns([header, *rows], "<" + ">" * len(events)) if rows else []


def _account(result: WorkloadResult) -> str:
    """Where the time goes."""
    parts = []
    if result.nodes not in (0, result.operations) and result.kind != "lookup":
        nodes = result.nodes / result.operations
        parts.append(f"{number(nodes)} nodes x {duration(result.seconds / nodes)}")
    if result.floor:
        parts.append(f"{result.seconds / result.floor:.2f}x its floor of {duration(result.floor)}")
    return "; ".join(parts)
