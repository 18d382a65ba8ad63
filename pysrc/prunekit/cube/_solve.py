"""The cube's solving functions, and the options that they share with its task."""

from dataclasses import dataclass, fields, replace
from typing import Any, Literal, overload

from prunekit._arguments import (
    Progress,
    check_choice,
    check_integer,
    check_seconds,
    check_threads,
    seconds_or_forever,
)
from prunekit._core import cube as core
from prunekit._errors import InvalidInputError, OutOfTimeError
from prunekit._questions import USUAL_TIMEOUT
from prunekit._solutions import Solution, Solutions, Solved, describe_limit, solved_or_raise
from prunekit._status import Status
from prunekit.cube import _general, _search
from prunekit.cube._input import State, States, read_cube, read_cubes
from prunekit.cube._metrics import FACE, METRICS
from prunekit.cube._moves import FACES, MOVE_NAMES
from prunekit.cube._search import OPTIMAL_TABLES, TWO_PHASE_TABLES, OnBounds, Search
from prunekit.tables import _store

# A limit this far above the default is met at once.
_EASY_MARGIN = 3


@dataclass(frozen=True, kw_only=True)
class Options:
    """A new option is a field here, a line in `_checked`, and an argument of each function."""

    optimal: bool = False
    all: bool = False
    max_length: int | None = None
    goal: State | None = None
    tables: str = "auto"
    timeout: float | Literal["auto"] | None = "auto"  # only a task may say "auto"
    improve: float | None = None
    without: str | None = None
    moves: str | None = None
    metric: str = "face"
    step: str | None = None
    face: str | None = None
    solutions: int | Literal["all"] | None = None

    def _question(self, order: str = FACES) -> dict[str, Any] | None:
        """What to ask of the general search, or None if a tuned solver answers."""
        question = {name: getattr(self, name) for name in ("moves", "step", "face")}
        wants_a_proved_list = self.solutions is not None and (
            self.optimal or _is(self.solutions, "all")
        )
        is_plain = all(value is None for value in question.values()) and not wants_a_proved_list
        is_tuned = isinstance(self.metric, str) and self.metric in self._tuned_metrics()
        if is_plain and is_tuned and not _general.is_partial(self.goal, order):
            return None
        if self.improve is not None or self.without is not None or not _is(self.tables, "auto"):
            raise InvalidInputError(
                "improve, without and tables do not go with moves, a step, a partial goal, "
                "the slice metric or a list of shortest solutions"
            )
        return question | {"metric": self.metric, "goal": _general.goal_text(self.goal, order)}

    def _checked(self, order: str = FACES) -> Search:
        """``order`` is that of the goal's stickers."""
        if self.optimal and (self.improve is not None or self.without is not None):
            raise InvalidInputError("the optimal search takes neither improve nor without")
        if not self.optimal and self.all:
            raise InvalidInputError("all shortest solutions need the optimal search")
        metric = METRICS[check_choice("metric", self.metric, self._tuned_metrics())]
        if self.optimal:
            offered = OPTIMAL_TABLES[self.metric]
        else:
            offered = TWO_PHASE_TABLES if metric is FACE else ("small", "full")
        check_choice("tables", self.tables, ("auto", *offered))

        length = self._default_length() if self.max_length is None else self.max_length
        usual_timeout = None if self.optimal else USUAL_TIMEOUT
        timeout = usual_timeout if _is(self.timeout, "auto") else self.timeout
        problem: dict[str, Any] = {
            "max_length": check_integer("max_length", length, 0, metric.highest_limit),
            "goal": b"" if self.goal is None else read_cube(self.goal, "the goal", order).tobytes(),
            "timeout": seconds_or_forever("timeout", timeout),
            "all": bool(self.all),
        }
        wanted = describe_limit(problem["max_length"], metric.unit)
        if metric is not FACE:
            problem["metric"] = metric.number
        if self.improve is not None:
            # Infinity asks to improve until the solution is proved shortest.
            problem["improve"] = seconds_or_forever("improve", self.improve)
        if self.solutions is not None:
            problem["solutions"] = check_integer(
                "solutions", self.solutions, 1, core.MOST_SOLUTIONS
            )
        if self.without is not None:
            face = check_choice("without", self.without, tuple(FACES))
            problem["moves"] = sum(1 << at for at, name in enumerate(MOVE_NAMES) if name[0] != face)
            wanted += f" without {face}"
        return Search(self.optimal, problem, wanted, metric)

    def _tuned_metrics(self) -> tuple[str, ...]:
        return tuple(OPTIMAL_TABLES if self.optimal else METRICS)

    def _default_length(self) -> int:
        metric = METRICS[self.metric]
        if self.optimal and metric.diameter:
            return metric.diameter
        return metric.usual_limit if self.without is None else metric.limit_without_a_face


