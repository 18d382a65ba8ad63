"""The task of ``prunekit twisty solve``."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from prunekit._errors import quoted, wrong_argument
from prunekit._lazy import cached_property
from prunekit._questions import USUAL_MEMORY, USUAL_TIMEOUT
from prunekit._records import RecordFormat, Shard
from prunekit._solutions import Batch, Solution, Solved
from prunekit._status import Status
from prunekit.jobs._task import Answer, Answers, Context, Task, answer_of
from prunekit.twisty._answers import Request
from prunekit.twisty._definitions import self_contained
from prunekit.twisty._solver import Solver
from prunekit.twisty._states import read_lines, record_format_of

_QUESTION = ("moves", "metric", "costs", "goal", "step", "face", "free", "memory")


@dataclass(frozen=True, kw_only=True)
class SolveTwisty(Task):
    """Solves each state as `prunekit.twisty.Solver` does, or with ``all`` as its ``solve_all``.

    ``puzzle`` is a name, or a definition's file or text.
    """

    puzzle: str
    moves: str | None = None
    metric: str = "face"
    costs: dict[str, int] | None = None
    goal: str | None = None
    step: str | None = None
    face: str | None = None
    free: str | None = None
    memory: int = USUAL_MEMORY
    solutions: int | Literal["all"] | None = None
    all: bool = False
    max_length: int | None = None
    timeout: float | None = USUAL_TIMEOUT
    _expected: int | None = None  # about how many records come, which helps to choose the tables

    def __post_init__(self) -> None:
        # Workers and journals need the definition itself.
        object.__setattr__(self, "puzzle", self_contained(self.puzzle))
        for name in ("moves", "goal"):
            if not isinstance(getattr(self, name), str | None):
                raise wrong_argument(name, "of a task must be text")
        _ = self._request, self._worker

    @cached_property
    def _request(self) -> Request:
        return Request.checked(self.max_length, self.timeout, self.solutions, self.all)

    @property
    def _worker(self) -> "_Worker":
        return _worker_for(
            self.puzzle, _Settings({name: getattr(self, name) for name in _QUESTION})
        )

    @property
    def record_format(self) -> RecordFormat:  # type: ignore[override]
        return record_format_of(self._worker.solver.puzzle)

    def settle(self, expected: int | None) -> dict[str, object]:
        return {"_expected": expected} if self._expected is None else {}

    def prepare(self, threads: int) -> None:
        self._worker.threads = threads

    def run(self, shard: Shard, context: Context) -> Answers:
        return self._answer(shard, read_lines(self._worker.solver.puzzle, shard.data), context)

    def _answer(self, shard: Shard, batch: Batch, context: Context) -> Answers:
        worker, expected = self._worker, (self._expected or 0) - shard.lines[0]
        found = worker.solver._run(
            batch, self._request, context.threads, context.progress, expected, worker.threads
        )
        if not self.json and not found.every:
            return self.render_solutions(shard, found)
        solutions = list(enumerate(found.solutions))
        if self.solutions == 1:  # the kernel makes no lists of one
            found = found._replace(every={index: [each] for index, each in solutions if each})
        return self.render(shard, (_with_finds_so_far(found, *each) for each in solutions))


class _Settings(dict[str, Any]):
    """A key for the cache, whatever the values are."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(map(quoted, self.values())))


@dataclass
class _Worker:
    """What a process keeps between shards. A table is built on all of its ``threads``."""

    solver: Solver
    threads: int = 0


@lru_cache(maxsize=2)
def _worker_for(puzzle: str, settings: _Settings) -> _Worker:
    return _Worker(Solver(puzzle, **settings))


def _with_finds_so_far(found: Solved, index: int, solution: Solution) -> Answer:
    if solution.status != Status.OUT_OF_TIME:
        return answer_of(found, index, solution)
    fields: dict[str, object] = {}
    message = solution.message
    if listed := found.every.get(index):
        texts = list(map(str, listed))
        fields = {"solutions": texts, "costs": [each.cost for each in listed]}
        message += f"; so far: {'; '.join(texts)}"
    fields["lower_bound"] = int(found.lower_bounds[index])
    return Answer(fields=fields, status=solution.status, message=message)
