"""Path finding over the explored part of a floor, and avoiding its chasms and traps."""

from collections.abc import Sequence
from typing import Any, Final

import numpy as np

from riftrune.modes.coop.bots.dangers import MARGIN, WAYS, ZONE_WEIGHT, lengths, paths_of
from riftrune.modes.coop.bots.fight_ai import HOP_LENGTH
from riftrune.modes.coop.bots.perception import Sight
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.dungeons import fog, traps
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.rules.state import Dungeon
from riftrune.sim import buttons, spatial
from riftrune.sim.crowd import aggro
from riftrune.sim.geometry import BY_BUTTONS, Vector, along, direction, length
from riftrune.sim.kernels import routes
from riftrune.sim.kernels.crowd import flow
from riftrune.sim.kernels.crowd.tables import Target
from riftrune.sim.rows import FOOTING, LASTING_DUE, WALL, Body, new_ints, new_table
from riftrune.sim.state import Floor
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

FRESH_FRAMES: Final = FPS // 2
LOOK_AHEAD: Final = 3 * TILE
_SIDES: Final = (1, 0), (-1, 0), (0, 1), (0, -1)
_CORNERS: Final = (1, 1), (1, -1), (-1, 1), (-1, -1)
EDGE_MARGIN: Final = TILE // 2
TRAP_RANGE: Final = 4 * TILE
TREAD_FRAMES: Final = 5, 10, 16


