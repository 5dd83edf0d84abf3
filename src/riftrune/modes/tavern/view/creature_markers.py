"""Draws the markers over creatures: health, and whether they are alert, hunting or fleeing."""

from typing import Any, Final

import numpy as np

from riftrune.engine.render.canvas import Canvas
from riftrune.modes.coop.view.crowd import rows_at
from riftrune.presentation.drawings.parametric import ParametricDrawing
from riftrune.presentation.palette import COMBO_ACTIVE, RIFT_ORANGE
from riftrune.sim import rows
from riftrune.sim.units import PX
from riftrune.sim.world import World

_ALARM_FRAMES: Final = 45
_LARGE_CROWD: Final = 14  # among more, only the wounded have a bar

_MARKERS: Final = ParametricDrawing(__file__, "markers")


def headroom(radius: Any) -> Any:
    """From a creature's place up to its bar, in pixels."""
    return radius / PX * 1.75 + 8


def paint(canvas: Canvas, world: World, seen: Any, clock: float, between: float) -> None:
    if not len(seen):
        return
    bodies, ai_rows = rows_at(world.bodies, seen), rows_at(world.ai_rows, seen)
    x = (bodies["x"] + bodies["moved_x"] * (between - 1)) / PX
    y = (bodies["y"] + bodies["moved_y"] * (between - 1)) / PX - headroom(bodies["radius"])
    behaviour, is_elite = ai_rows["behaviour"], ai_rows["is_elite"] != 0
    is_hunting = behaviour == rows.HUNTING
    hp, max_hp = bodies["hp"], bodies["max_hp"]
    has_bar = (hp < max_hp) | ((is_hunting | is_elite) & (len(seen) <= _LARGE_CROWD))
    is_alarmed = is_hunting & (world.state.tick - ai_rows["behaviour_tick"] < _ALARM_FRAMES)
    is_alert = (ai_rows["alert_frames"] > 0) & (behaviour <= rows.WANDERING)
    fleeing = (behaviour == rows.FLEEING) * np.where(bodies["face_x"] < 0, -1, 1)
    health = hp / np.maximum(max_hp, 1)
    columns = x, y, health, has_bar, is_hunting, is_elite, is_alarmed, is_alert, fleeing
    _MARKERS.paint_rows(canvas, np.array(columns).T.copy(), clock, *RIFT_ORANGE, *COMBO_ACTIVE)
