"""Draws training's overlay of hit boxes, from the same shapes that the rules test."""

from collections.abc import Iterator, Sequence
from math import atan2, cos, pi, radians, sin
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import WHITE, Color, fade, from_hex
from riftrune.engine.render.frame import Frame, Pane
from riftrune.sim.geometry import Shape
from riftrune.sim.rows import ALIVE, GUARDED
from riftrune.sim.units import PX
from riftrune.sim.world import World

BODY: Final = from_hex("#38F08C")
GUARD: Final = from_hex("#4DA6FF")
UNTOUCHABLE: Final = WHITE
ATTACK: Final = from_hex("#FF3355")
WARNING: Final = from_hex("#FFB02E")
FIELD: Final = from_hex("#B583FF")

_LINE_PX: Final = 2
_BLOOM: Final = 0.4
_PALLOR: Final = 0.6


def lay_over(frame: Frame, world: World, struck: Sequence[tuple[int, Shape]]) -> None:
    """Adds the boxes to a frame: over the faded field, under the HUD, and without bloom."""
    assert frame.overlay is not None
    canvas = Canvas(frame.overlay.record_text)
    for shape, color, opacity in _boxes(world, struck):
        _draw_shape(canvas, frame.panes[0], shape, color, opacity)
    canvas.extend(frame.overlay)
    frame.overlay, frame.grade.bloom = canvas, _BLOOM
    frame.grade.desaturation = max(frame.grade.desaturation, _PALLOR)


def _boxes(
    world: World, struck: Sequence[tuple[int, Shape]]
) -> Iterator[tuple[Shape, Color, float]]:
    """An attack is most opaque on the tick on which it `struck`."""
    state = world.state
    for zone in state.zones:
        yield zone.shape, FIELD, 0.15
    for zone in state.telegraphs:
        yield zone.shape, WARNING, 0.08
    for tick, shape in struck:
        yield shape, ATTACK, 0.45 if tick == state.tick else 0.12
    for shot in (world.shots.at[index] for index in range(state.shot_count)):
        yield Shape(shot.x, shot.y, shot.radius), ATTACK, 0.45
    for body in (world.bodies.at[index] for index in range(state.body_count)):
        if body.traits & ALIVE:
            color = GUARD if body.traits & GUARDED else BODY
            color = UNTOUCHABLE if body.invulnerable_until >= state.tick else color
            yield Shape(body.x, body.y, body.radius), color, 0.3


def _draw_shape(canvas: Canvas, pane: Pane, shape: Shape, color: Color, opacity: float) -> None:
    (x, y), zoom = pane.to_screen(shape.x / PX, shape.y / PX), pane.camera.zoom / PX
    radius, length = shape.radius * zoom, shape.length * zoom
    angle, fill = atan2(shape.dy, shape.dx), fade(color, opacity)
    if not shape.length:
        if shape.cone_degrees >= 360:
            canvas.disc(x, y, radius, fill, color, _LINE_PX)
        else:
            sweep = radians(shape.cone_degrees)
            canvas.pie(x, y, radius, angle - sweep / 2, sweep, fill, color, _LINE_PX)
        return
    end_x, end_y = x + length * cos(angle), y + length * sin(angle)
    across, down = -sin(angle) * radius, cos(angle) * radius
    canvas.box((x + end_x) / 2, (y + end_y) / 2, length, 2 * radius, fill, angle=angle)
    canvas.pie(end_x, end_y, radius, angle - pi / 2, pi, fill)
    canvas.arc(end_x, end_y, radius, angle - pi / 2, pi, color, _LINE_PX)
    for dx, dy in ((across, down), (-across, -down)):
        canvas.line(x + dx, y + dy, end_x + dx, end_y + dy, color, _LINE_PX)
    if shape.cone_degrees >= 360:
        canvas.arc(x, y, radius, angle + pi / 2, pi, color, _LINE_PX)
    else:
        canvas.line(x + across, y + down, x - across, y - down, color, _LINE_PX)
