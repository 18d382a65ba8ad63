"""A cost model: a time is table reads, byte shuffles and a rest, each priced by a probe."""

import math
from typing import NamedTuple

from prunekit.bench._figures import Pages, WorkloadResult
from prunekit.bench._probes import REFERENCE, SHUFFLE
from prunekit.bench._readings import Readings


class Prices(NamedTuple):
    """Seconds for each kind of work, or None where the profile has no such probe."""

    read: float | None
    shuffle: float | None
    step: float | None

    @classmethod
    def of(cls, readings: Readings, pages: Pages, table_bytes: int) -> "Prices":
        read = readings.read_near(table_bytes, pages)
        return cls(read, readings.seconds.get(SHUFFLE), readings.seconds.get(REFERENCE))


class Prediction(NamedTuple):
    """A ratio of times, and the kind of work that moves it most."""

    ratio: float
    cause: str


def predict(result: WorkloadResult, old: Prices, new: Prices) -> Prediction | None:
    """How the time on one thread changes with the prices. Nothing is fitted to the other time."""
    if not (old.step and new.step):
        return None
    shares: dict[str, float] = {}
    factors = {"arithmetic": new.step / old.step}
    for cause, count, before, after in (
        ("table reads", result.table_reads / result.operations, old.read, new.read),
        ("byte shuffles", result.shuffles, old.shuffle, new.shuffle),
    ):
        if count and before and after:
            # A search that returns to the same entries pays less for them than the probe does.
            shares[cause] = min(count * before / result.seconds, 1 - sum(shares.values()))
            factors[cause] = after / before
    shares["arithmetic"] = max(1 - sum(shares.values()), 0)
    ratio = sum(shares[cause] * factors[cause] for cause in shares)
    pulls = {cause: shares[cause] * (factors[cause] - 1) * (ratio - 1) for cause in shares}
    return Prediction(ratio, max(pulls, key=pulls.__getitem__))


def on_all_cores(alone: Prediction, old: Readings, new: Readings) -> Prediction:
    before, after = (max(side.scaling("arithmetic").items())[1] for side in (old, new))
    factor = before / after
    leads = abs(math.log(factor)) > abs(math.log(alone.ratio))
    return Prediction(alone.ratio * factor, "the gain from threads" if leads else alone.cause)
