"""Survival's part of the save format, and fitting a saved run to content that has changed."""

from collections.abc import Mapping
from typing import Final

from msgspec.structs import replace

from riftrune.modes.coop.rules.bosses.state import migrate_boss
from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.coop.rules.saving import SaveSchema
from riftrune.modes.survival.rules import boss_fight, party
from riftrune.modes.survival.rules.builds import boons, characters, offers, slots
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS
from riftrune.modes.survival.rules.depths import rule as depths
from riftrune.modes.survival.rules.enemies import director, waves
from riftrune.modes.survival.rules.enemies.elite_definitions import TRAITS
from riftrune.modes.survival.rules.enemies.event_definitions import EVENTS
from riftrune.modes.survival.rules.floor import floor_rules
from riftrune.modes.survival.rules.mode import empty_world, survival_of
from riftrune.modes.survival.rules.setup import MAX_LEVEL, SurvivalSetup
from riftrune.modes.survival.rules.sites.checks import migrate_sites
from riftrune.modes.survival.rules.sites.definitions import SITES
from riftrune.modes.survival.rules.state import Option, SurvivalState, Survivor
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.migration import weapon_or_first
from riftrune.sim.serialization import Plain
from riftrune.sim.world import World


def _migrate_setup(catalog: Catalog, setup: SurvivalSetup) -> SurvivalSetup:
    entrants = tuple(
        replace(
            entrant,
            weapon=weapon_or_first(catalog, entrant.weapon),
            loadout=entrant.loadout.within(catalog),
            character=characters.known_or_none(catalog, entrant.character),
            skills=_skills_within(catalog, entrant.skills),
            boons=_boons_within(catalog, entrant.boons),
        )
        for entrant in setup.entrants
    )
    scene = {enemy: count for enemy, count in setup.scene.items() if enemy in catalog.enemies}
    elites = tuple(
        order
        for order in setup.scene_elites
        if order.enemy in ("", *catalog.enemies) and catalog[TRAITS].keys() >= {*order.traits}
    )
    return replace(
        setup,
        entrants=entrants,
        scene=scene,
        scene_elites=elites,
        scene_events=tuple(name for name in setup.scene_events if name in catalog[EVENTS]),
        scene_sites={name: at for name, at in setup.scene_sites.items() if name in catalog[SITES]},
    )


def _migrate_run(world: World) -> list[str]:
    """Returns the ids of what a player had, and got a refund for or lost."""
    catalog, state = world.catalog, survival_of(world).state
    state.released = [
        (player, name) for player, name in state.released if name in catalog.abilities
    ]
    for boss in state.fight.bosses:
        migrate_boss(world, boss, boss_fight.boss_of(catalog, state.wave))
    lost = migrate_sites(catalog, state)
    lost += [name for survivor in state.survivors for name in _migrate_survivor(catalog, survivor)]
    lost += director.migrate(world, state) + floor_rules.migrate(catalog, state.floor)
    return lost + depths.migrate(world, state, survival_of(world).setup.depth)


def _migrate_survivor(catalog: Catalog, survivor: Survivor) -> list[str]:
    """Each level of a skill that no longer exists comes back as a pick."""
    before, kept = survivor.skills, _skills_within(catalog, survivor.skills)
    survivor.skills = kept
    survivor.picks = min(MAX_LEVEL, survivor.picks + sum(before.values()) - sum(kept.values()))
    if not all(_exists(catalog, option) for option in survivor.offer):
        offers.withdraw(survivor)
    missing = (
        survivor.loadout.missing_from(catalog)
        + characters.migrate(catalog, survivor)
        + _migrate_boons(catalog, survivor)
    )
    survivor.loadout = survivor.loadout.within(catalog)
    return [f"skill.{name}" for name, level in before.items() if kept.get(name) != level] + missing


def _migrate_boons(catalog: Catalog, survivor: Survivor) -> list[str]:
    """Each rank of a boon that no longer exists comes back as a pick."""
    before, survivor.boons = survivor.boons, _boons_within(catalog, survivor.boons)
    gone = [name for name in before if name not in survivor.boons]
    survivor.picks = min(MAX_LEVEL, survivor.picks + sum(before[name] for name in gone))
    boons.forget_missing(catalog, survivor.boons, survivor.boon_state)
    return [f"boon.{name}" for name in gone]


def _boons_within(catalog: Catalog, ranks: Mapping[str, int]) -> dict[str, int]:
    return {name: rank for name, rank in ranks.items() if name in catalog[BOONS]}


def _exists(catalog: Catalog, option: Option) -> bool:
    is_known = option.id in (catalog[SKILLS] if option.kind == "skill" else catalog[BOONS])
    return is_known and option.rank <= slots.top_rank(catalog, option.kind, option.id)


def _skills_within(catalog: Catalog, skills: Mapping[str, int]) -> dict[str, int]:
    known = catalog[SKILLS]
    return {name: min(level, known[name].levels) for name, level in skills.items() if name in known}


def _derive(world: World) -> None:
    state = survival_of(world).state
    for player in range(len(state.survivors)):
        party.derive(world, state, player)
    world.state.horde_modifiers = waves.difficulty_modifiers(world.catalog, state)


def _from_version_1(data: Plain) -> Plain:
    """An offer was a list of skills' ids."""

    def upgraded(survivor: Plain) -> Plain:
        levels = dict(survivor["skills"])
        offer = [
            {"kind": "skill", "id": s, "rank": levels.get(s, 0) + 1} for s in survivor["offer"]
        ]
        return survivor | {"offer": offer}

    try:
        survivors = [upgraded(survivor) for survivor in data["run"]["survivors"]]
    except (KeyError, TypeError, ValueError):
        raise ValueError("its survivors are damaged") from None
    return data | {"run": data["run"] | {"survivors": survivors}}


SCHEMA: Final = SaveSchema(
    SurvivalSetup,
    SurvivalState,
    empty_world,
    _migrate_setup,
    _migrate_run,
    _derive,
    format_migrations=(_from_version_1,),
)
