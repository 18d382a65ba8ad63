"""Breaking messages: by a keyword from a list, and failing that by annealing."""

import time
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from prunekit import _core
from prunekit._arguments import Progress, check_integer, check_seconds, check_seed, check_threads
from prunekit._errors import InvalidInputError, PrunekitWarning, wrong_argument
from prunekit.playfair._alphabet import MAX_LETTERS, Alphabet, alphabet_named, capitals
from prunekit.playfair._annealing import NO_LIMIT, Annealing, likeliest
from prunekit.playfair._crib import Crib
from prunekit.playfair._fillers import without_fillers
from prunekit.playfair._missing_letter import other_alphabets
from prunekit.playfair._reader import Attempt, Reader
from prunekit.playfair._reading import Reading
from prunekit.playfair._word_list import WordList, read_word_list

# Each further sweep is another chance to be sure and wrong, so it must be surer.
_SURE_OF_A_LONG_SHOT = 0.999

# A version, the words' counts or None for English, the alphabet and the filler.
_Pickled = tuple[int, dict[str, float] | None, str, str]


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
        self._reader = Reader(counts, letters)
        self._other_readers: dict[Alphabet, Reader] = {}
        # Without the words that were left out, which have had their warning.
        self._counts = counts and {word: counts[word] for word in self._reader.vocabulary.words}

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
        crib: str | None = None,
        crib_at: int | None = None,
    ) -> Reading:
        """The best reading of a message, broken or not. See `prunekit.playfair.crack`."""
        started = time.monotonic()
        timeout = check_seconds("timeout", timeout)
        threads = check_threads(threads)
        seed = check_seed(seed)
        limit = NO_LIMIT
        if max_steps is not None:
            limit = check_integer("max_steps", max_steps, 0, NO_LIMIT)
        symbols = self._letters.read_ciphertext(ciphertext, may_be_odd=True)
        ciphertext = capitals("ciphertext", ciphertext)[: len(symbols)]
        known = _crib(crib, crib_at)
        if known:
            known.check(symbols, self._letters)

        deadline = None if timeout is None else started + timeout
        annealing = Annealing(seed, limit, threads, deadline, progress)
        why_not = self._why_not_anneal(len(symbols), timeout, limit, known is not None)
        reading = self._search(ciphertext, known, annealing, why_not)
        letters = alphabet_named(reading.alphabet, reading.filler)
        # Not before: IJ is a doubled pair in one alphabet only.
        letters.warn_of_doubles(letters.encode(ciphertext))
        if known and reading and not known.is_in(reading.plaintext, letters):
            warnings.warn("the reading does not have the crib", PrunekitWarning, stacklevel=2)
        return reading

    def _search(
        self, ciphertext: str, crib: Crib | None, annealing: Annealing, why_not: str | None
    ) -> Reading:
        swept = [self._reader.sweep(self._letters.encode(ciphertext))]
        has_j = "J" in ciphertext
        if self._letters.name == "ij" and (has_j or not swept[0].by_keyword):
            swept += self._sweep_other_alphabets(ciphertext)
        best = likeliest(swept)
        if _settles(best, is_long_shot=best is not swept[0]):
            return best.reader.finish(best)
        for further in self._long_shots(swept, ciphertext):
            if further.cost < best.cost and _settles(further, is_long_shot=True):
                return further.reader.finish(further)
        if crib:
            swept = [each.reader.with_crib(each, crib) for each in swept]
        if why_not:
            best = likeliest(swept) if has_j else swept[0]
            return replace(best.reader.finish(best), why_not_annealed=why_not)

        # Whichever unused letter the square lacks, the search is much the same.
        contenders = len(swept) if len(set(ciphertext)) == 26 else 2 if has_j else 1
        best = annealing.run(swept, contenders)
        return best.reader.finish(best)

    def split(self, plaintext: str) -> str:
        """A raw plaintext as words, without its fillers and with the missing letter restored."""
        words = self._reader.vocabulary
        symbols = self._letters.read_prose("plaintext", plaintext)
        return words.split(without_fillers(symbols, self._letters, words)[0]).text

    def _why_not_anneal(
        self, letters: int, timeout: float | None, max_steps: int, has_crib: bool
    ) -> str | None:
        symbols = len(self._letters.in_order)
        if letters < (fewest := _core.playfair.fewest_to_anneal(symbols, has_crib)):
            with_crib = _core.playfair.fewest_to_anneal(symbols, True)
            hint = f" ({with_crib} with a crib)" if with_crib < fewest else ""
            return f"it needs {fewest} letters{hint}, and the message has {letters}"
        if timeout == 0 or max_steps == 0:
            return f"the limit on its {'time' if timeout == 0 else 'steps'} is 0"
        return None

    def _sweep_other_alphabets(self, ciphertext: str) -> list[Attempt]:
        attempts = []
        for name in other_alphabets(ciphertext):
            # The alphabet may lack the filler, or spell none of the words.
            with suppress(InvalidInputError):
                reader = self._other_reader(name, self._letters.filler)
                attempts.append(reader.sweep(reader.letters.encode(ciphertext)))
        return attempts

    def _long_shots(self, swept: list[Attempt], ciphertext: str) -> Iterator[Attempt]:
        """Sweeps with the filler that the best reading seems to have, and with more keywords."""
        best = likeliest(swept)
        letters = best.reader.letters
        _, filler = without_fillers(letters.encode(best.best.plaintext), letters, best.vocabulary)
        if filler != letters.filler:
            reader = self._other_reader(letters.name, filler)
            yield reader.sweep(reader.letters.encode(ciphertext))
        if self._counts is None:
            yield likeliest([each.reader.sweep_further(each.symbols) for each in swept])

    def _other_reader(self, alphabet: str, filler: str) -> Reader:
        letters = alphabet_named(alphabet, filler)
        if letters not in self._other_readers:
            self._other_readers[letters] = Reader(self._counts, letters)
        return self._other_readers[letters]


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
    crib: str | None = None,
    crib_at: int | None = None,
) -> Reading:
    """The best reading of a message. Look at its ``broken``: running out of time is no error.

    Every word of ``words`` is tried as the keyword. If none fits, annealing goes on until it is
    sure, ``timeout`` seconds have passed or it has taken about ``max_steps``; 0 for either leaves
    it out. Unless the time runs out, a ``seed`` gives the same result on any number of threads.
    ``progress`` is called with the steps so far, and ``max_steps`` or 0.

    Under the alphabet "ij", others that the ciphertext allows are tried too. Fillers X, Q and Z are
    found from the reading. ``crib`` is a piece of the plaintext, which helps annealing, and
    ``crib_at`` the letter of the ciphertext where it starts, counted from 1, if that is known.
    """
    return Breaker(words, alphabet=alphabet, filler=filler).crack(
        ciphertext,
        timeout=timeout,
        threads=threads,
        seed=seed,
        max_steps=max_steps,
        progress=progress,
        crib=crib,
        crib_at=crib_at,
    )


def _crib(text: str | None, letter: int | None) -> Crib | None:
    if letter is None:
        return None if text is None else Crib(text, None)
    if text is None:
        raise wrong_argument("crib_at", "needs a crib")
    return Crib(text, check_integer("crib_at", letter, 1, MAX_LETTERS) - 1)


def _settles(attempt: Attempt, *, is_long_shot: bool) -> bool:
    sure_enough = not is_long_shot or attempt.best.confidence >= _SURE_OF_A_LONG_SHOT
    return attempt.by_keyword and sure_enough
