"""Draws rift ball: the pits, the orb, and the way that a hit would send it."""

from collections import deque
from collections.abc import Sequence
from itertools import pairwise
from math import atan2, cos, dist, pi, sin, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, WHITE, Color, additive, fade, mix
from riftrune.engine.render.frame import Point
from riftrune.modes.arena.rules.goals.ball import KICK_OFF_FRAMES, RiftBall, orb_of
from riftrune.modes.arena.rules.goals.orb import RADIUS
from riftrune.modes.arena.rules.goals.scored import contest_of
from riftrune.modes.arena.rules.goals.state import OrbAppeared, OrbStruck, OrbSunk
from riftrune.modes.arena.rules.state import state_of
from riftrune.modes.arena.view.goals.markers import arrows_to
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.effects.vfx_system import VfxSystem
from riftrune.presentation.hud import widgets
from riftrune.presentation.hud.icon_library import icons_of
from riftrune.presentation.hud.labels import Labels
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.strokes import in_pixels
from riftrune.presentation.view import DrawContext
from riftrune.presentation.view_part import ViewPart
from riftrune.sim.events import Event
from riftrune.sim.rows import ALIVE, HIDDEN, NOBODY, OWN_TRAITS
from riftrune.sim.units import FPS, PX, TILE
from riftrune.sim.world import World

_ORB_PX: Final = RADIUS / PX
_TRAIL_FRAMES: Final = 12
_AIM_PX: Final = 110
_ROOM_PX: Final = 5 * TILE / PX  # that the camera leaves around the orb
_FRAMED_PIT_PX: Final = 14 * TILE / PX  # the camera shows a pit that is so near to the orb
_FADING_FRAMES: Final = 3 * FPS
_SWIRLS: Final = 3


class BallView(ViewPart):
    def __init__(self, goal: RiftBall) -> None:
        self._goal = goal
        self._trail: deque[Point] = deque(maxlen=_TRAIL_FRAMES)  # the newest last

    def observe(self, vfx: VfxSystem, world: World, happened: Sequence[Event]) -> None:
        at = _place_of_orb(world)
        if not at or (self._trail and dist(at, self._trail[-1]) > 4 * _ORB_PX):
            self._trail.clear()
        if at:
            self._trail.append(at)
        for event in happened:
            match event:
                case OrbStruck(player, spot):
                    is_hit = player != NOBODY
                    color = vfx.tint_of(player) if is_hit else self._color(vfx, world)
                    _ripple(vfx, in_pixels(spot), color, 52 if is_hit else 28, 14)
                case OrbAppeared(spot):
                    _ripple(vfx, in_pixels(spot), self._color(vfx, world), 80, 22)
                case OrbSunk(team, spot):
                    tint = vfx.tint_of(team)
                    vfx.play("implosion", Emitter(*in_pixels(spot), tint, tint, radius=110), 24)
                    _ripple(vfx, in_pixels(spot), WHITE, 130, 26)
                    _ripple(vfx, in_pixels(spot), tint, 230, 44)

    def paint_beneath(self, canvas: Canvas, vfx: VfxSystem, world: World, between: float) -> None:
        orb, state, clock = orb_of(world), state_of(world), vfx.now + between
        for team, pit in zip(self._goal.sides, orb.pits, strict=True):
            radius = self._goal.pit_radius(contest_of(world), team) / PX
            identity = vfx.style.looks[team].identity
            _paint_pit(canvas, in_pixels(pit), radius, identity.primary, identity.shape, clock)
        if at := self._shown_at(world, between):
            canvas.glow(at[0], at[1] + _ORB_PX, _ORB_PX * 0.7, fade(BLACK, 0.8), 1.8)
            _paint_aims(canvas, vfx, world, at)
        elif state.phase == "combat":
            left = min(1.0, max(0, orb.due_frame - state.phase_frames) / KICK_OFF_FRAMES)
            home, color = in_pixels(orb.home), additive(self._own_color(world), 0.8)
            canvas.ring(*home, _ORB_PX, color, 1.5, 4)
            canvas.ring(*home, _ORB_PX + 56 * left, color, 2, 4, 8, clock / 20)

    def paint_above(self, canvas: Canvas, vfx: VfxSystem, world: World, between: float) -> None:
        if not (at := self._shown_at(world, between)):
            return
        color, clock, state = self._color(vfx, world), vfx.now + between, state_of(world)
        points = [*list(self._trail)[:-1], at]
        for number, (start, end) in enumerate(pairwise(points), start=1):
            if dist(start, end) > 2:
                share = number / len(points)
                canvas.line(*start, *end, additive(color, 0.3 * share), 1.5 * _ORB_PX * share)
        # It keeps its own colour inside a black rim, so that it stands out on any surface.
        own, spin = self._own_color(world), (at[0] + at[1]) / _ORB_PX + clock / 50
        canvas.glow(*at, 3 * _ORB_PX, additive(own, 0.45))
        canvas.disc(*at, _ORB_PX + 4, BLACK, color, 2.5, 6)
        canvas.disc(*at, _ORB_PX - 2, own, widgets.paler(own, 0.6), 2)
        canvas.polygon(*at, _ORB_PX * 0.68, 6, CLEAR, mix(own, BLACK, 0.7), 2, 0, spin)
        canvas.disc(*at, _ORB_PX * 0.36, WHITE, glow=5)
        left = orb_of(world).due_frame - state.phase_frames
        if state.phase == "combat" and 0 < left < _FADING_FRAMES:  # untouched, it will return
            canvas.arc(*at, _ORB_PX + 11, -pi / 2, tau * left / _FADING_FRAMES, WHITE, 2)

    def draw_markers(self, context: DrawContext, scene: Scene, labels: Labels) -> None:
        orb, canvas = orb_of(scene.world), context.overlay
        for team, pit in zip(self._goal.sides, orb.pits, strict=True):
            color = scene.color_of(team)
            for at in arrows_to(context, scene, in_pixels(pit), fade(color, 0.6)):
                canvas.ring(*at, 7, color, 2, 3, 3, scene.now / 20)
        color = self._own_color(scene.world)
        for at in arrows_to(
            context, scene, _place_of_orb(scene.world) or in_pixels(orb.home), color
        ):
            canvas.disc(*at, 6, WHITE, color, 2, 5)

    def camera_points(self, world: World, people: Sequence[int]) -> Sequence[Point]:
        orb = orb_of(world)
        at, pits = _place_of_orb(world) or in_pixels(orb.home), map(in_pixels, orb.pits)
        # Only a person who has the screen alone gets a closer view, with arrows to the pits.
        if len(people) != 1 or state_of(world).phase == "countdown":
            return [at, *pits]
        around = [(at[0] + side, at[1] + side) for side in (-_ROOM_PX, _ROOM_PX)]
        return [*around, *(pit for pit in pits if dist(pit, at) < _FRAMED_PIT_PX)]

    def _shown_at(self, world: World, between: float) -> Point | None:
        at = _place_of_orb(world)
        if at and len(self._trail) > 1 and self._trail[-1] == at:
            x, y = self._trail[-2]
            return x + (at[0] - x) * between, y + (at[1] - y) * between
        return at

    def _own_color(self, world: World) -> Color:
        return icons_of(world.catalog)[f"goal.{self._goal.definition.id}"].color

    def _color(self, vfx: VfxSystem, world: World) -> Color:
        """That of the side that drove it last."""
        strikers = orb_of(world).strikers
        return vfx.tint_of(self._goal.teams[strikers[0]]) if strikers else self._own_color(world)


