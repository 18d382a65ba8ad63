"""The written forms of a cube (stickers, Reid cubies, moves), and how they are told apart."""

import itertools
import re
from collections import Counter
from collections.abc import Hashable, Sequence

from prunekit._arguments import check_choice
from prunekit._errors import InvalidInputError, quoted
from prunekit._permutations import invert, permutation, permute
from prunekit._text import MAX_CHARACTERS, blank_comments, check_length, plain_characters
from prunekit.cube._faults import describe_fault, is_valid, piece_fault
from prunekit.cube._moves import FACES, MOVE_PATTERN, NOTATION, STICKERS, read_moves
from prunekit.cube._stickers import CENTRES, PIECES, SOLVED, by_centres, in_standard_order

FORMATS = ("auto", "stickers", "reid", "moves")

REID_SLOTS = (
    *("UF", "UR", "UB", "UL", "DF", "DR", "DB", "DL", "FR", "FL", "BR", "BL"),
    *("UFR", "URB", "UBL", "ULF", "DRF", "DFL", "DLB", "DBR"),
)
_PLACES = {frozenset(name): dict(zip(name, places, strict=True)) for name, places in PIECES.items()}
REID_PLACES = tuple(tuple(_PLACES[frozenset(slot)][face] for face in slot) for slot in REID_SLOTS)
# From the 48 letters of a Reid string, with the six centres after them, to the 54 stickers.
_FROM_REID = invert(permutation([*itertools.chain(*REID_PLACES), *range(STICKERS)[CENTRES]]))
_LETTERS = FACES + FACES.lower()
_FACE_NUMBERS = bytes.maketrans(_LETTERS.encode(), 2 * bytes(range(6)))

# From a face too few to a face too many: a slip in typing stickers must not pass as a scramble.
ABOUT_54 = range(STICKERS - 9, STICKERS + 10)
NET_ROWS = (3, 3, 3, 12, 12, 12, 3, 3, 3)

WORD = re.compile(r"[^\s,;|/:._\-]+")
_BARE_REID = re.compile(" ".join(f"[{FACES}]" * len(slot) for slot in REID_SLOTS))
_PRIME_OR_BRACKET = re.compile(r"['()\[\]{}]")
_LIST_NUMBER = r"[0-9]+(?:[.)]\s+(?=[^\s0-9])|\s+(?=\w{54}|[URFDLB]['2]?\s+[URFDLB]))"
_WRAPPING = re.compile(rf"""\s*(?:{_LIST_NUMBER})?(?P<quote>["']?)""")
_LIST_PUNCTUATION = re.compile(r"""["'()\[\]]""")
_PRINTED_LIST = re.compile(r"""\s*[\[(][\[(\s]*(?:(?:[0-9]|"\w+"|'\w+')[\[\](),\s]+)+""")
_ONE_MOVE = re.compile(rf"{MOVE_PATTERN}[123i]?")
_RUN_OF_MOVES = re.compile(rf"(?:{MOVE_PATTERN}[123]?)+")


def check_format(form: object) -> str:
    return check_choice("format", form, FORMATS)


def check_order(order: object) -> str:
    if not isinstance(order, str) or sorted(order.upper()) != sorted(FACES):
        raise InvalidInputError(
            f"order must hold each of the letters {FACES} once, not {quoted(order)}"
        )
    return order.upper()


def cleaned(text: str) -> str:
    """The text in plain characters, with blanks for comments, quotes and a list's number."""
    check_length(text)
    return _unwrapped(blank_comments(plain_characters(text)))


def read_text(text: str, form: str = "auto", order: str = FACES) -> bytes:
    """The valid cube that the text describes, as 54 face numbers."""
    if form in ("auto", "stickers") and _is_bare_stickers(bare := text.strip()):
        return read_symbols(bare, order)
    # Two more forms that fill large files, and need neither cleaning nor a guess.
    if form in ("auto", "reid") and _BARE_REID.fullmatch(text):
        return _reid_stickers(text.replace(" ", ""))
    if form in ("auto", "moves") and (step := _bare_moves(text)):
        return by_centres(permute(SOLVED, step))
    text = cleaned(text)
    if form != "moves" and _PRINTED_LIST.fullmatch(text):
        text = _LIST_PUNCTUATION.sub(" ", text)
    words = WORD.findall(text)
    if form == "auto":
        form = _guess(text, words)
    if form == "moves":
        return by_centres(permute(SOLVED, read_moves(text)))
    if form == "reid":
        return _read_reid(words)
    if len(words) > 2 and is_six_by_nine(words[0]):
        raise InvalidInputError("text follows the stickers; put a comma or a tab before a solution")
    rows = [row for line in text.splitlines() if (row := "".join(WORD.findall(line)))]
    if tuple(map(len, rows)) == NET_ROWS:
        sides = [row[start : start + 3] for start in (0, 3, 6, 9) for row in rows[3:6]]
        return read_symbols("".join(rows[:3] + sides + rows[6:]), "ULFRBD")
    return read_symbols(words if _are_colour_names(words) else "".join(words), order)


