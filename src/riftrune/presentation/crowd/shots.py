"""The kernels that draw shots when there are too many for a drawing each."""

import math
from typing import Final

from riftrune.engine.render.colors import BLACK, WHITE
from riftrune.engine.render.instances import ANGLE, BOX, GLOW, GLOW_RADIUS, KITE, RIM_WIDTH
from riftrune.presentation.crowd.records import FILL, RIM, color, is_seen, line, shape
from riftrune.presentation.drawings.interpreter import Matrix, Records
from riftrune.presentation.palette import ENEMY_SHOT
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import HORDE, Ints, Rows, Shot
from riftrune.sim.units import ONE, PX

THREAT_SHAPES: Final = 5

_SMALLEST_PX: Final = 8.5
_CASING_PX: Final = 5


@kernel
def list_seen(shots: Rows[Shot], views: Matrix, of_horde: int, found: Ints) -> int:
    """The horde's if `of_horde` is 1, and else all others."""
    count = 0
    for index in range(len(shots)):
        shot = shots[index]
        if (shot.team == HORDE) == of_horde and is_seen(views, shot.x, shot.y, 0.0):
            found[count] = index
            count += 1
    return count


@kernel
def _place(shot: Shot, between: float) -> complex:
    back = shot.speed * (between - 1) / ONE
    return complex(shot.x + shot.dx * back, shot.y + shot.dy * back) / PX


@kernel
def paint_darts(
    shots: Rows[Shot], seen: Ints, colors: Matrix, between: float, out: Records
) -> None:
    """A streak of light for each. `colors` are by move."""
    for dart in range(len(seen)):
        shot = shots[seen[dart]]
        at, radius, own = _place(shot, between), min(shot.radius / PX, 9.0), colors[shot.move]
        back = -(radius + shot.speed / PX * 2) / ONE
        line(out, dart, at.real, at.imag, shot.dx * back, shot.dy * back, radius * 0.7, 0.5)
        color(out, dart, FILL, 1.0, own[0] + 0.2, own[1] + 0.2, own[2] + 0.2, 0.0)


@kernel
def paint_threats(shots: Rows[Shot], seen: Ints, between: float, out: Records) -> None:
    """A white core in a magenta ring, with a tail, in a black casing that hides what is below.

    Each part of every shot comes before the next part of any, so that no casing hides a core.
    """
    count = len(seen)
    for shadow in range(count):
        shot = shots[seen[shadow]]
        at, radius = _place(shot, between), max(shot.radius / PX + 1, _SMALLEST_PX)
        x, y, length = at.real, at.imag, radius * 1.8 + shot.speed / PX * 1.6
        tail, casing = shadow + count, shadow + 2 * count
        ring, core = shadow + 3 * count, shadow + 4 * count
        shape(out, shadow, GLOW, x, y, radius * 3.4, radius * 3.4, 0.0)
        color(out, shadow, FILL, 1.2, *BLACK)
        shape(out, tail, KITE, x, y, 0.1, length, radius * 0.85)
        color(out, tail, FILL, 1.0, *ENEMY_SHOT)
        color(out, tail, RIM, 1.0, *BLACK)
        out[tail, RIM_WIDTH], out[tail, ANGLE] = 2.5, math.atan2(shot.dy, shot.dx)
        for disc, size in ((casing, radius + _CASING_PX), (ring, radius), (core, radius / 2)):
            shape(out, disc, BOX, x, y, size, size, size)
            color(out, disc, FILL, 1.0, *BLACK)
        color(out, core, FILL, 1.0, *WHITE)
        color(out, ring, RIM, 1.0, *ENEMY_SHOT)
        out[ring, RIM_WIDTH], out[ring, GLOW_RADIUS] = 4, 2
