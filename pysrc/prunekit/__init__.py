"""Fast table-driven solvers for the Rubik's cube, the Pyraminx, Sudoku and the Playfair cipher.

The solvers live in subpackages: ``from prunekit import cube, playfair, pyraminx, sudoku, twisty``.
"""

from prunekit._errors import (
    Error,
    InvalidInputError,
    NoSolutionError,
    OutOfTimeError,
    PrunekitWarning,
    ResourceError,
)
from prunekit._status import Status

__version__ = "0.2.0"

__all__ = [
    "Error",
    "InvalidInputError",
    "NoSolutionError",
    "OutOfTimeError",
    "PrunekitWarning",
    "ResourceError",
    "Status",
    "__version__",
]
