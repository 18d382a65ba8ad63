"""Breaking messages: by a keyword from a list, and failing that by annealing."""

import time
from dataclasses import dataclass, replace
from itertools import pairwise

from prunekit import _core
from prunekit._arguments import Progress, check_integer, check_seconds, check_seed, check_threads
from prunekit.playfair._alphabet import Alphabet, alphabet_named
from prunekit.playfair._cipher import FILLS, cells_of
from prunekit.playfair._reading import Reading
from prunekit.playfair._vocabulary import Vocabulary, english
from prunekit.playfair._word_list import WordList, read_word_list

_NO_LIMIT = 2**64 - 1
_MAX_RIVALS = 5
_RIVALS_WITHIN = 7.0  # nats: a thousandth as likely as the best

# A version, the words' counts or None for English, the alphabet and the filler.
_Pickled = tuple[int, dict[str, float] | None, str, str]


@dataclass(frozen=True)
class _Attempt:
    """A search under one vocabulary, with its best reading."""

    search: "_core.playfair.Search"
    best: Reading
    cost: float
    unlisted: int


class Breaker:
    """Breaks any number of messages after setting up once. Threads may share one, and it pickles.

    ``words`` holds the keywords and the words of the messages: the path of a file, a collection, or
    a mapping to counts. By default it is English. ``alphabet`` and ``filler`` are as in `encrypt`.
    """

    def __init__(
        self, words: WordList | None = None, *, alphabet: str = "ij", filler: str = "X"
    ) -> None:
        letters = alphabet_named(alphabet, filler)
        self._set_up(None if words is None else read_word_list(words), letters)

    def _set_up(self, counts: dict[str, float] | None, letters: Alphabet) -> None:
        self._letters = letters
        self._counts = counts
        if counts is None:
            self._vocabulary = english(letters)
        else:
            self._vocabulary = Vocabulary(counts, letters)
            # Without those that were left out, which have had their warning.
            self._counts = {word: counts[word] for word in self._vocabulary.words}
        self._keywords = self._vocabulary.keywords

    def __getstate__(self) -> _Pickled:
        return 1, self._counts, self._letters.name, self._letters.filler

    def __setstate__(self, state: _Pickled) -> None:
        _, counts, alphabet, filler = state
        self._set_up(counts, alphabet_named(alphabet, filler))

    def crack(
        self,
        ciphertext: str,
        *,
        timeout: float | None = 30,
        threads: int | None = None,
        seed: int | None = None,
        max_steps: int | None = None,
        progress: Progress | None = None,
    ) -> Reading:
        """The best reading of a message, broken or not. See `prunekit.playfair.crack`."""
        started = time.monotonic()
        timeout = check_seconds("timeout", timeout)
        threads = check_threads(threads)
        seed = check_seed(seed)
        limit = _NO_LIMIT
        if max_steps is not None:
            limit = check_integer("max_steps", max_steps, 0, _NO_LIMIT)
        symbols = self._letters.read_ciphertext(ciphertext, may_be_odd=True)

        listed = self._sweep(symbols, self._vocabulary)
        if _by_keyword(listed.best):
            return self._in_best_words(listed)
        # The list may hold the keyword but not the words of the message.
        in_english = english(self._letters)
        general = listed if in_english is self._vocabulary else self._sweep(symbols, in_english)
        best = min(listed, general, key=lambda attempt: attempt.cost).best
        can_anneal = self._letters.name != "6x6" and len(symbols) >= _core.playfair.FEWEST_TO_ANNEAL
        if _by_keyword(best) or not can_anneal or timeout == 0 or limit == 0:
            return best

        left = None if timeout is None else max(0.0, started + timeout - time.monotonic())
        report = progress and (lambda steps, _: progress(steps, max_steps or 0))
        search = _core.playfair.anneal(general.search, seed, limit, threads, left, report)
        annealed = self._attempt(search, symbols, in_english)
        best = min(annealed, listed, key=lambda attempt: attempt.cost).best
        return replace(best, steps=search.nodes)

    def split(self, plaintext: str) -> str:
        """A raw plaintext as words, without its fillers and with J or Q restored."""
        return self._vocabulary.split(self._letters.read_prose("plaintext", plaintext)).text

    def _in_best_words(self, attempt: _Attempt) -> Reading:
        """The reading in English words, if they cover more of it than those of the list."""
        if attempt.unlisted and (in_english := english(self._letters)) is not self._vocabulary:
            text, unlisted = in_english.split(self._letters.encode(attempt.best.plaintext))
            if unlisted < attempt.unlisted:
                return replace(attempt.best, text=text)
        return attempt.best

    def _sweep(self, symbols: bytes, vocabulary: Vocabulary) -> _Attempt:
        search = _core.playfair.sweep(symbols, self._keywords, vocabulary.lexicon)
        return self._attempt(search, symbols, vocabulary)

    def _attempt(
        self, search: "_core.playfair.Search", symbols: bytes, vocabulary: Vocabulary
    ) -> _Attempt:
        attempts = []
        for cells, number, cost, confidence in search.readings(_RIVALS_WITHIN)[: 1 + _MAX_RIVALS]:
            plaintext = _core.playfair.transform(symbols, cells, True)
            text, unlisted = vocabulary.split(plaintext)
            keywords, fill = self._keywords_of(number)
            if fill is None:
                square = _most_alphabetical_shift(self._letters.decode(cells))
            else:
                square = self._letters.decode(cells_of(keywords[0], fill, self._letters))
            reading = Reading(
                plaintext=self._letters.decode(plaintext),
                text=text,
                square=square,
                keywords=keywords,
                fill=fill,
                method="keyword" if keywords else "annealing",
                confidence=confidence,
            )
            attempts.append(_Attempt(search, reading, cost, unlisted))
        first, *others = attempts
        if not others:
            return first
        return replace(first, best=replace(first.best, rivals=tuple(each.best for each in others)))

    def _keywords_of(self, square_number: int) -> tuple[tuple[str, ...], str | None]:
        if square_number < 0:
            return (), None
        found = self._keywords.of_square(square_number)
        words = dict.fromkeys(self._vocabulary.words[word] for word, _ in found)
        return tuple(words), FILLS[found[0][1]]


