import random

import pytest

from fuzz_reader import SEEDS, check

PIECES = [
    *'\n\r\t ,;|:"[]{}<>#\\/.0R\x00\x1b\x07\x85\x9b\u202e\ufeffé',
    "\\u001b",
    "\\ud800",
    "null",
]


@pytest.mark.parametrize("seed", range(len(SEEDS)))
@pytest.mark.filterwarnings("ignore:column .* holds puzzles too")
def test_damaged_files_give_records_or_a_printable_error(tmp_path, seed):
    generator = random.Random(seed)
    for _ in range(12):
        text = SEEDS[seed]
        for _ in range(generator.randint(1, 4)):
            at = generator.randrange(len(text) + 1)
            text = (
                text[:at] + generator.choice(PIECES) + text[at + generator.choice([0, 0, 1, 9]) :]
            )
        check(text.encode(), tmp_path / "input")
