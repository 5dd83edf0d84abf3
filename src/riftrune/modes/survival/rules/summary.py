"""The results of a Survival run: feats, shards and Cards earned, and damage by source."""

from riftrune.modes.coop.rules.definitions import CARDS, SKILLS, Feat
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.setup import survival_config_of
from riftrune.sim.combat import stat_sources
from riftrune.sim.units import ONE, scale
from riftrune.sim.world import World


def feats_of(world: World, player: int) -> dict[Feat, int]:
    mode = survival_of(world)
    state, survivor = mode.state, mode.state.survivors[player]
    return {
        "wave": state.wave,
        "level": state.level,
        "kills": sum(state.kills.values()),
        "bosses": state.bosses_beaten - (mode.setup.wave - 1) // 10,
        "mazes": state.mazes_solved,
        "casts": sum(survivor.tally.casts_by_element.values()),
        "perfects": survivor.tally.perfects,
        "hops": survivor.tally.hops,
        "revives": survivor.tally.revives,
        "evolutions": sum(bool(world.catalog[SKILLS][name].evolves) for name in survivor.skills),
    }


def shards_earned(world: World, player: int) -> int:
    mode, config = survival_of(world), survival_config_of(world.catalog)
    if mode.setup.boss_mode:
        return 0
    shards = mode.state.shards_found + config.shards_per_wave * mode.state.waves_cleared
    shards += config.shards_per_boss * feats_of(world, player)["bosses"]
    return scale(shards, max(0, stat_sources.sheet_of(world, player).value("shard_gain")), ONE)


def cards_earned(world: World, player: int) -> list[str]:
    """The Cards whose condition this run meets, whether the player has them already or not."""
    if survival_of(world).setup.boss_mode:
        return []
    feats, cards = feats_of(world, player), world.catalog[CARDS].values()
    return [card.id for card in cards if feats[card.earned_by.feat] >= card.earned_by.at_least]


def damage_chart(world: World, player: int) -> list[tuple[str, str, int]]:
    """(kind, id, damage), most first. A kind is skill, card, ability, spell, weapon or status."""
    catalog = world.catalog
    owners = {name: ("ability", name) for name in catalog.abilities}
    for section in (CARDS, SKILLS):
        for perk in catalog.entries[section.name].values():
            owners |= dict.fromkeys(perk.abilities, (section.name, perk.id))
    owners |= {name: ("weapon", weapon) for name, weapon in catalog.node_abilities.items()}
    owners |= {name: ("spell", name) for name in catalog.spells}
    owners |= {status.id: ("status", status.id) for status in catalog.statuses}
    totals: dict[tuple[str, str], int] = {}
    for source, damage in survival_of(world).state.survivors[player].tally.damage_by_source.items():
        weapon = source.partition(".")[0]
        key = owners.get(source) or ("weapon" if weapon in catalog.weapons else "attack", weapon)
        totals[key] = totals.get(key, 0) + damage
    return sorted(((*key, damage) for key, damage in totals.items() if damage), key=lambda e: -e[2])
