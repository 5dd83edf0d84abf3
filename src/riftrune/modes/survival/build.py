"""A player's stats and abilities, worked out in full from their sources."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from riftrune.modes.coop.loadout import Loadout, Source, repeated, source_of, sources_in
from riftrune.modes.survival.setup import pacing_of
from riftrune.modes.survival.state import SurvivalState
from riftrune.sim import abilities, sources
from riftrune.sim.catalog import Catalog
from riftrune.sim.stats import Modifier, Sheet, base_of
from riftrune.sim.world import World


class Line(NamedTuple):
    """One stat of the sheet. `base` and `value` are in the stat's unit, points in fixed point."""

    stat: str
    base: int
    value: int
    points_total: int
    points_lost: int
    parts: tuple[tuple[Source, Modifier], ...]


def sources_of(
    catalog: Catalog, loadout: Loadout, skills: Mapping[str, int], level: int = 1
) -> list[Source]:
    pacing = pacing_of(catalog)
    found = [
        source_of("mode", pacing, 1),
        Source("level", "level", level, repeated(pacing.per_level, level - 1)),
        *sources_in(catalog, loadout),
    ]
    evolved = {catalog.skills[name].evolves: catalog.skills[name] for name in skills}
    for name, rank in skills.items():
        source = source_of("skill", catalog.skills[name], rank)
        # An evolution takes its base's place on the hotbar.
        found.append(
            source._replace(abilities=evolved[name].abilities) if name in evolved else source
        )
    return found


def equip(world: World, state: SurvivalState, player: int) -> None:
    """Bring a fighter's stats and abilities in line with their sources."""
    derive(world, state, player)
    if state.survivors[player].is_present:
        sources.refresh(world, player)


def derive(world: World, state: SurvivalState, player: int) -> None:
    survivor, fighter = state.survivors[player], world.state.fighters[player]
    found = sources_of(world.catalog, survivor.loadout, survivor.skills, state.level)
    fighter.modifiers = tuple(modifier for source in found for modifier in source.modifiers)
    if survivor.extra_hp:
        fighter.modifiers += (Modifier(("max_hp",), survivor.extra_hp),)
    abilities.grant(fighter, {name: s.level for s in found for name in s.abilities})


def stat_sheet(
    catalog: Catalog, found: Iterable[Source], bases: Mapping[str, int] | None = None
) -> dict[str, Line]:
    """Every stat, with its parts. Those without a base of their own take it from `bases`, or 0.

    A damage stat counts the parts of "damage" too, as it does in play.
    """
    parts = [(source, modifier) for source in found for modifier in source.modifiers]
    sheet, lines = Sheet(catalog.stats, [modifier for _, modifier in parts]), {}
    for name, stat in catalog.stats.items():
        also = ("damage",) if name.endswith("_damage") and name != "backstab_damage" else ()
        base = (bases or {}).get(name, base_of(stat))
        own = tuple(part for part in parts if any(s in part[1].stats for s in (name, *also)))
        lines[name] = Line(name, base, *sheet.resolved(name, base, also), own)
    return lines
