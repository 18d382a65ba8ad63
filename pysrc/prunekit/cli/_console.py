"""Notes and warnings, which go to standard error."""

import sys
from contextlib import suppress
from typing import TextIO

from prunekit._bars import bars_hidden


def note(text: str) -> None:
    # Nobody listening on standard error is no reason to stop the work.
    with bars_hidden(), suppress(OSError):
        print(text, file=sys.stderr, flush=True)


def warn(text: str) -> None:
    note(f"warning: {text}")


def show_warning(
    message: Warning | str,
    category: type[Warning],
    filename: str,
    lineno: int,
    file: TextIO | None = None,
    line: str | None = None,
) -> None:
    """Stands in for `warnings.showwarning`."""
    warn(str(message))
