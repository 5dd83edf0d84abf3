"""Sparks, embers and debris. A particle's path is a formula of its age, so nothing is stepped."""

from math import cos, pi, sin
from random import Random
from struct import Struct
from typing import Final, Literal, NamedTuple

import numpy as np

from riftrune.view.effects.marks import Mark
from riftrune.view.gl import bulk
from riftrune.view.gl.canvas import Canvas
from riftrune.view.palette import CLEAR, Color

CAPACITY: Final = 512  # of each kind; in a full pool, a new particle replaces the oldest

Kind = Literal["spark", "ember", "shard"]

_ROW: Final = Struct("13d")  # born, frames, x, y, vx, vy, lift, size, spin, and a colour
_DRAG: Final = 0.09
_RUBBLE: Final = np.array((0.05, 0.05, 0.08, 1.0))


class Spray(NamedTuple):
    """Speeds are in pixels a tick."""

    kind: Kind
    number: int
    speed: float
    frames: int
    size: float
    spread: float = pi  # to each side of the mark's angle
    lift: float = 0.0  # how high it rises; a shard comes down again
    fills: bool = False  # starts anywhere in the mark's area
    tinted: float = 0.3  # the share that has the user's colour


class Particles:
    def __init__(self, dice: Random) -> None:
        self._dice = dice
        self.pools = {kind: np.zeros((CAPACITY, 13)) for kind in _PAINTERS}
        self._next = dict.fromkeys(_PAINTERS, 0)
        self._busy_until = dict.fromkeys(_PAINTERS, 0)

    def emit(self, spray: Spray, mark: Mark, now: int) -> None:
        kind, number, speed, frames, size, spread, lift, fills, tinted = spray
        chance, memory, slot = self._dice.random, self.pools[kind].data, self._next[kind]
        for _ in range(number):
            angle, pace = mark.angle + spread * (2 * chance() - 1), speed * (0.25 + 0.75 * chance())
            at = mark.x, mark.y
            if fills and mark.length:
                at = mark.at(mark.length * chance(), mark.radius * (2 * chance() - 1))
            elif fills:
                angle = mark.angle + mark.sweep * (chance() - 0.5)
                at = mark.out(mark.radius * chance() ** 0.5, angle)
            color: Color = mark.tint if chance() < tinted else mark.color
            share = 0.55 + 0.45 * chance()
            motion = pace * cos(angle), pace * sin(angle), lift * (0.4 + 0.6 * chance())
            row = now, frames * share, *at, *motion, size * share, chance() - 0.5, *color
            _ROW.pack_into(memory, slot * _ROW.size, *row)
            slot = (slot + 1) % CAPACITY
        self._next[kind] = slot
        self._busy_until[kind] = max(self._busy_until[kind], now + frames)

    def paint(self, canvas: Canvas, clock: float) -> None:
        for kind, pool in self.pools.items():
            if clock < self._busy_until[kind]:
                live = pool.compress(pool[:, 0] + pool[:, 1] > clock, axis=0)
                age = clock - live[:, 0]
                _PAINTERS[kind](canvas, live, age / live[:, 1], np.exp(-_DRAG * age))


def _flown(live: np.ndarray, pace: np.ndarray) -> np.ndarray:
    """The x and the y of particles that have slowed to the share `pace` of their speed."""
    place: np.ndarray = live.T[2:4] + live.T[4:6] * ((1 - pace) / _DRAG)
    return place


def _sparks(canvas: Canvas, live: np.ndarray, spent: np.ndarray, pace: np.ndarray) -> None:
    x, y = _flown(live, pace)
    tail_x, tail_y = _flown(live, np.minimum(pace * 1.4, 1))
    light = (live[:, 9:] + 0.25) * (1.3 - 1.3 * spent**2)[:, None]
    light[:, 3] = 0
    bulk.lines(canvas, x, y, tail_x, tail_y, light, live[:, 7], 0, 0.4, CLEAR)


def _embers(canvas: Canvas, live: np.ndarray, spent: np.ndarray, pace: np.ndarray) -> None:
    x, y = _flown(live, pace)
    light = live[:, 9:] * (2.2 - 2.2 * spent)[:, None]
    light[:, 3] = 0
    bulk.glows(canvas, x, y - live[:, 6] * spent, live[:, 7] * (1 - 0.5 * spent), light)


def _shards(canvas: Canvas, live: np.ndarray, spent: np.ndarray, pace: np.ndarray) -> None:
    x, y = _flown(live, pace)
    height = 4 * live[:, 6] * spent * (1 - spent)
    size, turn = live[:, 7] * np.minimum(1, 3 - 3 * spent), live[:, 8] * (9 + 14 * spent)
    color = live[:, 9:]
    bulk.kites(
        canvas, x, y - height, size, size / 2, size, _RUBBLE + color * 0.15, color, 1, 0, turn
    )


_PAINTERS: Final = {"shard": _shards, "ember": _embers, "spark": _sparks}
