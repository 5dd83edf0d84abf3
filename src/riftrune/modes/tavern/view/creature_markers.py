"""Draws the markers over creatures: health, and whether they are alert, hunting or fleeing."""

from itertools import pairwise
from math import pi
from typing import Any, Final

import numpy as np

from riftrune.engine.render import bulk
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, WHITE, fade
from riftrune.modes.coop.view.crowd import rows_at
from riftrune.presentation.palette import COMBO_ACTIVE, DANGER, ELEMENTS, RIFT_ORANGE
from riftrune.sim import rows
from riftrune.sim.units import PX
from riftrune.sim.world import World

_ALARM_FRAMES: Final = 45
_LARGE_CROWD: Final = 14  # among more, only the wounded have a bar
_BAR_PX: Final = 26
_SIGN_PX: Final = 14  # above the bar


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
    is_wounded = bodies["hp"] < bodies["max_hp"]
    barred = is_wounded | ((is_hunting | is_elite) & (len(seen) <= _LARGE_CROWD))
    is_elite &= barred
    width = _BAR_PX * bodies["hp"][barred] / np.maximum(bodies["max_hp"][barred], 1)
    color = np.where(is_hunting[barred, None], DANGER, fade(WHITE, 0.6))
    if barred.any():
        bulk.boxes(canvas, x[barred], y[barred], _BAR_PX + 2, 5, fade(BLACK, 0.85))
        bulk.boxes(canvas, x[barred] + (width - _BAR_PX) / 2, y[barred], width, 3, color)
    signs = (
        (_paint_red_star, is_elite),
        (_exclaim, is_hunting & (world.state.tick - ai_rows["behaviour_tick"] < _ALARM_FRAMES)),
        (_ask, (ai_rows["alert_frames"] > 0) & (behaviour <= rows.WANDERING)),
    )
    for sign, where in signs:
        if where.any():
            sign(canvas, x[where], y[where] - _SIGN_PX)
    if len(fleeing := (behaviour == rows.FLEEING).nonzero()[0]):
        way, y = np.where(bodies["face_x"][fleeing] < 0, -1, 1), y[fleeing] - _SIGN_PX + 2
        for chevron in (-1, 0):
            ahead = x[fleeing] + way * 8 * (chevron + clock / 12 % 1)
            bulk.kites(canvas, ahead, y, 6, -3, 12, ELEMENTS["ice"], angle=pi * (way < 0))


def _paint_red_star(canvas: Canvas, x: Any, y: Any) -> None:
    """The red garrison's star, beside the bar."""
    bulk.stars(canvas, x - 19, y + _SIGN_PX, 6, 2.4, 4, RIFT_ORANGE, BLACK, 1)


def _exclaim(canvas: Canvas, x: Any, y: Any) -> None:
    bulk.lines(canvas, x, y - 13, x, y - 1, DANGER, 5.5, 3, 2.5)
    bulk.discs(canvas, x, y + 5, 2.3, DANGER, glow=3)


def _ask(canvas: Canvas, x: Any, y: Any) -> None:
    hook = (-4, -9), (-2, -12), (3, -12), (4.5, -8), (0, -4), (0, -1)
    for (x0, y0), (x1, y1) in pairwise(hook):
        bulk.lines(canvas, x + x0, y + y0, x + x1, y + y1, COMBO_ACTIVE, 2.6)
    bulk.discs(canvas, x, y + 4.5, 1.8, COMBO_ACTIVE)
