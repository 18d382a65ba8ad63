"""The task of ``prunekit pyraminx solve``."""

from dataclasses import dataclass

from prunekit._records import Shard
from prunekit.jobs._task import Answers, Context, Task
from prunekit.pyraminx import _look_ahead
from prunekit.pyraminx._input import read_lines
from prunekit.pyraminx._notation import RECORD_FORMAT
from prunekit.pyraminx._solver import check_limits, solve_batch


@dataclass(frozen=True, kw_only=True)
class SolvePyraminxes(Task):
    """A shortest solution for each Pyraminx or Tetraminx, or with ``all`` every one.

    ``max_length`` and ``look_ahead`` are those of `prunekit.pyraminx.solve`.
    """

    record_format = RECORD_FORMAT

    max_length: int | None = None
    look_ahead: int | None = None
    all: bool = False

    def __post_init__(self) -> None:
        check_limits(self.max_length, self.look_ahead)

    def settle(self, expected: int | None) -> dict[str, object]:
        if self.look_ahead is None and expected is not None:
            return {"look_ahead": _look_ahead.choose(expected)}
        return {}

    def prepare(self, threads: int) -> None:
        if self.look_ahead is not None:
            _look_ahead.table(self.look_ahead)

    def run(self, shard: Shard, context: Context) -> Answers:
        batch = read_lines(shard.data, context.progress)
        limits = check_limits(self.max_length, self.look_ahead)
        solved = solve_batch(batch, *limits, context.threads, context.progress, self.all)
        return self.render_solutions(shard, solved)
