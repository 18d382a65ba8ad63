"""The cells that one line of text holds. Cells come back as digits, with '.' for a blank."""

import re
import unicodedata

from prunekit._errors import InvalidInputError

BLANKS = ".0_-*xX?·•–—□"

_BLANK_WORDS = {"", "none", "null", "nan", "na", "n/a", "#n/a"}
_TO_DOTS = str.maketrans(dict.fromkeys(BLANKS, "."))
_NOT_A_CELL = re.compile(r"[^1-9.]")
_WRAPPING = re.compile(r"""[\[\]{}"'\u200b\ufeff]""")
_WALL = re.compile(r"[|│┃║¦!:]+")
_SHEET_ERROR = re.compile(r"#[A-Z][A-Z/0]+!")  # its last character would pass for a wall
DELIMITER = re.compile(r"[,;\t]")
_BETWEEN_GROUPS = re.compile(r"[\s/|]+")
_BETWEEN_LISTS = re.compile(r"\]\s*(?:,\s*)?\[")
# Where a box's three cells stand between its walls, by the distance from one wall to the next.
_PLACES = {3: (0, 1, 2), 5: (0, 2, 4), 6: (1, 3, 5), 7: (1, 3, 5), 9: (1, 4, 7), 11: (1, 5, 9)}


def read_line(text: str) -> str:
    """However many cells there are. Raises if the line cannot be cut into cells."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
    if "#" in text and (error := _SHEET_ERROR.search(text)):
        raise InvalidInputError(f"a cell holds the spreadsheet's error {error[0]}")
    if "[" in text or "]" in text:
        return _read_lists(text)
    text = _WRAPPING.sub("", text.replace("(", " ").replace(")", " "))
    if _WALL.search(text):
        return _read_walled(text)
    if DELIMITER.search(text):
        return _read_fields(DELIMITER.split(text))
    if len(text) in (9, 81) and re.fullmatch(r"[1-9 ]*", text):
        return text.replace(" ", ".")
    return _read_groups(text)


def _read_lists(text: str) -> str:
    rows = [_read_list(row) for row in _BETWEEN_LISTS.split(text)]
    for number, row in enumerate(rows, 1):
        if len(row) != 9 and len(rows) == 9:
            raise InvalidInputError(f"row {number} has {count_of(len(row), 'cell')}, not 9")
    return "".join(rows)


def _read_list(text: str) -> str:
    inside = text.rpartition("[")[2].partition("]")[0].rstrip(", ")
    items = inside.split(",") if "," in inside else inside.split()
    return _read_fields(items) if items else ""


def _read_walled(text: str) -> str:
    parts = _WALL.split(text)
    inner = parts[1:-1]
    framed = not parts[0].strip() and not parts[-1].strip()
    if framed and len(inner) == 9:
        return _read_fields(inner)
    boxes = inner if framed and len(parts) != 3 else parts
    if len(boxes) == 3 and any(len("".join(box.split())) < 3 for box in boxes):
        width = len(boxes[1])
        spaced = [
            _read_spaced(box) for box in (boxes[0].rjust(width), boxes[1], boxes[2].ljust(width))
        ]
        if len("".join(spaced)) == 9:
            return "".join(spaced)
    cells = _read_groups(_WALL.sub(" ", text))
    _check_even(cells, ["".join(part.split()) for part in parts if part.strip()])
    return cells


def _read_spaced(box: str) -> str:
    """The cells of a box's row in which blanks are spaces, or none if it is not one."""
    cells = "".join(box[place] for place in _PLACES.get(len(box), ()))
    if re.fullmatch(r"[1-9 ]*", box) and cells.replace(" ", "") == box.replace(" ", ""):
        return cells.replace(" ", ".")
    return ""


def _read_fields(fields: list[str]) -> str:
    fields = [_WRAPPING.sub("", field).strip() for field in fields]
    # Where blanks are not empty fields, those around the row are the margins of a sheet.
    filled = [field for field in fields if field]
    has_margins = len(fields) not in (9, 81) and ",".join(filled) in ",".join(fields)
    if has_margins and (len(filled) in (9, 81) or any(len(field) > 1 for field in filled)):
        fields = filled
    cells = [_read_field(field) for field in fields]
    if None in cells:
        if len(fields) == 9 and len(wrong := fields[cells.index(None)]) != 9:
            raise InvalidInputError(f"{wrong!r} is neither a digit nor a blank")
        return _read_groups(" ".join(field or "." for field in fields))
    return "".join(map(str, cells))


def _read_field(field: str) -> str | None:
    if len(field) == 1:
        return _checked(field)
    if field.casefold() in _BLANK_WORDS:
        return "."
    if re.fullmatch(r"\d(\.0*)?(e\+00)?", field.casefold()):
        return _checked(field[0])
    return None


def _read_groups(text: str) -> str:
    groups = [group for group in _BETWEEN_GROUPS.split(text) if group]
    if len(groups) in (9, 81) and all(len(group) > 1 and _read_field(group) for group in groups):
        return "".join(str(_read_field(group)) for group in groups)
    cells = _checked("".join(groups))
    _check_even(cells, groups)
    return cells


def _check_even(cells: str, groups: list[str]) -> None:
    """Otherwise a cell that is missing here and one too many there would go unseen."""
    if len(cells) in (9, 81) and len(sizes := {len(group) for group in groups}) > 1:
        raise InvalidInputError(f"the cells come in uneven groups, of {min(sizes)} to {max(sizes)}")


def _checked(symbols: str) -> str:
    cells = symbols.translate(_TO_DOTS)
    if wrong := _NOT_A_CELL.search(cells):
        place = f" in cell {wrong.start() + 1}" if len(cells) > 1 else ""
        raise InvalidInputError(f"{wrong[0]!r}{place} is neither a digit nor a blank")
    return cells


def count_of(count: int, thing: str) -> str:
    return f"{count} {thing}" if count == 1 else f"{count} {thing}s"
