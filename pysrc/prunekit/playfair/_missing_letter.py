"""Which alphabets besides "ij" could have made a ciphertext."""

import string
from collections import Counter
from itertools import pairwise

# By the letter that the square lacks, likeliest first.
_CUSTOMARY = {"Q": "noq", "Z": "noz", "K": "ck", "X": "nox", "W": "now", "V": "uv"}
_MERGERS = (*map("".join, pairwise(string.ascii_uppercase)), "CK", "KQ", "SZ", "XZ")
_MOST = 3


def other_alphabets(ciphertext: str) -> list[str]:
    """Likeliest first. The ciphertext is whole pairs of capitals."""
    absent = [letter for letter in string.ascii_uppercase if letter not in ciphertext]
    if "J" in absent:
        return [_CUSTOMARY[letter] for letter in "QZ" if letter in absent]
    names = [name for letter, name in _CUSTOMARY.items() if letter in absent]
    if len(absent) > _MOST:
        return names[:_MOST]
    names += [f"no{each.lower()}" for each in absent if each not in {*_CUSTOMARY, "I"}]
    return names + _mergers(ciphertext)


def _mergers(ciphertext: str) -> list[str]:
    """Two letters that stand for one cell are never a pair, and have like partners."""
    pairs = Counter(ciphertext[at : at + 2] for at in range(0, len(ciphertext), 2))

    def likeness(merger: str) -> float:
        one, other = merger[0], merger[1]
        shared = sum(
            pairs[one + partner] * pairs[other + partner]
            + pairs[partner + one] * pairs[partner + other]
            for partner in string.ascii_uppercase
        )
        return shared / (ciphertext.count(one) * ciphertext.count(other))

    in_use = [each for each in _MERGERS if each != "IJ" and set(each) <= set(ciphertext)]
    possible = [each for each in in_use if not pairs[each] + pairs[each[::-1]]]
    return [each.lower() for each in sorted(possible, key=likeness, reverse=True)[:_MOST]]
