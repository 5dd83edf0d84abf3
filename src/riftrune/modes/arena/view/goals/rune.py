"""Draws the rune: who holds it, how long it stays, and where it goes next."""

from collections.abc import Sequence
from math import cos, pi, sin, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import WHITE, Color, additive, fade, mix
from riftrune.engine.render.frame import Point
from riftrune.modes.arena.rules.goals.rune import (
    CATCH_UP_RATE,
    WARNING_FRAMES,
    HoldTheRune,
    rune_of,
)
from riftrune.modes.arena.rules.goals.scored import contest_of
from riftrune.modes.arena.rules.goals.state import RuneMoved, Scored
from riftrune.modes.arena.rules.state import state_of
from riftrune.modes.arena.view.goals.markers import arrows_to
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.effects.vfx_system import VfxSystem
from riftrune.presentation.hud import icons
from riftrune.presentation.hud.icon_library import icons_of
from riftrune.presentation.hud.labels import Label, Labels
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.strokes import RUNES, in_pixels
from riftrune.presentation.view import DrawContext
from riftrune.presentation.view_part import ViewPart
from riftrune.sim.events import Event
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import PX
from riftrune.sim.world import World

_LETTERS: Final = 10  # around its rim
_BAND_PX: Final = 17
_PULSE_FRAMES: Final = 24


class RuneView(ViewPart):
    def __init__(self, goal: HoldTheRune) -> None:
        self._goal = goal
        self._icon = f"goal.{goal.definition.id}"
        self._radius = goal.definition.radius / PX
        self._scored = -_PULSE_FRAMES  # on the stage's clock

    def observe(self, vfx: VfxSystem, world: World, happened: Sequence[Event]) -> None:
        for event in happened:
            if isinstance(event, Scored):
                self._scored = vfx.now
            elif isinstance(event, RuneMoved):
                color = icons_of(world.catalog)[self._icon].color
                at = in_pixels(event.end)
                vfx.play("shockwave", Emitter(*at, color, color, radius=1.5 * self._radius), 24)

    def paint_beneath(self, canvas: Canvas, vfx: VfxSystem, world: World, between: float) -> None:
        rune, state, clock = rune_of(world), state_of(world), vfx.now + between
        icon, at, radius = icons_of(world.catalog)[self._icon], in_pixels(rune.at), self._radius
        color = icon.color if rune.holder == NOBODY else vfx.tint_of(rune.holder)
        if rune.is_contested:
            color = mix(color, WHITE, 0.8)
        frames_left = rune.move_frame - state.phase_frames * (state.phase == "combat")
        if rune.next_at and state.phase == "combat":
            arrived = 1 - max(0, frames_left) / WARNING_FRAMES
            self._paint_next(canvas, at, in_pixels(rune.next_at), icon.color, arrived, clock)
        pulse = max(0.0, 1 - (clock - self._scored) / _PULSE_FRAMES)
        canvas.disc(*at, radius, additive(color, 0.05 + 0.07 * (rune.holder != NOBODY)))
        canvas.ring(*at, radius, fade(color, 0.95), 2.5, 9, 14 * rune.is_contested, clock / 25)
        canvas.ring(*at, radius - _BAND_PX, additive(color, 0.5), 1.2)
        _paint_letters(canvas, at, radius - _BAND_PX / 2, additive(color, 0.85), clock / 200)
        icons.draw(canvas, *at, radius * 0.7, icon, additive(color, 0.35))
        if pulse:
            canvas.ring(*at, radius * (1 - pulse * pulse * 0.6), additive(color, 0.7 * pulse), 3, 4)
        if (share := min(1.0, frames_left / self._goal.definition.stay_frames)) > 0:
            canvas.arc(*at, radius + 8, -pi / 2, tau * share, additive(color, 0.55), 2)

    def draw_markers(self, context: DrawContext, scene: Scene, labels: Labels) -> None:
        rune, icon = rune_of(scene.world), scene.icons[self._icon]
        color = icon.color if rune.holder == NOBODY else scene.color_of(rune.holder)
        for spot, tint in ((rune.at, color), (rune.next_at, fade(icon.color, 0.6))):
            for at in arrows_to(context, scene, in_pixels(spot), tint) if spot else ():
                icons.draw(context.overlay, *at, 16, icon, tint)
        if rune.holder != NOBODY and self._goal.is_catching_up(
            contest_of(scene.world), rune.holder
        ):
            spot_x, spot_y = in_pixels(rune.at)
            for viewport in context.viewports:
                x, y = viewport.pane.to_screen(spot_x, spot_y + self._radius + 22)
                if viewport.shows((x, y)):
                    label = Label(x, y, f"x{CATCH_UP_RATE}", 16 * scene.layout.scale, color)
                    labels.place(label, viewport.pane.rect, downward=True)

    def camera_points(self, world: World, people: Sequence[int]) -> Sequence[Point]:
        rune = rune_of(world)
        return [in_pixels(at) for at in (rune.at, rune.next_at) if at]

    def _paint_next(
        self, canvas: Canvas, start: Point, end: Point, color: Color, arrived: float, clock: float
    ) -> None:
        """A spark runs along the line, and the rune moves when it gets there."""
        canvas.line(*start, *end, additive(color, 0.45), 1.5, dash=14, dash_offset=clock)
        spark = start[0] + (end[0] - start[0]) * arrived, start[1] + (end[1] - start[1]) * arrived
        canvas.polygon(*spark, 7, 4, WHITE, color, 2, 8)
        canvas.ring(*end, self._radius, additive(color, 0.55 + 0.4 * arrived), 2, 5)
        _paint_letters(canvas, end, self._radius - _BAND_PX / 2, additive(color, 0.5), -clock / 80)


def _paint_letters(canvas: Canvas, centre: Point, radius: float, color: Color, turn: float) -> None:
    for number in range(_LETTERS):
        angle = turn + tau * number / _LETTERS
        outward = complex(cos(angle), sin(angle))
        middle, size = complex(*centre) + outward * radius, outward * 5j
        for stroke in RUNES[number % len(RUNES)]:
            start, end = (middle + complex(*stroke[n : n + 2]) * size for n in (0, 2))
            canvas.line(start.real, start.imag, end.real, end.imag, color, 1.3)
