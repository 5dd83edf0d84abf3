"""What hangs over a realm's ground: its weather, its fog, and the light around the fighters."""

from collections.abc import Sequence
from math import atan2, hypot
from typing import Final

import numpy as np

from riftrune.view.field.realms import Realm
from riftrune.view.gl import bulk
from riftrune.view.gl.canvas import Canvas
from riftrune.view.gl.frame import Point, Rect
from riftrune.view.palette import additive

_MOTES: Final = np.random.default_rng(3).random((4, 70))
_BANKS: Final = np.random.default_rng(5).random((7, 3)).tolist()
_WRAP: Final = 2200, 1300  # the air repeats after so many pixels, more than a pane shows
_FOG_PX: Final = 230
_LAMP_PX: Final = 380


def paint_weather(canvas: Canvas, realm: Realm, area: Rect, clock: float, opacity: float) -> None:
    across, down, nearness, phase = _MOTES
    (dx, dy), pace = realm.drift, clock * (0.5 + nearness)
    sway = 14 * np.sin(clock / 50 + phase * 40)
    x = area.left + (across * _WRAP[0] + dx * pace + sway - area.left) % _WRAP[0]
    y = area.top + (down * _WRAP[1] + dy * pace - area.top) % _WRAP[1]
    shine = opacity * (0.5 + 0.35 * np.sin(clock / 23 + phase * 90))
    light = shine[:, None] * additive(realm.light)
    bulk.glows(canvas, x, y, 2.5 + 3.5 * nearness, light, 1 + hypot(dx, dy), atan2(dy, dx))


def paint_fog(canvas: Canvas, realm: Realm, area: Rect, clock: float, opacity: float) -> None:
    left, top = area.left - 2 * _FOG_PX, area.top - _FOG_PX
    for across, down, phase in _BANKS:
        x = left + (across * 9999 + realm.drift[0] * clock / 3 - left) % (_WRAP[0] + 4 * _FOG_PX)
        y = top + (down * 9999 + realm.drift[1] * clock / 3 - top) % (_WRAP[1] + 2 * _FOG_PX)
        canvas.cloud(
            x, y, _FOG_PX, additive(realm.fog, 0.3 * opacity), clock / 90 + phase * 50, 1.9
        )


def paint_lamps(canvas: Canvas, realm: Realm, places: Sequence[Point], opacity: float) -> None:
    for x, y in places:
        canvas.glow(
            x, y, _LAMP_PX, additive(realm.light, 0.09 * opacity / len(places) ** 0.7), 1.25
        )
