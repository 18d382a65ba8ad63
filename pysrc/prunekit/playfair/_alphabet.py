"""The three alphabets, and the way from what people type to the kernels' symbols."""

import operator
import re
import string
import unicodedata
import warnings
from functools import cache

from prunekit import _english
from prunekit._arguments import check_choice
from prunekit._errors import InvalidInputError, PrunekitWarning, wrong_argument
from prunekit._text import locate, plain_characters

MAX_LETTERS = 1_000_000
MAX_CHARACTERS = 16_000_000
_PIECE = 1 << 16
# What `Alphabet.encode` makes of a letter or digit that it lacks, and of a line break.
FOREIGN = 254
LINE_BREAK = 255

# Each in the order of the statistics' symbols. Without Q, J is scored as Q: both are rare.
_BY_FREQUENCY = {
    "ij": _english.LETTERS,
    "noq": _english.LETTERS.replace("Q", "J"),
    "6x6": _english.LETTERS + "J" + string.digits,
}
_LATIN = str.maketrans(
    {"Æ": "AE", "Œ": "OE", "Ø": "O", "Ł": "L", "Đ": "D", "Ð": "D", "Þ": "TH", "ẞ": "SS", "ʼ": ""}
)
_NOT_A_LETTER = re.compile(r"[^\w\n]|_")
_GROUPING = r"""\s\-‐-―.,;:/|_'"()\[\]"""


def _plain_letters(text: str) -> bytes:
    """Capitals without accents, digits and line breaks; "?" for the letters of other scripts."""
    if not text.isascii():
        # Signs go first, or ™ and № would turn into letters.
        text = unicodedata.normalize("NFKD", _NOT_A_LETTER.sub("", text))
    return _NOT_A_LETTER.sub("", text.upper().translate(_LATIN)).encode("ascii", "replace")


def _check_text(noun: str, text: object) -> str:
    if not isinstance(text, str):
        raise InvalidInputError(f"the {noun} must be a str, not {type(text).__name__}")
    if len(text) > MAX_CHARACTERS:
        raise InvalidInputError(f"the {noun} passes the limit of {MAX_CHARACTERS:,} characters")
    return text


class Alphabet:
    """An alphabet with its filler. Get one from `alphabet_named`."""

    def __init__(self, name: str, filler: str) -> None:
        self.name = name
        self.filler = filler
        letters = _BY_FREQUENCY[name]
        if filler in "JQZ":
            # The statistics expect the filler where they have X.
            letters = letters.translate(str.maketrans("X" + filler, filler + "X"))
        spare = "X" if filler != "X" else "Z" if name == "noq" else "Q"
        self.fillers = (letters.index(filler), letters.index(spare))
        alphabetical = sorted(letters, key=lambda letter: (letter.isdigit(), letter))
        self.in_order = bytes(map(letters.index, alphabetical))

        symbols = bytearray([FOREIGN] * 256)
        symbols[ord("\n")] = LINE_BREAK
        for symbol, letter in enumerate(letters):
            symbols[ord(letter)] = symbol
        if name == "ij":
            symbols[ord("J")] = symbols[ord("I")]
        self._symbols = bytes(symbols)
        self._dropped = b"Q" if name == "noq" else b""
        self._letters = letters.encode().ljust(256)
        taken = letters + ("J" if name == "ij" else "")
        self._not_ciphertext = re.compile(f"[^{taken}{taken.lower()}{_GROUPING}]")

    def encode(self, text: str) -> bytes:
        return _plain_letters(text).translate(self._symbols, self._dropped)

    def decode(self, symbols: bytes) -> str:
        return symbols.translate(self._letters).decode()

    def read_prose(self, noun: str, text: object) -> bytes:
        """The symbols of a key or a plaintext, whose spaces, signs and accents are dropped."""
        text = _check_text(noun, text)
        symbols = self._encode_message(noun, text)
        if FOREIGN in symbols:
            foreign = {each for each in set(text) if FOREIGN in self.encode(each)}
            raise self._outside(noun, text, min(map(text.index, foreign)))
        return symbols

    def read_ciphertext(self, text: object) -> bytes:
        text = plain_characters(_check_text("ciphertext", text))
        if stray := self._not_ciphertext.search(text):
            raise self._outside("ciphertext", text, stray.start())
        symbols = self._encode_message("ciphertext", text)
        if len(symbols) % 2:
            raise InvalidInputError(
                f"the ciphertext has an odd number of letters ({len(symbols)}), "
                "but Playfair makes pairs: one is lost or extra"
            )
        doubled = list(map(operator.eq, symbols[0::2], symbols[1::2]))
        if count := sum(doubled):
            at = 2 * doubled.index(True)
            others = f", and {count - 1} more" if count > 1 else ""
            warnings.warn(
                f"the ciphertext has the doubled pair {self.decode(symbols[at : at + 2])} at "
                f"letter {at + 1}{others}, which Playfair does not make; it is read as it stands",
                PrunekitWarning,
                stacklevel=3,
            )
        return symbols

    def _encode_message(self, noun: str, text: str) -> bytes:
        """In pieces, since cleaning a text takes many times its size in memory."""
        symbols = b""
        for at in range(0, len(text), _PIECE):
            symbols += self.encode(text[at : at + _PIECE].replace("\n", " "))
            if len(symbols) > MAX_LETTERS:
                raise InvalidInputError(f"the {noun} has more than {MAX_LETTERS:,} letters")
        if not symbols:
            raise InvalidInputError(f"the {noun} has no letters")
        return symbols

    def _outside(self, noun: str, text: str, index: int) -> InvalidInputError:
        character = text[index]
        takers = [name for name, letters in _BY_FREQUENCY.items() if character.upper() in letters]
        hint = f"; the alphabet {takers[0]} has it" if takers and character.isascii() else ""
        return InvalidInputError(
            f"the {noun} has {character!r} at {locate(text, index)}, "
            f"which is outside the alphabet {self.name}{hint}"
        )


def alphabet_named(name: object, filler: object = "X") -> Alphabet:
    name = check_choice("alphabet", name.lower() if isinstance(name, str) else name, _BY_FREQUENCY)
    if not isinstance(filler, str) or filler.upper() not in set(_BY_FREQUENCY[name]):
        raise wrong_argument("filler", f"must be one letter of the alphabet {name}, not {filler!r}")
    return _alphabet(name, filler.upper())


_alphabet = cache(Alphabet)
