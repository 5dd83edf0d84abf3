"""Every stat of a fighter, with the sources that it is made of."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from riftrune.modes.coop.rules.loadout import Source
from riftrune.sim.combat.stats import Modifier, StatSheet, base_of
from riftrune.sim.definitions.catalog import Catalog


class Line(NamedTuple):
    """One stat of the sheet. `base` and `value` are in the stat's unit, points in fixed point."""

    stat: str
    base: int
    value: int
    points_total: int
    points_lost: int
    parts: tuple[tuple[Source, Modifier], ...]


def stat_sheet(
    catalog: Catalog, found: Iterable[Source], bases: Mapping[str, int] | None = None
) -> dict[str, Line]:
    """Every stat, with its parts. Those without a base of their own take it from `bases`, or 0.

    A damage stat counts the parts of "damage" too, as it does in play.
    """
    parts = [(source, modifier) for source in found for modifier in source.modifiers]
    sheet, lines = StatSheet(catalog.stats, [modifier for _, modifier in parts]), {}
    for name, stat in catalog.stats.items():
        also = ("damage",) if name.endswith("_damage") and name != "backstab_damage" else ()
        base = (bases or {}).get(name, base_of(stat))
        own = tuple(part for part in parts if any(s in part[1].stats for s in (name, *also)))
        lines[name] = Line(name, base, *sheet.resolved(name, base, also), own)
    return lines
