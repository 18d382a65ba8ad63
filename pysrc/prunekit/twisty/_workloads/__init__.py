"""The workloads that `prunekit.bench.workloads` lists, and the checks of their answers."""
