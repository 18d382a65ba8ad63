from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from prunekit._arguments import Progress
from prunekit._core import playfair as playfair
from prunekit._core import pyraminx as pyraminx

_Bytes: TypeAlias = NDArray[np.uint8]
_Small: TypeAlias = NDArray[np.int8]

COMPILER: str

def allocate(size: int, huge: bool) -> _Bytes: ...
def instruction_set() -> str: ...
def instruction_sets() -> list[str]: ...
def tables() -> list[tuple[dict[str, Any], bool]]: ...
def build(name: str, block: _Bytes, threads: int, progress: Progress | None, /) -> None: ...
def count_depths(name: str, block: _Bytes, threads: int, /) -> dict[str, list[int]]: ...
def look_up(name: str, block: _Bytes, part: int, states: _Bytes, threads: int, /) -> _Small: ...
def spreads(name: str, count: int, threads: int, /) -> bool: ...
def solve(
    name: str,
    block: _Bytes,
    states: _Bytes,
    problem: dict[str, Any],
    threads: int,
    progress: Progress | None,
    in_detail: bool,
    /,
) -> tuple[_Bytes, _Small, _Bytes, _Small, int, int, list[tuple[int, list[int]]]]: ...
