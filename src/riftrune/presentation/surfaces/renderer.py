"""Paints the surfaces in view. It keeps no state, so rollbacks and seeks need nothing of it."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Rect
from riftrune.engine.render.instances import FLOATS
from riftrune.presentation.drawings import interpreter
from riftrune.presentation.drawings.library import views_of
from riftrune.presentation.effects.move_looks import looks_of
from riftrune.presentation.palette import NEUTRAL
from riftrune.presentation.style import Style
from riftrune.presentation.surfaces import mesh
from riftrune.presentation.surfaces.looks import look_table
from riftrune.sim.world import World

MOST_TILES: Final = 4096  # in view
MOST_AREA_PX: Final = 3_000_000  # that the drawings of all of them cover

_MOST_RECORDS: Final = 5 * MOST_TILES
_FOUND: Final = np.empty(MOST_TILES, np.int64)
_TRIANGLES, _LINES = np.empty((2, _MOST_RECORDS, FLOATS), np.float32)
_INSTANCES: Final = np.empty((_MOST_RECORDS, interpreter.COLUMNS))
_COUNTS: Final = np.zeros(3, np.int64)


def paint_surfaces(
    canvas: Canvas, world: World, style: Style, between: float, areas: Sequence[Rect] | None = None
) -> None:
    """With `areas`, only the tiles in one of them."""
    if world.state.tick > world.state.surfaces_until:
        return
    clock = world.state.tick - 1.0 + between
    tints = np.array([*(look.identity.primary for look in style.looks), NEUTRAL])
    subject = world.tiles.array, world.width, look_table(world.catalog), tints, views_of(areas)
    mesh.build(*subject, clock, _FOUND, _TRIANGLES, _LINES, _INSTANCES, _COUNTS)
    triangles, lines, instances = _COUNTS.tolist()
    canvas.data += _TRIANGLES.data[:triangles]
    canvas.data += _LINES.data[:lines]
    drawings = looks_of(world.catalog).drawings
    drawings.paint_rows(canvas, _INSTANCES[1:instances], clock, most_area_px=MOST_AREA_PX)
