"""Throughput in words: ``31 M lookups/s``. It imports nothing, so asv's scripts can borrow it."""


def rate_unit(kind: str, unit: str, entries: int = 0) -> str:
    """What is counted each second. A build counts its table's entries, where they are known."""
    if entries:
        return "entries/s"
    if kind == "lookup":
        return "lookups/s"
    return f"{unit}/s" if unit.endswith(("s", "x", "y", "h")) else f"{unit}s/s"


def per_second(seconds_per_operation: float, entries: int = 0) -> float:
    return (entries or 1) / seconds_per_operation


def with_prefix(value: float) -> str:
    for scale, prefix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if value >= scale * 0.9995:
            return f"{value / scale:.3g} {prefix}"
    return f"{value:.3g}"


def rate(seconds_per_operation: float, kind: str, unit: str, entries: int = 0) -> str:
    value = per_second(seconds_per_operation, entries)
    return f"{with_prefix(value)} {rate_unit(kind, unit, entries)}"
