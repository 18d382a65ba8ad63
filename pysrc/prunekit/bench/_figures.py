"""The parts of a profile. Their fields are those of the file, and every time is in seconds.

A field that is added needs a default, so that older files still open.
"""

import statistics
from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from prunekit.bench import _rates
from prunekit.bench.workloads import Kind

Pages = Literal["huge", "small"]
ProbeName = Literal["read", "stream", "mask_test", "arithmetic", "shuffle"]

Count = Annotated[int, Meta(ge=0, le=2**63 - 1)]
Positive = Annotated[int, Meta(ge=1, le=2**63 - 1)]
Amount = Annotated[float, Meta(ge=0, le=1e20)]
Share = Annotated[float, Meta(ge=0, le=1)]
Seconds = Annotated[float, Meta(ge=1e-15, le=1e9)]
Samples = Annotated[tuple[Seconds, ...], Meta(min_length=1)]

# The reads in flight that count as fully prefetched. A lookup's floor is such a read.
PREFETCHED = 32
_BUSY = 0.1


@dataclass(frozen=True, kw_only=True)
class Machine:
    """What ran the profile. It names neither host nor user; None means that it is not known."""

    cpu: str
    architecture: str
    system: str
    cores: Positive
    cpu_quota: Amount | None
    caches: dict[str, Count]
    memory: Count
    instruction_set: str
    instruction_sets: tuple[str, ...]
    compiler: str
    python: str
    # The shares really on huge pages: of a region that asked for them, and of the loaded tables.
    huge_pages_granted: Share | None
    huge_pages_in_tables: Share | None
    # Shares of all processor time during the run.
    steal: Share | None
    other_load: Share
    # The share of the run in which it waited for a core. None: times on one thread include that.
    waited: Share | None = None
    governor: str | None = None
    settings: dict[str, str] = field(default_factory=dict)
    # The times are then not those of any real processor.
    emulator: str | None = None

    @property
    def taken(self) -> float:
        """The share of the processors that went to other work."""
        return max(min(self.other_load + (self.steal or 0), 1), self.waited or 0)

    @property
    def busy(self) -> bool:
        return self.taken >= _BUSY

    @property
    def pages(self) -> Pages:
        """The pages that the workloads ran on."""
        if self.settings.get("PRUNEKIT_HUGE_PAGES") == "0":
            return "small"
        share = self.huge_pages_in_tables
        share = self.huge_pages_granted if share is None else share
        return "huge" if share is not None and share >= 0.5 else "small"

    def same_hardware(self, other: "Machine") -> bool:
        traits = ("cpu", "architecture", "cores", "caches", "memory")
        return all(getattr(self, trait) == getattr(other, trait) for trait in traits)


@dataclass(frozen=True)
class Probe:
    """Which loop was timed: per read, byte, mask test, shuffle or step, over all threads."""

    name: ProbeName
    region_bytes: Count = 0
    pages: Pages | None = None
    in_flight: Count = 0
    bits: Count = 0
    threads: Positive = 1


@dataclass(frozen=True, kw_only=True)
class ProbeResult:
    probe: Probe
    samples: Samples


@dataclass(frozen=True, kw_only=True)
class WorkloadResult:
    """``nodes`` and ``table_reads`` are per call, and the other amounts per operation."""

    id: str
    kind: Kind
    unit: str
    operations: Positive
    threads: Positive
    identity: str
    signature: str
    nodes: Count
    table_reads: Count
    table_bytes: Count
    floor: Seconds | None
    samples: Samples
    entries: Count = 0
    shuffles: Amount = 0
    checked: bool = False
    counters: dict[str, Amount] = field(default_factory=dict, hash=False)

    @property
    def title(self) -> str:
        return self.id if self.threads == 1 else f"{self.id}, all cores"

    @property
    def seconds(self) -> float:
        return statistics.median(self.samples)

    @property
    def rate(self) -> str:
        return _rates.rate(self.seconds, self.kind, self.unit, self.entries)


@dataclass(frozen=True, kw_only=True, repr=False)
class Measurements:
    """The fields of a `Profile`."""

    label: str
    created: str
    prunekit: str
    quick: bool
    seconds: Seconds
    machine: Machine
    overhead: Seconds
    reference: Samples
    probes: tuple[ProbeResult, ...]
    workloads: tuple[WorkloadResult, ...]
    skipped: dict[str, str]
    advice: tuple[str, ...]
    # It stands apart because the first release refuses a new name among the probes.
    shuffle: tuple[Seconds, ...] = ()