def crack(
    ciphertext: str,
    *,
    words: WordList | None = None,
    timeout: float | None = 30,
    threads: int | None = None,
    seed: int | None = None,
    max_steps: int | None = None,
    progress: Progress | None = None,
    alphabet: str = "ij",
    filler: str = "X",
) -> Reading:
    """The best reading of a message. Look at its ``broken``: running out of time is no error.

    Every word of ``words`` is tried as the keyword. If none fits, annealing goes on until it is
    sure, ``timeout`` seconds have passed or it has taken about ``max_steps``; 0 for either leaves
    it out. Unless the time runs out, a ``seed`` gives the same result on any number of threads.
    ``progress`` is called with the steps so far, and ``max_steps`` or 0.
    """
    return Breaker(words, alphabet=alphabet, filler=filler).crack(
        ciphertext,
        timeout=timeout,
        threads=threads,
        seed=seed,
        max_steps=max_steps,
        progress=progress,
    )


def _by_keyword(reading: Reading) -> bool:
    return reading.broken and reading.method == "keyword"


def _most_alphabetical_shift(square: str) -> str:
    """Of the 25 shifts that encipher alike, the one most likely to show a key phrase."""
    shifts = [
        "".join(
            square[(row + down) % 5 * 5 + (at + across) % 5] for row in range(5) for at in range(5)
        )
        for down in range(5)
        for across in range(5)
    ]

    def order(shift: str) -> tuple[int, str]:
        steps = enumerate(pairwise(shift))
        return -sum(place for place, (first, second) in steps if first < second), shift

    return min(shifts, key=order)
