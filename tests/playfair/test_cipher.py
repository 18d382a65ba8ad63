import csv
import string
import warnings

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from prunekit import InvalidInputError, PrunekitWarning, playfair
from reference import playfair as reference

SEED = "HW UY RF UL UQ YL QL AE FK DG EO"


def test_square_read_off_by_columns():
    key = {"key": "cryptogram", "fill": "columns"}
    assert playfair.square(**key) == "CBQRDSYEUPFVTHWOIXGKZALMN"
    assert playfair.encrypt("The scheme really works.", **key) == SEED.replace(" ", "")
    assert playfair.decrypt(SEED, **key) == "THESCHEMEREALXLYWORKSX"


def test_published_vectors(shared):
    with (shared / "data" / "playfair_vectors.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) >= 6
    for row in rows:
        key = {name: row[name] for name in ("key", "fill", "alphabet")}
        filler = None if row["filler"] == "none" else row["filler"]
        expected = reference.letters_of(row["ciphertext"], row["alphabet"].lower())
        assert playfair.square(**key) == row["square"]
        assert playfair.encrypt(row["plaintext"], filler=filler, **key) == expected
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            assert playfair.decrypt(row["ciphertext"], **key) == row["prepared"]
        assert len(caught) == (filler is None)


texts = st.text(string.ascii_letters + " .'", max_size=40) | st.text("XQZIJ", max_size=12)


@pytest.mark.parametrize("alphabet", reference.ALPHABETS)
@given(texts, texts, st.sampled_from(["rows", "columns"]), st.sampled_from("XZE"))
def test_agrees_with_the_reference_and_goes_back(alphabet, text, key, fill, filler):
    assume(reference.letters_of(text, alphabet) and reference.letters_of(key, alphabet))
    prepared = reference.prepare(text, alphabet, filler)
    ciphertext = playfair.encrypt(text, key, fill=fill, alphabet=alphabet, filler=filler)
    assert ciphertext == reference.encipher(prepared, reference.square(key, fill, alphabet))
    assert playfair.decrypt(ciphertext, key, fill=fill, alphabet=alphabet) == prepared


@pytest.mark.parametrize(
    ("text", "alphabet", "prepared"),
    [
        ("xx", "ij", "XQXQ"),
        ("xx", "noq", "XZXZ"),
        ("fox", "ij", "FOXQ"),
        ("ij", "ij", "IXIX"),
        ("Café Größe æ™", "ij", "CAFEGROSSEAE"),
        ("r2 d2", "6x6", "R2D2"),
    ],
)
def test_preparation(text, alphabet, prepared):
    ciphertext = playfair.encrypt(text, "key", alphabet=alphabet)
    assert playfair.decrypt(ciphertext, "key", alphabet=alphabet) == prepared


@pytest.mark.parametrize(
    "typed",
    [
        "{HWUYRF}! ULUQ? YLQL… AEFKDGEO",
        "hwuyr fuluq\r\nylqla efkdg eo\n",
        "HW-UY-RF-UL-UQ-YL-QL-AE-FK-DG-EO.",
        f"\ufeff“{SEED}”",
    ],
)
def test_case_and_grouping_do_not_matter(typed):
    assert playfair.decrypt(typed, "key") == playfair.decrypt(SEED, "key")


def test_doubled_pair_is_a_warning():
    ciphertext = playfair.encrypt("kitten", "key", filler=None)
    with pytest.warns(PrunekitWarning, match="doubled pair TT at letter 3"):
        assert playfair.decrypt(ciphertext, "key") == "KITTEN"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: playfair.decrypt("ABC", "key"), r"odd number of letters \(3\)"),
        (lambda: playfair.decrypt("AB\nC7", "key"), "'7' at line 2, position 2.*6x6 has it"),
        (lambda: playfair.decrypt("AQ", "key", alphabet="noq"), "'Q' at position 2"),
        (lambda: playfair.decrypt("AB*D", "key"), r"'\*' at position 3"),
        (lambda: playfair.decrypt(" ", "key"), "ciphertext has no letters"),
        (lambda: playfair.decrypt(b"AB", "key"), "must be a str"),
        (lambda: playfair.encrypt("at 5", "key"), "plaintext has '5' at position 4"),
        (lambda: playfair.encrypt("да", "key"), "plaintext has 'д'"),
        (lambda: playfair.encrypt("hi", "!"), "key has no letters"),
        (lambda: playfair.encrypt("hi", "key", fill="spiral"), "fill must be one of"),
        (lambda: playfair.encrypt("hi", "key", alphabet=5), "alphabet must be one of"),
        (lambda: playfair.encrypt("hi", "key", filler="XY"), "filler must be one letter"),
        (lambda: playfair.encrypt("hi", "key", filler="Q", alphabet="noq"), "filler must be"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(InvalidInputError, match=cause):
        call()


NO_Z = "GOLDENJUBIACFHKMPQRSTVWXY"


@pytest.mark.parametrize("lacking", string.ascii_uppercase.replace("I", ""))
def test_a_whole_square_may_lack_any_letter(lacking):
    cells = (NO_Z + "Z").replace(lacking, "")
    pairs = cells[:24][::-1] + cells[24] + cells[3]
    assert playfair.square(cells.lower()) == cells
    assert playfair.encrypt(pairs, cells) == reference.encipher(pairs, cells)
    assert playfair.decrypt(reference.encipher(pairs, cells), cells) == pairs


def test_a_square_with_j_for_i_is_the_usual_one():
    usual = playfair.square("monarchy")
    assert playfair.square(usual.replace("I", "J")) == usual


@pytest.mark.parametrize(
    ("alphabet", "prepared"),
    [
        ("yz", "IAYXYBOXJAMX"),
        ("noz", "IABOXJAM"),
        ("nox", "IAZQZBOJAM"),
        ("ji", "JAZXZBOXJAMX"),
        ("SX", "IAZQZBOSJAMQ"),
    ],
)
def test_any_letter_is_dropped_or_merged(alphabet, prepared):
    ciphertext = playfair.encrypt("iazz box jam", "golden jubilee", alphabet=alphabet)
    cells = (NO_Z + "Z").replace(alphabet[-1].upper(), "")
    assert ciphertext == reference.encipher(prepared, cells)
    assert playfair.decrypt(ciphertext, "golden jubilee", alphabet=alphabet) == prepared


def test_a_whole_square_loses_no_letter_in_silence():
    with pytest.raises(InvalidInputError, match=r"has Z, which the key's square lacks.*noz.*yz"):
        playfair.encrypt("a maże", NO_Z)
    with pytest.raises(InvalidInputError, match=r"whole square without Z.*noq"):
        playfair.encrypt("a maze", NO_Z, alphabet="noq")
    with pytest.raises(InvalidInputError, match="'Z' at position 2"):
        playfair.decrypt("NZTF", NO_Z)
    assert playfair.decrypt("NZTF", NO_Z, alphabet="yz") == "ITWA"
