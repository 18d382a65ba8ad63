"""How deep a table a batch pays for, and the tables that this process has built."""

from dataclasses import dataclass, field

from prunekit._core.pyraminx import DIAMETER
from prunekit.tables import _store
from prunekit.tables._catalog import registered
from prunekit.tables._table import Block

COMPLETE = "pyraminx"
# Checking a name at each call would take a fifth of a single solve.
_COMPLETE_TABLE = registered()[COMPLETE]

# A depth, and about how many solves it is the quickest for, with its build counted. The
# measurements are in docs/performance.md.
_CROSSOVERS = ((5, 700), (6, 25_000), (7, 80_000))


@dataclass
class _History:
    solves: int = 0
    partial_tables: dict[int, Block] = field(default_factory=dict)


_history = _History()


def choose(count: int) -> int:
    """The depth for ``count`` more solves. Earlier ones count too, so a loop gets deeper tables."""
    if _store.is_loaded(_COMPLETE_TABLE):
        return DIAMETER
    _history.solves += count
    depth = next((depth for depth, most in _CROSSOVERS if _history.solves <= most), DIAMETER)
    # Reading a saved table is quicker than any build.
    return depth if depth in _history.partial_tables or not _store.is_built(COMPLETE) else DIAMETER


def table(look_ahead: int = DIAMETER) -> tuple[str, Block]:
    """Its name and its bytes."""
    if look_ahead == DIAMETER:
        return COMPLETE, _store.load(_COMPLETE_TABLE)
    name = f"{COMPLETE}-{look_ahead}"
    if look_ahead not in _history.partial_tables:
        _history.partial_tables[look_ahead] = _store.generate(registered()[name], huge=False)
    return name, _history.partial_tables[look_ahead]
