"""Pasted text, for any puzzle's notation: odd characters, comments, and places in messages."""

import re

from prunekit._errors import InvalidInputError

MAX_CHARACTERS = 100_000

_PRIMES = "`´‘’‛′‵ʹʻʼ\u02c8\u02ca\u02cb\ua78c\u055a\u05f3\u07f4\u1fbd\u1fbf\u1ffd"
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff"
_FULL_WIDTH = {code + 0xFEE0: chr(code).replace("`", "'") for code in range(0x21, 0x7F)}
# One character for one, so that positions in messages are those of the text as it was given.
_PLAIN_CHARACTERS = (
    _FULL_WIDTH
    | dict.fromkeys(map(ord, _PRIMES), "'")
    | dict.fromkeys(map(ord, _INVISIBLE), " ")
    | dict.fromkeys(map(ord, "“”"), '"')
    | {ord("²"): "2", ord("³"): "3", ord("×"): "*"}
)

COMMENT = re.compile(r"(?://|#)[^\r\n]*|/\*.*?(?:\*/|(?P<unclosed>\Z))", re.DOTALL)


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise InvalidInputError(f"the text passes the limit of {MAX_CHARACTERS:,} characters")


def plain_characters(text: str) -> str:
    """The text with typographic primes, quotes and the like as their ASCII forms."""
    return text.replace("`", "'") if text.isascii() else text.translate(_PLAIN_CHARACTERS)


def blank_comments(text: str) -> str:
    def blank(comment: re.Match[str]) -> str:
        if comment["unclosed"] is not None:
            raise InvalidInputError(f"the '/*' at {locate(text, comment.start())} is not closed")
        return re.sub(r"[^\n]", " ", comment[0])

    return COMMENT.sub(blank, text)


def locate(text: str, index: int) -> str:
    line = text.count("\n", 0, index)
    column = index - text.rfind("\n", 0, index)
    return f"line {line + 1}, position {column}" if line else f"position {column}"
