"""The figures that every benchmark reports."""

from collections.abc import Sequence
from math import ceil
from statistics import median


def summary(samples_seconds: Sequence[float], baseline_ms: float) -> dict[str, float]:
    """The median and the 99th percentile (by nearest rank) of at least one sample."""
    ordered = sorted(samples_seconds)
    return {
        "median_ms": milliseconds(median(ordered)),
        "p99_ms": milliseconds(ordered[ceil(len(ordered) * 99 / 100) - 1]),
        "baseline_ms": round(baseline_ms, 4),
    }


def milliseconds(seconds: float) -> float:
    return round(seconds * 1000, 4)
