"""The solver of one question, and how a batch makes its tables grow."""

import math
import warnings
from collections.abc import Mapping, Sequence
from typing import Literal, overload

import numpy as np
from numpy.typing import NDArray

from prunekit._arguments import Progress, check_integer, check_threads
from prunekit._core import twisty as core
from prunekit._errors import OutOfTimeError, PrunekitWarning, wrong_argument
from prunekit._questions import USUAL_MEMORY, USUAL_TIMEOUT
from prunekit._solutions import Batch, Solution, Solutions, Solved, solved_or_raise
from prunekit._status import Status
from prunekit.twisty._answers import DOUBT, Answers, Request, Searched
from prunekit.twisty._definitions import PuzzleLike, load
from prunekit.twisty._goals import Goal, read_goal
from prunekit.twisty._moves import MoveSet
from prunekit.twisty._puzzle import Puzzle, Row
from prunekit.twisty._question import Question
from prunekit.twisty._states import State, States, held_as_usual, read_state, read_states
from prunekit.twisty._tables import NO_LIMIT, Stage, Tables

_QUICK_TRY = 200_000

# A version, the question, and the bytes that its tables may take.
_Pickled = tuple[int, Puzzle, MoveSet, Goal, int]


class Solver:
    """Shortest solutions of one puzzle, with one set of moves, one metric and one goal.

    ``puzzle`` is whatever `load` takes. ``moves`` such as "R U" allows every power of R and of U,
    and "R2" only the powers of R2. ``metric`` is "face", "quarter", "slice", "axial" or
    "axial-quarter", and ``costs`` maps moves to whole numbers. A length is counted in these.

    The goal is the solved puzzle, or ``goal``, or for the 3x3x3 a ``step`` with ``face`` at the
    bottom. The move ``free`` may be made before and after a solution at no cost.

    It builds tables as its searches need them, of up to ``memory`` megabytes, and keeps them for
    later calls. They change the time, never an answer. Threads may share a solver, and a pickle of
    it holds the question without the tables.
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
        loaded = load(puzzle)
        self._set_up(
            loaded,
            MoveSet(loaded, moves, metric, costs, free),
            read_goal(loaded, goal, step, face),
            check_integer("memory", memory, 1, 10**7) * 10**6,
        )

    def _set_up(self, puzzle: Puzzle, moves: MoveSet, goal: Goal, memory: int) -> None:
        self.puzzle, self._moves = puzzle, moves
        self._question = Question(puzzle, moves, goal)
        self._tables = Tables(self._question, memory)

    def __getstate__(self) -> _Pickled:
        return 1, self.puzzle, self._moves, self._question.goal, self._tables.memory

    def __setstate__(self, state: _Pickled) -> None:
        self._set_up(*state[1:])

    @overload
    def solve(
        self,
        state: State,
        *,
        solutions: None = None,
        max_length: int | None = None,
        timeout: float | None = USUAL_TIMEOUT,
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
        timeout: float | None = USUAL_TIMEOUT,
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
        starts afresh with larger tables. ``threads`` share the building of those.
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
        return self._run(batch, request, check_threads(threads), progress).solutions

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
        return self._run(batch, request, check_threads(threads), progress).solutions.cost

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
        solved = self._run(batch, request, check_threads(threads), progress)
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
    ) -> Solved:
        """Solves ever longer runs of states, and after each asks whether larger tables would pay.

        A state that passes its limit of nodes is hard, and comes again with those. The batch may be
        one of several, with ``expected`` states to come, whose tables ``builders`` threads build.
        """
        if progress is not None and not callable(progress):
            raise wrong_argument("progress", "must be a function of (done, total), or None")
        states = held_as_usual(self.puzzle, batch[0])
        answers, tables, total = Answers(len(states)), self._tables, len(states)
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
                    found = self._search(stage, states[hard], request, nodes, threads, report)
                    answers.keep(hard, found)
                    hard = hard[(found.status == Status.OUT_OF_TIME) & (found.nodes >= nodes)]
                    hard = self._reachable(hard, states, answers, request)
            pending, run = np.concatenate([hard, pending[len(now) :]]), 2 * run
            spent = answers.nodes - spent
            if limit != NO_LIMIT and tables.learn(stage, spent, left / len(now), bool(len(hard))):
                run = threads
            del stage  # its memory may be needed for the next
        return answers.found(self._moves, batch[1], request, self._knows_reach)

    def _search(
        self,
        stage: Stage,
        states: Row,
        request: Request,
        nodes: int,
        threads: int,
        progress: Progress,
    ) -> Searched:
        most = request.max_cost
        if stage.depth_counts and request.solutions == 1 and not request.min_cost:
            most = min(most, len(stage.depth_counts))  # for narrower results
        checks = () if stage.exact else self._tables.planner.checks
        limits = request.min_cost, most, request.solutions, request.only_cheapest, nodes
        pruning = self._question.model, stage.parts, checks, stage.exact
        arguments = *pruning, states, *limits, request.timeout, threads, progress
        return Searched(*core.solve(*arguments))

    def _reachable(
        self, indexes: NDArray[np.intp], states: Row, answers: Answers, request: Request
    ) -> NDArray[np.intp]:
        """Those that may have a solution. The others get their answer."""
        if not len(indexes):
            return indexes
        if request.timeout == math.inf and not self._knows_reach():
            warnings.warn(f"{DOUBT}, and the search has no time limit", PrunekitWarning, 2)
        if (reach := self._question.reach) is None:
            return indexes
        allowed = np.array([reach.allows(state) for state in states[indexes]])
        answers.status[indexes[~allowed]] = Status.NO_SOLUTION
        answers.lower_bounds[indexes[~allowed]] = core.NEVER_SOLVED
        return indexes.compress(allowed)

    def _knows_reach(self) -> bool:
        return self._question.reach is not None and self._question.reach.decides
