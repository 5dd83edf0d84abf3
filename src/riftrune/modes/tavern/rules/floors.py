"""Where the land and the dungeons lie in the one grid of tiles, and the layout of the land."""

from bisect import bisect_right
from functools import lru_cache
from typing import Final

from riftrune.sim.definitions.tiles import Layout
from riftrune.sim.geometry import Vector, length
from riftrune.sim.rng import Rng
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
# In tiles from the tavern. They leave the four roads free, by which an invasion comes.
SITES: Final = (17, 7), (7, 17), (-7, 17), (-17, 7), (-17, -7), (-7, -17), (7, -17), (17, -7)
ROAD_TILES: Final = 4  # to either side of its middle
YARD_TILES: Final = 10
SITE_TILES: Final = 5
RIM_TILES: Final = 5
PLOT_TILES: Final = 5  # a ruin takes at most two by two of them, so all ground connects
RUIN_PERCENT: Final = 70
HOME_RANGE: Final = 5 * TILE
_RUINS: Final = "WW WW", "WW", "W W", "P", "WW Wo", "oW WW", "P"
_DOORSTEPS: Final = (0, 7), (4, 6), (-4, 6), (7, 3)  # in half tiles


def top_of(floor: int) -> int:
    """The first row of a dungeon."""
    return 1 + SIDE_TILES + FLOOR_GAP_TILES + (floor - 1) * (FLOOR_GAP_TILES + DUNGEON_ROWS)


_BORDERS: Final = [(top_of(floor) - FLOOR_GAP_TILES // 2) * TILE for floor in DUNGEONS]


def at(y: int) -> int:
    """The floor of a point."""
    return bisect_right(_BORDERS, y)


def of(world: World, body: int) -> int:
    """The floor that a body is on."""
    return world.ai_rows.at[body].floor


def lair_of(world: World, floor: int) -> Floor:
    """A dungeon's boss room. Lairs are listed as floors, so that bosses keep inside them."""
    return world.state.floors[RED + floor]


def heroes_on(world: World, floor: int) -> list[int]:
    """The living heroes on a floor."""
    heroes = []
    for fighter in world.state.fighters:
        player = fighter.index
        if world.ai_rows.at[player].floor == floor and world.bodies.at[player].traits & ALIVE:
            heroes.append(player)
    return heroes


@lru_cache(maxsize=4)
def land_layout(seed: int) -> Layout:
    """The tavern in the middle, sites for portals around it, and ruins between."""
    rng, middle = Rng(Rng(seed).draw()), SIDE_TILES // 2
    grid = [["o"] * SIDE_TILES for _ in range(SIDE_TILES)]
    corners = range(RIM_TILES, SIDE_TILES - RIM_TILES - 2, PLOT_TILES)
    for top in corners:
        for left in corners:
            x, y = left + rng.between(0, 1), top + rng.between(0, 1)
            if _is_wild(x + 1 - middle, y + 1 - middle) and rng.chance(RUIN_PERCENT):
                for row, line in enumerate(rng.pick(_RUINS).split(), start=y):
                    grid[row][x : x + len(line)] = line
    return Layout(id="land", grid="\n".join(map("".join, grid)), spawns=())


def from_tavern(world: World, offset: Vector, unit: int = TILE) -> Vector:
    """The point at an offset from the tavern."""
    return world.state.floors[LAND].from_centre(offset, unit)


def doorstep(world: World, player: int) -> Vector:
    return from_tavern(world, _DOORSTEPS[player], TILE // 2)


def is_home(world: World, player: int) -> bool:
    (x, y), body = world.state.floors[LAND].centre, world.bodies.at[player]
    return length(body.x - x, body.y - y) <= HOME_RANGE


def _is_wild(x: int, y: int) -> bool:
    is_by_a_site = any(length(x - across, y - down) < SITE_TILES for across, down in SITES)
    return min(abs(x), abs(y)) > ROAD_TILES and length(x, y) > YARD_TILES and not is_by_a_site
