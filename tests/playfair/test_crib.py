import pytest

from command_line import run_cli
from prunekit import InvalidInputError, PrunekitWarning, playfair
from reference import playfair as reference

KEY = "HQCVBMZTOWKRYFNEXGLAUSDPI"
LIMITS = {"seed": 0, "timeout": None, "max_steps": 30_000_000}
TEXT = "we shall meet at the old bridge in the morning"


@pytest.mark.parametrize(
    ("crib", "at"),
    [("shall meet at the old", None), ("shall meet at the old", 3), ("hall meet at the old b", 4)],
)
def test_a_crib_breaks_a_short_message(breaker, crib, at):
    reading = breaker.crack(playfair.encrypt(TEXT, KEY), crib=crib, crib_at=at, **LIMITS)
    assert (reading.broken, reading.plaintext) == (True, reference.prepare(TEXT))


def test_from_the_command_line():
    crib = ("--crib", "shall meet at the old", "--crib-at", 3)
    limits = ("--seed", 0, "--timeout", "inf", "--max-steps", LIMITS["max_steps"])
    done = run_cli("playfair", "crack", playfair.encrypt(TEXT, KEY), *crib, *limits)
    assert done.out.startswith(f"{TEXT}   (square ")


def test_the_same_message_without_it_is_not_broken(breaker):
    assert not breaker.crack(playfair.encrypt(TEXT, KEY), **LIMITS)


def test_24_letters_are_annealed_alike_everywhere(breaker, each_isa, monkeypatch):
    ciphertext = playfair.encrypt(TEXT, KEY)[:24]
    options = LIMITS | {"crib": "we shall meet", "max_steps": 2_000_000}
    reading = breaker.crack(ciphertext, threads=3, **options)
    monkeypatch.delenv("PRUNEKIT_SIMD")
    assert reading == breaker.crack(ciphertext, threads=1, **options)
    assert "WESHALLMEXET" in reading.plaintext
    assert reading.steps > 0


def test_a_wrong_crib_is_not_believed(breaker, prose):
    options = LIMITS | {"crib": "send more food", "max_steps": 10_000_000}
    assert not breaker.crack(playfair.encrypt(TEXT, KEY), **options)
    with pytest.warns(PrunekitWarning, match="does not have the crib"):
        reading = breaker.crack(playfair.encrypt(prose, KEY), **options)
    assert reading.text.startswith("the keeper of the lighthouse")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"crib": "far too long for it"}, "does not fit anywhere"),
        ({"crib": "b", "crib_at": 2}, "does not fit at letter 2"),
        ({"crib": "thth", "crib_at": 1}, "does not fit"),
        ({"crib": "thisto", "crib_at": 1}, "does not fit"),
        ({"crib": "th", "crib_at": 0}, "crib_at"),
        ({"crib_at": 1}, "needs a crib"),
        ({"crib": "?"}, "crib has no letters"),
        ({"crib": 7}, "must be a str"),
        ({"crib": "a" * 1001}, "more than 1,000 letters"),
    ],
)
def test_bad_cribs(breaker, options, cause):
    with pytest.raises(InvalidInputError, match=cause):
        breaker.crack("ABCDABEF", **options)


def test_likely_words_beside_a_crib_are_not_believed_too_soon(breaker):
    """The message is "denial of something desired as an", from Ambrose Bierce."""
    options = LIMITS | {"seed": 22, "max_steps": 2_000_000, "crib_at": 1}
    reading = breaker.crack("MWZHMIRBQREWVPHZEUGLSAWMRITZ", crib="denial of someth", **options)
    assert reading.text.startswith("denial of something")
    assert not reading.broken or reading.plaintext.startswith("DENIALOFSOMETHINGDESIRED")
