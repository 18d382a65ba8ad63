"""Hardware profiles: measure this machine, and compare it with others."""

from prunekit.bench._compare import Comparison, compare
from prunekit.bench._profile import Profile
from prunekit.bench._ratio import Ratio
from prunekit.bench._run import run
from prunekit.bench.workloads import Outcome, Workload

__all__ = ["Comparison", "Outcome", "Profile", "Ratio", "Workload", "compare", "run"]
