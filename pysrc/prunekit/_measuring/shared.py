"""The workloads that ``prunekit-bench`` runs too.

Each is a row of its puzzle's ``_workloads/shared.csv``. The rows are also C++ initialisers, which
CMake compiles into that program. Both sides make a row's inputs, and must reach its hashes.
"""

import csv
from pathlib import Path
from typing import Any, NamedTuple

from .model import Kind, PinnedWorkload, Tier


class Row(NamedTuple):
    """``setting`` is a number whose meaning is the workload's own, such as a length limit.

    ``inputs`` is the hash of the inputs. ``answers`` is that of what every right answer has in
    common, such as the solutions' lengths, and is empty where the check needs none.
    """

    id: str
    kind: Kind
    unit: str
    tier: Tier
    table: str
    operations: int
    setting: int
    seed: int
    table_bytes: int
    entries: int
    inputs: str
    answers: str

    def workload(self, **details: Any) -> PinnedWorkload:
        name, _, layout = self.id.rstrip("]").partition("[")
        return PinnedWorkload(
            name=name,
            layout=layout,
            kind=self.kind,
            unit=self.unit,
            tier=self.tier,
            operations=self.operations,
            table_bytes=self.table_bytes,
            entries=self.entries,
            input_hash=self.inputs,
            **details,
        )


def rows_beside(module_file: str, start: str = "") -> list[Row]:
    """The rows whose ids have this start."""
    lines = Path(module_file).with_name("shared.csv").read_text("utf-8").splitlines()
    chosen = (line for line in lines if line.startswith(f'"{start}'))
    rows: list[list[Any]] = [
        [cell if isinstance(cell, str) else int(cell) for cell in row]
        for row in csv.reader(chosen, skipinitialspace=True, quoting=csv.QUOTE_NONNUMERIC)
    ]
    return [Row(*row) for row in rows]
