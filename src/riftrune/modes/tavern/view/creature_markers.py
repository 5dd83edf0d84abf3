"""Draws the markers over creatures: health, and whether they are alert, hunting or fleeing."""

from typing import Any, Final

import numpy as np

from riftrune.engine.render.canvas import Canvas
from riftrune.presentation.drawings.parametric import ParametricDrawing
from riftrune.presentation.palette import COMBO_ACTIVE, RIFT_ORANGE
from riftrune.sim import rows
from riftrune.sim.units import PX
from riftrune.sim.world import World

_ALARM_FRAMES: Final = 45
_LARGE_CROWD: Final = 14  # among more, only the wounded have a bar

_BAR_RADII, _BAR_RISE_PX = 1.75, 8


def _words(row_type: type, names: str) -> Any:
    columns = rows.dtype_of(row_type).names or ()
    return np.array([columns.index(name) for name in names.split()])


# The columns and the last inputs of the drawing.
_OF_BODY: Final = _words(rows.Body, "x y moved_x moved_y radius hp max_hp face_x")
_HP: Final = 5  # its column, which that of the full health follows
_OF_AI: Final = _words(rows.AiState, "behaviour behaviour_tick is_elite alert_frames")
_CONSTANTS: Final = (
    *(PX, _BAR_RADII, _BAR_RISE_PX, rows.WANDERING, rows.HUNTING, rows.FLEEING),
    *(*RIFT_ORANGE, *COMBO_ACTIVE),
)
_MARKERS: Final = ParametricDrawing(__file__, "markers")


def headroom(radius: Any) -> Any:
    """From a creature's place up to its bar, in pixels."""
    return radius / PX * _BAR_RADII + _BAR_RISE_PX


def paint(canvas: Canvas, world: World, seen: Any, clock: float, between: float) -> None:
    if not len(seen):
        return
    body, ai = world.bodies.words.take(seen, 0), world.ai_rows.words.take(seen, 0)
    table = np.concatenate((body[:, _OF_BODY], ai[:, _OF_AI]), 1, dtype=np.float64)
    # A drawing's values end at a billion, and late enemies have far more health.
    table[:, _HP : _HP + 2] /= np.maximum(table[:, _HP + 1 : _HP + 2], 1)
    moment = clock, world.state.tick - _ALARM_FRAMES, between, len(seen) <= _LARGE_CROWD
    _MARKERS.paint_rows(canvas, np.ascontiguousarray(table), *moment, *_CONSTANTS)
