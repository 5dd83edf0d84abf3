"""Sparks, embers and debris. A particle's path is a formula of its age, so nothing is stepped."""

from itertools import pairwise
from math import cos, pi, sin
from random import Random
from struct import Struct
from typing import Any, Final, Literal, NamedTuple

import numpy as np

from riftrune.engine.render import bulk
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, Color
from riftrune.presentation.drawings.emitter import Emitter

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


class _Flight(NamedTuple):
    """The state of some particles at one moment, with one array for each property."""

    x: Any
    y: Any
    tail_x: Any
    tail_y: Any
    spent: Any  # the share of its life
    lift: Any
    size: Any
    spin: Any


class Particles:
    """One table holds a pool for each kind, because NumPy's cost is mostly per call."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._rows = np.zeros((len(_PAINTERS) * CAPACITY, 13))
        self._until = np.zeros(len(self._rows))
        self._next = {kind: pool * CAPACITY for pool, kind in enumerate(_PAINTERS)}
        self._busy_until = 0

    def emit(self, spray: Spray, mark: Emitter, now: int) -> None:
        kind, number, speed, frames, size, spread, lift, fills, tinted = spray
        chance, slot = self._rng.random, self._next[kind]
        memory, until, first = self._rows.data, self._until, slot - slot % CAPACITY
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
            until[slot] = now + frames * share
            slot = first + (slot + 1) % CAPACITY
        self._next[kind] = slot
        self._busy_until = max(self._busy_until, now + frames)

    def paint(self, canvas: Canvas, clock: float) -> None:
        if clock >= self._busy_until:
            return
        slots = (self._until > clock).nonzero()[0]
        live = self._rows.take(slots, axis=0).T
        age, start, speed = clock - live[0], live[2:4], live[4:6] / _DRAG
        pace = np.exp(-_DRAG * age)  # the share of its speed that each has left
        head, tail = (start + speed * (1 - left) for left in (pace, np.minimum(pace * 1.4, 1)))
        flight = np.concatenate((head, tail, (age / live[1])[None], live[6:9]))
        ends = pairwise(slots.searchsorted(_POOLS).tolist())
        for paint, (first, end) in zip(_PAINTERS.values(), ends, strict=True):
            if first < end:
                paint(canvas, _Flight._make(flight[:, first:end]), live[9:, first:end].T)


def _sparks(canvas: Canvas, f: _Flight, color: Any) -> None:
    light = (color + 0.25) * (1.3 - 1.3 * f.spent * f.spent)[:, None]
    light[:, 3] = 0
    bulk.lines(canvas, f.x, f.y, f.tail_x, f.tail_y, light, f.size, 0, 0.4, CLEAR)


def _embers(canvas: Canvas, f: _Flight, color: Any) -> None:
    light = color * (2.2 - 2.2 * f.spent)[:, None]
    light[:, 3] = 0
    bulk.glows(canvas, f.x, f.y - f.lift * f.spent, f.size * (1 - 0.5 * f.spent), light)


def _shards(canvas: Canvas, f: _Flight, color: Any) -> None:
    y, turn = f.y - 4 * f.lift * f.spent * (1 - f.spent), f.spin * (9 + 14 * f.spent)
    size, fill = f.size * np.minimum(1, 3 - 3 * f.spent), _RUBBLE + color * 0.15
    bulk.kites(canvas, f.x, y, size, size / 2, size, fill, color, 1, 0, turn)


_PAINTERS: Final = {"shard": _shards, "ember": _embers, "spark": _sparks}
_POOLS: Final = np.arange(len(_PAINTERS) + 1) * CAPACITY  # where each begins, and the last ends
