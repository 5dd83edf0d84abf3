"""The fog of war: black where nobody has been, and dim where nobody is looking."""

from functools import cache
from itertools import product
from typing import Any, Final

import numpy as np

from riftrune.modes.tavern import floors, fog
from riftrune.modes.tavern.rules import tavern_of
from riftrune.sim.units import TILE
from riftrune.sim.world import World
from riftrune.view.field.pieces import WALL_PX
from riftrune.view.gl import sprites
from riftrune.view.gl.canvas import Canvas
from riftrune.view.gl.frame import Rect, Sprites
from riftrune.view.gl.sprites import Packer, Sheet
from riftrune.view.palette import BLACK, CLEAR
from riftrune.view.strokes import TILE_PX

IN_SIGHT, REMEMBERED, UNKNOWN = range(3)

_DARKNESS: Final = 0.0, 0.56, 1.0
_BEYOND_TILES: Final = 32  # of black around a floor, more than half a pane
_BLEED_PX: Final = 3


class Shroud:
    """It looks again every few ticks."""

    def __init__(self) -> None:
        self._looked: dict[int, tuple[int, Any]] = {}
        self.layer = _sheet().layer

    def levels(self, world: World, floor: int) -> Any:
        """One of the three for each row and column of a dungeon."""
        moment = world.state.tick // 3
        if floor not in self._looked or self._looked[floor][0] != moment:
            is_visible, portal = (
                fog.visible(world, floor),
                tavern_of(world).state.portals[floor - 1],
            )
            is_known = fog.explored(portal.dungeon) if portal.dungeon else is_visible
            levels = np.where(is_visible, IN_SIGHT, np.where(is_known, REMEMBERED, UNKNOWN))
            self._looked[floor] = moment, levels
        return self._looked[floor][1]

    def in_sight(self, world: World, floor: int, rows: Any) -> Any:
        """Those of the bodies on a floor that a hero can see."""
        if floor == floors.LAND:
            return rows
        room, bodies = world.state.floors[floor], world.bodies.array
        down = np.clip(bodies["y"][rows] // TILE - room.top, 0, room.height - 1)
        across = np.clip(bodies["x"][rows] // TILE - room.left, 0, room.width - 1)
        return rows[self.levels(world, floor)[down, across] == IN_SIGHT]

    def cover(self, world: World, floor: int, area: Rect) -> Sprites:
        """A cell lies between the middles of four tiles, and blends their darkness."""
        room, sheet = world.state.floors[floor], _sheet()
        levels = np.pad(self.levels(world, floor), _BEYOND_TILES, constant_values=UNKNOWN)
        x = (room.left - _BEYOND_TILES + 0.5) * TILE_PX
        y = (room.top - _BEYOND_TILES + 0.5) * TILE_PX - WALL_PX / 2
        left, top = (max(0, int(px // TILE_PX)) for px in (area.left - x, area.top - y))
        part = levels[top:, left:][
            : int(area.height // TILE_PX) + 3, : int(area.width // TILE_PX) + 3
        ]
        cells = 27 * part[:-1, :-1] + 9 * part[:-1, 1:] + 3 * part[1:, :-1] + part[1:, 1:]
        row, column = cells.nonzero()
        records = sheet.cells[cells[row, column]]
        records[:, sprites.X] = x + (left + column) * TILE_PX
        records[:, sprites.Y] = y + (top + row) * TILE_PX
        return Sprites(sheet.layer, records)


@cache
def _sheet() -> Sheet:
    packer, near, far = Packer(400), -_BLEED_PX, TILE_PX + _BLEED_PX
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
