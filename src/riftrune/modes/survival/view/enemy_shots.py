"""Draws every shot of an enemy or a boss in one look, which nothing else has."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from riftrune.engine.render import bulk
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, WHITE, fade
from riftrune.engine.render.frame import Rect
from riftrune.modes.coop.view.crowd import rows_at, within
from riftrune.presentation.palette import ENEMY_SHOT
from riftrune.sim.rows import HORDE
from riftrune.sim.units import ONE, PX
from riftrune.sim.world import World

_SMALLEST_PX: Final = 8.5
_CASING_PX: Final = 5


def paint(canvas: Canvas, world: World, areas: Sequence[Rect], between: float) -> None:
    """A white core in a magenta ring, with a tail, in a black casing that hides what is below."""
    shots = world.shots.array[: world.state.shot_count]
    seen = ((shots["team"] == HORDE) & within(areas, shots["x"], shots["y"])).nonzero()[0]
    if not len(seen):
        return
    shots = rows_at(world.shots, seen)
    way = (shots["dx"] + 1j * shots["dy"]) / ONE
    at = (shots["x"] + 1j * shots["y"] + way * shots["speed"] * (between - 1)) / PX
    x, y, angle = at.real, at.imag, np.angle(way)
    radius = np.maximum(shots["radius"] / PX + 1, _SMALLEST_PX)
    tail = radius * 1.8 + shots["speed"] / PX * 1.6
    bulk.glows(canvas, x, y, radius * 3.4, fade(BLACK, 1.2))
    bulk.kites(canvas, x, y, 0.1, tail, radius * 1.7, ENEMY_SHOT, BLACK, 2.5, 0, angle)
    bulk.discs(canvas, x, y, radius + _CASING_PX, BLACK)
    bulk.discs(canvas, x, y, radius, BLACK, ENEMY_SHOT, 4, 2)
    bulk.discs(canvas, x, y, radius * 0.5, WHITE)
