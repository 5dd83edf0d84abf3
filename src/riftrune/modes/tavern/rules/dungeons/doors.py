"""The doors of a dungeon."""

from functools import lru_cache
from typing import Final

from riftrune.modes.tavern.rules.events import DoorMoved
from riftrune.modes.tavern.rules.state import Door, Dungeon
from riftrune.sim import spatial, terrain
from riftrune.sim.world import World

DOOR_OPEN_FRAMES: Final = 60


def advance(world: World, dungeon: Dungeon, stood_on: set[int], frames: int) -> None:
    """Doors stop sight and shots. They open for whoever comes, and shut by themselves."""
    for door in dungeon.doors:
        was_open = door.open_frames > 0
        if not stood_on.isdisjoint(_threshold(door.tiles, world.width)):
            door.open_frames = DOOR_OPEN_FRAMES
        elif was_open:
            door.open_frames = max(0, door.open_frames - frames)
        if was_open != (door.open_frames > 0):
            _swing(world, door)


def _swing(world: World, door: Door) -> None:
    terrain.swing_door(world, door.tiles, None if door.open_frames else "door")
    (x, y), (other_x, other_y) = (spatial.centre_of(world, tile) for tile in door.tiles)
    world.emit(DoorMoved(((x + other_x) // 2, (y + other_y) // 2), door.open_frames > 0))


@lru_cache(maxsize=256)
def _threshold(tiles: tuple[int, int], width: int) -> tuple[int, ...]:
    """The door's tiles, and those before and behind it."""
    through = width if tiles[1] - tiles[0] == 1 else 1
    return tuple(tile + step * through for tile in tiles for step in (-1, 0, 1))
