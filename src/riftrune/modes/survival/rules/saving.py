"""Survival's part of the save format, and fitting a saved run to content that has changed."""

from collections.abc import Mapping
from typing import Final

from msgspec.structs import replace

from riftrune.modes.coop.rules.bosses.state import migrate_boss
from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.coop.rules.saving import SaveSchema
from riftrune.modes.survival.rules import boss_fight, levels, party, waves
from riftrune.modes.survival.rules.mode import empty_world, survival_of
from riftrune.modes.survival.rules.setup import MAX_LEVEL, SurvivalSetup
from riftrune.modes.survival.rules.state import SurvivalState, Survivor
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.migration import weapon_or_first
from riftrune.sim.world import World


def _migrate_setup(catalog: Catalog, setup: SurvivalSetup) -> SurvivalSetup:
    entrants = tuple(
        replace(
            entrant,
            weapon=weapon_or_first(catalog, entrant.weapon),
            loadout=entrant.loadout.within(catalog),
            skills=_skills_within(catalog, entrant.skills),
        )
        for entrant in setup.entrants
    )
    scene = {enemy: count for enemy, count in setup.scene.items() if enemy in catalog.enemies}
    return replace(setup, entrants=entrants, scene=scene)


def _migrate_run(world: World) -> list[str]:
    """Returns the ids of what a player had, and got a refund for or lost."""
    catalog, state = world.catalog, survival_of(world).state
    state.released = [
        (player, name) for player, name in state.released if name in catalog.abilities
    ]
    for boss in state.fight.bosses:
        migrate_boss(world, boss, boss_fight.boss_of(catalog, state.wave))
    return [name for survivor in state.survivors for name in _migrate_survivor(catalog, survivor)]


def _migrate_survivor(catalog: Catalog, survivor: Survivor) -> list[str]:
    """Each level of a skill that no longer exists comes back as a pick."""
    before, kept = survivor.skills, _skills_within(catalog, survivor.skills)
    survivor.skills = kept
    survivor.picks = min(MAX_LEVEL, survivor.picks + sum(before.values()) - sum(kept.values()))
    offered = (catalog[SKILLS].get(name) for name in survivor.offer)
    if not all(skill and levels.can_take(catalog, survivor, skill) for skill in offered):
        survivor.offer, survivor.choice_frames = [], 0
    missing = survivor.loadout.missing_from(catalog)
    survivor.loadout = survivor.loadout.within(catalog)
    return [f"skill.{name}" for name, level in before.items() if kept.get(name) != level] + missing


def _skills_within(catalog: Catalog, skills: Mapping[str, int]) -> dict[str, int]:
    known = catalog[SKILLS]
    return {name: min(level, known[name].levels) for name, level in skills.items() if name in known}


def _derive(world: World) -> None:
    state = survival_of(world).state
    for player in range(len(state.survivors)):
        party.derive(world, state, player)
    world.state.horde_modifiers = waves.difficulty_modifiers(world.catalog, state)


SCHEMA: Final = SaveSchema(
    SurvivalSetup,
    SurvivalState,
    empty_world,
    _migrate_setup,
    _migrate_run,
    _derive,
)
