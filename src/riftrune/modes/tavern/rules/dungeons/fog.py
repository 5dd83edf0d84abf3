"""The fog of war: what the party has seen of a dungeon, and what it sees now."""

from typing import Any, Final

import numpy as np

from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.portals import twists
from riftrune.modes.tavern.rules.state import Dungeon, TavernState
from riftrune.sim.geometry import Vector
from riftrune.sim.kernels.crowd import senses
from riftrune.sim.rows import new_ints
from riftrune.sim.units import TILE
from riftrune.sim.world import World

RADIUS: Final = 14 * TILE
LOOK_FRAMES: Final = 8


def explore(world: World, dungeon: Dungeon, player: int) -> None:
    seen = np.array(dungeon.seen, np.int64)
    _look(world, player, seen)
    dungeon.seen = seen.tolist()


def explored(dungeon: Dungeon) -> Any:
    """A boolean for each row and column of its floor."""
    return _unpacked(np.array(dungeon.seen, np.int64))


def visible(world: World, floor: int) -> Any:
    """Like `explored`, for what the heroes on a floor see now. On the land, that is everything."""
    rows = world.state.floors[floor].height
    if floor == floors.LAND:
        return np.ones((rows, floors.SIDE_TILES), bool)
    seen = new_ints(rows)
    for player in floors.heroes_on(world, floor):
        _look(world, player, seen)
    return _unpacked(seen)


def is_explored(world: World, at: Vector) -> bool:
    if (number := floors.at(at[1])) == floors.LAND:
        return True
    dungeon = world.mode_state(TavernState).portals[number - 1].dungeon
    floor = world.state.floors[number]
    if not (dungeon and floor.holds(*at)):
        return False
    return bool(dungeon.seen[at[1] // TILE - floor.top] >> at[0] // TILE - floor.left & 1)


def _look(world: World, player: int, seen: Any) -> None:
    body, floor = world.bodies.at[player], world.state.floors[floors.of(world, player)]
    area = floor.left, floor.top, floor.width
    portal = world.mode_state(TavernState).portals[floors.of(world, player) - 1]
    radius = twists.sight_in(world.catalog, portal, RADIUS)
    senses.reveal(world.tiles.array, world.width, (body.x, body.y, radius), area, seen)
    if floor.holds(body.x, body.y):  # even in smog, they know the tiles around them
        column, row = body.x // TILE - floor.left, body.y // TILE - floor.top
        seen[max(0, row - 1) : row + 2] |= 7 << column >> 1 & (1 << floor.width) - 1


def _unpacked(rows: Any) -> Any:
    return rows[:, None] >> np.arange(floors.SIDE_TILES) & 1 != 0
