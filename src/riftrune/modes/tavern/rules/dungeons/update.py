"""Runs a dungeon's doors, traps and fog while a hero is there."""

from typing import Final

from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.dungeons import discovery, doors, fog, passing, traps
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.sim.kernels.crowd import scans
from riftrune.sim.units import FPS
from riftrune.sim.world import World

STEP_CHECK_FRAMES: Final = 4  # in which nobody walks across a tile


def advance(world: World, state: TavernState) -> None:
    """A dungeon without a hero is left as it is, and its lasting surfaces cost nothing."""
    own = world.state
    if own.tick % STEP_CHECK_FRAMES:
        return
    stood: tuple[list[int], set[int]] | None = None
    for portal in state.portals:
        if portal.dungeon and (heroes := floors.heroes_on(world, portal.floor)):
            own.surfaces_until = max(own.surfaces_until, own.tick + FPS)
            stood = stood or _tiles_stood_on(world)
            doors.advance(world, portal.dungeon, *stood, STEP_CHECK_FRAMES)
            traps.advance(world, portal.dungeon, *stood, STEP_CHECK_FRAMES)
            if len(heroes) > 1 and own.tick % passing.PASS_FRAMES == 0:
                passing.change_places(world, state, heroes)
            for player in heroes:
                if own.tick % fog.LOOK_FRAMES == player * STEP_CHECK_FRAMES % fog.LOOK_FRAMES:
                    discovery.look_around(world, portal.dungeon, player)


def _tiles_stood_on(world: World) -> tuple[list[int], set[int]]:
    """The tile under each living body; and a set of those tiles, for lookups."""
    count = world.state.body_count
    scans.tiles_under(world.bodies.array, count, world.width, world.found)
    listed = world.found[:count].tolist()
    return listed, set(listed)
