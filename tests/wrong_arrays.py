"""Calls every function of the extension with wrong arrays. Run it as a process: it may crash.

The calls start from those that a tour of the puzzles makes, so that all but one argument are right.
A function that the tour does not reach gets arguments made up from its signature.
"""

import re
import sys
from contextlib import suppress
from types import BuiltinFunctionType, ModuleType

import numpy as np

import puzzle_tour
from prunekit import Error, _core

_CALLS_KEPT = 3
_LARGE = 1 << 25


def functions(module=_core):
    for name, value in sorted(vars(module).items()):
        if isinstance(value, ModuleType):
            yield from functions(value)
        elif isinstance(value, BuiltinFunctionType) or (
            isinstance(value, type) and "numpy" in signature(value)
        ):
            yield module, name, value


def signature(function):
    return (function.__init__ if isinstance(function, type) else function).__doc__.split("->")[0]


def record(tour):
    """The first calls of each function, as lists of arguments."""
    calls = {}

    def recording(function):
        def call(*args, **options):
            calls.setdefault(function, []).append((args, options))
            return function(*args, **options)

        return call

    found = list(functions())
    for module, name, function in found:
        setattr(module, name, recording(function))
    tour()
    for module, name, function in found:
        setattr(module, name, function)
    return {function: made[:_CALLS_KEPT] for function, made in calls.items()}


def made_up(function):
    parameters = re.search(r"\((.*)\)", signature(function))[1]
    stand_ins = {
        "None|^object": None,
        "numpy": aligned(np.zeros(1 << 12, np.uint8)),
        "^bytes": b"R U\n",
        "^str": "R",
        "Sequence|^list": [1] * 6,
        "^tuple": (1, 1),
        "": 1,
    }
    kinds = re.split(r"(?:^|, )\w+: ", parameters)[1:]
    return [next(v for key, v in stand_ins.items() if re.search(key, kind)) for kind in kinds], {}


def aligned(array):
    """A copy that would pass for a table."""
    copy = _core.allocate(array.nbytes, False).view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy


def wrong_versions(right, random):
    if isinstance(right, bytes):
        yield from (b"", right[:-1], right * 2, b"\n" * len(right), random.bytes(len(right)))
        return
    flat = right.reshape(-1)
    yield from (None, "text", [[1], [2, 3]], np.array(7, right.dtype), np.array([None, {}]))
    yield from (right[:0], right[:-1], right[..., :-1], right[None], flat[1:], flat[:1])
    yield np.empty((1 << 40, 0), right.dtype)
    yield _core.allocate(right.nbytes, False).view(right.dtype).reshape(right.shape)
    if right.nbytes > _LARGE:
        return
    yield from (right[::-1], right.T, np.broadcast_to(flat[:1], right.shape), np.tile(right, 2))
    yield np.frombuffer(b"." + right.tobytes(), right.dtype, offset=1).reshape(right.shape)
    yield from (right.astype(kind) for kind in (bool, np.int8, ">u4", np.float32))
    noise = np.frombuffer(random.bytes(right.nbytes), right.dtype).reshape(right.shape)
    all_bits = np.frombuffer(b"\xff" * right.nbytes, right.dtype).reshape(right.shape)
    yield from map(aligned, (all_bits, np.ones_like(right), noise, noise % 6, noise % 10))
    for value in (0, 1, 6, 10, 128, 255) if 0 < right.size < 1000 else ():
        one_wrong = right.copy()
        one_wrong.flat[random.integers(right.size)] = value
        yield one_wrong


def main(tour):
    calls = record(getattr(puzzle_tour, tour))
    random = np.random.default_rng(1)
    np.seterr(all="ignore")
    for module, name, function in functions():
        for args, options in calls.get(function) or [made_up(function)]:
            given = {**dict(enumerate(args)), **options}
            for key, right in given.items():
                if not isinstance(right, np.ndarray | bytes):
                    continue
                origin = "recorded" if function in calls else "made up"
                for number, wrong in enumerate(wrong_versions(right, random)):
                    print(f"{module.__name__}.{name} {origin} {key} {number}", flush=True)
                    changed = {**given, key: wrong}
                    with suppress(Error, TypeError, ValueError):
                        function(
                            *map(changed.get, range(len(args))), **{k: changed[k] for k in options}
                        )


if __name__ == "__main__":
    main(sys.argv[1])
