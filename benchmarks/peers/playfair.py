"""How often Playfair messages are broken, and how fast, on one core.

    python benchmarks/peers/playfair.py PROSE keyword --letters 30 --messages 1000
    python benchmarks/peers/playfair.py PROSE random --letters 100 --messages 100 --seconds 20
    python benchmarks/peers/playfair.py PROSE random --letters 28 --crib 10 14 18

PROSE is English text, gzipped or not, such as /usr/share/dictd/devil.dict.dz from Debian's
dict-devil. A message starts at one of its sentences. Under a random square it is cut to length, and
counts as right if nine letters in ten are. Under a keyword its last word is kept whole, and every
letter must be right.

A random square gets the steps that this machine takes in --seconds, so load does not change the
result. Their rate is measured first, on random letters, unless --rate gives it.
"""

import argparse
import os
import random
import re
import statistics
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from _rounds import pin_to_one_core, timed

from prunekit import playfair
from prunekit._records import read_text
from prunekit.playfair import _english

LETTERS = "ABCDEFGHIKLMNOPQRSTUVWXYZ"


class Message(NamedTuple):
    plaintext: str
    ciphertext: str
    prose: str


class Result(NamedTuple):
    share_right: float
    broken: bool
    seconds: float


def sentences_of(path: str) -> list[str]:
    """Short ones are mostly headings and signatures."""
    sentences = re.split(r"[.!?]\s|\n\s*\n", read_text(path))
    return [each for each in sentences if len(each.split()) >= 6 and not re.search(r"\d", each)]


def whole_words(prose: str, letters: int) -> str:
    start = re.match(rf"(?:\W*\w){{{letters}}}[\w']*", prose)
    return start[0] if start else prose


def messages(options: argparse.Namespace, keywords: list[str]) -> Iterator[Message]:
    sentences = sentences_of(options.prose)
    draw = random.Random(options.seed)
    for _ in range(options.messages):
        first = draw.randrange(len(sentences) - options.letters // 10)
        prose = " ".join(sentences[first : first + options.letters // 10 + 1])
        key = draw.choice(keywords) if keywords else "".join(draw.sample(LETTERS, 25))
        fill = draw.choice(["rows", "columns"]) if keywords else "rows"
        if keywords:
            ciphertext = playfair.encrypt(whole_words(prose, options.letters), key, fill=fill)
        else:
            ciphertext = playfair.encrypt(prose, key)[: options.letters]
        yield Message(playfair.decrypt(ciphertext, key, fill=fill), ciphertext, prose)


def share_right(message: Message, plaintext: str) -> float:
    same = sum(ours == true for ours, true in zip(plaintext, message.plaintext, strict=False))
    return same / len(message.plaintext)


def report(results: Sequence[Result], needed: float) -> None:
    right = sum(each.share_right >= needed for each in results)
    broken = [each for each in results if each.broken]
    misread = sum(each.share_right < 0.9 for each in broken)
    seconds = [each.seconds for each in results]
    print(f"of {len(results)}: {right} right; {len(broken)} called broken, {misread} wrongly")
    print(f"seconds: mean {statistics.mean(seconds):.3g}, median {statistics.median(seconds):.3g}")


def by_keyword(options: argparse.Namespace) -> None:
    words = [word for word in _english.word_counts() if word.isalpha()]
    bare = sorted(word.upper() for word in words) if options.bare else None
    _english.word_counts.cache_clear()  # reading them is part of the set-up
    seconds, breaker = timed(partial(playfair.Breaker, bare))
    print(f"set-up for {len(words):,} words: {seconds:.2f} s")
    results = []
    for message in list(messages(options, words)):
        seconds, reading = timed(partial(breaker.crack, message.ciphertext, timeout=0))
        results.append(Result(share_right(message, reading.plaintext), reading.broken, seconds))
    report(results, needed=1)


def steps_a_second(breaker: playfair.Breaker, letters: int) -> float:
    noise = playfair.encrypt("".join(random.Random(0).choices(LETTERS, k=letters)), "a")[:letters]
    seconds, reading = timed(partial(breaker.crack, noise, timeout=2, threads=1, seed=0))
    return reading.steps / seconds


def by_annealing(options: argparse.Namespace) -> None:
    breaker = playfair.Breaker()
    rate = options.rate or steps_a_second(breaker, options.letters)
    print(f"{rate / 1e6:.1f} million steps a second", flush=True)
    steps = int(rate * options.seconds)
    results = []
    for seed, message in enumerate(messages(options, [])):
        crack = partial(breaker.crack, timeout=None, threads=1, seed=seed, max_steps=steps)
        if options.crib:
            letters = options.crib[seed % len(options.crib)]
            crack = partial(crack, crib=re.sub(r"[\W_]", "", message.prose)[:letters], crib_at=1)
        found = crack(message.ciphertext)
        result = Result(share_right(message, found.plaintext), found.broken, found.steps / rate)
        results.append(result)
        if options.verbose:
            print(
                f"{seed:3} {result.share_right:4.0%} right, confidence {found.confidence:.3f}, "
                f"{result.seconds:5.2f} s  {found.text[:80]}",
                flush=True,
            )
    report(results, needed=0.9)


def by_colossus(options: argparse.Namespace) -> None:
    results = []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "message.txt")
        quadgrams = options.colossus.with_name("english_quadgrams.txt")
        command = [options.colossus, "-type", "playfair", "-cipher", file, "-logprob"]
        command += ["-ngramsize", "4", "-ngramfile", quadgrams]
        for message in messages(options, []):
            file.write_text(message.ciphertext + "\n")
            before = os.times().children_user
            # Its exit status is 1 even when all is well.
            output = subprocess.run(command, capture_output=True, text=True, check=False).stdout
            texts = re.findall(rf"\b[A-Z]{{{options.letters}}}\b", output)
            share = max(share_right(message, text) for text in texts)
            results.append(Result(share, False, os.times().children_user - before))
    report(results, needed=0.9)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("prose")
    parser.add_argument("square", choices=["keyword", "random"])
    parser.add_argument("--letters", type=int, default=100)
    parser.add_argument("--messages", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--bare", action="store_true", help="give the words as a list with no counts"
    )
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--rate", type=float, help="steps a second")
    parser.add_argument(
        "--crib", type=int, nargs="+", help="give away so many first letters, each number in turn"
    )
    parser.add_argument("--verbose", action="store_true", help="print each reading")
    parser.add_argument("--colossus", type=Path, help="run this program instead, with its defaults")
    options = parser.parse_args()
    pin_to_one_core()
    if options.square == "keyword":
        by_keyword(options)
    elif options.colossus:
        by_colossus(options)
    else:
        by_annealing(options)


if __name__ == "__main__":
    main()
