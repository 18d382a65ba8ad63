"""Word lists as people bring them: a file, a collection, or a mapping to counts."""

import io
import math
import os
import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import pairwise, takewhile
from typing import NamedTuple

from prunekit._arguments import as_float
from prunekit._errors import InvalidInputError, quoted
from prunekit._records import read_lines
from prunekit._text import plain_characters

WordList = str | os.PathLike[str] | Iterable[str] | Mapping[str, float]

_MAX_CHARACTERS = 64_000_000
_MAX_LINES = 8_000_000
_LONGEST_PHRASE = 6
_HEADINGS = {"word", "words", "keyword", "count", "frequency", "freq"}
_NUMBER = r"\d+(?:[,.' \u00a0\u202f]\d{3}(?!\d))*(?:[.,]\d+)?(?:e[-+]?\d+)?"
_WORD = r"[^\W_]+(?:['-][^\W_]+)*"
# After a slash come the flags of a spelling dictionary.
_TOKEN = re.compile(rf"({_NUMBER})(?![\w'-])|({_WORD})(?:/\w+)?|[\t,;|]")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,.' \u00a0\u202f])\d{3}(\1\d{3})*(?!\d)")
_ONE_WORD_A_LINE = re.compile(r"[a-z\n]*")
_COMMENT = re.compile(r"(?:^|\s)(?:#|//).*|^sep=.$", re.MULTILINE)


class _Line(NamedTuple):
    words: list[str]
    number: float | None


def read_word_list(words: WordList) -> dict[str, float]:
    """Each word once, in small letters, with its count or else 0."""
    if isinstance(words, str | os.PathLike):
        entries = _entries(_joined(str(words), (line for _, line in read_lines(words))))
    elif isinstance(words, Mapping):
        entries = [
            (" ".join(_tidy(_checked_word(word)).split()), _checked_count(word, count))
            for word, count in words.items()
        ]
    elif isinstance(words, Iterable) and not isinstance(words, memoryview):
        entries = _entries(_joined("the word list", map(_checked_word, words)))
    else:
        raise InvalidInputError(f"words must be a file's path or a collection, not {quoted(words)}")
    counts: dict[str, float] = {}
    for word, count in entries:
        counts[word] = counts.get(word, 0) + count
    return counts


def _joined(name: str, lines: Iterable[str]) -> str:
    text = io.StringIO()
    count = 0
    for line in lines:
        count += 1 + line.count("\n")
        if count > _MAX_LINES:
            raise InvalidInputError(f"{name} passes the limit of {_MAX_LINES:,} lines")
        if text.tell() + len(line) > _MAX_CHARACTERS:
            raise InvalidInputError(f"{name} passes the limit of {_MAX_CHARACTERS:,} characters")
        text.write(f"{line}\n")
    return text.getvalue()


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", plain_characters(text)).lower()


def _checked_word(word: object) -> str:
    if not isinstance(word, str):
        raise InvalidInputError(f"each word must be a str, not {quoted(word)}")
    return word


def _checked_count(word: str, count: object) -> float:
    if not 0 <= as_float(count) < math.inf:
        raise InvalidInputError(f"the count of {word!r} must be 0 or more, not {quoted(count)}")
    return as_float(count)


def _entries(text: str) -> list[tuple[str, float]]:
    text = _tidy(text)
    if _ONE_WORD_A_LINE.fullmatch(text):
        return [(word, 0) for word in text.split()]
    lines = [line for line in map(_parse, _COMMENT.sub("", text).splitlines()) if line.words]
    counts = [line.number for line in lines if line.number is not None]
    if 2 * len(counts) <= len(lines):
        return [(word, 0) for line in lines for word in line.words]
    top = takewhile(lambda line: line.number is None, lines)
    headers = [at for at, line in enumerate(top, 1) if _HEADINGS.intersection(line.words)]
    ranks = all(later == earlier + 1 for earlier, later in pairwise(counts))
    return [
        (word, 0 if ranks else line.number or 0)
        for line in lines[max(headers, default=0) :]
        for word in line.words
    ]


def _parse(line: str) -> _Line:
    """The words of a line, and its last number. A few words in one field are also a phrase."""
    word, _, rest = line.replace("\t", " ").partition(" ")
    if word.isalpha() and (not rest or rest.isdecimal()):
        return _Line([word], _number(rest) if rest else None)
    fields: list[list[str]] = [[]]
    count = None
    for number, word in _TOKEN.findall(line):
        if word:
            fields[-1].append(word)
        else:
            fields.append([])
            count = _number(number) if number else count
    phrases = [" ".join(field) for field in fields if 1 < len(field) <= _LONGEST_PHRASE]
    return _Line([word for field in fields for word in field] + phrases, count)


def _number(text: str) -> float:
    if not text.isdecimal():
        if "e" not in text and (whole := _THOUSANDS.match(text)):
            text = text.replace(whole[1], "")
        # Anything odder is two numbers side by side.
        text = re.split(r"[^\d.e+-]|\.(?=.*\.)", text.replace(",", "."))[-1]
    return min(float(text), 1e30)
