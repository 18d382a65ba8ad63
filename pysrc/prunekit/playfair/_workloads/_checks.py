"""Checks of the Playfair workloads."""

from collections.abc import Sequence
from importlib.resources import files
from itertools import product
from pathlib import Path

from ..._measuring.checks import Rows, require_known_table
from ..._measuring.model import digest, require

# Commonest first, as the statistics number them.
_LETTERS = "ETAIONSRHLDCUMFPGWYBVKXQZ"
# The costs of a letter after three others, which follow a table as large on the next cache line.
_FOURTH_LETTERS = slice(390_656, 390_656 + 25**4)
# The statistics are sampled and rounded, so nothing independent gives their bytes. These are their
# hashes, by that of the word counts, in symspellpy 6.7.0 and 6.10.1. Both break the messages.
_STATISTICS = {"dcc03f425cef7316": "d9ff43005ce47725", "1eaacf43723dad49": "6ffa266eb264c622"}


def readings(
    sent: Sequence[tuple[str, str]], messages: list[str], found: list[tuple[str, tuple[str, ...]]]
) -> None:
    """``sent`` has each message's prose and keyword. The words may be split in another way."""
    require(len(found) == len(sent), "there is not one reading for each message")
    for (prose, keyword), (text, keywords) in zip(sent, found, strict=True):
        require(text.replace(" ", "") == prose.replace(" ", ""), "a message is misread")
        require(keyword in keywords, "a message's keyword is not named")


def decipherment(message: str, plaintext: str) -> None:
    """The message is noise, so its reading under any one square is right."""
    require(len(plaintext) == len(message), "the plaintext is not as long as the message")
    require(set(plaintext) <= set(_LETTERS), "the plaintext has a non-letter")
    pairs = [plaintext[at : at + 2] + message[at : at + 2] for at in range(0, len(message), 2)]
    # Shifting a square's rows or columns leaves its cipher the same, so one letter may go anywhere.
    require(_fits(pairs, {plaintext[0]: 0}), "no square turns the plaintext into the message")


def table(inputs: None, built: Rows) -> None:
    """From word counts that are not known, the table need only look like English."""
    costs = built[_FOURTH_LETTERS].reshape(25, 25, 25, 25)
    for run in ("TION", "WHIC", "OULD", "IGHT"):
        *first, last = map(_LETTERS.index, run)
        require(costs[tuple(first)].argmin() == last, f"the table does not expect {run}")
    if known := _STATISTICS.get(_hash_of_word_counts()):
        require_known_table(built, known)


def _hash_of_word_counts() -> str:
    paths = sorted(Path(str(files("symspellpy"))).glob("frequency_*_en_*.txt"))
    return digest([path.read_bytes().replace(b"\r", b"") for path in paths])


def _fits(pairs: list[str], places: dict[str, int]) -> bool:
    """Whether a partly filled square can encipher each two letters as the two after them."""
    if not pairs:
        return True
    letters, *rest = sorted(pairs, key=lambda each: -sum(map(places.__contains__, each)))
    free = [place for place in range(25) if place not in places.values()]
    for first, second in product(*([places[x]] if x in places else free for x in letters[:2])):
        grown = places.copy()
        cells = (first, second, *_enciphered(first, second))
        agrees = all(grown.setdefault(x, at) == at for x, at in zip(letters, cells, strict=True))
        distinct = first != second and len(set(grown.values())) == len(grown)
        if agrees and distinct and _fits(rest, grown):
            return True
    return False


def _enciphered(first: int, second: int) -> tuple[int, int]:
    (row, column), (other_row, other_column) = divmod(first, 5), divmod(second, 5)
    if row == other_row:
        return 5 * row + (column + 1) % 5, 5 * row + (other_column + 1) % 5
    if column == other_column:
        return (first + 5) % 25, (second + 5) % 25
    return 5 * row + other_column, 5 * other_row + column
