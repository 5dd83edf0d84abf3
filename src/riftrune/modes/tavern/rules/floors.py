"""Where the land and the dungeons lie in the one grid of tiles: one below the other."""

from typing import Final

from riftrune.sim.rows import ALIVE
from riftrune.sim.state import FLOOR_GAP_TILES, Floor
from riftrune.sim.units import TILE
from riftrune.sim.world import World

LAND: Final = 0
RED: Final = 4
DUNGEONS: Final = range(1, RED + 1)

SIDE_TILES: Final = 56  # of the land, and the width of every floor
DUNGEON_ROWS: Final = 42
GRID: Final = SIDE_TILES + 2, SIDE_TILES + RED * (FLOOR_GAP_TILES + DUNGEON_ROWS) + 2


def top_of(floor: int) -> int:
    """The first row of a dungeon."""
    return 1 + SIDE_TILES + FLOOR_GAP_TILES + (floor - 1) * (FLOOR_GAP_TILES + DUNGEON_ROWS)


def at(y: int) -> int:
    """The floor of a point."""
    return sum(y >= (top_of(floor) - FLOOR_GAP_TILES // 2) * TILE for floor in DUNGEONS)


def of(world: World, body: int) -> int:
    return world.ai_rows.at[body].floor


def lair_of(world: World, floor: int) -> Floor:
    """Lairs are listed after the floors, so that the bosses' moves keep inside them."""
    return world.state.floors[RED + floor]


def heroes_on(world: World, floor: int) -> list[int]:
    """Those who are alive."""
    return [
        player
        for player in range(len(world.state.fighters))
        if world.ai_rows.at[player].floor == floor and world.bodies.at[player].traits & ALIVE
    ]
