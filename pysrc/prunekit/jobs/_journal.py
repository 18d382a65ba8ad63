"""The journal's file: what a job is, and how far it has come. docs/clusters.md gives the format."""

import json
import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import xxhash

from prunekit._atomic import replacing
from prunekit._errors import InvalidInputError
from prunekit.jobs._execution import Result
from prunekit.jobs._files import draft_of

FORMAT = "prunekit journal"
VERSION = 1


@dataclass(frozen=True)
class Identity:
    """All that the output depends on. ``settings`` are as asked for, before any was chosen."""

    prunekit: str
    task: str
    settings: dict[str, Any]
    input_bytes: int
    input_hash: str

    def difference(self, now: "Identity", defaults: Mapping[str, Any]) -> str | None:
        """A setting that is newer than the journal counts as having had its default."""
        if self.task != now.task:
            return f"it was started by another command ({self.task})"
        if (self.input_bytes, self.input_hash) != (now.input_bytes, now.input_hash):
            return "the input has changed"
        changes = [
            f"{name} was {json.dumps(value)} and is now "
            + (json.dumps(now.settings[name]) if name in now.settings else "unknown")
            for name, value in {**defaults, **self.settings}.items()
            if name not in now.settings or now.settings[name] != value
        ]
        return "; ".join(changes) or None


@dataclass(frozen=True)
class Written:
    """The start of the output that is known to be on the disk."""

    records: int = 0
    unanswered: int = 0
    bytes: int = 0
    hash: str = xxhash.xxh3_64_hexdigest(b"")


@dataclass(frozen=True)
class Journal:
    identity: Identity
    chosen: dict[str, Any]
    written: Written = Written()
    early: Mapping[int, Result] = field(default_factory=dict)
    complete: bool = False

    def save(self, path: Path, like: os.stat_result | None = None) -> None:
        """Replaces the file in one step, so that it is always whole.

        It holds answers, so it takes the permissions of the output, ``like``.
        """
        early = [
            {
                "start": start,
                "records": result.records,
                "output": result.output.decode(),
                "errors": result.errors,
                "warnings": result.warnings,
            }
            for start, result in sorted(self.early.items())
        ]
        content = {
            "format": FORMAT,
            "version": VERSION,
            "job": asdict(self.identity),
            "chosen": self.chosen,
            "written": asdict(self.written),
            "early": early,
            "complete": self.complete,
        }
        body = json.dumps(content).encode()
        draft_of(path).unlink(missing_ok=True)
        with replacing(path, draft_of(path), "wb", like) as file:
            file.write(b"%s\n%s\n" % (body, xxhash.xxh3_64_hexdigest(body).encode()))

    @classmethod
    def load(cls, path: Path) -> "Journal":
        body, _, checksum = path.read_bytes().partition(b"\n")
        try:
            if checksum.strip() != xxhash.xxh3_64_hexdigest(body).encode():
                raise ValueError
            content = json.loads(body)
            if (content["format"], content["version"]) == (FORMAT, VERSION):
                return cls(
                    Identity(**content["job"]),
                    content["chosen"],
                    Written(**content["written"]),
                    {shard["start"]: _result_from(shard) for shard in content["early"]},
                    content["complete"],
                )
        except (ValueError, KeyError, TypeError):
            raise InvalidInputError("its journal is damaged") from None
        raise InvalidInputError(f"its journal has version {content['version']}, not {VERSION}")


def _result_from(shard: dict[str, Any]) -> Result:
    errors, warnings = (tuple(map(tuple, shard[kind])) for kind in ("errors", "warnings"))
    return Result(shard["records"], shard["output"].encode(), errors, warnings)