def read_symbols(symbols: Sequence[Hashable], order: str = FACES) -> bytes:
    """The valid cube that has one of these symbols on each sticker."""
    if len(set(symbols)) != 6:
        symbols = _one_case(symbols)
    if len(symbols) != STICKERS:
        raise InvalidInputError(_wrong_length(symbols))
    numbers = {symbol: number for number, symbol in enumerate(dict.fromkeys(symbols))}
    colours = bytes(map(numbers.__getitem__, symbols))
    if not is_valid(colours, order):
        raise InvalidInputError(describe_fault(colours, list(map(_shown, numbers)), order))
    return by_centres(in_standard_order(colours, order))


def is_six_by_nine(symbols: Sequence[Hashable]) -> bool:
    return len(symbols) == STICKERS and set(Counter(symbols).values()) == {9}


def _is_bare_stickers(text: str) -> bool:
    """Whether the text is just 54 stickers. Then punctuation may be among their symbols."""
    return is_six_by_nine(text) and not re.search(r"[\s,'()\[\]{}]", plain_characters(text))


def _bare_moves(text: str) -> bytes | None:
    """With a prime among them, moves cannot be stickers."""
    return (
        NOTATION.read_usual(text.split()) if "'" in text and len(text) <= MAX_CHARACTERS else None
    )


def _unwrapped(text: str) -> str:
    """The text with blanks for a list's number before it and for quotes around it."""
    wrapping = _WRAPPING.match(text)
    assert wrapping is not None
    start, body = wrapping.end(), text.rstrip()
    if not wrapping["quote"]:
        return re.sub(r"\S", " ", text[:start]) + text[start:]
    if len(body) > start and body.endswith(wrapping["quote"]):
        return re.sub(r"\S", " ", text[:start]) + body[start:-1]
    return text


def _guess(text: str, words: list[str]) -> str:
    if any(is_six_by_nine(word) and word.isalpha() for word in words if len(word) == STICKERS):
        return "stickers"
    if _PRIME_OR_BRACKET.search(text):
        return "moves"
    sizes = Counter(len(word) for word in words if word.isalpha())
    if 18 <= len(words) <= 22 and sizes[2] >= 10 and sizes[3] >= 6:
        return "reid"
    symbols = "".join(words)
    if len(symbols) > len(words) and all(map(_ONE_MOVE.fullmatch, words)):
        return "moves"
    if _are_colour_names(words):
        return "stickers"
    if len(symbols) not in ABOUT_54:
        return "moves"
    # One or two digits may be slips of the finger; more are the amounts of turns.
    has_amounts = sum(map(str.isdigit, symbols)) > 2 and _RUN_OF_MOVES.fullmatch(symbols)
    return "moves" if has_amounts else "stickers"


def _are_colour_names(words: list[str]) -> bool:
    return (
        len(words) in ABOUT_54
        and sum(len(word) > 1 for word in words) > 6
        and len({word.lower() for word in words}) <= 8
        and not all(map(_RUN_OF_MOVES.fullmatch, words))
    )


def _one_case(symbols: Sequence[Hashable]) -> list[Hashable]:
    """The symbols, each spelled as it first appears in either case."""
    spellings: dict[Hashable, Hashable] = {}
    return [
        spellings.setdefault(symbol.lower() if isinstance(symbol, str) else symbol, symbol)
        for symbol in symbols
    ]


def _shown(symbol: Hashable) -> str:
    text = str(symbol)
    return text if text.isprintable() and text.strip() and len(text) <= 20 else repr(text[:20])


def _wrong_length(symbols: Sequence[Hashable]) -> str:
    message = f"a cube has {STICKERS} stickers, but this has {len(symbols)}"
    odd = [f"{count} of {_shown(each)}" for each, count in Counter(symbols).items() if count != 9]
    if 1 <= len(odd) <= 2 and len(set(symbols)) >= 6:
        return f"{message} ({', '.join(odd)})"
    if len(symbols) in ABOUT_54 and all(_ONE_MOVE.fullmatch(str(symbol)) for symbol in symbols):
        return f"{message} (if these are moves, give the format 'moves')"
    return message


def _read_reid(names: list[str]) -> bytes:
    if len(names) != len(REID_SLOTS):
        raise InvalidInputError(f"a Reid string has 20 cubies, but this has {len(names)}")
    for number, (name, slot) in enumerate(zip(names, REID_SLOTS, strict=True), 1):
        if len(name) != len(slot) or name.strip(_LETTERS):
            raise InvalidInputError(
                f"cubie {number}, {_shown(name)}, must be {len(slot)} of the letters {FACES}"
            )
    return _reid_stickers("".join(names))


def _reid_stickers(letters: str) -> bytes:
    stickers = permute((letters + FACES).encode().translate(_FACE_NUMBERS), _FROM_REID)
    if not is_valid(stickers):
        raise InvalidInputError(piece_fault(stickers))
    return stickers