_OPTION_NAMES = {each.name for each in fields(Options)}


def _options(arguments: dict[str, Any], **fixed: Any) -> Options:
    """The options among a function's arguments."""
    fixed["timeout"] = check_seconds("timeout", arguments["timeout"])
    return Options(**{name: arguments[name] for name in _OPTION_NAMES & arguments.keys()} | fixed)


def _is(value: object, word: str) -> bool:
    return isinstance(value, str) and value == word


@overload
def solve(
    state: State,
    *,
    max_length: int | None = None,
    goal: State | None = None,
    tables: str = "auto",
    timeout: float | None = 60,
    improve: float | None = None,
    without: str | None = None,
    moves: str | None = None,
    metric: str = "face",
    step: str | None = None,
    face: str | None = None,
    solutions: None = None,
    threads: int | None = None,
) -> Solution: ...
@overload
def solve(
    state: State,
    *,
    max_length: int | None = None,
    goal: State | None = None,
    tables: str = "auto",
    timeout: float | None = 60,
    improve: float | None = None,
    without: str | None = None,
    moves: str | None = None,
    metric: str = "face",
    step: str | None = None,
    face: str | None = None,
    solutions: int | Literal["all"],
    threads: int | None = None,
) -> list[Solution]: ...
def solve(
    state: State,
    *,
    max_length: int | None = None,
    goal: State | None = None,
    tables: str = "auto",
    timeout: float | None = 60,
    improve: float | None = None,
    without: str | None = None,
    moves: str | None = None,
    metric: str = "face",
    step: str | None = None,
    face: str | None = None,
    solutions: int | Literal["all"] | None = None,
    threads: int | None = None,
) -> Solution | list[Solution]:
    """A solution of ``max_length`` moves or fewer: 20 by default, or 23 ``without`` a face.

    ``metric`` is what ``max_length`` and the solution's ``cost`` count: "face", "quarter" (26 by
    default, or 31 without a face), "axial" (16 or 19) or "axial-quarter" (22 or 26).

    A cube within 8 face turns of the goal, or about as near in another metric, gets a shortest
    solution. With ``improve``, the search goes on for that many seconds on ``threads`` cores, all
    by default, and returns the shortest that it found; ``timeout`` bounds only the search for the
    first. ``solutions`` asks for a list of so many, from the shortest up; it has fewer if there are
    no more or the time runs out. ``without`` names a face that is never turned. ``tables`` is
    "small", which "auto" means here, "full" or, in face turns, "tiny".

    ``moves``, ``step``, ``face``, the metric "slice", ``solutions="all"`` and a goal with ? among
    its stickers go to `prunekit.twisty.Solver`, whose solutions are shortest.

    Raises `InvalidInputError` for an impossible cube, `NoSolutionError` if it is proved to need
    more moves, and `OutOfTimeError` after ``timeout`` seconds, with a longer solution as ``best``.
    """
    options = _options(locals())
    if threads is not None or improve is not None:
        threads = check_threads(threads)
    if question := options._question():
        stickers = core.to_stickers(read_cube(state)[None])[0]
        solver = _general.solver_for(**question)
        return solver.solve(
            stickers, solutions=solutions, max_length=max_length, timeout=timeout, threads=threads
        )
    search = options._checked()
    cube, tables = read_cube(state)[None], "small" if tables == "auto" else tables
    solved = search.run((cube, {}), tables, threads)
    solution = solved.solutions[0]
    if solution.status == Status.OUT_OF_TIME:
        length = options._default_length() + _EASY_MARGIN
        easier = replace(options, max_length=length, timeout=1, improve=None, solutions=None)
        best = easier._checked().run((cube, {}), tables, None).solutions[0]
        raise OutOfTimeError(solution.message, best or None)
    solved_or_raise(solution)
    return solution if solutions is None else solved.every[0]


