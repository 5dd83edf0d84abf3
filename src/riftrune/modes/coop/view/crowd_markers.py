"""The small marks over the crowd: a sleeper's snores, and the sparks of the dead."""

from math import pi, tau
from typing import Any, Final

import numpy as np

from riftrune.engine.render import bulk, sprites
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, WHITE, additive
from riftrune.engine.render.sprites import Records

_SPARKS: Final = 5


def paint_snores(canvas: Canvas, sleepers: Records, clock: float) -> None:
    if len(sleepers):
        life = (clock / 80 + sleepers[:, sprites.X] / 37) % 1
        x, y = sleepers[:, sprites.X] + 10 + 10 * life, sleepers[:, sprites.Y] - 26 - 20 * life
        size, light = 2 + 3 * life, np.sin(life * pi)[:, None] * additive(WHITE)
        for start, end in ((-1, -1), (1, -1), (1, 1)):  # the three strokes of a Z
            bulk.lines(canvas, x - size, y + start * size, x + size, y + end * size, light)


def paint_bursts(canvas: Canvas, start: Any, push: Any, seeds: Any, t: Any, light: Any) -> None:
    """Sparks in the colour of each of the dead, thrown the way that it was pushed."""
    turn = seeds[:, None] * 2.4 + np.arange(_SPARKS) * tau / _SPARKS
    reach = np.exp(1j * turn) * (34 + 16 * np.sin(turn * 7)) + push[:, None] * 1.3
    left = (1 - t)[:, None]
    head = (start[:, None] + reach * (1 - left**3)).ravel()
    tail = (start[:, None] + reach * (1 - left**1.4) * 0.9).ravel()
    color = ((light + additive(WHITE, 0.2)) * 1.4 * left).repeat(_SPARKS, 0)
    bulk.lines(canvas, head.real, head.imag, tail.real, tail.imag, color, 2.2, 0, 0.5, CLEAR)
