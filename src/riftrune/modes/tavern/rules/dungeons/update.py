"""Runs a dungeon's doors, traps and fog while a hero is there."""

from typing import Final

from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.dungeons import doors, fog, traps
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.sim.rows import ALIVE, FLYING
from riftrune.sim.units import TILE
from riftrune.sim.world import World

STEP_CHECK_FRAMES: Final = 2


def advance(world: World, state: TavernState) -> None:
    """Doors, traps and fog. A dungeon without a hero is left as it is."""
    if world.state.tick % STEP_CHECK_FRAMES:
        return
    stood: tuple[set[int], set[int]] | None = None
    for portal in state.portals:
        if portal.dungeon and (heroes := floors.heroes_on(world, portal.floor)):
            stood = stood or _tiles_stood_on(world)
            doors.advance(world, portal.dungeon, stood[0], STEP_CHECK_FRAMES)
            traps.advance(world, portal.dungeon, stood[1], STEP_CHECK_FRAMES)
            for player in heroes:
                if world.state.tick % fog.LOOK_FRAMES == player * STEP_CHECK_FRAMES:
                    fog.explore(world, portal.dungeon, player)


def _tiles_stood_on(world: World) -> tuple[set[int], set[int]]:
    """The tiles under any body, and those under a body on the ground. Both are for lookups."""
    rows = world.bodies.array[: world.state.body_count]
    tiles, traits = rows["y"] // TILE * world.width + rows["x"] // TILE, rows["traits"]
    is_down = (traits & (ALIVE | FLYING) == ALIVE) & (rows["airborne_until"] < world.state.tick)
    return set(tiles[traits & ALIVE != 0].tolist()), set(tiles[is_down].tolist())
