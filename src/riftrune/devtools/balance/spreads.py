"""A series of figures in three numbers."""

from collections.abc import Sequence
from statistics import median


def spread(values: Sequence[float]) -> dict[str, int]:
    return {"min": round(min(values)), "median": round(median(values)), "max": round(max(values))}


def span(figures: dict[str, int]) -> str:
    return "{median} ({min}-{max})".format(**figures)
