"""The four straight roads that lead from the rim of the land to the tavern."""

from typing import Final

from riftrune.modes.tavern.rules import floors
from riftrune.sim.geometry import Vector
from riftrune.sim.units import TILE
from riftrune.sim.world import World

# A road is its number in these. The direction points away from the tavern.
DIRECTIONS: Final = (1, 0), (0, 1), (-1, 0), (0, -1)
NAMES: Final = "east", "south", "west", "north"
ROADS: Final = range(len(DIRECTIONS))
HALF_WIDTH_TILES: Final = 2  # paved; `floors.ROAD_TILES` to either side are free of ruins
YARD_TILES: Final = 5  # from the tavern's middle to where a road begins
END_TILES: Final = floors.SIDE_TILES // 2 - 2


def offset(road: int, out: int, aside: int = 0) -> Vector:
    """From the tavern: so far out along a road, and so far to its right."""
    x, y = DIRECTIONS[road]
    return x * out - y * aside, y * out + x * aside


def point(world: World, road: int, out: int, aside: int = 0, unit: int = TILE) -> Vector:
    return floors.from_tavern(world, offset(road, out, aside), unit)


def nearest(world: World, at: Vector) -> int:
    """The road that is nearest to a point of the land."""
    x, y = world.state.floors[floors.LAND].centre
    dx, dy = at[0] - x, at[1] - y
    return max(ROADS, key=lambda road: DIRECTIONS[road][0] * dx + DIRECTIONS[road][1] * dy)
