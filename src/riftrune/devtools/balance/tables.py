"""Summarizes a series of figures, and lays results out for the terminal."""

from collections.abc import Iterable, Sequence
from statistics import median

from rich.table import Table


def spread(values: Sequence[float]) -> dict[str, int]:
    return {"min": round(min(values)), "median": round(median(values)), "max": round(max(values))}


def span(figures: dict[str, int]) -> str:
    """A `spread` as text."""
    return "{median} ({min}-{max})".format(**figures)


def table_of(title: str, headers: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> Table:
    table = Table(headers[0], title=title)
    for header in headers[1:]:
        table.add_column(header, justify="right")
    for row in rows:
        table.add_row(*row)
    return table
