"""The workloads that `prunekit.bench.workloads` lists."""
