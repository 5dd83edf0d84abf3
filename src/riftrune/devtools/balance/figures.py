"""Statistics for the balance tools: rates with 95% confidence intervals, spreads and tables."""

from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import median
from typing import Any, Final

from rich.table import Table

Z_95: Final = 1.96


def share(trials: Iterable[bool]) -> dict[str, Any]:
    """How many trials were true, with Wilson's 95% interval. Without any, there is no rate."""
    results = list(trials)
    count, total = sum(results), len(results)
    if not total:
        return {"count": 0, "of": 0, "rate": None, "low": 0.0, "high": 1.0}
    middle = (count + Z_95**2 / 2) / (total + Z_95**2)
    half = Z_95 * sqrt(count * (total - count) / total + Z_95**2 / 4) / (total + Z_95**2)
    figures = {"rate": count / total, "low": max(0.0, middle - half), "high": middle + half}
    return {"count": count, "of": total} | {key: round(value, 4) for key, value in figures.items()}


def ratio(samples: Sequence[tuple[float, float]], most: float) -> dict[str, Any]:
    """The sum of the parts over the sum of the wholes, from one (part, whole) for each duel.

    The hits of one duel hang together, so the interval counts duels, by the delta method.
    """
    count, total = len(samples), sum(whole for _, whole in samples)
    if not total:
        return {"rate": None, "low": 0.0, "high": most}
    rate, half = sum(part for part, _ in samples) / total, most
    if count > 1:
        squares = sum((part - rate * whole) ** 2 for part, whole in samples)
        half = Z_95 * sqrt(squares * count / (count - 1)) / total
    figures = {"rate": rate, "low": max(0.0, rate - half), "high": min(most, rate + half)}
    return {key: round(value, 4) for key, value in figures.items()}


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


def column_tables(title: str, columns: dict[str, dict[str, str]]) -> list[Table]:
    """Each column has a name and its cells by figure. A table holds two, to fit a terminal."""
    names, found = list(columns), []
    for pair in (names[first : first + 2] for first in range(0, len(names), 2)):
        figures = max((columns[name] for name in pair), key=len)
        rows = [(figure, *(columns[name].get(figure, "-") for name in pair)) for figure in figures]
        found.append(table_of(title, ("Figure", *pair), rows))
    return found


def share_table(title: str, subject: str, shares: dict[str, dict[str, Any]]) -> Table:
    rows = [
        (
            name,
            f"{entry['count']} of {entry['of']}",
            "-" if entry["rate"] is None else f"{entry['rate']:.0%}",
            f"{entry['low']:.0%} to {entry['high']:.0%}",
        )
        for name, entry in shares.items()
    ]
    return table_of(title, (subject, "Count", "Rate", "95% interval"), rows)
