"""Fillers that a lexicon does not expect: another letter, or one that splits no pair."""

import re
from bisect import bisect_left
from collections import Counter

from prunekit.playfair._alphabet import Alphabet
from prunekit.playfair._vocabulary import Vocabulary

_CONTEXT = 16  # letters on each side
# In nats. Dropping any rare letter from a name gains nearly this much, so less proves nothing.
_PROOF = 9.0
_SUSPECT = "(?<=(.))[{}](?=\\1|$)"


def without_fillers(plaintext: bytes, letters: Alphabet, words: Vocabulary) -> tuple[bytes, str]:
    """The plaintext without its fillers, and the commonest; unchanged if all are as expected."""
    text = letters.decode(plaintext)
    usual, spare = (letters.decode(bytes([symbol])) for symbol in letters.fillers)
    suspects = [found.start() for found in re.finditer(_SUSPECT.format(f"XQZ{usual}"), text)]
    expected = {
        at for at in suspects if at % 2 and text[at] == (spare if text[at - 1] == usual else usual)
    }
    if len(expected) == len(suspects):
        return plaintext, usual
    bare = _without(plaintext, suspects)

    def gain(at: int) -> float:
        gap = at - bisect_left(suspects, at)
        # After an even number of letters, the lexicon does not take the suspect for a filler.
        before = bare[max(gap - _CONTEXT, gap % 2) : gap]
        after = bare[gap : gap + _CONTEXT]
        kept = words.lexicon.cost(before + plaintext[at : at + 1] + after)
        return kept - words.lexicon.cost(before + after)

    gains = {at: gain(at) for at in suspects}
    proven = {text[at] for at in suspects if at not in expected and gains[at] > _PROOF}
    if not proven:
        return plaintext, usual
    dropped = [at for at in suspects if gains[at] > 0 and (at in expected or text[at] in proven)]
    return _without(plaintext, dropped), Counter(text[at] for at in dropped).most_common(1)[0][0]


def _without(symbols: bytes, places: list[int]) -> bytes:
    bounds = zip([-1, *places], [*places, len(symbols)], strict=True)
    return b"".join(symbols[start + 1 : end] for start, end in bounds)
