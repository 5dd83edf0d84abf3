"""What a hero finds on a floor: rooms, keys and cracked walls."""

from typing import Final

from riftrune.modes.tavern.rules.dungeons import events, fog
from riftrune.modes.tavern.rules.dungeons.doors import centre_of
from riftrune.modes.tavern.rules.dungeons.sections import ROOMS
from riftrune.modes.tavern.rules.state import Dungeon
from riftrune.sim import spatial, terrain
from riftrune.sim.geometry import Vector, distance_between
from riftrune.sim.kernels.crowd import senses
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import TILE
from riftrune.sim.world import World

KEY_REACH: Final = 5 * TILE // 4
NOTICING_RANGE: Final = 4 * TILE


def look_around(world: World, dungeon: Dungeon, player: int) -> None:
    body = world.bodies.at[player]
    here = body.x, body.y
    fog.explore(world, dungeon, player)
    for number, room in enumerate(dungeon.rooms):
        if not dungeon.entered >> number & 1 and room.holds(*here):
            dungeon.entered |= 1 << number
            if room.id in world.catalog[ROOMS]:
                world.emit(events.RoomEntered(player, room.id))
    for key in dungeon.keys:
        at = spatial.centre_of(world, key.tile)
        if not key.is_held and distance_between(here, at) <= KEY_REACH:
            key.is_held = True
            world.emit(events.KeyTaken(at, player, key.lock))
    for crack in dungeon.cracks[:]:
        at = centre_of(world, crack.tiles)
        if any(world.tiles.at[tile].block == NOBODY for tile in crack.tiles):
            terrain.swing_door(world, crack.tiles, None)
            dungeon.cracks.remove(crack)
            world.emit(events.SecretOpened(at))
        elif not crack.is_noticed and _faces(world, here, at):
            crack.is_noticed = True
            world.emit(events.CrackNoticed(at, player))


def has_found_lair(world: World, dungeon: Dungeon) -> bool:
    """Whether the party has seen its door, or been inside."""
    lair = dungeon.rooms[-1]
    places = [lair.centre, *(spatial.centre_of(world, tile) for tile in lair.doorways)]
    places += [centre_of(world, door.tiles) for door in dungeon.doors[:1]]
    return any(fog.is_explored(world, at) for at in places)


def _faces(world: World, here: Vector, wall: Vector) -> bool:
    gap = distance_between(here, wall)
    if not TILE // 2 < gap <= NOTICING_RANGE:
        return False
    x, y = (
        end - (end - start) * (3 * TILE // 4) // gap for start, end in zip(here, wall, strict=True)
    )
    return senses.is_in_sight(world.tiles.array, world.width, *here, x, y)
