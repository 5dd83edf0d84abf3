"""Sparks, embers and debris. A particle's path is a formula of its age, so nothing is stepped."""

from math import atan2, cos, exp, hypot, pi, sin
from random import Random
from struct import Struct
from typing import Final, Literal, NamedTuple

import numpy as np

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color
from riftrune.engine.render.instances import (
    ANGLE,
    FILL,
    FLOATS,
    GLOW,
    KIND,
    KITE,
    LINE,
    RIM,
    RIM_WIDTH,
    SIZES,
    X,
    Y,
)
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.drawings.interpreter import Matrix, Records
from riftrune.sim.kernels.jit import kernel

CAPACITY: Final = 512  # of each kind; in a full pool, a new particle replaces the oldest

Kind = Literal["spark", "ember", "shard"]
_Times = np.ndarray[tuple[int], np.dtype[np.float64]]

_ROW: Final = Struct("13d")  # born, frames, x, y, vx, vy, lift, size, spin, and a colour
_DRAG: Final = 0.09
_RUBBLE: Final = (0.05, 0.05, 0.08, 1.0)
_KINDS: Final = ("shard", "ember", "spark")  # in the order of their pools, and of drawing
_FILL, _RIM = FILL.start, RIM.start
_RECORDS: Final = np.empty((len(_KINDS) * CAPACITY, FLOATS), np.float32)


class Spray(NamedTuple):
    """Speeds are in pixels a tick."""

    kind: Kind
    number: int
    speed: float
    frames: int
    size: float
    spread: float = pi  # to each side of the emitter's angle
    lift: float = 0.0  # how high it rises; a shard comes down again
    fills: bool = False  # starts anywhere in the emitter's area
    tinted: float = 0.3  # the share that has the user's colour


class Particles:
    """One table holds a pool for each kind."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._rows = np.zeros((len(_KINDS) * CAPACITY, 13))
        self._until = np.zeros(len(self._rows))
        self._next = {kind: pool * CAPACITY for pool, kind in enumerate(_KINDS)}
        self._busy_until = 0

    def emit(self, spray: Spray, emitter: Emitter, now: int) -> None:
        kind, number, speed, frames, size, spread, lift, fills, tinted = spray
        chance, slot = self._rng.random, self._next[kind]
        memory, until, first = self._rows.data, self._until, slot - slot % CAPACITY
        for _ in range(number):
            angle, pace = (
                emitter.angle + spread * (2 * chance() - 1),
                speed * (0.25 + 0.75 * chance()),
            )
            at = emitter.x, emitter.y
            if fills and emitter.length:
                at = emitter.at(emitter.length * chance(), emitter.radius * (2 * chance() - 1))
            elif fills:
                angle = emitter.angle + emitter.sweep * (chance() - 0.5)
                at = emitter.out(emitter.radius * chance() ** 0.5, angle)
            color: Color = emitter.tint if chance() < tinted else emitter.color
            share = 0.55 + 0.45 * chance()
            motion = pace * cos(angle), pace * sin(angle), lift * (0.4 + 0.6 * chance())
            row = now, frames * share, *at, *motion, size * share, chance() - 0.5, *color
            _ROW.pack_into(memory, slot * _ROW.size, *row)
            until[slot] = now + frames * share
            slot = first + (slot + 1) % CAPACITY
        self._next[kind] = slot
        self._busy_until = max(self._busy_until, now + frames)

    def paint(self, canvas: Canvas, clock: float) -> None:
        if clock < self._busy_until:
            count = _write_records(self._rows, self._until, float(clock), _RECORDS)
            canvas.data += _RECORDS.data[:count]


@kernel
def _write_records(rows: Matrix, until: _Times, clock: float, out: Records) -> int:
    """Write a record for each live particle, and return their number."""
    count = 0
    for slot in range(len(until)):
        if until[slot] <= clock:
            continue
        row, record = rows[slot], out[count]
        count += 1
        for column in range(FLOATS):
            record[column] = 0
        age, lift, size = clock - row[0], row[6], row[7]
        spent, pace = age / row[1], exp(-_DRAG * age)  # the shares of its life gone, and speed left
        record[X] = row[2] + row[4] * (1 - pace) / _DRAG
        y = row[3] + row[5] * (1 - pace) / _DRAG
        if slot < CAPACITY:  # a shard
            y -= 4 * lift * spent * (1 - spent)
            size *= min(1.0, 3 - 3 * spent)
            record[KIND], record[ANGLE], record[RIM_WIDTH] = KITE, row[8] * (9 + 14 * spent), 1
            record[SIZES], record[SIZES + 1], record[SIZES + 2] = size, size / 2, size / 2
            for channel in range(4):
                record[_FILL + channel] = _RUBBLE[channel] + row[9 + channel] * 0.15
                record[_RIM + channel] = row[9 + channel]
        elif slot < 2 * CAPACITY:  # an ember
            y -= lift * spent
            record[KIND] = GLOW
            record[SIZES] = record[SIZES + 1] = size * (1 - 0.5 * spent)
            for channel in range(3):
                record[_FILL + channel] = row[9 + channel] * (2.2 - 2.2 * spent)
        else:  # a spark, whose tail is where it was a moment ago
            back = (pace - min(pace * 1.4, 1.0)) / _DRAG
            dx, dy = row[4] * back, row[5] * back
            record[KIND], record[ANGLE] = LINE, atan2(dy, dx)
            record[SIZES], record[SIZES + 1], record[SIZES + 2] = hypot(dx, dy), size / 2, 0.2
            for channel in range(3):
                record[_FILL + channel] = (row[9 + channel] + 0.25) * (1.3 - 1.3 * spent * spent)
        record[Y] = y
    return count
