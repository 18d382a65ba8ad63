"""What breaking a message gives."""

from dataclasses import dataclass

from prunekit import _core


@dataclass(frozen=True, kw_only=True)
class Reading:
    """A message as one square reads it. It is true if the message is broken.

    ``plaintext`` is raw, in capitals with its fillers, and ``text`` is split into words.
    ``square`` goes row by row. ``method`` is "keyword" or "annealing"; with the first,
    ``keywords`` are all the listed words that give the square, and ``fill`` is how.
    ``confidence`` estimates the chance that at least nine letters in ten are right.
    ``alphabet`` and ``filler`` are those that the message was found to have.

    The best reading also has ``rivals``, the next best if any come close, and ``steps``, the number
    of squares that annealing tried under its alphabet. If no keyword settled the message and yet
    annealing was left out, ``why_not_annealed`` has the reason.
    """

    plaintext: str
    text: str
    square: str
    keywords: tuple[str, ...]
    fill: str | None
    method: str
    confidence: float
    rivals: tuple["Reading", ...] = ()
    steps: int = 0
    alphabet: str = "ij"
    filler: str = "X"
    why_not_annealed: str | None = None

    @property
    def broken(self) -> bool:
        """Whether the confidence is 0.99 or more."""
        return self.confidence >= _core.playfair.SURE

    def __bool__(self) -> bool:
        return self.broken

    def __str__(self) -> str:
        return self.text
