"""Paints the surfaces in view. It keeps no state, so rollbacks and seeks need nothing of it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

import numpy as np

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, Color, fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.render.instances import FILL, FLOATS, RIM, SIZES
from riftrune.presentation.drawings import interpreter
from riftrune.presentation.drawings.interpreter import Matrix
from riftrune.presentation.drawings.library import views_of
from riftrune.presentation.effects.move_looks import looks_of
from riftrune.presentation.palette import NEUTRAL
from riftrune.presentation.style import Style
from riftrune.presentation.surfaces import mesh
from riftrune.presentation.surfaces.looks import look_table
from riftrune.presentation.visibility import is_concealed
from riftrune.sim.rows import ALIVE, NOBODY
from riftrune.sim.units import PX, TILE
from riftrune.sim.world import World

MOST_TILES: Final = 4096  # in view
MOST_AREA_PX: Final = 3_000_000  # that the drawings of all of them cover

_SHADE_PX: Final = 74
_BOLDER_PX: Final = 0.5
_EDGING_PX: Final = 2

_MOST_RECORDS: Final = 5 * MOST_TILES
_FOUND: Final = np.empty(MOST_TILES, np.int64)
_TRIANGLES, _LINES = np.empty((2, _MOST_RECORDS, FLOATS), np.float32)
_INSTANCES: Final = np.empty((_MOST_RECORDS, interpreter.COLUMNS))
_COUNTS: Final = np.zeros(3, np.int64)


def paint_surfaces(
    canvas: Canvas,
    world: World,
    style: Style,
    between: float,
    areas: Sequence[Rect] | None = None,
    outlines: Canvas | None = None,
) -> None:
    """With `areas`, only the tiles in one of them. `outlines` gets the pools' outlines again."""
    if world.state.tick > world.state.surfaces_until:
        return
    looks, clock = looks_of(world.catalog), world.state.tick - 1.0 + between
    tints = _tints(*[look.identity.primary for look in style.looks])
    subject = world.tiles.array, world.width, look_table(looks), tints, views_of(areas)
    mesh.build(*subject, clock, _FOUND, _TRIANGLES, _LINES, _INSTANCES, _COUNTS)
    triangles, lines, instances = _COUNTS.tolist()
    if not (triangles or lines or instances > 1):
        return
    canvas.append(_TRIANGLES, triangles)
    canvas.append(_LINES, lines)
    looks.drawings.paint_rows(canvas, _INSTANCES[1:instances], clock, most_area_px=MOST_AREA_PX)
    if triangles or instances > 1:
        _shade_fighters(canvas, world, between)
    if outlines is not None and lines:
        _paint_outlines(outlines, lines)


@lru_cache(maxsize=4)
def _tints(*colors: Color) -> Matrix:
    return np.array([*colors, NEUTRAL])


def _paint_outlines(canvas: Canvas, count: int) -> None:
    """Bolder and edged with black, to be seen over a crowd."""
    lines = _LINES[:count]
    lines[:, SIZES + 1 : SIZES + 3] += _BOLDER_PX
    edging = lines.copy()
    edging[:, SIZES + 1 : SIZES + 3] += _EDGING_PX
    edging[:, FILL] = edging[:, RIM] = lines[:, FILL][:, 3:] * BLACK
    canvas.data += edging.data
    canvas.data += lines.data


def _shade_fighters(canvas: Canvas, world: World, between: float) -> None:
    """Darkens the surfaces behind each fighter, whose outline would be lost among their lines."""
    tiles, count = world.tiles.at, len(world.tiles.words)
    bodies = [world.bodies.at[fighter.index] for fighter in world.state.fighters]
    # A decoy without it would give the real one away.
    in_fields = (world.bodies.at[zone.body] for zone in world.state.zones if zone.body != NOBODY)
    for body in (*bodies, *(body for body in in_fields if body.kind == NOBODY)):
        under = body.y // TILE * world.width + body.x // TILE
        near, covered = (under, under - 1, under + 1, under - world.width), 0
        for index in near:
            covered += 0 <= index < count and tiles[index].surface_due != 0
        if covered and body.traits & ALIVE and not is_concealed(world, body):
            x, y = body.x + body.moved_x * (between - 1), body.y + body.moved_y * (between - 1)
            canvas.glow(x / PX, y / PX - 10, _SHADE_PX, fade(BLACK, covered / len(near)))
