"""Text as people paste it: which of moves and stickers it is, and the state that it gives."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from prunekit import _core
from prunekit._errors import InvalidInputError
from prunekit._notation import Notation
from prunekit._permutations import permutation, permute
from prunekit._records import RecordFormat
from prunekit._records._twisty import likeness
from prunekit._text import blank_comments, check_length, plain_characters
from prunekit.pyraminx._model import FACE_VERTICES, STICKER_COUNTS, VERTICES
from prunekit.pyraminx._net import NET_LAYOUTS, net_symbols
from prunekit.pyraminx._stickers import read_symbols

# Fewer symbols than this are a slip in a scramble, and not stickers that were miscounted.
FEWEST_STICKERS = 20
_MISTYPED_MOVES = 2

_MOVE = re.compile(r"[ULRBulrb](?:'2|2'|'|2|)")
_MOVES = re.compile(rf"(?:{_MOVE.pattern})+")
_WORD = re.compile(r'[^\s,;|/"()\[\]]+')
_LIST_SEPARATOR = re.compile(r"[,;]")
_COMMUTATOR = re.compile(rf"\s*\[\s*{_MOVE.pattern}\s*,\s*{_MOVE.pattern}\s*\]\s*")
_WRAPPED = re.compile(r'\s*(?:"[^"]*"|\([^()]*\)|\[[^\[\]]*\])\s*')


def _clockwise(name: str) -> bytes:
    vertex = name.upper()
    # A face's side from one vertex to the next has a tip (0), a corner (1) and an edge (2).
    sides = [side for face in FACE_VERTICES for side in pairwise(face + face[0])]
    base = next(face for face in FACE_VERTICES if vertex not in face)
    source = dict(pairwise(base + base[0])) | {vertex: vertex}
    places = []
    for start, end in sides:
        for part in range(3):
            in_layer = start == vertex or (end == vertex and part == 2)
            moved = in_layer and (name == vertex or part == 0)
            side = (source[start], source[end]) if moved else (start, end)
            places.append(3 * sides.index(side) + part)
    return permutation(places)


_NOTATION = Notation(
    {name: _clockwise(name) for name in VERTICES + VERTICES.lower()},
    "[ULRBulrb]",
    hint=": a Pyraminx is moves (U L R B, tips u l r b), or 36, 28 or 24 stickers",
)


def read_text(text: str) -> int:
    check_length(text)
    if "\n" in text and (drawn := net_symbols(text)):
        return read_symbols(drawn)
    if bare := _bare_symbols(text):
        return _read_either(bare, text)
    text = _tidied(text)
    symbols = _symbols(_WORD.findall(text))
    if "'" in text or len(symbols) < FEWEST_STICKERS:
        return _turn(0, text)
    return _read_either(symbols, text)


def turn(code: int, moves: str) -> int:
    check_length(moves)
    return _turn(code, _tidied(moves))


def _bare_symbols(text: str) -> str:
    """Stickers whose symbols could be taken for punctuation, such as "#" or ","."""
    symbols = "".join(text.split())
    is_bare = len(symbols) >= FEWEST_STICKERS and len(set(symbols)) <= 4
    return symbols if is_bare and not re.search(r"[ULRBulrb]\W", symbols) else ""


def _tidied(text: str) -> str:
    """Only blanks replace what is dropped, so that messages give the positions as typed."""
    plain = plain_characters(text)
    tidy = blank_comments(plain)
    if plain.strip() and not tidy.strip():
        raise InvalidInputError("there is only a comment, and no moves or stickers")
    if _COMMUTATOR.fullmatch(tidy):
        raise InvalidInputError(
            f"{' '.join(tidy.split())} may be a commutator: write out its moves"
        )
    if not _WRAPPED.fullmatch(tidy):
        return tidy
    bare = re.sub(r'["()\[\]]', " ", tidy)
    is_pair = ":" in bare or ("," in bare and not _is_list(bare))
    return tidy if is_pair and tidy.lstrip().startswith("[") else bare


def _symbols(words: list[str]) -> Sequence[str]:
    return words if len(words) >= FEWEST_STICKERS else "".join(words)


def _read_either(symbols: Sequence[str], text: str) -> int:
    words = _WORD.findall(text)
    others = sum(not _MOVE.fullmatch(word) for word in words)
    if others > _MISTYPED_MOVES or 4 * others >= len(words):
        return read_symbols(symbols)
    # Stickers may be written in the letters of moves, but no scramble turns a layer twice running.
    if len(symbols) in STICKER_COUNTS and list(Counter(symbols).values()) == [len(words) // 4] * 4:
        try:
            return read_symbols(symbols)
        except InvalidInputError:
            if any(one == other for one, other in pairwise(symbols)):
                raise
    return _turn(0, text)


def _turn(code: int, text: str) -> int:
    if "[" not in text and _is_list(text):
        text = _LIST_SEPARATOR.sub(" ", text)
    return read_symbols(permute(_core.pyraminx.stickers(code).tobytes(), _NOTATION.read(text)))


def _is_list(text: str) -> bool:
    """Separators between single items, and not between a scramble and its solution."""
    return all(len(item.split()) <= 1 for item in _LIST_SEPARATOR.split(text))


def _is_stickers(text: str) -> bool:
    symbols = _symbols(_WORD.findall(text))
    return len(symbols) in STICKER_COUNTS and len(set(symbols)) == 4


RECORD_FORMAT = RecordFormat(
    columns=("scramble", "state", "facelets", "stickers", "pyraminx", "tetraminx", "puzzle"),
    recognise=partial(likeness, move=_MOVES, is_stickers=_is_stickers),
    plain_symbols="ULRBulrb' FDGYfdgy01234",
    plain_lengths=(12, 200),
    events=("pyr", "tetraminx"),
    nets=(*(tuple(map(len, layout)) for layout in NET_LAYOUTS), (9,) * 4),
)
