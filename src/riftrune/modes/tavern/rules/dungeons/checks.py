"""Validates a floor's rooms, keys and walls, and fits those of a saved run to today's content."""

from typing import Final

from riftrune.modes.tavern.rules.dungeons.definitions import MOST_FORCED
from riftrune.modes.tavern.rules.dungeons.sections import ROOMS
from riftrune.modes.tavern.rules.dungeons.selection import REMEMBERED_DUNGEONS, REMEMBERED_FLOORS
from riftrune.modes.tavern.rules.portals.definitions import MOST_DEPTH
from riftrune.modes.tavern.rules.state import Dungeon, TavernState
from riftrune.sim.state import Floor
from riftrune.sim.units import TILE
from riftrune.sim.validation.ranges import check_range, require
from riftrune.sim.world import World

MOST_ROOMS: Final = 30
OLD_ROOM: Final = "room"  # the id of each in a run that release 0.1.0 saved


def check_history(state: TavernState) -> None:
    history = state.room_history
    check_range("the rooms' generator", history.rng.state, 0, (1 << 64) - 1)
    check_range("forced rooms", len(history.forced), 0, MOST_FORCED)
    check_range("remembered floors", len(history.floors), 0, REMEMBERED_FLOORS)
    check_range("remembered dungeons", len(history.dungeons), 0, REMEMBERED_DUNGEONS)
    for _, names in history.dungeons:
        check_range("a remembered dungeon's rooms", len(names), 0, MOST_DEPTH * MOST_ROOMS)
    for names in history.floors:
        check_range("a remembered floor's rooms", len(names), 0, MOST_ROOMS)


def check_fittings(world: World, dungeon: Dungeon, floor: Floor) -> None:
    for listed in (dungeon.rooms, dungeon.keys, dungeon.cracks):
        check_range("a floor's rooms, keys or cracks", len(listed), 0, MOST_ROOMS)
    tiles = [key.tile for key in dungeon.keys]
    tiles += [tile for crack in dungeon.cracks for tile in crack.tiles]
    for room in dungeon.rooms:
        tiles += [tile for marked in (room.doorways, *room.markers.values()) for tile in marked]
    check_range("a floor's marked tiles", len(tiles), 0, floor.width * floor.height)
    is_inside = (
        floor.holds(tile % world.width * TILE, tile // world.width * TILE) for tile in tiles
    )
    require(all(is_inside), "a marked tile of a dungeon")
    require(all(key.lock for key in dungeon.keys), "a key's lock")


def missing_rooms(world: World, state: TavernState) -> list[str]:
    """Those on a saved run's floors that are gone. They stay as they were laid, without a name."""
    rooms = (room for portal in state.portals if portal.dungeon for room in portal.dungeon.rooms)
    known = world.catalog[ROOMS]
    return [f"room.{room.id}" for room in rooms if room.id not in known and room.id != OLD_ROOM]
