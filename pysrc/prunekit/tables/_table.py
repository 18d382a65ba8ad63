"""What the store needs to know about a table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

import numpy as np
from numpy.typing import NDArray

from prunekit._arguments import Progress

Block = NDArray[np.uint8]

_LARGEST_BUILT_IN_PASSING = 4_000_000_000


@dataclass(frozen=True, kw_only=True, eq=False)
class Table:
    """The recipe for one aligned block of bytes.

    ``version`` rises whenever the bytes change. ``build(block, threads, progress)`` fills a zeroed
    block of ``size`` bytes and needs ``extra_memory`` beside it. ``count_depths(block, threads)``
    must then give ``depth_counts``: for each part of the block, the entries at each depth.
    ``solver`` names the kernels that read it, and ``metric`` numbers the one in which they solve
    puzzles with it, or is None if they only look up.
    The C interface takes the tables that are ``exported``.
    """

    name: str
    summary: str
    version: int
    size: int
    build: Callable[[Block, int, Progress | None], object]
    extra_memory: int = 0
    solver: str = ""
    metric: int | None = None
    offered: bool = True
    exported: bool = False
    depth_counts: Mapping[str, Sequence[int]] = field(default_factory=dict)
    count_depths: Callable[[Block, int], Mapping[str, Iterable[int]]] | None = None

    @property
    def needs_a_request(self) -> bool:
        """Whether it is so large that no solver builds it in passing."""
        return self.offered and self.size > _LARGEST_BUILT_IN_PASSING

    def count_mismatch(self, block: Block, threads: int) -> str | None:
        """The first depth count that is not the pinned one, in words."""
        counted = self.count_depths(block, threads) if self.count_depths else {}
        for part, pinned in self.depth_counts.items():
            pairs = zip_longest(counted[part], pinned, fillvalue=0)
            for depth, (found, expected) in enumerate(pairs):
                if found != expected:
                    return f"{part} has {found} entries at depth {depth}, not {expected}"
        return None
