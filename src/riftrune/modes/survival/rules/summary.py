"""The results of a Survival run: feats and shards earned, and damage by source."""

from collections import Counter
from typing import Final

from riftrune.modes.coop.rules.definitions import CARDS, SKILLS
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS, EPIC
from riftrune.modes.survival.rules.depths.definitions import depth_at
from riftrune.modes.survival.rules.feats import part_of
from riftrune.modes.survival.rules.floor.definitions import FLOOR_RULES
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.setup import survival_config_of
from riftrune.modes.survival.rules.sites.definitions import SITES
from riftrune.modes.survival.rules.state import Survivor
from riftrune.sim.combat import stat_sources
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import ONE, scale
from riftrune.sim.world import World

_FEATS_OF_SITES: Final = {
    kind: f"{kind}s" for kind in ("chest", "shrine", "anvil", "trial", "seal")
}


def feats_of(world: World, player: int) -> dict[str, int]:
    """A part of a feat has a key such as "casts.element.fire"."""
    survivor = survival_of(world).state.survivors[player]
    return {
        **_party_feats(world),
        **_site_feats(world),
        **_own_feats(survivor),
        "tiles": survival_of(world).state.floor.tiles_broken[player],
        **_build_feats(world.catalog, survivor),
        **_damage_feats(world, player),
    }


def shards_earned(world: World, player: int) -> int:
    state = survival_of(world).state
    part = part_of(state, state.survivors[player].feats, since_arrival=True)
    return scale(full_shards(world, player), part)


def full_shards(world: World, player: int) -> int:
    """What the player would earn without idling."""
    mode, config = survival_of(world), survival_config_of(world.catalog)
    if mode.setup.boss_mode:
        return 0
    shards = mode.state.shards_found + config.shards_per_wave * mode.state.waves_cleared
    shards += config.shards_per_boss * _bosses_beaten(world)
    shards = shards * depth_at(world.catalog, mode.setup.depth).shards_percent // 100
    return scale(shards, max(0, stat_sources.sheet_of(world, player).value("shard_gain")), ONE)


def _bosses_beaten(world: World) -> int:
    mode = survival_of(world)
    return mode.state.bosses_beaten - (mode.setup.wave - 1) // 10


def _party_feats(world: World) -> dict[str, int]:
    state = survival_of(world).state
    return {
        "wave": state.wave,
        "waves": state.waves_cleared,
        "level": state.level,
        "wins": int(state.is_won),
        "bosses": _bosses_beaten(world),
        "mazes": state.mazes_solved,
        "landslide": state.floor.best_streak,
        "kills": sum(state.kills.values()),
        **{f"kills.enemy.{enemy}": kills for enemy, kills in state.kills.items()},
    }


def _site_feats(world: World) -> Counter[str]:
    feats = Counter[str]()
    for name, count in survival_of(world).state.sites.completed.items():
        if (site := world.catalog[SITES].get(name)) and site.kind in _FEATS_OF_SITES:
            feats[_FEATS_OF_SITES[site.kind]] += count
    return feats


def _own_feats(survivor: Survivor) -> dict[str, int]:
    tally = survivor.tally
    return {
        "casts": sum(tally.casts_by_element.values()),
        **{f"casts.element.{name}": casts for name, casts in tally.casts_by_element.items()},
        **{f"casts.spell.{name}": casts for name, casts in tally.casts_by_spell.items()},
        "perfects": tally.perfects,
        "hops": tally.hops,
        "revives": tally.revives,
        "reactions": tally.reactions,
        "falls": tally.falls,
        "elites": tally.elites,
        "damage_taken": tally.damage_taken // ONE,
        **survivor.feats.counts,
    }


def _build_feats(catalog: Catalog, survivor: Survivor) -> dict[str, int]:
    evolutions = sum(bool(catalog[SKILLS][name].evolves) for name in survivor.skills)
    return {
        "skills": len(survivor.skills) - evolutions,
        "evolutions": evolutions,
        "boons": len(survivor.boons),
        "epic_boons": sum(rank >= EPIC for rank in survivor.boons.values()),
        "duo_boons": sum(bool(catalog[BOONS][name].elements) for name in survivor.boons),
    }


def _damage_feats(world: World, player: int) -> Counter[str]:
    """An evolution's damage counts for its base, and an element's is that of its spells."""
    catalog, feats = world.catalog, Counter[str]()
    for kind, name, damage in damage_chart(world, player):
        feats["damage"] += damage // ONE
        if kind == "skill":
            feats[f"damage.skill.{catalog[SKILLS][name].evolves or name}"] += damage // ONE
        elif kind == "spell":
            feats[f"damage.spell.{name}"] += damage // ONE
            feats[f"damage.element.{catalog.spells[name].element}"] += damage // ONE
    return feats


def damage_chart(world: World, player: int) -> list[tuple[str, str, int]]:
    """(kind, id, damage), most first. A kind is the name of a section, such as skill or boon."""
    catalog = world.catalog
    owners = {name: ("ability", name) for name in catalog.abilities}
    for section in (CARDS, SKILLS, BOONS):
        for perk in catalog.entries[section.name].values():
            owners |= dict.fromkeys(perk.abilities, (section.name, perk.id))
    owners |= {name: ("weapon", weapon) for name, weapon in catalog.node_abilities.items()}
    owners |= {name: ("spell", name) for name in catalog.spells}
    owners |= {status.id: ("status", status.id) for status in catalog.statuses}
    owners |= {rule.attack: ("floor_rule", rule.id) for rule in catalog[FLOOR_RULES].values()}
    totals: dict[tuple[str, str], int] = {}
    for source, damage in survival_of(world).state.survivors[player].tally.damage_by_source.items():
        weapon = source.partition(".")[0]
        key = owners.get(source) or ("weapon" if weapon in catalog.weapons else "attack", weapon)
        totals[key] = totals.get(key, 0) + damage
    return sorted(((*key, damage) for key, damage in totals.items() if damage), key=lambda e: -e[2])
