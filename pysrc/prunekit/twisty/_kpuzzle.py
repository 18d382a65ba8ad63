"""KPuzzle JSON, the definitions and patterns of cubing.js."""

import json
import re
from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any

import numpy as np

from prunekit._core.twisty import MAX_STICKERS
from prunekit._errors import InvalidInputError, quoted
from prunekit.twisty._puzzle import Look, Puzzle, Row, any_of, as_row, colours_of, notation_of

MAX_JSON_CHARACTERS = 1 << 22
MAX_NAMED_MOVES = 512

_MAX_ORIENTATIONS = 255
_MAX_DERIVED_CHARACTERS = 20_000
_MOVE_NAME = re.compile(r"(?=.*[^0-9])[A-Za-z0-9_+-]{1,32}")


def parse_json(text: str) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        for key, value in pairs:
            if key in entries and entries[key] != value:
                raise InvalidInputError(f"the key {quoted(key)} comes twice, with different values")
            entries[key] = value
        return entries

    if len(text) > MAX_JSON_CHARACTERS:
        raise InvalidInputError(f"the JSON passes the limit of {MAX_JSON_CHARACTERS:,} characters")
    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except InvalidInputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InvalidInputError(f"this is not valid JSON: {error}") from None


def read_definition(definition: object) -> Puzzle:
    given = _object(definition, "a definition")
    orbits = _read_orbits(given.get("orbits"))
    looks = read_looks(given.get("defaultPattern"), orbits, "defaultPattern")
    solved = colours_of(looks)
    solved.flags.writeable = False
    moves = _object(given.get("moves"), "moves")
    derived = _object(given.get("derivedMoves") or {}, "derivedMoves")
    if not 1 <= len(moves) <= MAX_NAMED_MOVES - len(derived):
        raise InvalidInputError(f"a puzzle has 1 to {MAX_NAMED_MOVES} moves, derived ones included")
    for name in (*moves, *derived):
        if not isinstance(name, str) or not _MOVE_NAME.fullmatch(name):
            raise InvalidInputError(
                f"the move {quoted(name)} needs a name of up to 32 letters, digits, _, + and -, "
                "and not of digits alone"
            )
    turns = {name: _read_move(name, move, orbits, len(solved)) for name, move in moves.items()}
    _derive(derived, turns, len(solved))
    title = given.get("name")
    return Puzzle(
        title if isinstance(title, str) else "", tuple(moves), solved, orbits, turns, looks
    )


def read_looks(pattern: object, orbits: Mapping[str, Row], what: str) -> list[Look]:
    looks = {}
    parts = _by_orbit(pattern, orbits, what)
    for orbit, places in orbits.items():
        where, (count, sides) = f"{what}, orbit {quoted(orbit)}", places.shape
        part = _object(parts.get(orbit), where)
        pieces = _numbers(part, "pieces", where, count, 1 << 31, required=True)
        twists = _numbers(part, "orientation", where, count, _MAX_ORIENTATIONS)
        moduli = _numbers(part, "orientationMod", where, count, sides + 1)
        for own, piece, twist, modulus in zip(places.tolist(), pieces, twists, moduli, strict=True):
            period = modulus or sides
            if sides % period:
                raise InvalidInputError(f"{where}: orientationMod {period} does not divide {sides}")
            if twist >= sides and period > 1:
                raise InvalidInputError(f"{where}: orientation {twist} is not below {sides}")
            for side, place in enumerate(own):
                looks[place] = Look(orbit, piece, period, (side + twist) % period)
    return [looks[place] for place in range(len(looks))]


