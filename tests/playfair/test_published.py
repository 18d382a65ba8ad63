"""Messages as others have published them."""

import csv
import json
import re

import pytest

from command_line import run_cli


def letters_of(plaintext):
    """Some of the published plaintexts have their fillers."""
    return re.sub("[XQ]", "", plaintext)


@pytest.mark.slow
def test_each_is_broken_with_its_options(shared):
    with (shared / "data" / "playfair_real.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert len(rows) >= 12
    limits = ("--seed", 0, "--timeout", "inf", "--max-steps", 400_000_000)
    missed = []
    for row in rows:
        options = row["options"].split()
        done = run_cli("playfair", "crack", "--json", *limits, *options, stdin=row["ciphertext"])
        entry = json.loads(done.out)
        start = letters_of(row["plaintext_starts"])
        if not (entry["broken"] and letters_of(entry["plaintext"]).startswith(start)):
            missed.append(row["name"])
    assert not missed
