"""The land: the tavern in the middle, sites for portals around it, and ruins between."""

from functools import lru_cache
from typing import Final

from riftrune.modes.tavern.rules.floors import LAND, SIDE_TILES
from riftrune.sim.definitions.tiles import Layout
from riftrune.sim.geometry import Vector, length
from riftrune.sim.rng import Rng
from riftrune.sim.units import TILE
from riftrune.sim.world import World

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


@lru_cache(maxsize=4)
def layout(seed: int) -> Layout:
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


def place(world: World, offset: Vector, unit: int = TILE) -> Vector:
    """A point so far from the tavern."""
    x, y = world.state.floors[LAND].centre
    return x + offset[0] * unit, y + offset[1] * unit


def doorstep(world: World, player: int) -> Vector:
    return place(world, _DOORSTEPS[player], TILE // 2)


def is_home(world: World, player: int) -> bool:
    (x, y), body = world.state.floors[LAND].centre, world.bodies.at[player]
    return length(body.x - x, body.y - y) <= HOME_RANGE


def _is_wild(x: int, y: int) -> bool:
    is_by_a_site = any(length(x - across, y - down) < SITE_TILES for across, down in SITES)
    return min(abs(x), abs(y)) > ROAD_TILES and length(x, y) > YARD_TILES and not is_by_a_site
