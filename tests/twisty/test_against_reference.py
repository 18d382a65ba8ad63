"""Seeded random small puzzles, beside a plain search."""

import random
from collections import Counter
from functools import cache

import pytest

from prunekit import NoSolutionError, Status, twisty
from prunekit.twisty import _tables
from reference.twisty import Model, random_definition, random_mask

METRICS = ["face", "quarter", "axial", "axial-quarter", "costs"]
SEEDS = [*range(8), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(8, 150))]


@cache
def small_puzzle(seed):
    """With a partial goal for an odd seed."""
    draw = random.Random(seed)
    while True:
        definition = random_definition(draw)
        mask = random_mask(draw, definition) if seed % 2 else None
        model = Model(definition, mask)
        if all(1 < model.order(base) <= 6 for base in definition["moves"]):
            found = model.distances(model.steps(definition["moves"], "quarter"), limit=300)
            if found and len(found) > 20:
                return definition, mask, model


def scrambles_of(definition, seed, count):
    draw = random.Random(seed)
    return [" ".join(draw.choices(list(definition["moves"]), k=k % 14)) for k in range(count)]


def with_weak_tables(monkeypatch):
    """So that a search is needed, and the tables grow on the way."""
    monkeypatch.setattr(_tables, "_FIRST_BUDGET", 300)
    monkeypatch.setattr(_tables.Tables, "_exact", None)


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("seed", SEEDS)
def test_counts_and_solutions_are_those_of_a_plain_search(seed, metric, monkeypatch):
    definition, mask, model = small_puzzle(seed)
    costs = {"A": 3, "B": 2} if metric == "costs" else None
    metric = "quarter" if costs and seed % 3 else "face" if costs else metric
    distances = model.distances(model.steps(definition["moves"], metric, costs))
    question = {"goal": mask, "metric": metric, "costs": costs}
    solver = twisty.Solver(definition, **question)
    counts = Counter(distances.values())
    assert solver.count() == [counts[depth] for depth in range(max(counts) + 1)]

    texts = scrambles_of(definition, seed, 30)
    states = [model.after(model.goal, model.powers(text)) for text in texts]
    found = list(solver.solve_many(texts))
    assert solver.distances(texts).tolist() == [distances[state] for state in states]
    for state, solution in zip(states, found, strict=True):
        assert model.after(state, model.powers(str(solution))) == model.goal
    assert [solver.solve_all(text)[0] for text in texts] == found

    with_weak_tables(monkeypatch)
    assert list(twisty.Solver(definition, **question).solve_many(texts)) == found


@pytest.mark.parametrize("weak", [False, True])
@pytest.mark.parametrize("seed", SEEDS)
def test_every_solution_up_to_a_length_is_listed_once(seed, weak, monkeypatch):
    definition, mask, model = small_puzzle(seed)
    if weak:
        with_weak_tables(monkeypatch)
    solver = twisty.Solver(definition, goal=mask)
    for text in scrambles_of(definition, seed, 4)[2:]:
        state = model.after(model.goal, model.powers(text))
        found = solver.solve(text, solutions="all", max_length=3)
        listed = [model.reorderings(model.powers(str(each))) for each in found]
        assert Counter(listed) == Counter(model.solutions(state, definition["moves"], 3))
        assert list(map(len, found)) == sorted(map(len, found))
        assert solver.solve(text, solutions=2, max_length=3) == found[:2]
        assert solver.solve_all(text) == [each for each in found if len(each) == len(found[0])]


@pytest.mark.parametrize("seed", SEEDS)
def test_fewer_moves_reach_just_the_states_that_a_plain_search_reaches(seed):
    definition, mask, model = small_puzzle(seed)
    bases = list(definition["moves"])[1:]
    reached = model.distances(model.steps(bases, "face"))
    solver, texts = (
        twisty.Solver(definition, goal=mask, moves=bases),
        scrambles_of(definition, 0, 30),
    )
    known = [model.after(model.goal, model.powers(text)) in reached for text in texts]
    assert solver.solve_many(texts).status.tolist() == [
        Status.OK if each else Status.NO_SOLUTION for each in known
    ]
    reach = solver._question.reach
    for text, is_reached in zip(texts, known, strict=True):
        if is_reached:
            assert reach.allows(twisty.to_array(definition, [text])[0])
        else:
            with pytest.raises(NoSolutionError, match="cannot take this state to the goal"):
                solver.solve(text)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_free_move_costs_nothing_at_either_end(seed, monkeypatch):
    definition, mask, model = small_puzzle(seed)
    steps, turns = model.steps(definition["moves"], "face"), range(model.order("A"))
    distances, ends = [], Model(definition, mask)
    for times in turns:
        ends.goal = model.after(model.goal, [("A", times)])
        distances.append(ends.distances(steps))
    solver, texts = twisty.Solver(definition, goal=mask, free="A"), scrambles_of(definition, 1, 14)
    found = list(solver.solve_many(texts))
    for text, solution, cost in zip(texts, found, solver.distances(texts), strict=True):
        state = model.after(model.goal, model.powers(text))
        assert cost == min(d[model.after(state, [("A", k)])] for d in distances for k in turns)
        assert model.after(state, model.powers(str(solution))) == model.goal
    with_weak_tables(monkeypatch)
    assert list(twisty.Solver(definition, goal=mask, free="A").solve_many(texts)) == found
