"""The solver of one question, and how a batch makes its tables grow."""

import math
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from prunekit._arguments import Progress, check_integer, check_seconds, check_threads
from prunekit._core import twisty as core
from prunekit._errors import OutOfTimeError, PrunekitWarning, wrong_argument
from prunekit._questions import USUAL_MEMORY
from prunekit._solutions import NO_MOVE, Batch, Solution, Solutions, Solved, solved_or_raise
from prunekit._status import Status
from prunekit.twisty._definitions import PuzzleLike, load
from prunekit.twisty._goals import read_goal
from prunekit.twisty._moves import MoveSet
from prunekit.twisty._puzzle import Row
from prunekit.twisty._question import Question
from prunekit.twisty._states import State, States, held_as_usual, read_state, read_states
from prunekit.twisty._tables import NO_LIMIT, Stage, Tables

USUAL_TIMEOUT = 60
MAX_SOLUTIONS = 100_000

_MOST_MOVES = 127
_QUICK_TRY = 200_000
_DOUBT = "it is not known whether these moves can reach the goal"


@dataclass(frozen=True)
class Request:
    max_cost: int
    timeout: float
    solutions: int = 1
    only_cheapest: bool = False
    min_cost: int = 0

    @classmethod
    def checked(
        cls, max_length: object, timeout: object, solutions: object = None, all: bool = False
    ) -> "Request":
        if all and solutions is not None:
            raise wrong_argument("solutions", "cannot be given with all shortest solutions")
        if up_to := isinstance(solutions, str) and solutions == "all":
            if max_length is None:
                raise wrong_argument("max_length", "must be given for all solutions up to a length")
        elif solutions is not None:
            solutions = check_integer("solutions", solutions, 1, MAX_SOLUTIONS)
        most = core.MAX_COST if max_length is None else max_length
        seconds = check_seconds("timeout", timeout)
        return cls(
            check_integer("max_length", most, 0, core.MAX_COST),
            math.inf if seconds is None else seconds,
            solutions if isinstance(solutions, int) else MAX_SOLUTIONS + 1 if all or up_to else 1,
            bool(all),
        )


class Found(NamedTuple):
    """``costs`` has that of each first solution or -1, and ``every_cost`` those of the lists."""

    solved: Solved
    costs: NDArray[np.int8]
    every_cost: dict[int, list[int]]


class _Answers:
    """The kernel's results for a batch, which come in several calls."""

    def __init__(self, count: int) -> None:
        self.status = np.zeros(count, np.uint8)
        self.lower_bounds = np.zeros(count, np.int8)
        self.codes = np.empty((count, 0), np.uint8)
        self.every: dict[int, list[bytes]] = {}
        self.nodes = self.probes = 0

    def keep(self, indexes: NDArray[np.intp], results: tuple[Any, ...]) -> None:
        self.status[indexes], length, codes, self.lower_bounds[indexes], nodes, probes, found = (
            results
        )
        width = max(int(length.max()), 0)
        if (more := width - self.codes.shape[1]) > 0:
            self.codes = np.hstack(
                [self.codes, np.full((len(self.codes), more), NO_MOVE, np.uint8)]
            )
        self.codes[indexes, width:] = NO_MOVE
        self.codes[indexes, :width] = codes[:, :width]
        self.nodes, self.probes = self.nodes + int(nodes.sum()), self.probes + probes
        lists: dict[int, list[bytes]] = {}
        for item, moves in found:
            lists.setdefault(int(indexes[item]), []).append(moves)
        self.every |= lists


