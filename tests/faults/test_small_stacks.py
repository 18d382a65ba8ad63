"""Every solver in a thread of 128 kB, which is what musl gives.

With one thread, the caller's stack also does the work of the C++ workers.
"""

import subprocess

import pytest

from jobs_support import start_python
from prunekit import tables

IN_A_SMALL_THREAD = """
import os, sys, threading
from concurrent.futures import ThreadPoolExecutor
from known_grids import LONE_PUZZLES
from prunekit import _arguments, tables
from puzzle_tour import *

def build(name):
    os.environ["PRUNEKIT_STORAGE"] = "memory"
    tables.build(name)

_arguments.usable_cores = lambda: 1
threading.stack_size(128 * 1024)
with ThreadPoolExecutor() as pool:
    for call in sys.argv[1:]:
        print(call, flush=True)
        pool.submit(eval, call, globals()).result()
"""

SEARCH = "sudoku.search(sudoku.solve(SUDOKU), clues=9, {})"
SOLVERS = {
    "cube": [
        "cube.solve(cube.random_states(1, seed=1)[0], tables='small')",
        "cube.solve_many([SCRAMBLE], tables='small', without='B')",
        "cube.solve_phase2('U R2 D', tables='small')",
        "cube.lookup([SCRAMBLE], 'small')",
    ],
    "optimal": [
        f"cube.{call}, tables='{table}')"
        for call in (
            "solve_optimal(SCRAMBLE",
            "solve_optimal_all(SCRAMBLE",
            "solve_optimal_many([SCRAMBLE]",
        )
        for table in ("standard", "line-s")
    ],
    "full": [
        "cube.solve_many(cube.random_states(9, seed=1), tables='full')",
        "cube.solve_phase1(SCRAMBLE)",
        "cube.solve_phase2('U R2 D', tables='full')",
        "cube.move_masks([SCRAMBLE], 8)",
    ],
    "pyraminx": [
        "pyraminx.solve('U L b')",
        "pyraminx.solve_many(pyraminx.scrambles(9, seed=1))",
        "pyraminx.solve_all('U L')",
        "pyraminx.distances(['U L'])",
    ],
    "twisty": [
        "twisty.Solver('2x2x2').solve_many(twisty.scrambles('2x2x2', 9, seed=1))",
        "twisty.Solver('3x3x3', moves='R2 U2').solve('R2', solutions='all', max_length=125)",
    ],
    "sudoku": [
        "sudoku.solve_many(sudoku.generate(9, seed=1, effort=1))",
        "sudoku.count('.' * 81, limit=1000)",
        "sudoku.solutions('.' * 81, limit=9)",
        "sudoku.is_minimal(SUDOKU), sudoku.spare_clues(SUDOKU), sudoku.canonical(SUDOKU)",
        "sudoku.unavoidable(sudoku.solve(SUDOKU))",
        "sudoku.classify_bands(sudoku.solve(SUDOKU))",
    ],
    "search": [
        *map(SEARCH.format, ("method='chunks'", "stack_limit=True", "all_third_bands=True")),
        # A whole search goes deepest, where the solver proves a find.
        "sudoku.search(LONE_PUZZLES['7-7-3'], minimal=True)",
    ],
    "playfair": [
        "playfair.crack(CIPHERTEXT * 3, max_steps=10**6, seed=1)",
        "playfair.crack('HW UY RF UL UQ YL QL AE FK DG EO')",
    ],
    "builds": [f"build('{name}')" for name in ("small", "pyraminx", "playfair")],
}
# The tables that these need are built beforehand, on all cores.
TABLES = {"optimal": ["standard", "line-s"], "full": ["full"]}


@pytest.mark.parametrize("name", SOLVERS)
def test_a_small_stack_is_enough(name):
    for table in TABLES.get(name, []):
        tables.build(table)
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    process = start_python("-c", IN_A_SMALL_THREAD, *SOLVERS[name], text=True, **pipes)
    try:
        begun, errors = process.communicate(timeout=300)
    finally:
        process.kill()
    assert process.returncode == 0, f"{begun}{errors}"
    assert begun.splitlines() == SOLVERS[name]
