"""Encrypting and decrypting with a known key."""

from prunekit import _core
from prunekit._arguments import check_choice
from prunekit.playfair._alphabet import Alphabet, alphabet_for_key

FILLS = ("rows", "columns")


def square(key: str, *, fill: str = "rows", alphabet: str = "ij") -> str:
    """The key's square, row by row. A whole square is its own key, filled by rows."""
    letters = alphabet_for_key(key, alphabet)
    return letters.decode(cells_of(key, fill, letters))


def encrypt(
    plaintext: str, key: str, *, fill: str = "rows", alphabet: str = "ij", filler: str | None = "X"
) -> str:
    """The ciphertext, in capitals with no spaces.

    ``fill`` is "rows" or "columns". ``alphabet`` is "ij" (J becomes I) or any other two letters,
    "noq" (Q is dropped) or the like, or "6x6" (letters and digits). A key that is a whole square
    brings its own letters. ``filler`` splits a doubled pair and pads the end; with None a doubled
    pair stays as it is, and X pads.
    """
    letters = alphabet_for_key(key, alphabet, "X" if filler is None else filler)
    cells = cells_of(key, fill, letters)
    symbols = letters.read_prose("plaintext", plaintext)
    if letters.name != alphabet.lower():
        letters.refuse_dropped(plaintext)
    pairs = symbols if filler is None else letters.split_doubles(symbols)
    if len(pairs) % 2:
        pairs += bytes([letters.filler_after(pairs[-1])])
    return letters.decode(_core.playfair.transform(pairs, cells, False))


def decrypt(ciphertext: str, key: str, *, fill: str = "rows", alphabet: str = "ij") -> str:
    """The raw plaintext, in capitals and with its fillers. `Breaker.split` makes words of it."""
    letters = alphabet_for_key(key, alphabet)
    cells = cells_of(key, fill, letters)
    symbols = letters.read_ciphertext(ciphertext)
    letters.warn_of_doubles(symbols)
    return letters.decode(_core.playfair.transform(symbols, cells, True))


def cells_of(key: str, fill: str, letters: Alphabet) -> bytes:
    by_columns = check_choice("fill", fill, FILLS) == "columns"
    return _core.playfair.square(letters.read_prose("key", key), letters.in_order, by_columns)
