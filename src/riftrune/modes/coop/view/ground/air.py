"""Draws a biome's weather and fog, and the light around the fighters."""

from collections.abc import Sequence
from functools import lru_cache
from math import atan2, hypot
from typing import Any, Final

import numpy as np

from riftrune.engine.render import bulk
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import additive
from riftrune.engine.render.frame import Point, Rect
from riftrune.modes.coop.view.ground.themes import Biome

_MOTES: Final = np.random.default_rng(3).random((4, 70))
_BANKS: Final = np.random.default_rng(5).random((7, 3)).tolist()
_WRAP: Final = 2200, 1300  # the air repeats after so many pixels, more than a pane shows
_WRAPS: Final = np.array(_WRAP)[:, None]
_PLACES, _PHASES = _MOTES[:2] * _WRAPS, _MOTES[3]
_PACES, _RADII = 0.5 + _MOTES[2], 2.5 + 3.5 * _MOTES[2]  # the nearer, the faster and larger
_FOG_PX: Final = 230
_LAMP_PX: Final = 380


def paint_weather(canvas: Canvas, biome: Biome, area: Rect, clock: float, opacity: float) -> None:
    (dx, dy), corner = biome.drift, np.array(((area.left,), (area.top,)))
    sway, shine = _stirring(clock)
    x, y = corner + (_PLACES + _PACES * ((dx * clock,), (dy * clock,)) + sway - corner) % _WRAPS
    light = shine * additive(biome.light, opacity)
    bulk.glows(canvas, x, y, _RADII, light, 1 + hypot(dx, dy), atan2(dy, dx))


@lru_cache(maxsize=1)
def _stirring(clock: float) -> tuple[Any, Any]:
    """How far each mote has swayed across and down, and how it shines. All panes share that."""
    sway = np.sin(clock / 50 + _PHASES * 40) * ((14,), (0,))
    return sway, 0.5 + 0.35 * np.sin(clock / 23 + _PHASES[:, None] * 90)


def paint_fog(canvas: Canvas, biome: Biome, area: Rect, clock: float, opacity: float) -> None:
    left, top = area.left - 2 * _FOG_PX, area.top - _FOG_PX
    for across, down, phase in _BANKS:
        x = left + (across * 9999 + biome.drift[0] * clock / 3 - left) % (_WRAP[0] + 4 * _FOG_PX)
        y = top + (down * 9999 + biome.drift[1] * clock / 3 - top) % (_WRAP[1] + 2 * _FOG_PX)
        canvas.cloud(
            x, y, _FOG_PX, additive(biome.fog, 0.3 * opacity), clock / 90 + phase * 50, 1.9
        )


def paint_lamps(canvas: Canvas, biome: Biome, places: Sequence[Point], opacity: float) -> None:
    for x, y in places:
        canvas.glow(
            x, y, _LAMP_PX, additive(biome.light, 0.09 * opacity / len(places) ** 0.7), 1.25
        )
