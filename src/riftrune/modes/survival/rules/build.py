"""A player's stats and abilities, worked out in full from their sources."""

from collections.abc import Mapping

from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.coop.rules.loadout import Loadout, Source, repeated, source_of, sources_in
from riftrune.modes.survival.rules.setup import survival_config_of
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim.combat import stat_sources
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.fighter import abilities
from riftrune.sim.world import World


def sources_of(
    catalog: Catalog, loadout: Loadout, skills: Mapping[str, int], level: int = 1
) -> list[Source]:
    config = survival_config_of(catalog)
    found = [
        source_of("mode", config, 1),
        Source("level", "level", level, repeated(config.per_level, level - 1)),
        *sources_in(catalog, loadout),
    ]
    evolved = {catalog[SKILLS][name].evolves: catalog[SKILLS][name] for name in skills}
    for name, rank in skills.items():
        source = source_of("skill", catalog[SKILLS][name], rank)
        # An evolution takes its base's place on the hotbar.
        found.append(
            source._replace(abilities=evolved[name].abilities) if name in evolved else source
        )
    return found


def equip(world: World, state: SurvivalState, player: int) -> None:
    """Bring a fighter's stats and abilities in line with their sources."""
    derive(world, state, player)
    if state.survivors[player].is_present:
        stat_sources.refresh(world, player)


def derive(world: World, state: SurvivalState, player: int) -> None:
    survivor, fighter = state.survivors[player], world.state.fighters[player]
    found = sources_of(world.catalog, survivor.loadout, survivor.skills, state.level)
    fighter.modifiers = tuple(modifier for source in found for modifier in source.modifiers)
    if survivor.extra_hp:
        fighter.modifiers += (Modifier(("max_hp",), survivor.extra_hp),)
    abilities.grant(fighter, {name: s.level for s in found for name in s.abilities})
