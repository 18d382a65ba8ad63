"""Finds figures among a profile's probes. A profile from elsewhere may lack any of them."""

import math
import statistics
from collections.abc import Iterable
from dataclasses import replace

from prunekit.bench._figures import PREFETCHED, Measurements, Pages, Probe, ProbeName, ProbeResult


def nearest(regions: Iterable[int], table_bytes: int) -> int:
    """The region nearest in size to the tables, or 0 if there is none or there are none."""
    if not table_bytes:
        return 0
    return min(regions, key=lambda size: abs(math.log(size / table_bytes)), default=0)


class Readings:
    def __init__(self, results: Iterable[ProbeResult]) -> None:
        self.samples = {result.probe: result.samples for result in results}
        self.seconds = {probe: statistics.median(each) for probe, each in self.samples.items()}

    @classmethod
    def of(cls, profile: Measurements) -> "Readings":
        shuffle = ProbeResult(probe=Probe("shuffle"), samples=profile.shuffle)
        return cls([*profile.probes, shuffle] if profile.shuffle else profile.probes)

    def named(self, name: ProbeName) -> list[Probe]:
        return [probe for probe in self.seconds if probe.name == name]

    def regions(self) -> list[int]:
        return sorted({probe.region_bytes for probe in self.named("read")} - {0})

    def largest_region(self) -> int:
        return max(self.regions(), default=0)

    def read(self, region_bytes: int, pages: Pages, in_flight: int = PREFETCHED) -> float | None:
        return self.seconds.get(Probe("read", region_bytes, pages, in_flight))

    def read_near(self, table_bytes: int, pages: Pages) -> float | None:
        """A prefetched read in the probed region that is nearest in size, within a factor of 4."""
        region = nearest(self.regions(), table_bytes)
        return self.read(region, pages) if table_bytes / 4 <= region <= table_bytes * 4 else None

    def curve(self, pages: Pages, in_flight: int) -> list[tuple[int, float]]:
        points = [(size, self.read(size, pages, in_flight)) for size in self.regions()]
        return [(size, seconds) for size, seconds in points if seconds is not None]

    def scaling(self, name: ProbeName) -> dict[int, float]:
        """How many times faster than one thread each number of threads is."""
        gains = {1: 1.0}
        for probe in self.named(name):
            alone = self.seconds.get(replace(probe, threads=1))
            if alone and probe.threads > 1:
                gains[probe.threads] = alone / self.seconds[probe]
        return gains
