from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from prunekit._arguments import Progress
from prunekit._core import _Bytes

_Words: TypeAlias = NDArray[np.uint64]

STAGES: list[str]
LIMITS: list[int]

class Finds:
    def take(self) -> _Bytes: ...

def search(
    cells: _Bytes,
    clues: int,
    method: int,
    passes: int,
    loop: int,
    limits: Sequence[int],
    allowed: Sequence[int],
    finds: Finds,
    threads: int,
    timeout: float | None,
    progress: Progress | None,
) -> tuple[bool, list[int]]: ...
def chunk_steps(cells: _Bytes, count: int) -> list[tuple[_Words, _Words, int]]: ...
def chunk_survivors(
    xs: _Words, ys: _Words, blocks: int, stack_caps: int, tile: int, loop: int
) -> _Words: ...
def pair_rivals(cells: _Bytes, clues: _Words) -> _Words: ...
