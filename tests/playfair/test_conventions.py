"""`crack` finds the square's missing letter and the filler."""

import random
import string

import pytest

from command_line import run_cli
from prunekit import playfair
from reference import playfair as reference

LIMITS = {"seed": 0, "timeout": None, "max_steps": 10**7}
RARE = " The major enjoyed a jar of jam just before the judge came back to fix a quiet evening."


def square_without(letter):
    return "".join(random.Random(1).sample(string.ascii_uppercase.replace(letter, ""), 25))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "alphabet",
    ["noq", "nob", *(pytest.param(each, marks=pytest.mark.slow) for each in ("noz", "ck"))],
)
def test_the_missing_letter_of_a_random_square(breaker, prose, alphabet):
    key = square_without(alphabet[-1].upper())
    ciphertext = playfair.encrypt(prose + RARE, key, alphabet=alphabet)
    reading = breaker.crack(ciphertext, **LIMITS)
    assert (reading.broken, reading.alphabet) == (True, alphabet)
    assert reading.plaintext == playfair.decrypt(ciphertext, key, alphabet=alphabet)
    assert "of jam just before the judge" in reading.text


@pytest.mark.parametrize("alphabet", ["noq", "noz"])
def test_the_missing_letter_of_a_keyword_square(breaker, alphabet):
    text = "the judge will meet us at the old mill"
    reading = breaker.crack(playfair.encrypt(text, "monarchy", alphabet=alphabet), timeout=0)
    assert (reading.broken, reading.text, reading.alphabet) == (True, text, alphabet)
    assert "monarchy" in reading.keywords


@pytest.mark.parametrize("alphabet", ["ij", "yz", "ck"])
def test_either_of_two_letters_stands_for_one_cell(breaker, prose, alphabet):
    key = square_without(alphabet[1].upper())
    ciphertext = playfair.encrypt(prose + RARE, key, alphabet=alphabet)
    draw = random.Random(0)
    either = alphabet.upper()
    written = "".join(draw.choice(either) if each in either else each for each in ciphertext)
    assert set(either) < set(written)
    reading = breaker.crack(written, **LIMITS)
    assert (reading.broken, reading.alphabet) == (True, alphabet)
    assert reading.plaintext == playfair.decrypt(ciphertext, key, alphabet=alphabet)


@pytest.mark.parametrize("filler", "XQZ")
def test_fillers_go_and_letters_like_them_stay(breaker, filler):
    text = "we shall see the hazard of a little luxury at the bazaar and tell all the good men"
    reading = breaker.crack(playfair.encrypt(text, "monarchy", filler=filler), timeout=0)
    assert (reading.text, reading.filler) == (text, filler)
    assert reading.plaintext == reference.prepare(text, filler=filler)


def test_fillers_that_split_no_pair_or_are_mixed(breaker):
    assert breaker.split("ALXLISWELXLATTHEMILQLX") == "all is well at the mill"


def test_a_name_proves_no_filler(breaker):
    assert "azak" in breaker.split(reference.prepare("we met qwazakh there")).replace(" ", "")


def test_the_command_names_an_alphabet_that_it_found():
    ciphertext = playfair.encrypt("the judge will meet us at noon", "monarchy", alphabet="noq")
    assert run_cli("playfair", "crack", ciphertext).out.endswith("by rows, alphabet noq)\n")
