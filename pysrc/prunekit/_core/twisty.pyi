from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from prunekit._arguments import Progress

_Bytes: TypeAlias = NDArray[np.uint8]
_Small: TypeAlias = NDArray[np.int8]

MAX_COLUMNS: int
MAX_COST: int
MAX_FAMILIES: int
MAX_FREE_TURNS: int
MAX_STICKERS: int
MAX_TURNS: int
NEVER_SOLVED: int

def model(
    arrays: tuple[bytes, ...], any_view: bool, free_family: int, free_commuting: int, /
) -> object: ...
def coordinate(
    model: object, places: bytes, shades: bytes, capacity: int, /
) -> tuple[object, int] | None: ...
def fill(
    model: object,
    rows: object,
    columns: object,
    enough: int,
    block: _Bytes,
    threads: int,
    progress: Progress | None,
    /,
) -> None: ...
def solve(
    model: object,
    parts: tuple[object, ...],
    checks: tuple[object, ...],
    exact: bool,
    states: NDArray[np.uint16],
    min_cost: int,
    max_cost: int,
    solutions: int,
    only_cheapest: bool,
    max_nodes: int,
    timeout: float,
    threads: int,
    progress: Progress | None,
    /,
) -> tuple[_Bytes, _Small, _Bytes, _Small, NDArray[np.uint64], int, list[tuple[int, bytes]]]: ...
def read_lines(
    words: bytes, turns: bytes, solved: bytes, data: bytes, /
) -> tuple[NDArray[np.uint16], list[int]]: ...
