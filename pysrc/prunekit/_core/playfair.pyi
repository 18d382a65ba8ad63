import numpy as np
from numpy.typing import NDArray

from prunekit._arguments import Progress

SURE: float
JUDGED_LETTERS: int

class Lexicon:
    def __init__(
        self,
        symbols: bytes,
        ends: NDArray[np.uint32],
        weights: NDArray[np.float64],
        fillers: tuple[int, int],
        table: NDArray[np.uint8],
        word_pairs: bool,
        /,
    ) -> None: ...
    def cost(self, plaintext: bytes, /) -> float: ...
    def split(self, plaintext: bytes, /) -> list[tuple[int, int, int]]: ...

class Keywords:
    def __init__(
        self,
        symbols: bytes,
        ends: NDArray[np.uint32],
        weights: NDArray[np.float64],
        alphabet: bytes,
        /,
    ) -> None: ...
    def of_square(self, number: int, /) -> list[tuple[int, bool]]: ...

class Search:
    @property
    def nodes(self) -> int: ...
    @property
    def probes(self) -> int: ...
    def with_crib(
        self, even: bytes, odd: bytes, starts: NDArray[np.uint32], nats: float, /
    ) -> Search: ...
    def with_square(self, cells: bytes, /) -> Search: ...
    def readings(self, within: float, /) -> list[tuple[bytes, int, float, float]]: ...

def fewest_to_anneal(symbols: int, has_crib: bool, /) -> int: ...
def square(keyword: bytes, alphabet: bytes, by_columns: bool, /) -> bytes: ...
def transform(text: bytes, cells: bytes, decrypt: bool, /) -> bytes: ...
def build_statistics(
    table: NDArray[np.uint8],
    symbols: bytes,
    ends: NDArray[np.uint32],
    weights: NDArray[np.float64],
    pairs: NDArray[np.uint32],
    chances: NDArray[np.float64],
    fillers: tuple[int, int],
    progress: Progress | None,
    /,
) -> None: ...
def sweep(ciphertext: bytes, keywords: Keywords, lexicon: Lexicon) -> Search: ...
def anneal(
    search: Search,
    seed: int,
    max_steps: int,
    threads: int,
    timeout: float | None,
    progress: Progress | None,
    /,
) -> Search: ...
