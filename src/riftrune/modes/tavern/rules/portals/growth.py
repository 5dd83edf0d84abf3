"""A portal that is left standing grows. Growth, depth and a twist make up its danger."""

from typing import Final

from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.events import PortalGrew
from riftrune.modes.tavern.rules.portals.definitions import rift_of, rules_at
from riftrune.modes.tavern.rules.state import Portal, TavernState
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import FPS
from riftrune.sim.world import World

MOST_GROWTH: Final = 3


def grow(world: World, portal: Portal) -> bool:
    if portal.growth == MOST_GROWTH:
        return False
    portal.growth += 1
    world.emit(PortalGrew(portal.floor, portal.at, portal.growth))
    return True


def advance(world: World, state: TavernState, frames: int) -> None:
    """A portal does not grow while a hero is behind it."""
    needed = frames_to_grow(world.catalog, state)
    visited = [floors.of(world, player) for player in state.present]
    for portal in state.portals:
        is_standing = portal.stage in ("sealed", "open") and portal.floor not in visited
        if is_standing and portal.growth < MOST_GROWTH:
            portal.grow_frames += frames
            if portal.grow_frames >= needed:
                portal.grow_frames = 0
                grow(world, portal)


def frames_to_grow(catalog: Catalog, state: TavernState) -> int:
    return rift_of(catalog).grow_seconds * FPS * 100 // rules_at(catalog, state.tier).grow_percent


def danger_of(portal: Portal, depth: int) -> int:
    return depth + portal.growth + bool(portal.twist)


def strength_percent(catalog: Catalog, portal: Portal, depth: int) -> int:
    """The health and damage of a floor's enemies, against those of a new portal's first floor."""
    rift = rift_of(catalog)
    return rift.depth_percents[depth - 1] + portal.growth * rift.growth_percent


def boss_gold_of(catalog: Catalog, portal: Portal, depth: int) -> int:
    """The gold that a floor's boss leaves for its danger and its reward, beside its own."""
    rift = rift_of(catalog)
    reward = rift.reward_gold * depth * (portal.reward == "gold" and not portal.is_red)
    return reward + rift.danger_gold * (danger_of(portal, depth) - 1 - portal.fall_growth)