class Solver:
    """Shortest solutions of one puzzle, with one set of moves, one metric and one goal.

    ``puzzle`` is whatever `load` takes. ``moves`` such as "R U" allows every power of R and of U,
    and "R2" only the powers of R2. ``metric`` is "face", "quarter", "slice", "axial" or
    "axial-quarter", and ``costs`` maps moves to whole numbers. A length is counted in these.

    The goal is the solved puzzle, or ``goal``, or for the 3x3x3 a ``step`` with ``face`` at the
    bottom. The move ``free`` may be made before and after a solution at no cost.

    It builds tables as its searches need them, of up to ``memory`` megabytes, and keeps them for
    later calls. They change the time, never an answer. Threads may share a solver.
    """

    def __init__(
        self,
        puzzle: PuzzleLike,
        *,
        moves: str | Sequence[str] | None = None,
        metric: str = "face",
        costs: Mapping[str, int] | None = None,
        goal: State | None = None,
        step: str | None = None,
        face: str | None = None,
        free: str | None = None,
        memory: int = USUAL_MEMORY,
    ) -> None:
        self.puzzle = load(puzzle)
        self._moves = MoveSet(self.puzzle, moves, metric, costs, free)
        self._question = Question(
            self.puzzle, self._moves, read_goal(self.puzzle, goal, step, face)
        )
        self._tables = Tables(self._question, check_integer("memory", memory, 1, 10**7) * 10**6)
        turns, names = self._moves.turns, self._moves.names
        self._costs = np.zeros(NO_MOVE + 1, np.int8)
        self._spellings = np.full(
            (NO_MOVE + 1, max(len(t.names) for t in turns)), NO_MOVE, np.uint8
        )
        for code, turn in enumerate(turns):
            self._costs[code] = min(turn.cost, core.MAX_COST)
            self._spellings[code, : len(turn.names)] = list(map(names.index, turn.names))

    @overload
    def solve(
        self,
        state: State,
        *,
        solutions: None = None,
        max_length: int | None = None,
        timeout: float | None = 60,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Solution: ...
    @overload
    def solve(
        self,
        state: State,
        *,
        solutions: int | Literal["all"],
        max_length: int | None = None,
        timeout: float | None = 60,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> list[Solution]: ...
    def solve(
        self,
        state: State,
        *,
        solutions: int | Literal["all"] | None = None,
        max_length: int | None = None,
        timeout: float | None = USUAL_TIMEOUT,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Solution | list[Solution]:
        """A shortest solution; or a list of the ``solutions`` shortest, or "all" to ``max_length``.

        Raises `NoSolutionError` if the moves cannot reach the goal, or not within ``max_length``,
        and `OutOfTimeError` with ``lower_bound``, and as ``best`` the list so far. ``timeout``
        leaves out the building of tables, which is what ``threads`` share.
        """
        listed = self._one(
            state, Request.checked(max_length, timeout, solutions), threads, progress
        )
        return listed[0] if solutions is None else listed

    def solve_all(
        self,
        state: State,
        *,
        max_length: int | None = None,
        timeout: float | None = USUAL_TIMEOUT,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> list[Solution]:
        """Every shortest solution, the first being that of `solve`."""
        return self._one(state, Request.checked(max_length, timeout, all=True), threads, progress)

    def solve_many(
        self,
        states: States,
        *,
        max_length: int | None = None,
        timeout: float | None = USUAL_TIMEOUT,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Solutions:
        """As `solve`, for a list or an array of states. ``timeout`` is for each.

        A state that is not solved has its own status and message. ``progress(done, total)`` is
        called during a long batch, and raising from it stops the work.
        """
        request, batch = Request.checked(max_length, timeout), read_states(self.puzzle, states)
        return self._run(batch, request, check_threads(threads), progress).solved.solutions

    def distances(
        self,
        states: States,
        *,
        timeout: float | None = USUAL_TIMEOUT,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> NDArray[np.int8]:
        """The cost of each state's shortest solution, or -1 where `solve_many` gives none."""
        request, batch = Request.checked(None, timeout), read_states(self.puzzle, states)
        return self._run(batch, request, check_threads(threads), progress).costs

    def count(self, *, threads: int | None = None, progress: Progress | None = None) -> list[int]:
        """The number of states at each distance from the goal, from 0.

        Raises `ResourceError` if a table of them all does not fit the memory.
        """
        if self._moves.free:
            raise wrong_argument("free", "cannot be given for depth counts")
        return self._tables.depth_counts(check_threads(threads), progress)

    def _one(
        self, state: State, request: Request, threads: int | None, progress: Progress | None
    ) -> list[Solution]:
        batch: Batch = read_state(self.puzzle, state)[None], {}
        solved = self._run(batch, request, check_threads(threads), progress).solved
        first = solved.solutions[0]
        if first.status == Status.OUT_OF_TIME:
            raise OutOfTimeError(first.message, solved.every.get(0), int(solved.lower_bounds[0]))
        solved_or_raise(first)
        return solved.every.get(0, [first])

    def _run(
        self,
        batch: Batch,
        request: Request,
        threads: int,
        progress: Progress | None,
        expected: int = 0,
        builders: int = 0,
    ) -> Found:
        """The batch may be one of several, of ``expected`` states in all, whose tables are built
        by ``builders`` threads."""
        if progress is not None and not callable(progress):
            raise wrong_argument("progress", "must be a function of (done, total), or None")
        states = held_as_usual(self.puzzle, batch[0])
        answers, tables, total = _Answers(len(states)), self._tables, len(states)
        pending, run = np.arange(total), threads

        def report(done: int, _total: int = 0) -> None:
            if progress:
                progress(total - len(pending) + done, total)

        while len(pending):
            stage = tables.current(builders or threads, progress and (lambda *_: report(0)))
            left = max(len(pending), expected)
            limit = tables.node_limit(stage, left)
            now = hard = pending if limit == NO_LIMIT else pending[:run]
            spent = answers.nodes
            # Most states are solved by a quick try, and need no test of whether they can be.
            for nodes in [_QUICK_TRY, limit] if limit > _QUICK_TRY and not stage.exact else [limit]:
                if len(hard):
                    results = self._search(stage, states[hard], request, nodes, threads, report)
                    answers.keep(hard, results)
                    hard = hard[(results[0] == Status.OUT_OF_TIME) & (results[4] >= nodes)]
                    hard = self._reachable(hard, states, answers, request)
            pending, run = np.concatenate([hard, pending[len(now) :]]), 2 * run
            spent = answers.nodes - spent
            if limit != NO_LIMIT and tables.learn(stage, spent, left / len(now), bool(len(hard))):
                run = threads
            del stage
        return self._found(answers, batch[1], request)

    def _search(
        self,
        stage: Stage,
        states: Row,
        request: Request,
        nodes: int,
        threads: int,
        progress: Progress,
    ) -> tuple[Any, ...]:
        most = request.max_cost
        if stage.depth_counts and request.solutions == 1 and not request.min_cost:
            most = min(most, len(stage.depth_counts))  # for narrower results
        checks = () if stage.exact else self._tables.planner.checks
        limits = request.min_cost, most, request.solutions, request.only_cheapest, nodes
        pruning = self._question.model, stage.parts, checks, stage.exact
        arguments = *pruning, states, *limits, request.timeout, threads, progress
        return core.solve(*arguments)

    def _reachable(
        self, indexes: NDArray[np.intp], states: Row, answers: _Answers, request: Request
    ) -> NDArray[np.intp]:
        """Those that may have a solution. The others get their answer."""
        if not len(indexes):
            return indexes
        if request.timeout == math.inf and not self._knows_reach():
            warnings.warn(f"{_DOUBT}, and the search has no time limit", PrunekitWarning, 2)
        if (reach := self._question.reach) is None:
            return indexes
        allowed = np.array([reach.allows(state) for state in states[indexes]])
        answers.status[indexes[~allowed]] = Status.NO_SOLUTION
        answers.lower_bounds[indexes[~allowed]] = core.NEVER_SOLVED
        return indexes.compress(allowed)

    def _knows_reach(self) -> bool:
        return self._question.reach is not None and self._question.reach.decides

    def _found(self, answers: _Answers, unread: dict[int, str], request: Request) -> Found:
        status, messages, names = answers.status, dict(unread), self._moves.names
        moves = self._spellings[answers.codes].reshape(
            len(status), answers.codes.shape[1] * self._spellings.shape[1]
        )
        length = np.count_nonzero(moves != NO_MOVE, axis=1)
        if self._spellings.shape[1] > 1:
            moves = np.take_along_axis(moves, np.argsort(moves == NO_MOVE, kind="stable"), axis=1)
        refused = {
            index: f"there are more than {MAX_SOLUTIONS:,} such solutions"
            for index, listed in answers.every.items()
            if len(listed) > MAX_SOLUTIONS
        } | dict.fromkeys(
            np.flatnonzero(length > _MOST_MOVES).tolist(),
            f"the solution takes more than {_MOST_MOVES} moves to write",
        )
        for index, message in refused.items():
            status[index], messages[index], moves[index] = Status.INVALID, message, NO_MOVE
        for index in np.flatnonzero(status).tolist():
            if index not in messages:
                messages[index] = self._reason(answers, index, request)
        turns, every, every_cost = self._moves.turns, {}, {}
        for index, listed in answers.every.items():
            if status[index] in (Status.OK, Status.OUT_OF_TIME):
                spelled = (tuple(name for c in each for name in turns[c].names) for each in listed)
                every[index] = list(map(Solution, spelled))
                every_cost[index] = [sum(turns[code].cost for code in each) for each in listed]
        costs = self._costs[answers.codes].sum(axis=1, dtype=np.int8)
        costs[status != Status.OK] = length[status != Status.OK] = -1
        moves = np.ascontiguousarray(moves[:, : length.max(initial=0)])
        solutions = Solutions(
            status, length.astype(np.int8), moves, names, messages, answers.nodes, answers.probes
        )
        return Found(Solved(solutions, answers.lower_bounds, every, {}), costs, every_cost)

    def _reason(self, answers: _Answers, index: int, request: Request) -> str:
        bound = int(answers.lower_bounds[index])
        if bound == core.NEVER_SOLVED:
            return "these moves cannot take this state to the goal"
        if answers.status[index] == Status.NO_SOLUTION:
            return f"there is no solution of length {request.max_cost} or less"
        if listed := answers.every.get(index):
            return f"out of time: found {len(listed)}, and any other has length {bound} or more"
        doubt = "" if self._knows_reach() else f"; {_DOUBT}"
        return f"out of time: a solution has length {bound} or more{doubt}"
