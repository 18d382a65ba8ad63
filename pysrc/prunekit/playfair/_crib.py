"""A piece of known plaintext, and the places where a message can hold it."""

import math
from dataclasses import dataclass

import numpy as np

from prunekit import _core
from prunekit._errors import InvalidInputError
from prunekit.playfair._alphabet import Alphabet

MAX_LETTERS = 1000
# What a letter of prose costs. A crib that cuts words costs more alone than in its message.
_NATS_A_LETTER = 2.0


@dataclass(frozen=True)
class Crib:
    """``start`` counts the letters of the ciphertext before it, or is None if that is not known."""

    text: str
    start: int | None

    def check(self, ciphertext: bytes, letters: Alphabet) -> None:
        if len(letters.read_prose("crib", self.text)) > MAX_LETTERS:
            raise InvalidInputError(f"the crib has more than {MAX_LETTERS:,} letters")
        if self.start is None and len(ciphertext) > _core.playfair.JUDGED_LETTERS:
            return
        if not self._starts(ciphertext, letters):
            where = "anywhere" if self.start is None else f"at letter {self.start + 1}"
            raise InvalidInputError(
                f"the crib does not fit {where}: it would pass the end, leave a letter "
                "as it is, or encipher one pair in two ways"
            )

    def is_in(self, plaintext: str, letters: Alphabet) -> bool:
        forms = [letters.decode(form) for form in self._forms(letters)]
        if self.start is None:
            return any(form in plaintext for form in forms)
        return plaintext.startswith(forms[self.start % 2], self.start)

    def guide(
        self,
        search: "_core.playfair.Search",
        ciphertext: bytes,
        letters: Alphabet,
        lexicon: "_core.playfair.Lexicon",
    ) -> "_core.playfair.Search":
        starts = self._starts(ciphertext[: _core.playfair.JUDGED_LETTERS], letters)
        if not starts:
            return search
        even, odd = self._forms(letters)
        nats = min(lexicon.cost(even), _NATS_A_LETTER * len(letters.encode(self.text)))
        if self.start is None:
            nats -= math.log(len(ciphertext) - min(len(even), len(odd)) + 1)
        return search.with_crib(even, odd, np.array(starts, np.uint32), max(nats, 0))

    def _forms(self, letters: Alphabet) -> tuple[bytes, bytes]:
        """With its fillers, if it starts a pair and if it ends one."""
        symbols = letters.encode(self.text.replace("\n", " "))
        return letters.split_doubles(symbols), symbols[:1] + letters.split_doubles(symbols[1:])

    def _starts(self, ciphertext: bytes, letters: Alphabet) -> list[int]:
        forms = self._forms(letters)
        places = range(len(ciphertext)) if self.start is None else [self.start]
        return [start for start in places if _fits(forms[start % 2], ciphertext, start)]


def _fits(form: bytes, ciphertext: bytes, start: int) -> bool:
    """No letter enciphers as itself. If AB gives CD, nothing else does, and BA gives DC."""
    end = start + len(form)
    if end > len(ciphertext):
        return False
    if any(form[at - start] == ciphertext[at] != ciphertext[at ^ 1] for at in range(start, end)):
        return False
    enciphered: dict[bytes, bytes] = {}
    for at in range(start + start % 2, end - 1, 2):
        plain, cipher = form[at - start : at - start + 2], ciphertext[at : at + 2]
        for step in (1, -1):
            if enciphered.setdefault(plain[::step], cipher[::step]) != cipher[::step]:
                return False
    return len(set(enciphered.values())) == len(enciphered)
