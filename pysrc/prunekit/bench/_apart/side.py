"""One side of a comparison: a Python that has prunekit, and the settings that it runs under."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..._errors import InvalidInputError, quoted

_SETTING = re.compile(r"([A-Za-z_]\w*)=(.*)", re.S)


@dataclass(frozen=True)
class Side:
    python: str
    settings: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def parse(cls, given: str | os.PathLike[str]) -> "Side":
        """Reads ``[NAME=VALUE]... [PYTHON]``, split as a shell would. ``.`` is this Python."""
        text = os.fspath(given) if isinstance(given, os.PathLike) else given
        if not isinstance(text, str) or not text.strip() or "\0" in text:
            raise InvalidInputError(
                f"a side is '.', a Python's path or NAME=VALUE, not {quoted(text)}"
            )
        words = [text] if os.path.isfile(text) else _split(text)  # noqa: PTH113
        settings = {}
        while words and (setting := _SETTING.fullmatch(words[0])):
            if setting[1] in settings:
                raise InvalidInputError(f"the side {text!r} sets {setting[1]} twice")
            settings[setting[1]] = os.path.expanduser(setting[2])  # noqa: PTH111
            words.pop(0)
        if len(words) > 1:
            raise InvalidInputError(f"the side {text!r} must be NAME=VALUE settings, then one path")
        for folder in settings.get("PYTHONPATH", "").split(os.pathsep):
            # Python would ignore it, and both sides would be the same.
            if folder and not Path(folder).exists():
                raise InvalidInputError(f"PYTHONPATH names {folder}, which does not exist")
        return cls(_python(words[0] if words else "."), settings)

    def environment(self) -> dict[str, str]:
        # Idle threads of NumPy's BLAS spin for a while, on the core that is being timed.
        inherited = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        if self.python != sys.executable:
            # It could put this Python's prunekit in place of that one's.
            inherited.pop("PYTHONPATH", None)
        return inherited | dict(self.settings)


def _split(text: str) -> list[str]:
    try:
        return shlex.split(text.replace("\\", "/") if os.name == "nt" else text)
    except ValueError as error:
        raise InvalidInputError(f"the side {text!r} cannot be read: {error}") from None


def _python(word: str) -> str:
    if word == ".":
        return sys.executable
    if found := shutil.which(os.path.expanduser(word)):  # noqa: PTH111
        # Not resolved: a virtual environment's Python is a link that leads out of it.
        return str(Path(found).absolute())
    raise InvalidInputError(
        f"{word} is not a program; give '.', NAME=VALUE, or a Python such as .venv/bin/python"
    )
