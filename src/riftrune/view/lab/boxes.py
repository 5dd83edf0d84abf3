"""Hit boxes: the very shapes that the rules test, drawn over the field."""

from collections.abc import Sequence
from math import atan2, cos, pi, radians, sin
from typing import Final

from riftrune.sim.geometry import Shape
from riftrune.sim.rows import ALIVE, GUARDED
from riftrune.sim.units import PX
from riftrune.sim.world import World
from riftrune.view.gl.canvas import Canvas
from riftrune.view.palette import WHITE, Color, fade, from_hex

BODY: Final = from_hex("#38F08C")
GUARD: Final = from_hex("#4DA6FF")
UNTOUCHABLE: Final = WHITE
ATTACK: Final = from_hex("#FF3355")
WARNING: Final = from_hex("#FFB02E")
FIELD: Final = from_hex("#B583FF")

_LINE_PX: Final = 1.6


def draw(canvas: Canvas, world: World, struck: Sequence[tuple[int, Shape]]) -> None:
    """An attack is filled on the tick on which it `struck`, and an outline after that."""
    state = world.state
    for zone in state.zones:
        _draw_shape(canvas, zone.shape, FIELD, 0.1)
    for zone in state.telegraphs:
        _draw_shape(canvas, zone.shape, WARNING, 0)
    for tick, shape in struck:
        is_now = tick == state.tick
        _draw_shape(canvas, shape, ATTACK if is_now else fade(ATTACK, 0.6), 0.3 * is_now)
    for shot in (world.shots.at[index] for index in range(state.shot_count)):
        _draw_shape(canvas, Shape(shot.x, shot.y, shot.radius), ATTACK, 0.3)
    for body in (world.bodies.at[index] for index in range(state.body_count)):
        if body.traits & ALIVE:
            color = GUARD if body.traits & GUARDED else BODY
            color = UNTOUCHABLE if body.invulnerable_until >= state.tick else color
            _draw_shape(canvas, Shape(body.x, body.y, body.radius), color, 0.22)


def _draw_shape(canvas: Canvas, shape: Shape, color: Color, opacity: float) -> None:
    x, y, radius = shape.x / PX, shape.y / PX, shape.radius / PX
    angle, fill = atan2(shape.dy, shape.dx), fade(color, opacity)
    if not shape.length:
        if shape.cone_degrees >= 360:
            canvas.disc(x, y, radius, fill, color, _LINE_PX)
        else:
            sweep = radians(shape.cone_degrees)
            canvas.pie(x, y, radius, angle - sweep / 2, sweep, fill, color, _LINE_PX)
        return
    end_x, end_y = (part / PX for part in shape.end)
    across, down = -sin(angle) * radius, cos(angle) * radius
    canvas.box((x + end_x) / 2, (y + end_y) / 2, shape.length / PX, 2 * radius, fill, angle=angle)
    canvas.pie(end_x, end_y, radius, angle - pi / 2, pi, fill)
    canvas.arc(end_x, end_y, radius, angle - pi / 2, pi, color, _LINE_PX)
    for dx, dy in ((across, down), (-across, -down)):
        canvas.line(x + dx, y + dy, end_x + dx, end_y + dy, color, _LINE_PX)
    if shape.cone_degrees >= 360:
        canvas.arc(x, y, radius, angle + pi / 2, pi, color, _LINE_PX)
    else:
        canvas.line(x + across, y + down, x - across, y - down, color, _LINE_PX)
