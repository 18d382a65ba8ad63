"""The task of `prunekit cube solve`."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from prunekit._arguments import check_seconds
from prunekit._errors import InvalidInputError, NoSolutionError, OutOfTimeError
from prunekit._records import Shard
from prunekit._solutions import Solution
from prunekit._status import Status
from prunekit.cube import _optimal, _twophase
from prunekit.cube._files import CUBE_FORMAT, fragment_warnings
from prunekit.cube._forms import check_format, check_order
from prunekit.cube._input import read_lines, read_state
from prunekit.cube._moves import FACES
from prunekit.jobs._task import Answer, Answers, Context, Task

_USUAL_TIMEOUT = 60
# With more cubes than this, a cube to each thread wastes less than all threads on each cube.
_MOST_TO_SPREAD = 100


@dataclass(frozen=True, kw_only=True)
class SolveCubes(Task):
    """Solves each cube as `prunekit.cube.solve` does, or with ``optimal`` as ``solve_optimal``.

    ``timeout`` has that function's default. ``all`` asks for every shortest solution. ``format``
    and ``order`` say how the records are read, as for a ``Cube``.
    ``spread`` gives all threads to one cube at a time; by default a short optimal batch does.
    """

    record_format = CUBE_FORMAT

    optimal: bool = False
    all: bool = False
    max_length: int | None = None
    goal: str | None = None
    tables: str = "auto"
    timeout: float | Literal["auto"] | None = "auto"
    improve: float | None = None
    without: str | None = None
    format: str = "auto"
    order: str = FACES
    spread: bool | None = None

    def __post_init__(self) -> None:
        check_format(self.format)
        check_order(self.order)
        if self.goal is not None and not isinstance(self.goal, str):
            raise InvalidInputError(f"a task's goal is text, not {type(self.goal).__name__}")
        if self.optimal:
            self._check_optimal()
        elif self.all:
            raise InvalidInputError("all shortest solutions need the optimal search")
        elif self.tables in _optimal.TABLE_NAMES:
            raise InvalidInputError(f"the table {self.tables!r} is for the optimal search")
        else:
            _twophase._Search.checked(
                self.max_length,
                self._goal(),
                self.tables,
                self._timeout(),
                self.improve,
                self.without,
            )

    def _check_optimal(self) -> None:
        if self.improve is not None or self.without is not None:
            raise InvalidInputError("the optimal search takes neither improve nor without")
        _optimal._Search.checked(self.max_length, self._goal(), self.tables, self._timeout(), 1)

    def _goal(self) -> NDArray[np.uint8] | None:
        return None if self.goal is None else read_state(self.goal, "the goal", self.order.upper())

    def _timeout(self) -> float | None:
        if self.timeout != "auto":
            return check_seconds("timeout", self.timeout)
        return None if self.optimal else _USUAL_TIMEOUT

    def settle(self, expected: int | None) -> dict[str, object]:
        chosen: dict[str, object] = {}
        if self.tables == "auto" and self.optimal:
            chosen["tables"] = _optimal.choose_table()
        elif self.tables == "auto" and expected is not None:
            chosen["tables"] = _twophase.choose_tables(expected, self.max_length)
        if self.spread is None:
            chosen["spread"] = self.optimal and (expected or 0) <= _MOST_TO_SPREAD
        return chosen

    def prepare(self, threads: int) -> None:
        (_optimal.load_table if self.optimal else _twophase.load_tables)(self._tables(1), threads)

    def prepare_for(self, shard: Shard, threads: int) -> None:
        if self.tables == "auto":
            _twophase.load_tables(self._tables(shard.lines[-1]), threads)

    def _tables(self, line: int) -> str:
        """A pipe, whose size is not known, moves to the full tables once it has run that long."""
        if self.tables != "auto":
            return self.tables
        return _twophase.choose_tables(line, self.max_length)

    def spreads(self, reproducible: bool) -> bool:
        return bool(self.spread)

    def run(self, shard: Shard, context: Context) -> Answers:
        if self._tables(shard.lines[0]) == "small" != self._tables(shard.lines[-1]):
            small = bisect_left(shard.lines, True, key=lambda line: self._tables(line) != "small")
            first, rest = (self._answer(part, context) for part in shard.split(small))
            return Answers(
                first.output + rest.output,
                {**first.errors, **{small + at: why for at, why in rest.errors.items()}},
                {**first.warnings, **{small + at: why for at, why in rest.warnings.items()}},
            )
        return self._answer(shard, context)

    def _answer(self, shard: Shard, context: Context) -> Answers:
        rows, messages = read_lines(shard.data, self.format, self.order.upper())
        if self.optimal:
            answers = self.render(
                shard,
                (
                    Answer(status=Status.INVALID, message=messages[index])
                    if index in messages
                    else self._shortest(row, context)
                    for index, row in enumerate(rows)
                ),
            )
        else:
            found = _twophase.solve_many(
                rows,
                tables=self._tables(shard.lines[0]),
                improve=self.improve,
                without=self.without,
                **self._arguments(context),
            )
            found = replace(found, messages={**found.messages, **messages})
            answers = self.render_solutions(shard, found)
        if self.format != "auto":
            return answers
        return replace(answers, warnings=fragment_warnings(shard.data))

    def _arguments(self, context: Context) -> dict[str, Any]:
        return {
            "max_length": self.max_length,
            "goal": self._goal(),
            "timeout": self._timeout(),
            "threads": context.threads,
            "progress": context.progress,
        }

    def _shortest(self, row: NDArray[np.uint8], context: Context) -> Answer:
        known: list[tuple[int, Solution | None]] = []

        def on_bounds(lower_bound: int, best: Solution | None) -> None:
            known.append((lower_bound, best))
            context.describe(f"depth {lower_bound}")

        arguments = {**self._arguments(context), "tables": self.tables, "on_bounds": on_bounds}
        try:
            context.progress(0, 0)
            if self.all:
                found = _optimal.solve_optimal_all(row, **arguments)
            else:
                found = [_optimal.solve_optimal(row, **arguments)]
        except NoSolutionError as error:
            return Answer(status=Status.NO_SOLUTION, message=str(error))
        except OutOfTimeError as error:
            best = None if error.best is None else str(error.best)
            bounds = {"lower_bound": error.lower_bound, "best": best}
            return Answer(fields=bounds, status=Status.OUT_OF_TIME, message=str(error))
        except KeyboardInterrupt as interrupt:
            if known:
                interrupt.args = (_optimal.unproved(*known[-1]),)
            raise
        texts = list(map(str, found))
        fields: dict[str, object] = {"solution": texts[0], "length": len(found[0])}
        return Answer("; ".join(texts), {**fields, "solutions": texts} if self.all else fields)
