"""The searches for a message's square under one alphabet, and the readings that they give."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise

from prunekit import _core
from prunekit._arguments import Progress
from prunekit.playfair._alphabet import Alphabet
from prunekit.playfair._cipher import FILLS, cells_of
from prunekit.playfair._crib import Crib
from prunekit.playfair._fillers import without_fillers
from prunekit.playfair._reading import Reading
from prunekit.playfair._vocabulary import Vocabulary, english, further_keywords

_MAX_RIVALS = 5
_RIVALS_WITHIN = 7.0  # nats: a thousandth as likely as the best
# Below this confidence, what looks like a filler is as likely to be chance.
_LEGIBLE = 0.5


@dataclass(frozen=True)
class Attempt:
    """The best reading of a message so far, and the search that annealing goes on from."""

    reader: "Reader"
    symbols: bytes
    search: "_core.playfair.Search"
    best: Reading
    cost: float
    vocabulary: Vocabulary
    unlisted: int

    @property
    def by_keyword(self) -> bool:
        return self.best.broken and self.best.method == "keyword"


class Reader:
    """``counts`` are the keywords and the messages' words, or None for English."""

    def __init__(self, counts: dict[str, float] | None, letters: Alphabet) -> None:
        self.letters = letters
        self.vocabulary = english(letters) if counts is None else Vocabulary(counts, letters)
        _ = self.vocabulary.keywords, self.vocabulary.lexicon

    def sweep(self, symbols: bytes) -> Attempt:
        listed = self._sweep(symbols, self.vocabulary)
        if listed.by_keyword or english(self.letters) is self.vocabulary:
            return listed
        # The list may hold the keyword but not the words of the message.
        general = self._sweep(symbols, english(self.letters))
        return replace(cheapest(listed, general), search=general.search)

    def sweep_further(self, symbols: bytes) -> Attempt:
        """Tries American spellings, names and rare words as the keyword of an English message."""
        words, keywords = english(self.letters), further_keywords(self.letters)
        search = _core.playfair.sweep(symbols, keywords.keywords, words.lexicon)
        return self._attempt(search, symbols, words, keywords)

    def anneal(
        self,
        start: Attempt,
        seed: int,
        max_steps: int,
        threads: int,
        timeout: float | None = None,
        progress: Progress | None = None,
    ) -> Attempt:
        search = _core.playfair.anneal(start.search, seed, max_steps, threads, timeout, progress)
        found = cheapest(self._attempt(search, start.symbols, english(self.letters)), start)
        return replace(found, best=replace(found.best, steps=search.nodes))

    def with_crib(self, start: Attempt, crib: Crib) -> Attempt:
        words = english(self.letters)
        search = crib.guide(start.search, start.symbols, self.letters, words.lexicon)
        return self._attempt(search, start.symbols, words)

    def borrow_square(self, start: Attempt, lender: Attempt) -> Attempt:
        """Adds the best square of another alphabet, with the one letter changed that must be."""
        square = lender.best.square.replace(self.letters.lacking, lender.reader.letters.lacking)
        return replace(start, search=start.search.with_square(self.letters.encode(square)))

    def finish(self, attempt: Attempt) -> Reading:
        """The reading without stray fillers, and in English words if they cover more of it."""
        best, vocabulary = attempt.best, attempt.vocabulary
        plaintext = self.letters.encode(best.plaintext)
        if attempt.by_keyword and attempt.unlisted and english(self.letters) is not vocabulary:
            text, unlisted = english(self.letters).split(plaintext)
            if unlisted < attempt.unlisted:
                best, vocabulary = replace(best, text=text), english(self.letters)
        if best.confidence < _LEGIBLE:
            return best
        bare, filler = without_fillers(plaintext, self.letters, vocabulary)
        if bare == plaintext:
            return best
        return replace(best, text=vocabulary.split(bare).text, filler=filler)

    def _sweep(self, symbols: bytes, vocabulary: Vocabulary) -> Attempt:
        search = _core.playfair.sweep(symbols, self.vocabulary.keywords, vocabulary.lexicon)
        return self._attempt(search, symbols, vocabulary)

    def _attempt(
        self,
        search: "_core.playfair.Search",
        symbols: bytes,
        vocabulary: Vocabulary,
        listed: Vocabulary | None = None,
    ) -> Attempt:
        attempts = []
        for cells, number, cost, confidence in search.readings(_RIVALS_WITHIN)[: 1 + _MAX_RIVALS]:
            plaintext = _core.playfair.transform(symbols, cells, True)
            text, unlisted = vocabulary.split(plaintext)
            keywords, fill = _keywords_of(listed or self.vocabulary, number)
            if fill is None:
                square = _most_alphabetical_shift(self.letters.decode(cells))
            else:
                square = self.letters.decode(cells_of(keywords[0], fill, self.letters))
            reading = Reading(
                plaintext=self.letters.decode(plaintext),
                text=text,
                square=square,
                keywords=keywords,
                fill=fill,
                method="keyword" if keywords else "annealing",
                confidence=confidence,
                alphabet=self.letters.name,
                filler=self.letters.filler,
            )
            attempts.append(Attempt(self, symbols, search, reading, cost, vocabulary, unlisted))
        first, *others = attempts
        if not others:
            return first
        return replace(first, best=replace(first.best, rivals=tuple(each.best for each in others)))


def cheapest(*attempts: Attempt) -> Attempt:
    return min(attempts, key=lambda attempt: attempt.cost)


def _keywords_of(listed: Vocabulary, square_number: int) -> tuple[tuple[str, ...], str | None]:
    if square_number < 0:
        return (), None
    found = listed.keywords.of_square(square_number)
    return tuple(dict.fromkeys(listed.words[word] for word, _ in found)), FILLS[found[0][1]]


def _most_alphabetical_shift(square: str) -> str:
    """Of the shifts that encipher alike, the one most likely to show a key phrase."""
    side = math.isqrt(len(square))
    rows = [square[at : at + side] for at in range(0, len(square), side)]
    shifts = [
        "".join(row[across:] + row[:across] for row in rows[down:] + rows[:down])
        for down in range(side)
        for across in range(side)
    ]

    def order(shift: str) -> tuple[int, str]:
        steps = enumerate(pairwise((each.isdigit(), each) for each in shift))
        return -sum(place for place, (first, second) in steps if first < second), shift

    return min(shifts, key=order)
