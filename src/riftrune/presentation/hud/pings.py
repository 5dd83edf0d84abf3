"""Draws the players' map pings: on the floor, as arrows at the screen's edge, and on a map."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import pi
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, Color, fade
from riftrune.engine.render.frame import Point
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.hud import markers
from riftrune.presentation.hud.layout import Scene
from riftrune.sim.geometry import Vector
from riftrune.sim.units import FPS, PX
from riftrune.sim.world import World

LIFE_TICKS: Final = 5 * FPS

_WAVE_TICKS: Final = 40
_FADE_TICKS: Final = 30
_RADIUS_PX: Final = 34
_ARROW_INSET: Final = 34  # further in than the arrow to a hero, who may stand on the same spot
_SIGNS: Final = {"come": "▼", "enemy": "✕", "look": "!"}


@dataclass
class ShownPing:
    player: int
    kind: str
    at: Vector  # in world units
    age_ticks: int = 0


def draw_in_field(
    canvas: Canvas, scene: Scene, viewports: Sequence[Viewport], pings: Sequence[ShownPing]
) -> None:
    for ping in pings:
        color, spot = color_of(scene, ping), (ping.at[0] / PX, ping.at[1] / PX)
        for viewport in viewports:
            if viewport.follows and not _shares_floor(scene.world, viewport.follows[0], ping.at):
                continue
            at, zoom = viewport.pane.to_screen(*spot), viewport.pane.camera.zoom
            if is_shown := viewport.shows(at, 8):
                draw_waves(canvas, at, _RADIUS_PX * zoom, ping, color)
                _draw_pin(canvas, (at[0], at[1] - 62 * zoom), ping, color)
            needs_arrow = viewport.follows and not (is_shown and viewport.clear.holds(at))
            if needs_arrow and (
                sign := markers.edge_arrow(canvas, scene, viewport, spot, color, _ARROW_INSET)
            ):
                draw_waves(canvas, sign, 24, ping, color)
                canvas.text(*sign, _SIGNS[ping.kind], 15, color, "center", bold=True)


def color_of(scene: Scene, ping: ShownPing) -> Color:
    return fade(scene.color_of(ping.player), min(1, (LIFE_TICKS - ping.age_ticks) / _FADE_TICKS))


def draw_waves(canvas: Canvas, at: Point, radius: float, ping: ShownPing, color: Color) -> None:
    share = ping.age_ticks % _WAVE_TICKS / _WAVE_TICKS
    canvas.ring(*at, radius / 2, color, 2, 4)
    canvas.ring(*at, radius * (1 + share) / 2, fade(color, 1 - share), 2, 4)


def _draw_pin(canvas: Canvas, at: Point, ping: ShownPing, color: Color) -> None:
    x, y = at
    canvas.polygon(x, y + 14, 7, 3, color, angle=pi / 2)
    canvas.disc(x, y, 11, fade(BLACK, 0.8 * color[3]), color, 2, 4)
    canvas.text(x, y, _SIGNS[ping.kind], 15, color, "center", bold=True)


def _shares_floor(world: World, player: int, at: Vector) -> bool:
    body = world.bodies.at[player]
    return any(floor.holds(body.x, body.y) and floor.holds(*at) for floor in world.state.floors)
