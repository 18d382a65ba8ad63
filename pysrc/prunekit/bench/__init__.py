"""The harness: profile this machine, compare profiles, and set two builds side by side."""

from prunekit.bench._compare import Comparison, compare
from prunekit.bench._profile import Profile
from prunekit.bench._ratio import Ratio
from prunekit.bench._run import run
from prunekit.bench._versus import Versus, VersusRow, versus
from prunekit.bench.workloads import Outcome, Workload

__all__ = [
    "Comparison",
    "Outcome",
    "Profile",
    "Ratio",
    "Versus",
    "VersusRow",
    "Workload",
    "compare",
    "run",
    "versus",
]
