"""Validates the assaults' state from a save or a peer, and fits it to changed content."""

from typing import Final

from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.assaults import roads
from riftrune.modes.tavern.rules.assaults.definitions import MOST_STAGES
from riftrune.modes.tavern.rules.assaults.state import Column
from riftrune.modes.tavern.rules.portals.growth import MOST_GROWTH
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.sim.validation.ranges import LAST_TICK, check_counts, check_ids, check_range, require
from riftrune.sim.world import World

MOST_COLUMNS: Final = 32
MOST_WAITING: Final = 500


def _columns(state: TavernState) -> list[Column]:
    raid = state.assaults.raid
    return [*state.assaults.columns, *(raid.columns if raid else ())]


def check(world: World, state: TavernState) -> None:
    assaults = state.assaults
    check_counts(assaults, LAST_TICK)
    check_range("columns", len(assaults.columns), 0, MOST_COLUMNS)
    check_range("stages", len(assaults.stages), 0, MOST_STAGES + 1)
    for stage in assaults.stages:
        check_range("the roads of a stage", len(stage), 1, len(roads.ROADS))
        require(all(road in roads.ROADS for road in stage), "a stage's road")
    if assaults.raid:
        check_counts(assaults.raid, LAST_TICK)
        check_range("a raid's columns", len(assaults.raid.columns), 1, len(floors.DUNGEONS))
        check_range("a raid's growth", assaults.raid.growth, 0, MOST_GROWTH)
    for column in _columns(state):
        check_counts(column, LAST_TICK)
        require(column.road in roads.ROADS, "a road")
        require(world.state.floors[floors.LAND].holds(*column.at), "the start of a column")
    for enemies in (assaults.reinforcements, *(column.enemies for column in _columns(state))):
        check_range("enemies to come", len(enemies), 0, MOST_WAITING)
        check_ids("enemy", enemies, world.catalog.enemies)


def migrate(world: World, state: TavernState, changed: list[str]) -> None:
    """Enemies that are gone do not come."""
    known = world.catalog.enemies
    for enemies in (state.assaults.reinforcements, *(column.enemies for column in _columns(state))):
        changed += [f"enemy.{name}" for name in dict.fromkeys(enemies) if name not in known]
        enemies[:] = [name for name in enemies if name in known]
