"""Draws the fog of war: black where unexplored, and dim where no hero can see now."""

from functools import cache
from itertools import product
from typing import Any, Final, NamedTuple

import numpy as np

from riftrune.engine.render import sprites
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR
from riftrune.engine.render.frame import Rect, Sprites
from riftrune.engine.render.sprites import Sheet, SheetPacker
from riftrune.modes.coop.view.ground.tileset import WALL_PX
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.dungeons import fog
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.presentation.crowd import living
from riftrune.presentation.drawings.library import views_of
from riftrune.presentation.strokes import TILE_PX
from riftrune.sim.crowd import ai_states
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import FIRST_OF_CROWD
from riftrune.sim.units import TILE
from riftrune.sim.world import World

IN_SIGHT, REMEMBERED, UNKNOWN = range(3)

_DARKNESS: Final = 0.0, 0.56, 1.0
_BEYOND_TILES: Final = 32  # of black around a floor, more than half a pane
_BLEED_PX: Final = 3
_EVEN: Final = 27 + 9 + 3 + 1  # divides the number of a cell whose four corners are alike
_UPDATE_TICKS: Final = 4
_COVER_STEP: Final = 3  # tiles, by which a cover follows the camera
_ALL_IN_SIGHT: Final = np.zeros(0, np.int64)


class _Visibility(NamedTuple):
    moment: int
    levels: Any  # one of the three for each row and column of a dungeon
    covers: dict[tuple[int, ...], Sprites]  # those made of it, by the cells that they span


class FogOfWar:
    """Recomputes what is visible every few ticks, for one floor at a time."""

    def __init__(self) -> None:
        self._visibility: dict[int, _Visibility] = {}
        self.layer = _sheet().layer

    def levels(self, world: World, floor: int) -> Any:
        return self._visibility_on(world, floor).levels

    def in_sight(self, world: World, floor: int, area: Rect) -> Any:
        """The rows of the crowd in an area of a floor that a hero can see."""
        room, rows = world.state.floors[floor], ai_states.creatures_on(world, floor)
        levels = _ALL_IN_SIGHT if floor == floors.LAND else self.levels(world, floor).ravel()
        views, corner = views_of([area]), (room.left, room.top, room.width)
        return rows[: living.list_in_sight(world.bodies.array, rows, views, levels, corner)]

    def sees(self, world: World, at: Vector) -> bool:
        """Whether a hero can see a place."""
        if (floor := floors.at(at[1])) == floors.LAND:
            return True
        room = world.state.floors[floor]
        row, column = at[1] // TILE - room.top, at[0] // TILE - room.left
        return room.holds(*at) and bool(self.levels(world, floor)[row, column] == IN_SIGHT)

    def shows(self, world: World, row: int, at: Vector) -> bool:
        """Whether a body at a place is drawn. A boss is too large to vanish behind a pillar."""
        return self.sees(world, at) if row >= FIRST_OF_CROWD else fog.is_explored(world, at)

    def cover(self, world: World, floor: int, area: Rect) -> Sprites:
        room, look = world.state.floors[floor], self._visibility_on(world, floor)
        x = (room.left - _BEYOND_TILES + 0.5) * TILE_PX
        y = (room.top - _BEYOND_TILES + 0.5) * TILE_PX - WALL_PX / 2
        step = _COVER_STEP * TILE_PX
        left, top = (max(0, int(px // step)) * _COVER_STEP for px in (area.left - x, area.top - y))
        columns, rows = (int(side // TILE_PX) + 2 + _COVER_STEP for side in area[2:])
        span = left, top, columns, rows
        if span not in look.covers:
            part = _padded(look.levels)[top:, left:][: span[3], : span[2]]
            look.covers[span] = _cover(part, x + left * TILE_PX, y + top * TILE_PX)
        return look.covers[span]

    def _visibility_on(self, world: World, floor: int) -> _Visibility:
        moment, look = (world.state.tick + floor) // _UPDATE_TICKS, self._visibility.get(floor)
        if not look or look.moment != moment:
            is_visible = fog.visible(world, floor)
            dungeon = tavern_of(world).state.portals[floor - 1].dungeon
            is_known = fog.explored(dungeon) if dungeon else is_visible
            levels = np.subtract(UNKNOWN, is_known, dtype=np.int64) * ~is_visible
            covers = look.covers if look and look.levels.tobytes() == levels.tobytes() else {}
            look = self._visibility[floor] = _Visibility(moment, levels, covers)
        return look


def _padded(levels: Any) -> Any:
    padded = np.full([side + 2 * _BEYOND_TILES for side in levels.shape], UNKNOWN, np.int8)
    padded[_BEYOND_TILES:-_BEYOND_TILES, _BEYOND_TILES:-_BEYOND_TILES] = levels
    return padded


def _cover(levels: Any, x: float, y: float) -> Sprites:
    """A cell lies between the middles of four tiles, and blends their darkness."""
    cells = 27 * levels[:-1, :-1] + 9 * levels[:-1, 1:] + 3 * levels[1:, :-1] + levels[1:, 1:]
    # A run of cells that are equally dark all over is one stretched sprite.
    begins = np.ones(cells.shape, np.bool_)
    begins[:, 1:] = (cells[:, 1:] != cells[:, :-1]) | (cells[:, 1:] % _EVEN != 0)
    starts = np.flatnonzero(begins)
    lengths, numbers = np.append(starts[1:], cells.size) - starts, cells.take(starts)
    dark = numbers.nonzero()[0]
    (row, column), records = np.divmod(starts[dark], cells.shape[1]), _sheet().cells[numbers[dark]]
    records[:, sprites.SCALE_X] = lengths[dark]
    records[:, sprites.X], records[:, sprites.Y] = x + column * TILE_PX, y + row * TILE_PX
    return Sprites(_sheet().layer, records)


@cache
def _sheet() -> Sheet:
    packer, near, far = SheetPacker(400), -_BLEED_PX, TILE_PX + _BLEED_PX
    corners = [complex(x, y) for y in (near, far) for x in (near, far)]
    for darkness in product(_DARKNESS, repeat=4):
        canvas, mean = Canvas(), sum(darkness) / 4
        # Stretched, so that the corners' own darkness lies on the cell's edge and not the bleed's.
        shares = [mean + (dark - mean) * (far - near) / TILE_PX for dark in darkness]
        for a, b in ((0, 1), (1, 3), (3, 2), (2, 0)):
            triangle = sum(corners) / 4, corners[a], corners[b]
            canvas.facet(triangle, CLEAR, BLACK, (mean, shares[a], shares[b]))
        packer.add(canvas, Rect(0, 0, TILE_PX, TILE_PX), _BLEED_PX)
    return packer.sheet()