def _read_orbits(listed: object) -> dict[str, Row]:
    if not isinstance(listed, list) or not listed:
        raise InvalidInputError("orbits must be a list with an entry for each kind of piece")
    orbits: dict[str, Row] = {}
    first = 0
    for entry in listed:
        name = _object(entry, "each of the orbits").get("orbitName")
        if not isinstance(name, str) or name in orbits:
            raise InvalidInputError(f"each orbit needs an orbitName of its own, not {quoted(name)}")
        count, sides = entry.get("numPieces"), entry.get("numOrientations")
        for key, most in (("numPieces", MAX_STICKERS), ("numOrientations", _MAX_ORIENTATIONS)):
            if type(entry.get(key)) is not int or not 1 <= entry[key] <= most:
                raise InvalidInputError(
                    f"orbit {quoted(name)}: {key} must be a whole number from 1 to {most}, "
                    f"not {quoted(entry.get(key))}"
                )
        if first + count * sides > MAX_STICKERS:
            raise InvalidInputError(
                f"orbit {quoted(name)}: pieces times orientations, over all orbits, "
                f"pass the limit of {MAX_STICKERS:,}"
            )
        orbits[name] = np.arange(first, first + count * sides, dtype=np.uint16).reshape(-1, sides)
        first += count * sides
    return orbits


def _read_move(name: str, move: object, orbits: Mapping[str, Row], size: int) -> Row:
    turn = np.arange(size, dtype=np.uint16)
    for orbit, given in _by_orbit(move, orbits, f"move {quoted(name)}").items():
        where, places = f"move {quoted(name)}, orbit {quoted(orbit)}", orbits[orbit]
        part, (count, sides) = _object(given, where), places.shape
        sources = _numbers(part, "permutation", where, count, count, required=True)
        if missing := set(range(count)) - set(sources):
            raise InvalidInputError(f"{where}: permutation lacks {min(missing)}")
        if unknown := [key for key in part if key not in ("permutation", "orientationDelta")]:
            raise InvalidInputError(f"{where}: {quoted(unknown[0])} is not a field of a move")
        twists = np.array(_numbers(part, "orientationDelta", where, count, sides))
        turned = (np.arange(sides) + twists[:, None]) % sides
        turn[places] = np.take_along_axis(places[sources], turned, axis=1)
    return turn


def _derive(derived: Mapping[str, Any], turns: dict[str, Row], size: int) -> None:
    for name, text in derived.items():
        if not isinstance(text, str) or name in turns:
            raise InvalidInputError(f"derived move {quoted(name)} must be text, under a new name")
    if sum(map(len, derived.values())) > _MAX_DERIVED_CHARACTERS:
        raise InvalidInputError(
            f"derivedMoves pass the limit of {_MAX_DERIVED_CHARACTERS:,} characters"
        )
    word = re.compile(any_of([*turns, *derived]))
    needs = {name: dict.fromkeys(word.findall(text)) for name, text in derived.items()}
    try:
        order = [name for name in TopologicalSorter(needs).static_order() if name in derived]
    except CycleError as error:
        circle = " -> ".join(error.args[1])
        raise InvalidInputError(f"derived moves are defined by each other: {circle}") from None
    for name in order:
        used = {each: turns[each] for each in needs[name] or [next(iter(turns))]}
        try:
            turns[name] = as_row(notation_of(used).read(derived[name]), size)
        except InvalidInputError as error:
            raise InvalidInputError(f"derived move {quoted(name)}: {error}") from None


def _object(value: object, what: str) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        found = "it is missing" if value is None else f"it is {quoted(value)}"
        raise InvalidInputError(f"{what} must be a JSON object, but {found}")
    return value


def _by_orbit(value: object, orbits: Mapping[str, Row], what: str) -> Mapping[str, Any]:
    parts = _object(value, what)
    for name in parts:
        if name not in orbits:
            raise InvalidInputError(
                f"{what}: the puzzle has no orbit {quoted(name)}, only {quoted(list(orbits))}"
            )
    return parts


def _numbers(
    part: Mapping[str, Any], key: str, where: str, count: int, limit: int, required: bool = False
) -> list[int]:
    numbers = part.get(key)
    if numbers is None and not required:
        return [0] * count
    if not isinstance(numbers, list) or len(numbers) != count:
        found = f"{len(numbers)}" if isinstance(numbers, list) else quoted(numbers)
        raise InvalidInputError(f"{where}: {key} must be a list of {count} numbers, not {found}")
    for number in numbers:
        if type(number) is not int or not 0 <= number < limit:
            raise InvalidInputError(
                f"{where}: {key} must hold numbers from 0 to {limit - 1}, not {quoted(number)}"
            )
    return numbers
