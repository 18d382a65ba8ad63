"""Imports modules of this copy of the package into a Python that has another prunekit, or none.

Two releases must be timed on the same work, so one copy lends its workloads to both. Run this file
by its path, with `runpy.run_path`. A module can be borrowed if it imports its neighbours
relatively, and imports ``prunekit`` only inside functions: there it gets the installed one.
"""

import importlib
import sys
from pathlib import Path
from types import ModuleType

_NAME = "borrowed_prunekit"
_PACKAGE = Path(__file__).resolve().parents[1]


def borrow(module: str) -> ModuleType:
    """``module`` is a name within the package, such as ``"bench.workloads"``."""
    # Empty stand-ins, since the packages' own __init__.py would import the installed release.
    for folder in [_PACKAGE, *(each.parent for each in _PACKAGE.glob("*/__init__.py"))]:
        name = ".".join([_NAME, *folder.relative_to(_PACKAGE).parts])
        sys.modules.setdefault(name, ModuleType(name)).__path__ = [str(folder)]
    return importlib.import_module(f"{_NAME}.{module}")
