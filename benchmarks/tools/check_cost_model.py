"""Predicts the times on small pages from a profile with huge ones, and prints each error.

    python benchmarks/tools/check_cost_model.py default.json small-pages.json

"alone" uses nothing but the first profile. "with both" is the prediction of `prunekit compare`,
which takes the second profile's probes, and so follows the machine's drift. It exits 1 if a
prediction from the first alone is off by more than 25%.
"""

import sys

from prunekit import bench
from prunekit.bench._costs import Prices, predict
from prunekit.bench._readings import Readings
from prunekit.bench._words import columns


def main(first: str, second: str) -> int:
    comparison = bench.compare(first, second)
    huge, small = comparison.profiles
    if (huge.machine.pages, small.machine.pages) != ("huge", "small"):
        sys.exit("expected a profile on huge pages, and then one on small pages")
    readings = Readings.of(huge)
    results = {each.title: each for each in huge.workloads if each.threads == 1}
    rows, errors = [["workload", "measured", "alone", "error", "with both", "error"]], []
    for row in comparison.ratios:
        if (result := results.get(row.name)) and row.ratio and row.predicted:
            old = Prices.of(readings, "huge", result.table_bytes)
            alone = predict(result, old, Prices.of(readings, "small", result.table_bytes))
            assert alone
            errors.append(alone.ratio / row.ratio - 1)
            rows.append([row.name, f"{row.ratio:.2f}"])
            for ratio in (alone.ratio, row.predicted):
                rows[-1] += [f"{ratio:.2f}", f"{ratio / row.ratio - 1:+.0%}"]
    print(*comparison.warnings, *columns(rows, "<>>>>>"), sep="\n")
    return 0 if errors and max(map(abs, errors)) <= 0.25 else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