def _place_of_orb(world: World) -> Point | None:
    if (index := orb_of(world).body) == NOBODY:
        return None
    return in_pixels((world.bodies.at[index].x, world.bodies.at[index].y))


def _ripple(vfx: VfxSystem, at: Point, color: Color, radius: float, frames: int) -> None:
    vfx.play("shockwave", Emitter(*at, color, color, radius=radius), frames)


def _paint_pit(
    canvas: Canvas, at: Point, radius: float, color: Color, shape: str, clock: float
) -> None:
    """It is not opaque, so that a hole in the floor beneath it still shows."""
    canvas.glow(*at, radius * 1.2, fade(BLACK, 0.7))
    for number in range(_SWIRLS):
        inward = (clock / 150 + number / _SWIRLS) % 1
        swirl = additive(color, 0.6 * sin(pi * inward))
        canvas.ring(*at, radius * (1 - 0.75 * inward), swirl, 2, 0, 3, 5 * inward + 2 * number)
    canvas.ring(*at, radius, color, 3, 9)
    for number in range(8):
        angle = tau * number / 8
        x, y = at[0] + cos(angle) * (radius + 10), at[1] + sin(angle) * (radius + 10)
        canvas.kite(x, y, 7, -2, 12, fade(color, 0.8), angle=angle + pi)
    canvas.emblem(*at, 9, shape, CLEAR, fade(color, 0.8), 2, 4)


def _paint_aims(canvas: Canvas, vfx: VfxSystem, world: World, at: Point) -> None:
    """For each person whose lock is on the orb. It goes straight away from whoever strikes it."""
    for fighter in world.state.fighters:
        body, look = world.bodies.at[fighter.index], vfx.style.looks[fighter.index]
        is_seen = body.traits & (OWN_TRAITS | HIDDEN) == ALIVE
        if look.is_person and is_seen and fighter.target == orb_of(world).body:
            angle, color = atan2(at[1] - body.y / PX, at[0] - body.x / PX), look.identity.primary
            tip = at[0] + cos(angle) * _AIM_PX, at[1] + sin(angle) * _AIM_PX
            canvas.line(*at, *tip, fade(color, 0.75), 2, dash=11)
            canvas.kite(*tip, 11, -3, 14, color, glow=4, angle=angle)
