"""The input of a command that takes a single puzzle."""

import sys
from collections.abc import Sequence

import click

from prunekit._records import STDIN, read_text


def one_text(words: Sequence[str], noun: str, limit: int = 1 << 24) -> str:
    """The arguments joined, or else all of standard input."""
    if words and list(words) != [STDIN]:
        return " ".join(words)
    piped = sys.stdin is not None and not sys.stdin.isatty()
    text = read_text(STDIN, limit) if words or piped else ""
    if not text.strip():
        raise click.UsageError(f"give {noun}")
    return text
