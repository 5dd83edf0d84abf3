"""Checks a run's own state when it comes from outside: a save, or a peer's snapshot."""

from typing import Final

from msgspec import Struct, structs

from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.survival.rules.boss_checks import check_fight
from riftrune.modes.survival.rules.levels import OFFERED
from riftrune.modes.survival.rules.setup import MAX_LEVEL, SurvivalSetup, check_skills
from riftrune.modes.survival.rules.state import THEMES, SurvivalState, Survivor
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import ONE
from riftrune.sim.validation.ranges import check_ids, check_range
from riftrune.sim.world import World

LARGEST: Final = 1 << 60
MAX_WAVE: Final = 100_000


def check_run(world: World, state: SurvivalState, setup: SurvivalSetup) -> None:
    catalog, seats = world.catalog, len(setup.entrants)
    check_range("survivors", len(state.survivors), seats, seats)
    check_range("fighters", len(world.state.fighters), seats, seats)
    check_range("floors", len(world.state.floors), 1, 1)
    _check_counts(state)
    check_range("wave", state.wave, 1, MAX_WAVE)
    check_range("bosses_beaten", state.bosses_beaten, 0, state.wave)
    check_range("level", state.level, 1, MAX_LEVEL)
    check_range("theme", state.theme, 0, THEMES - 1)
    check_range("wave_size", state.wave_size, 0, 1_000_000)
    for survivor in state.survivors:
        _check_survivor(catalog, survivor)
    for player, ability in state.released:
        check_range("released", player, 0, seats - 1)
        check_ids("ability", [ability], catalog.abilities)
    check_fight(world, state)


def _check_survivor(catalog: Catalog, survivor: Survivor) -> None:
    survivor.loadout.check(catalog)
    check_skills(catalog, survivor.skills)
    _check_counts(survivor)
    _check_counts(survivor.tally)
    check_ids("skill", survivor.offer, catalog[SKILLS])
    check_range("offer", len(survivor.offer), 0, OFFERED)
    check_range("picks", survivor.picks, bool(survivor.offer), MAX_LEVEL)
    check_range("extra_hp", survivor.extra_hp, 0, 1_000_000 * ONE)
    if survivor.offer and not survivor.is_present:
        raise ValueError("an empty seat is choosing a card")


def _check_counts(record: Struct) -> None:
    for name, value in structs.asdict(record).items():
        for number in value.values() if isinstance(value, dict) else (value,):
            if isinstance(number, int):
                check_range(name, number, 0, LARGEST)
