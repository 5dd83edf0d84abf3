"""The plots along each road: two towers, a gate before them, and a rune before that."""

from typing import Final, NamedTuple

from riftrune.modes.tavern.rules.assaults import roads
from riftrune.modes.tavern.rules.town.definitions import PlotKind
from riftrune.sim.geometry import Shape, Vector
from riftrune.sim.units import ONE, TILE
from riftrune.sim.world import World

GATE_TILES: Final = 7  # across its road
HALF_TILE: Final = TILE // 2


class Plot(NamedTuple):
    kind: PlotKind
    road: int
    out: int  # in half tiles
    aside: int

    def at(self, world: World) -> Vector:
        return roads.point(world, self.road, self.out, self.aside, HALF_TILE)

    def area(self, world: World, margin: int) -> Shape:
        """All within `margin` of its middle, or of a gate's line."""
        if self.kind != "gate":
            return Shape(*self.at(world), margin)
        start = roads.point(world, self.road, self.out, -GATE_TILES, HALF_TILE)
        x, y = roads.offset(self.road, 0, ONE)
        return Shape(*start, margin, x, y, GATE_TILES * TILE)


_ALONG_A_ROAD: Final[tuple[tuple[PlotKind, int, int], ...]] = (
    ("tower", 18, -5),
    ("tower", 18, 5),
    ("gate", 22, 0),
    ("rune", 26, 0),
)
# A saved run refers to a plot by its number here.
PLOTS: Final = tuple(
    Plot(kind, road, out, aside) for road in roads.ROADS for kind, out, aside in _ALONG_A_ROAD
)
