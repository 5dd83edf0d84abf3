"""How those of the crowd fall into a hole: they tumble, shrink and fade into its depth."""

from typing import Any, Final

import numpy as np

from riftrune.engine.render import bulk, sprites
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR
from riftrune.engine.render.sprites import Records
from riftrune.sim.units import PX

FRAMES: Final = 66

_REACH_PX: Final = 14, 58  # past the edge
_SINK_PX: Final = 13  # the picture looks a little from the south, so what sinks moves down
_DEPTH_TINT: Final = np.array((0.75, 0.45, 1.3))
_MOST_TRAILS: Final = 160


def tumble(canvas: Canvas, records: Records, fallen: Any, age: Any, light: Any) -> None:
    """Move the sprites of these corpses, which are placed as they were at the edge."""
    t = np.clip(age / FRAMES, 0, 1)
    luck = (fallen["x"] * 0.618 + fallen["y"] * 0.382) % 1
    step = fallen["push_x"] + 1j * fallen["push_y"]
    # One that stood on the tile drops straight down.
    way = step / np.maximum(np.abs(step), PX / 2) * np.exp(1j * (luck * 7 % 1 - 0.5) * 0.7)
    start = (fallen["x"] + 1j * fallen["y"]) / PX
    reach = way * (_REACH_PX[0] + luck * (_REACH_PX[1] - _REACH_PX[0]))

    def place(share: Any) -> Any:
        return start + reach * (1 - (1 - share) ** 3) + 1j * _SINK_PX * share**2

    at, size = place(t), (1 + 0.9 * t) / (1 + 9 * t**2)
    records[:, sprites.X], records[:, sprites.Y] = at.real, at.imag
    records[:, sprites.SCALE_X] *= size * (0.7 + 0.3 * np.cos(age * (0.12 + 0.2 * luck)))
    records[:, sprites.SCALE_Y] *= size
    records[:, sprites.ANGLE] += np.where(luck * 13 % 1 < 0.5, -1, 1) * (5 + 7 * luck) * t**1.3
    records[:, sprites.LIGHT] = 1.15 + (_DEPTH_TINT - 1.15) * t[:, None]
    records[:, sprites.TINT] *= np.minimum(1, 2.2 * (1 - t))[:, None]

    few = (luck * len(luck) < _MOST_TRAILS).nonzero()[0]
    head, tail = at[few], place(np.maximum(0, t - 0.3))[few]
    glow = light[few] * (0.8 * np.sin(np.pi * t[few]))[:, None]
    bulk.lines(canvas, head.real, head.imag, tail.real, tail.imag, glow, 2.4, 0, 0.4, CLEAR)
