"""Makes asv hold counts to 1%, report other answers, and say why a benchmark failed or was skipped.

asv has one factor for all benchmarks, no hook for its comparison, and one launch method for all
systems. So this wraps three of its internal functions, as they are in asv 0.6.6.
"""

import os
import tempfile
from collections.abc import Iterator
from typing import Any, NamedTuple

from asv import results, runner
from asv.commands.compare import Compare, unroll_result

_COUNT_FACTOR = 1.01
_COUNTS = (".track_nodes", ".track_instructions")
_ANSWERS = ".track_answers"

_print_table = Compare.print_table
_log_result = runner.log_benchmark_result
_get_spawner = runner.get_spawner
# The suite's processes keep notes here, which last for one asv command.
_scratch = tempfile.TemporaryDirectory(prefix="prunekit-asv-")


class _Result(NamedTuple):
    """One benchmark on one commit, as `Compare.print_table` takes it."""

    name: str
    params: list[list[str]]
    values: Any
    stats: Any
    samples: Any
    version: str | None
    machine: str
    environment: str


def setup() -> None:
    """asv calls this when it loads the plugin."""
    os.environ["PRUNEKIT_ASV_SCRATCH"] = _scratch.name
    Compare.print_table = _compare
    runner.log_benchmark_result = _log_result_and_output
    runner.get_spawner = _fork_if_possible


def _fork_if_possible(environment: Any, folder: str, launch_method: str | None) -> Any:
    """Forking saves importing the suite for each sample, but Windows cannot do it."""
    if launch_method in (None, "auto") and hasattr(os, "fork"):
        launch_method = "forkserver"
    return _get_spawner(environment, folder, launch_method)


def _log_result_and_output(found: Any, benchmark: Any, show_stderr: bool = False) -> None:
    _log_result(found, benchmark, show_stderr=True)


def _compare(conf: Any, old: str, new: str, factor: float, **options: Any) -> tuple[bool, bool]:
    """Prints a table of times and memory, and one of counts. Returns (worsened, improved)."""
    before, after = (
        [_Result(*each) for each in options.pop(key, None) or _stored(conf, commit, options)]
        for key, commit in (("resultset_1", old), ("resultset_2", new))
    )
    if not (before and after):
        # asv words the error.
        return _print_table(
            conf, old, new, factor, resultset_1=before, resultset_2=after, **options
        )
    worsened = improved = False
    for counts, limit in ((False, factor), (True, min(factor, _COUNT_FACTOR))):
        first, second = (
            [
                each
                for each in side
                if each.name.endswith(_COUNTS) == counts and not each.name.endswith(_ANSWERS)
            ]
            for side in (before, after)
        )
        if first and second:
            print(f"\n{'Counts' if counts else 'Times and memory'}, held to a factor of {limit}:")
            worse, better = _print_table(
                conf, old, new, limit, resultset_1=first, resultset_2=second, **options
            )
            print("" if worse or better else "No significant change.")
            worsened, improved = worsened or worse, improved or better
    earlier = _answers(before)
    for key, answers in _answers(after).items():
        if earlier.get(key, answers) != answers:
            print(f"Other answers, which passed their check: {key[0]}")
    return worsened, improved


def _stored(conf: Any, commit: str, options: dict[str, Any]) -> Iterator[_Result]:
    """`asv compare` passes no results, and leaves it to the table to read them."""
    machine, environments = options["machine"], options["env_names"]
    for found in results.iter_results_for_machine_and_hash(conf.results_dir, machine, commit):
        if environments is None or found.env_name in environments:
            for name in found.get_all_result_keys():
                params = found.get_result_params(name)
                yield _Result(
                    name,
                    params,
                    found.get_result_value(name, params),
                    found.get_result_stats(name, params),
                    found.get_result_samples(name, params),
                    found.benchmark_version.get(name),
                    machine,
                    found.env_name,
                )


def _answers(side: list[_Result]) -> dict[tuple[str, str | None, str], int]:
    """The hashes by case, version and environment. Failed and skipped cases have none."""
    return {
        (case.replace(_ANSWERS, ""), each.version, each.environment): value
        for each in side
        if each.name.endswith(_ANSWERS)
        for case, value in unroll_result(each.name, each.params, each.values)
        if isinstance(value, int)
    }
