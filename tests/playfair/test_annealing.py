import random

import numpy as np
import pytest

from prunekit import InvalidInputError, PrunekitWarning, _core, playfair
from reference import playfair as reference
from workload_pins import check_workload, pinned

SIGNATURES = {
    "playfair.sweep": "0:fdd942381df2c115",
    "playfair.anneal": "1310720:898a978dd7301039",
    "playfair.anneal_long": "4194304:287bc6f3c8ccda92",
    "playfair.build": "0:6ffa266eb264c622",
}
PT_109 = """KXJEY UREBE ZWEHE WRYTU HEYFS KREHE GOYFI WTTTU OLKSY CAJPO
BOTEI ZONTX BYBNT GONEY CUZWR GDSON SXBOU YWRHE BAAHY USEDQ"""


def random_square(seed, alphabet="ij"):
    return "".join(random.Random(seed).sample(reference.ALPHABETS[alphabet], 25))


def noise(seed, letters):
    draw = random.Random(seed)
    return "".join("".join(draw.sample(reference.ALPHABETS["ij"], 2)) for _ in range(letters // 2))


@pytest.mark.parametrize(("alphabet", "filler"), [("ij", "X"), ("noq", "X"), ("ij", "Q")])
def test_breaks_a_random_square(prose, alphabet, filler):
    convention = {"alphabet": alphabet, "filler": filler}
    ciphertext = playfair.encrypt(prose, random_square(1, alphabet), **convention)
    reading = playfair.crack(ciphertext, seed=0, timeout=None, max_steps=10**7, **convention)
    assert reading.broken
    assert (reading.method, reading.keywords, reading.fill) == ("annealing", (), None)
    assert reading.text == prose.lower().replace(",", "").replace(".", "")
    assert playfair.decrypt(ciphertext, reading.square, alphabet=alphabet) == reading.plaintext
    assert 0 < reading.steps < 10**7


def test_square_is_shifted_to_show_a_key_phrase(breaker, prose):
    ciphertext = playfair.encrypt(prose + " A lazy fox just quit.", "royal new zealand navy")
    reading = breaker.crack(ciphertext, seed=0, timeout=None, max_steps=10**7)
    assert reading.square == playfair.square("royal new zealand navy")


def test_rare_letters_late_in_a_long_message(breaker, prose):
    text = 3 * prose + " Five dozen quick zebras exit the maze."
    reading = breaker.crack(playfair.encrypt(text, random_square(2)), seed=0, timeout=None)
    assert reading.plaintext == reference.prepare(text)


def test_same_on_any_threads_and_instruction_set(breaker, prose, each_isa, monkeypatch):
    ciphertext = playfair.encrypt(prose, random_square(3))[:70]
    limits = {"seed": 4, "timeout": None, "max_steps": 900_000}
    reading = breaker.crack(ciphertext, threads=3, **limits)
    monkeypatch.delenv("PRUNEKIT_SIMD")
    assert reading == breaker.crack(ciphertext, threads=1, **limits)
    assert reading.steps >= 900_000


@pytest.mark.parametrize("letters", [2, 4, 10, 20, 34, 36, 60, 300])
def test_random_letters_are_not_broken(breaker, letters):
    for seed in range(10):
        steps = 10**6 if seed == 0 else 0
        reading = breaker.crack(noise(seed, letters), seed=0, timeout=None, max_steps=steps)
        assert not reading
        assert reading.confidence < 0.9
        assert len(reading.plaintext) == letters


@pytest.mark.parametrize("pattern", ["AB" * 40, "ABCD" * 30, "QWERTYUIOP" * 10])
def test_patterns_are_not_broken(breaker, pattern):
    assert not breaker.crack(pattern, seed=0, timeout=None, max_steps=10**6)


def test_time_limit_returns_the_best_so_far(breaker):
    reading = breaker.crack(noise(0, 100), timeout=0.1)
    assert not reading.broken
    assert playfair.decrypt(noise(0, 100), reading.square) == reading.plaintext


def test_raising_from_progress_stops_it(breaker):
    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        breaker.crack(noise(0, 100), timeout=None, progress=interrupt)


def test_six_by_six(prose):
    key = "".join(random.Random(1).sample(reference.ALPHABETS["6x6"], 36))
    ciphertext = playfair.encrypt(prose, key, alphabet="6x6")
    reading = playfair.crack(ciphertext, alphabet="6x6", seed=0, timeout=None, max_steps=3 * 10**7)
    assert (reading.broken, reading.method) == (True, "annealing")
    assert reading.plaintext == reference.prepare(prose, "6x6")
    assert playfair.decrypt(ciphertext, reading.square, alphabet="6x6") == reading.plaintext


def test_six_by_six_noise_is_alike_everywhere_and_not_broken(each_isa, monkeypatch):
    options = {"alphabet": "6x6", "seed": 1, "timeout": None, "max_steps": 1_000_000}
    reading = playfair.crack(noise(0, 62), threads=2, **options)
    monkeypatch.delenv("PRUNEKIT_SIMD")
    assert reading == playfair.crack(noise(0, 62), threads=1, **options)
    assert (reading.broken, reading.steps >= 1_000_000) == (False, True)


@pytest.mark.parametrize(
    "wrong", [{"timeout": -1}, {"threads": 0}, {"seed": -1}, {"max_steps": 0.5}]
)
def test_bad_limits(breaker, wrong):
    with pytest.raises(InvalidInputError, match=next(iter(wrong))):
        breaker.crack("ABCD", **wrong)


@pytest.mark.parametrize(
    ("symbols", "ends", "weights", "alphabet"),
    [
        (b"\x19", [1], [1], range(25)),
        (b"\0", [2], [1], range(25)),
        (b"\0", [1, 1], [1, 1], range(25)),
        (b"\0", [1], [], range(25)),
        (b"\0", [1], [np.nan], range(25)),
        (b"", [], [], range(25)),
        (b"\0", [1], [1], [0] * 25),
        (b"\0", [1], [1], range(24)),
    ],
)
def test_core_refuses_wrong_arrays(symbols, ends, weights, alphabet):
    with pytest.raises(InvalidInputError):
        _core.playfair.Keywords(
            symbols, np.array(ends, np.uint32), np.array(weights, float), bytes(alphabet)
        )


@pytest.mark.parametrize(("workload", "signature"), pinned("playfair", SIGNATURES))
def test_workloads(workload, signature):
    check_workload(workload, signature)


@pytest.mark.slow
def test_pt_109(breaker):
    with pytest.warns(PrunekitWarning, match="doubled pair TT"):
        reading = breaker.crack(PT_109, seed=0, timeout=None, max_steps=10**7)
    assert reading.broken
    assert reading.text.startswith("pt boat one owe nine lost in action in blackett strait")
