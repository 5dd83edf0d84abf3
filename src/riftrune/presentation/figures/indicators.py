"""Indicators around a fighter: magic, team, spawn protection and target locks."""

from math import cos, sin, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, WHITE, Color, additive, fade
from riftrune.presentation.figures.auras import CHEST, UP
from riftrune.presentation.figures.costumes import MODE_COLORS, SPENT
from riftrune.presentation.palette import HP_CRITICAL, Identity
from riftrune.presentation.strokes import hot, lightning, noise
from riftrune.sim.fighter.magic import active_mode
from riftrune.sim.state import FULL_MAGIC, Fighter

_MODE_CORNERS: Final = {"R": 3, "L": 4, "B": 6}


def paint_protection(canvas: Canvas, x: float, y: float, clock: float) -> None:
    canvas.disc(x, y - CHEST, 32, additive(WHITE, 0.06), additive(WHITE, 0.35), 1, 5)
    canvas.ring(x, y - CHEST, 32, additive(WHITE, 0.8), 2, dashes=4, angle=clock / 8)


def paint_static(canvas: Canvas, x: float, y: float, clock: float, color: Color) -> None:
    """The sparks of the "static" rim."""
    beat = int(clock / 4) * 5
    start = x + 15 * noise(beat), y - 30 + 6 * noise(beat + 1)
    lightning(canvas, start, (x + 20 * noise(beat + 2), y + 4), hot(color), 0.9, beat)


def paint_magic(
    canvas: Canvas, x: float, y: float, clock: float, fighter: Fighter, color: Color
) -> None:
    """A casting circle while in a mode, with the magic that is left as an arc around it."""
    share, mode = fighter.magic / FULL_MAGIC, active_mode(fighter)
    if fighter.magic_locked:
        canvas.arc(x, y, 23, UP, tau * share, SPENT, 2.6, dash=7)
    elif mode:
        light, corners, turn = additive(MODE_COLORS[mode], 0.85), _MODE_CORNERS[mode], clock / 22
        radius = 44 if mode == "B" else 33
        canvas.glow(x, y, radius * 1.4, additive(light, 0.35))
        canvas.polygon(x, y, radius, corners, CLEAR, light, 1.2, 0, turn)
        canvas.polygon(x, y, radius, corners, CLEAR, additive(light, 0.5), 1, 0, -turn)
        canvas.arc(x, y, radius, UP, tau * share, light, 2.4, 5)
    elif share < 1:
        canvas.arc(x, y, 23, UP, tau * share, additive(color, 0.4), 1.4)


def paint_team(canvas: Canvas, x: float, y: float, leader: Identity) -> None:
    """A pennant under the feet, with the colour and shape of the team's first player."""
    canvas.line(x - 13, y + 27, x + 13, y + 27, leader.primary, 2, 3)
    canvas.emblem(x, y + 27, 4.2, leader.shape, leader.primary, BLACK, 1.2)


def paint_lock(
    canvas: Canvas,
    x: float,
    y: float,
    clock: float,
    rank: int,
    bearing: float | None,
    attacker: Identity,
) -> None:
    """Each further lock on a body lies further out. Its emblem marks the attacker's `bearing`."""
    radius, color = 31.0 + 5 * rank, fade(attacker.primary, 0.8)
    turn = clock / 40 * (-1 if rank % 2 else 1)
    for bracket in range(3):
        canvas.arc(x, y - 4, radius, turn + bracket * tau / 3, 0.8, color, 1.5)
    if bearing is not None:
        at = x + radius * cos(bearing), y - 4 + radius * sin(bearing)
        canvas.emblem(*at, 3, attacker.shape, color)


def paint_threat(canvas: Canvas, x: float, y: float, clock: float) -> None:
    light = additive(HP_CRITICAL, 0.5 + 0.15 * sin(clock / 9))
    canvas.ring(x, y - 4, 27, light, 1.2, dashes=16, angle=-clock / 70)
