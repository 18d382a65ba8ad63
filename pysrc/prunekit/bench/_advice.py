"""What a profile's figures mean for someone who runs the solvers on this machine."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from prunekit.bench._conditions import doubt, warnings_on
from prunekit.bench._figures import PREFETCHED, Measurements, Probe, ProbeName, WorkloadResult
from prunekit.bench._readings import Readings
from prunekit.bench._statistics import Interval, drift_of, ratio_interval
from prunekit.bench._words import size
from prunekit.tables._catalog import catalog
from prunekit.tables._machine import format_bytes

_WORTH_SAYING = 1.15
# Fewer threads are advised if they reach this share of the best speed.
_NEARLY_ALL = 0.9
_TOO_NOISY = "the times are too few or too noisy to tell"
# A table that takes more of the free memory leaves too little for anything else.
_MEMORY_SHARE = 0.75
_LARGE_TABLE = 100_000_000


def advise(profile: Measurements, free_memory: int) -> tuple[str, ...]:
    readings = Readings(profile.probes)
    return (
        *_on_tables(free_memory),
        *_on_layouts(profile),
        *_on_threads(profile, readings),
        *_on_pages(profile, readings),
        *_on_conditions(profile),
    )


def _gain(profile: Measurements, slow: Sequence[float], fast: Sequence[float]) -> Interval:
    """Advice is given only if it holds at both ends of this."""
    return ratio_interval(slow, fast).widened(doubt(profile, min(len(slow), len(fast))))


def _on_tables(free_memory: int) -> Iterator[str]:
    fitting, too_large = [], []
    for table in sorted(catalog().values(), key=lambda table: table.size):
        named = f"{table.name} ({format_bytes(table.size)})"
        if table.size + table.extra_memory > free_memory * _MEMORY_SHARE:
            too_large.append(named)
        elif table.size >= _LARGE_TABLE:
            fitting.append(named)
    free = f"{format_bytes(free_memory)} of free memory"
    if fitting:
        yield f"The {free} has room for each of these tables: {', '.join(fitting)}."
    if too_large:
        yield f"Avoid these tables, which would strain the {free}: {', '.join(too_large)}."


def _on_layouts(profile: Measurements) -> Iterator[str]:
    by_task: defaultdict[str, dict[str, WorkloadResult]] = defaultdict(dict)
    for result in profile.workloads:
        task, _, layout = result.id.rstrip("]").partition("[")
        if result.kind == "solve" and result.threads == 1 and result.table_bytes and layout:
            by_task[task][layout] = result
    for task, results in by_task.items():
        fastest = min(results, key=lambda layout: results[layout].seconds)
        smallest = min(results, key=lambda layout: results[layout].table_bytes)
        gains = {
            layout: _gain(profile, results[smallest].samples, result.samples)
            for layout, result in results.items()
            if layout != smallest
        }
        if fastest != smallest and gains[fastest].low >= _WORTH_SAYING:
            gain = gains[fastest].value
            yield f"For {task}, prefer the table '{fastest}': {gain:.1f}x as fast as '{smallest}'."
        elif any(gain.high >= _WORTH_SAYING for gain in gains.values()):
            yield f"No advice on tables for {task}: {_TOO_NOISY}."
        elif gains:
            yield f"For {task}, the table '{smallest}' is enough: larger ones gain little."


def _on_threads(profile: Measurements, readings: Readings) -> Iterator[str]:
    if profile.machine.cores == 1:
        yield "Use 1 thread: this process may use only one core."
    elif profile.machine.busy:
        yield "No advice on threads: other work shared the cores."
    else:
        yield _threads_for("solvers that read large tables", "read", profile, readings)
        yield _threads_for("solvers that work in the cache", "arithmetic", profile, readings)


def _threads_for(work: str, name: ProbeName, profile: Measurements, readings: Readings) -> str:
    scaling = readings.scaling(name)
    best = max(scaling.values())
    threads = min(count for count, gain in scaling.items() if gain >= best * _NEARLY_ALL)
    probe = max(readings.named(name), key=lambda each: each.threads)
    samples = {count: readings.samples[replace(probe, threads=count)] for count in scaling}
    for count in scaling.keys() - {threads}:
        gain = _gain(profile, samples[threads], samples[count])
        # Fewer threads must be surely slower, and more threads surely not much faster.
        if gain.high >= (1 if count < threads else _WORTH_SAYING / _NEARLY_ALL):
            return f"No advice on threads for {work}: {_TOO_NOISY}."
    if threads == 1:
        return f"Use 1 thread for {work}: more threads reach only {best:.2f}x its speed."
    return f"Use {threads} threads for {work}: {scaling[threads]:.2f}x as fast as one."


def _on_pages(profile: Measurements, readings: Readings) -> Iterator[str]:
    granted = profile.machine.huge_pages_granted
    if profile.machine.pages == "huge" or granted is None:
        return
    region = readings.largest_region()
    huge = readings.samples.get(Probe("read", region, "huge", PREFETCHED))
    small = readings.samples.get(Probe("read", region, "small", PREFETCHED))
    if granted < 0.5:
        yield (
            f"The system granted {granted:.0%} of the huge pages asked for. Large tables are "
            "faster with transparent huge pages set to 'madvise' or 'always'."
        )
    elif huge and small and (gain := _gain(profile, small, huge)).low >= _WORTH_SAYING:
        yield (
            f"The tables are on small pages, where a read in {size(region)} takes "
            f"{gain.value:.1f}x as long. Unset PRUNEKIT_HUGE_PAGES and PRUNEKIT_STORAGE."
        )


def _on_conditions(profile: Measurements) -> Iterator[str]:
    machine = profile.machine
    if machine.instruction_set != machine.instruction_sets[-1]:
        yield (
            f"PRUNEKIT_SIMD holds the solvers to {machine.instruction_set}, "
            f"but this machine runs {machine.instruction_sets[-1]}."
        )
    yield from warnings_on(machine)
    if (drift := drift_of(profile.reference)) >= _WORTH_SAYING:
        yield f"The machine's speed drifted by {drift:.2f}x: distrust smaller differences."