class Pathfinder:
    """Finds paths on one floor. Its map has a rim of one tile, and is renewed twice a second."""

    def __init__(self, world: World, floor: int) -> None:
        self.floor = floor
        self._area = world.state.floors[floor]
        self._top, self._width = self._area.top - 1, world.width
        shape = self._area.height + 2, world.width
        self._rows, self._columns = np.indices(shape).reshape(2, -1)
        self._steps, self._queue = new_ints(len(self._rows)), new_ints(len(self._rows))
        self._clearance, self._is_seen = new_ints(len(self._rows)), np.zeros(shape, bool)
        self._source = new_table(Target, 1)
        self._drawn_tick = -FRESH_FRAMES
        self._flooded: Vector | None = None

    def next_stop(self, world: World, at: Vector, goal: Vector) -> Vector:
        """The next tile's centre on the way to the goal, or to the known place nearest to it."""
        self._draw(world)
        if self._flooded != (wanted := (goal[0] // TILE, goal[1] // TILE)):
            self._flood(goal)
            if min(self._steps_around(at)) >= flow.UNREACHED:
                gaps = (self._columns - wanted[0]) ** 2 + (self._rows + self._top - wanted[1]) ** 2
                self._flood(self._nearest(self._steps_from(at) < flow.UNREACHED, gaps) or at)
            self._flooded = wanted
        steps, here, width = self._steps, self._cell(at), self._width
        corners = [
            (x, y)
            for x, y in _CORNERS
            if max(steps[here + x], steps[here + y * width]) < flow.UNREACHED
        ]
        x, y = min([*_SIDES, *corners], key=lambda side: steps[here + side[0] + side[1] * width])
        there = here + x + y * width
        return self._centre(there) if steps[there] < min(steps[here], flow.UNREACHED) else goal

    def heading(self, world: World, at: Vector, goal: Vector) -> Vector:
        """A point to make for in a fight: the goal itself where nothing is between."""
        if routes.is_open_lane(world.tiles.array, world.width, (*at, *goal), 0):
            return goal
        x, y = self.next_stop(world, at, goal)
        return goal if (x, y) == goal else along(at, direction(x - at[0], y - at[1]), LOOK_AHEAD)

    def frontier(self, world: World, at: Vector, skipped: Sequence[Floor] = ()) -> Vector | None:
        """The nearest place from which there is more to see, other than the skipped rooms."""
        self._draw(world)
        dark, steps = np.zeros_like(self._is_seen), self._steps_from(at)
        dark[1:-1, 1:-1] = ~self._is_seen[1:-1, 1:-1]
        for room in skipped:  # with their walls
            top, left = room.top - self._top - 1, room.left - 1
            dark[top : top + room.height + 2, left : left + room.width + 2] = False
        is_dark = dark.ravel()
        is_edge = np.zeros(len(steps), bool)
        for offset in (1, self._width):
            is_edge[offset:] |= is_dark[:-offset]
            is_edge[:-offset] |= is_dark[offset:]
        return self._nearest(is_edge & (steps < flow.UNREACHED), steps)

    def nearest_of(self, world: World, at: Vector, places: Sequence[Vector]) -> Vector | None:
        """Of the places to which a way is known, the one with the shortest."""
        if not places:
            return None
        self._draw(world)
        steps = self._steps_from(at)
        place = min(places, key=lambda place: steps[self._cell(place)])
        return place if steps[self._cell(place)] < flow.UNREACHED else None

    def _draw(self, world: World) -> None:
        if world.state.tick < self._drawn_tick + FRESH_FRAMES:
            return
        self._drawn_tick, self._flooded = world.state.tick, None
        first, portals = self._top * self._width, tavern_of(world).state.portals
        dungeon = portals[self.floor - 1].dungeon if self.floor != floors.LAND else None
        self._clearance[:] = aggro.clearance(world)[first : first + len(self._clearance)]
        if dungeon:
            self._chart_fittings(world, dungeon, first)
        self._is_seen[1:-1, 1:-1] = fog.explored(dungeon) if dungeon else True
        self._clearance[~self._is_seen.ravel()] = flow.CLOSED
        if not dungeon:
            tavern = world.bodies.at[tavern_of(world).state.tavern]
            row, column = divmod(self._cell((tavern.x, tavern.y)), self._width)
            half, chart = tavern.radius // TILE, self._clearance.reshape(-1, self._width)
            chart[row - half : row + half, column - half : column + half] = flow.CLOSED

    def _chart_fittings(self, world: World, dungeon: Dungeon, first: int) -> None:
        """Traps and lasting flames are closed, and a door is open unless its key is lacking."""
        tiles = world.tiles.array[first : first + len(self._clearance)]
        hurts = np.array([surface.damage_per_second > 0 for surface in world.catalog.surfaces])
        lasting = (tiles["surface_due"] >= LASTING_DUE).nonzero()[0]
        self._clearance[lasting[hurts[tiles["surface"][lasting]]]] = flow.CLOSED
        self._clearance[[trap.tile - first for trap in dungeon.traps]] = flow.CLOSED
        locks = "", *(key.lock for key in dungeon.keys if key.is_held)
        doors = [
            tile - first for door in dungeon.doors if door.lock in locks for tile in door.tiles
        ]
        self._clearance[doors] = flow.BESIDE_WALL

    def _flood(self, start: Vector) -> None:
        source = self._source.at[0]
        x, y = self._area.clamp(start, 1)
        source.x, source.y = x, y - self._top * TILE
        flow.spread(self._clearance, self._width, self._source.array, 1, self._steps, self._queue)

    def _steps_from(self, at: Vector) -> Any:
        """The steps to each tile, even from on a trap or at the very edge of a chasm."""
        here, self._flooded = self._cell(at), None
        before, self._clearance[here] = self._clearance[here], flow.OPEN
        self._flood(at)
        self._clearance[here] = before
        return self._steps

    def _steps_around(self, at: Vector) -> list[int]:
        here = self._cell(at)
        return [self._steps[here + x + y * self._width] for x, y in _SIDES]

    def _nearest(self, is_fit: Any, gaps: Any) -> Vector | None:
        cells = (is_fit & (self._clearance != flow.CLOSED)).nonzero()[0]
        return self._centre(int(cells[gaps[cells].argmin()])) if len(cells) else None

    def _cell(self, at: Vector) -> int:
        x, y = self._area.clamp(at, 1)
        return (y // TILE - self._top) * self._width + x // TILE

    def _centre(self, cell: int) -> Vector:
        row, column = divmod(cell, self._width)
        return column * TILE + TILE // 2, (row + self._top) * TILE + TILE // 2


def trap_danger(sight: Sight, dungeon: Dungeon) -> Any:
    """For each way, the danger of treading on a trap, or of being by one that will spring."""
    danger, paths = new_ints(len(WAYS)), paths_of(sight)
    for trap in dungeon.traps:
        x, y = spatial.centre_of(sight.world, trap.tile)
        has_sprung = trap.frames > traps.TRAP_WARNING_FRAMES
        if has_sprung or length(x - paths.x, y - paths.y) > TRAP_RANGE:
            continue
        reach = traps.TRAP_RADIUS + MARGIN if trap.frames else TILE
        for frames in TREAD_FRAMES:
            at_x, at_y = paths.after(frames)
            danger += (reach - lengths(at_x[:, 0] - x, at_y[:, 0] - y)).clip(0) * ZONE_WEIGHT // 2
    return danger


def is_lasting_harm_ahead(world: World, body: Body, way: int) -> bool:
    """Whether waiting would be in vain. The path itself leads round such a surface."""
    places = (along((body.x, body.y), BY_BUTTONS[way], far) for far, _ in routes.SURFACE_PROBES)
    tiles = (world.tiles.at[spatial.tile_at(world, *at)] for at in places)
    return way in BY_BUTTONS and any(tile.surface_due >= LASTING_DUE for tile in tiles)


def is_safe_hop(world: World, body: Body, way: int) -> bool:
    line = body.x, body.y, *BY_BUTTONS[way], HOP_LENGTH + TILE
    return not routes.safe_run(world.tiles.array, world.width, line, 0)[1]


def without_missteps(world: World, body: Body, bits: int) -> int:
    """The buttons, with a step into a chasm changed to one along its edge, or to none."""
    if not (way := bits & buttons.DIRECTIONS):
        return bits
    here = body.x, body.y
    # One who hangs over the edge must look farther, or no step would lead back.
    is_over = not world.tiles.at[spatial.tile_at(world, *here)].flags & FOOTING
    for part in (way, way & buttons.HORIZONTAL, way & buttons.VERTICAL):
        if part in BY_BUTTONS:
            ahead = spatial.tile_at(world, *along(here, BY_BUTTONS[part], EDGE_MARGIN << is_over))
            if world.tiles.at[ahead].flags & (FOOTING | WALL):
                return bits & ~way | part
    return bits & ~way
