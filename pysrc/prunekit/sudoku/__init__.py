"""Solve, count, rate, generate and analyse 9 x 9 Sudokus.

A puzzle is text in any usual form, a `Grid`, or 81 or 9 x 9 digits with 0 for a blank.
"""

from prunekit.sudoku._canonical import (
    Canonical,
    Canonicals,
    Transformation,
    band_classes,
    canonical,
    canonical_many,
    classify_bands,
    shuffle,
    shuffle_many,
)
from prunekit.sudoku._catalogue import Catalogue, grids
from prunekit.sudoku._files import read
from prunekit.sudoku._generate import generate
from prunekit.sudoku._grid import Grid, Grids
from prunekit.sudoku._minimal import is_minimal, is_minimal_many, spare_clues
from prunekit.sudoku._rating import Rating, Ratings, rate, rate_many
from prunekit.sudoku._results import ManySolutionsError, Solution, Solutions
from prunekit.sudoku._search import Search, search
from prunekit.sudoku._solve import count, count_many, solutions, solve, solve_many
from prunekit.sudoku._unavoidable import unavoidable

__all__ = [
    "Canonical",
    "Canonicals",
    "Catalogue",
    "Grid",
    "Grids",
    "ManySolutionsError",
    "Rating",
    "Ratings",
    "Search",
    "Solution",
    "Solutions",
    "Transformation",
    "band_classes",
    "canonical",
    "canonical_many",
    "classify_bands",
    "count",
    "count_many",
    "generate",
    "grids",
    "is_minimal",
    "is_minimal_many",
    "rate",
    "rate_many",
    "read",
    "search",
    "shuffle",
    "shuffle_many",
    "solutions",
    "solve",
    "solve_many",
    "spare_clues",
    "unavoidable",
]
