"""Playfair: the keyword sweep, annealing and building the statistics."""

from functools import partial
from itertools import product

from ..._measuring.model import Outcome, PinnedWorkload, random_words, table_build
from . import _checks as checks

_TABLE_BYTES = 4_991_296
# Two tables of four letters, one of three, and the slots for pairs of words.
_ENTRIES = 2 * 25**4 + 25**3 + 2**20
_LETTERS = "ABCDEFGHIKLMNOPQRSTUVWXYZ"
_KEYWORDS = ("cryptogram", "monarchy", "whisper", "lantern", "juggle", "aqueduct", "velvet", "oxen")
_PROSE = (
    "the ferry will not cross tonight because the river is too high",
    "bring the maps and a week of food to the old mill before dawn",
    "nobody in the village has seen the letters that you asked about",
)
_SENT = list(product(_PROSE, _KEYWORDS, ("rows", "columns")))
# Annealing ends between walks, and these are where two of them do.
_STEPS = 1_310_720
_LONG_STEPS = 4_194_304


def _keyword_messages() -> list[str]:
    from prunekit import playfair

    return [playfair.encrypt(prose, keyword, fill=fill) for prose, keyword, fill in _SENT]


def _sweep(messages: list[str], threads: int) -> Outcome:
    from prunekit import playfair

    breaker = playfair.Breaker()
    readings = [breaker.crack(message, timeout=0) for message in messages]
    return Outcome([(each.text, each.keywords) for each in readings])


def _noise(letters: int) -> str:
    """Random pairs, so that no reading ends the search early."""
    words = random_words(1854, letters // 2).tolist()
    return "".join(
        _LETTERS[word % 25] + _LETTERS[(word + 1 + (word >> 32) % 24) % 25] for word in words
    )


def _anneal(steps: int, message: str, threads: int) -> Outcome:
    from prunekit.playfair._alphabet import alphabet_named
    from prunekit.playfair._reader import Reader

    # Not `crack`, whose further sweeps are no steps.
    reader = Reader(None, alphabet_named("ij"))
    found = reader.anneal(reader.sweep(reader.letters.encode(message)), 1, steps, threads).best
    return Outcome(found.plaintext, found.steps)


WORKLOADS = (
    PinnedWorkload(
        name="playfair.sweep",
        kind="solve",
        unit="message",
        operations=len(_SENT),
        run=_sweep,
        check=partial(checks.readings, [each[:2] for each in _SENT]),
        inputs=_keyword_messages,
        input_hash="e1ddf68faada555f",
        shuffles=2.35e6,
        reads_unevenly=True,
    ),
    PinnedWorkload(
        name="playfair.anneal",
        kind="solve",
        unit="step",
        operations=_STEPS,
        run=partial(_anneal, _STEPS),
        check=checks.decipherment,
        inputs=partial(_noise, 60),
        input_hash="045a444807ead92e",
        shuffles=48.9,
        reads_unevenly=True,
    ),
    PinnedWorkload(
        name="playfair.anneal_long",
        kind="solve",
        unit="step",
        operations=_LONG_STEPS,
        run=partial(_anneal, _LONG_STEPS),
        check=checks.decipherment,
        inputs=partial(_noise, 200),
        input_hash="3f805e983585f10e",
        tier="full",
        threaded=True,
        reads_unevenly=True,
    ),
    table_build(
        "playfair",
        name="playfair.build",
        check=checks.table,
        entries=_ENTRIES,
        tier="full",
        table_bytes=_TABLE_BYTES,
        vectorised=False,
    ),
)