def solve_many(
    states: States,
    *,
    max_length: int | None = None,
    goal: State | None = None,
    tables: str = "auto",
    timeout: float | None = 60,
    improve: float | None = None,
    without: str | None = None,
    moves: str | None = None,
    metric: str = "face",
    step: str | None = None,
    face: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Solutions:
    """As `solve`, for a list of cubes or an n x 54 array. The times are for each cube.

    A cube that is not solved gets a status and a message, and the others go on. "auto" takes the
    full tables if they are loaded, or if the batch is large enough to pay for them.
    ``progress(done, total)`` is called 20 times a second; raising from it stops the work.
    """
    options, threads = _options(locals()), check_threads(threads)
    if question := options._question():
        from prunekit.twisty._answers import Request

        solver, request = _general.solver_for(**question), Request.checked(max_length, timeout)
        batch = _general.as_states(read_cubes(states))
        return solver._run(batch, request, threads, progress).solutions
    search = options._checked()
    batch = read_cubes(states)
    if tables == "auto" and _store.is_loaded(search.table_name("full")):
        tables = "full"
    elif tables == "auto":
        tables = _search.choose_tables(len(batch[0]), search.problem["max_length"], search.metric)
    return search.run(batch, tables, threads, progress).solutions


def solve_optimal(
    state: State,
    *,
    metric: str = "face",
    max_length: int | None = None,
    goal: State | None = None,
    tables: str = "auto",
    timeout: float | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    on_bounds: OnBounds | None = None,
) -> Solution:
    """One shortest solution, the same one on any number of threads.

    With ``metric="quarter"`` a half turn counts as two: in ``max_length``, in the bounds, and in
    the solution's ``cost``.

    ``tables`` is "line-s", "line-m", "line-l", "line-xl", "line-xxl", "standard" or "huge", and in
    quarter turns "line-s-quarter" or "line-l-quarter". "auto" takes the largest "line" table that
    is already built, and else builds the smallest.

    ``progress(done, total)`` is called 20 times a second with the part of the present depth that
    is done; raising from it stops the work. ``on_bounds(lower_bound, None)`` is called when a long
    search has reached a new depth, and ``on_bounds(lower_bound, best)`` with the best known
    solution when the timeout or Ctrl-C ends it.

    Raises `InvalidInputError` for an impossible cube, `NoSolutionError` if it needs more than
    ``max_length`` moves, and `OutOfTimeError`, with ``lower_bound`` and ``best``.
    """
    options = _options(locals(), optimal=True)
    return _shortest(options, state, threads, progress, on_bounds).solutions[0]


def solve_optimal_all(
    state: State,
    *,
    metric: str = "face",
    max_length: int | None = None,
    goal: State | None = None,
    tables: str = "auto",
    timeout: float | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    on_bounds: OnBounds | None = None,
) -> list[Solution]:
    """As `solve_optimal`, but every shortest solution, in the order of their moves.

    Turns of opposite faces commute and count once: U comes before D, R before L, F before B.
    """
    options = _options(locals(), optimal=True, all=True)
    return _shortest(options, state, threads, progress, on_bounds).every[0]


def solve_optimal_many(
    states: States,
    *,
    metric: str = "face",
    max_length: int | None = None,
    goal: State | None = None,
    tables: str = "auto",
    timeout: float | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Solutions:
    """As `solve_optimal`, for a list of cubes or an n x 54 array. ``timeout`` is for each cube.

    The result's ``cost`` is the array of distances. A cube that is not solved gets -1, a status
    and a message, and the others go on. ``progress`` counts cubes.
    """
    search, threads = _options(locals(), optimal=True)._checked(), check_threads(threads)
    batch, table = read_cubes(states), _optimal_table(tables, metric)
    return search.run(batch, table, threads, progress).solutions


def _shortest(
    options: Options,
    state: State,
    threads: int | None,
    progress: Progress | None,
    on_bounds: OnBounds | None,
) -> Solved:
    search, threads = options._checked(), check_threads(threads)
    cube, table = read_cube(state)[None], _optimal_table(options.tables, options.metric)
    solved = search.run_one((cube, {}), table, threads, progress, on_bounds)
    first = solved.solutions[0]
    if first.status == Status.OUT_OF_TIME:
        raise OutOfTimeError(first.message, solved.best[0], int(solved.lower_bounds[0]))
    solved_or_raise(first)
    return solved


def _optimal_table(name: str, metric: str) -> str:
    return _search.choose_optimal_table(metric) if name == "auto" else name
