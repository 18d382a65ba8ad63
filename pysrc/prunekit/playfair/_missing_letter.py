"""Which alphabets besides "ij" could have made a ciphertext."""

import string

# By the letter that the square lacks, likeliest first.
_CUSTOMARY = {"Q": "noq", "Z": "noz", "K": "ck", "X": "nox", "W": "now", "V": "uv"}
_MERGERS = ("YZ", "UV", "CK", "VW", "WX")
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
    """Two letters that stand for one cell are both in use, but never a pair."""
    pairs = {frozenset(ciphertext[at : at + 2]) for at in range(0, len(ciphertext), 2)}
    in_use = [each for each in _MERGERS if set(each) <= set(ciphertext)]
    return [each.lower() for each in in_use if frozenset(each) not in pairs]
