"""Paints one tile of each type of device."""

from collections.abc import Callable
from math import cos, pi, sin, tau
from typing import Any, Final, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, WHITE, Color, additive, fade, mix, shade
from riftrune.presentation.floor.themes import FloorColors
from riftrune.presentation.palette import DANGER, RIFT_ORANGE
from riftrune.sim.definitions import devices
from riftrune.sim.devices.fixtures import BUMPER_RADIUS, PAD_RADIUS
from riftrune.sim.devices.plan import Stage
from riftrune.sim.units import PX

BELT_PITCH_PX: Final = 16


class Pose(NamedTuple):
    """How a group of devices looks at one moment."""

    stage: Stage
    progress: float  # through that stage, from 0 to 1
    loop: float  # through an animation that repeats, from 0 to 1
    color: Color
    colors: FloorColors
    link: int


class Site(NamedTuple):
    x: float  # of the tile's centre
    y: float
    angle: float  # of its facing
    is_jammed: bool
    has_block: bool


def _blink(pose: Pose) -> float:
    """From 0 to 1 and back three times in a warning, which stays under three flashes a second."""
    return 0.5 - 0.5 * cos(pose.progress * tau * 2.5) if pose.stage == "warning" else 0.0


def _conveyor(canvas: Canvas, belt: devices.Conveyor, site: Site, pose: Pose) -> None:
    x, y, angle, is_jammed, _ = site
    dx, dy, is_halted = cos(angle), sin(angle), is_jammed or pose.stage == "active"
    canvas.box(x, y, 32.4, 32.4, shade(pose.colors.metal, 0.3))
    light = mix(shade(pose.color, 0.25 if is_halted else 0.62), WHITE, 0.45 * _blink(pose))
    for slat in range(2):
        ahead = (slat + (0.5 if is_halted else pose.loop)) * BELT_PITCH_PX - 20
        canvas.kite(x + dx * ahead, y + dy * ahead, 9, -5, 22, light, angle=angle)
    for side in (-15.4, 15.4):
        canvas.box(x - dy * side, y + dx * side, 32.4, 1.4, shade(pose.color, 0.3), angle=angle)


def _vane(canvas: Canvas, wind: devices.Wind, site: Site, pose: Pose) -> None:
    x, y, angle = site[:3]
    light = shade(pose.color, 0.45 if pose.stage == "rest" else 0.9)
    canvas.disc(x, y, 15, shade(pose.colors.metal, 0.4), shade(light, 0.7), 1.2)
    canvas.kite(x - 9 * cos(angle), y - 9 * sin(angle), 22, -6, 18, light, angle=angle)


def _vent(canvas: Canvas, vent: devices.Vent, site: Site, pose: Pose) -> None:
    x, y, reach = site.x, site.y, vent.radius / PX
    stage = "rest" if site.is_jammed else pose.stage
    heat = {"rest": 0.3, "warning": 0.4 + 0.8 * pose.progress, "active": 1.3 - pose.progress}[stage]
    if stage == "warning":
        canvas.disc(x, y, reach * pose.progress, fade(DANGER, 0.2))
        canvas.ring(x, y, reach, DANGER, 2)
    else:
        canvas.ring(x, y, reach, additive(pose.color, 0.2), 1.2, dashes=16)
    canvas.polygon(x, y, 17, 8, shade(pose.colors.metal, 0.7), pose.colors.stone, 1.2, 0, pi / 8)
    canvas.disc(x, y, 11, shade(pose.color, 0 if site.is_jammed else heat), glow=10 * heat)
    for bar in (-6, 0, 6):
        canvas.box(x + bar, y, 2.6, 22, BLACK)


def _teleporter(canvas: Canvas, pad: devices.Teleporter, site: Site, pose: Pose) -> None:
    """Those of one link share a colour and a number of dots."""
    x, y, radius = site.x, site.y, PAD_RADIUS / PX
    light, turn = shade(pose.color, 0.25 if site.is_jammed else 0.9), pose.loop * tau / 3
    canvas.disc(x, y, radius, shade(pose.color, 0.1), light, 2, 0 if site.is_jammed else 9)
    if not site.is_jammed:
        canvas.ring(x, y, radius - 6, additive(light, 0.7), 2, dashes=3, angle=turn)
        canvas.ring(x, y, (radius + 14) * (1 - pose.loop), additive(light, 0.4 * pose.loop), 1.2)
    for dot in range(pose.link + 1):
        angle, out = dot * tau / (pose.link + 1) - pi / 2, 7 * bool(pose.link)
        canvas.disc(x + out * cos(angle), y + out * sin(angle), 3.2, light)


def _bumper(canvas: Canvas, bumper: devices.Bumper, site: Site, pose: Pose) -> None:
    if not site.has_block:
        return
    x, y, radius = site.x, site.y, BUMPER_RADIUS / PX - 2
    light = shade(pose.color, 0.25 if site.is_jammed else 0.85)
    canvas.glow(x + 3, y + 9, 40, fade(BLACK, 0.9))
    canvas.disc(x, y, radius, shade(pose.color, 0.2), light, 3, 7)
    canvas.disc(x, y - 5, radius - 7, shade(pose.colors.stone, 0.6), pose.colors.stone, 1.2)
    canvas.star(x, y - 5, 12, 5.5, 6, light, angle=pose.loop * tau / 6)


def _platform(canvas: Canvas, platform: devices.Platform, site: Site, pose: Pose) -> None:
    x, y = site.x, site.y
    if pose.stage == "active":
        size = 4 + 24 * pose.progress**3
        canvas.box(x, y, size, size, CLEAR, additive(pose.color, 0.14 + 0.3 * pose.progress**3), 1)
        return
    fill, rim, size = mix(pose.colors.tile, pose.color, 0.1), shade(pose.color, 0.5), 30.5
    if pose.stage == "warning":  # in the colour of a tile that is about to break
        fill = mix(fill, RIFT_ORANGE, 0.08 + 0.16 * _blink(pose))
        rim, size = shade(RIFT_ORANGE, 0.9), size - 12 * pose.progress**2
    canvas.box(x, y, size, size, fill, rim, 1.2, corner=4)


def _deck(canvas: Canvas, bridge: devices.TurningBridge, site: Site, pose: Pose) -> None:
    metal = shade(pose.colors.metal, 0.72)
    lit = 1.0 if pose.stage == "active" else _blink(pose)
    canvas.box(site.x, site.y, 32.4, 32.4, metal, shade(metal, 0.45), 1.2, angle=site.angle)
    rim = shade(pose.color, 0.36 + 0.5 * lit)
    canvas.box(site.x, site.y, 20, 20, CLEAR, rim, 1, corner=2, angle=site.angle)


def _gate(canvas: Canvas, gate: devices.Gate, site: Site, pose: Pose) -> None:
    x, y, stone = site.x, site.y, pose.colors.stone
    if not site.has_block:
        is_due = pose.stage != "rest" and not site.is_jammed
        light = shade(pose.color, 0.2 + (0.3 + 0.5 * _blink(pose)) * is_due)
        canvas.box(x, y, 29, 29, shade(pose.colors.metal, 0.3), light, 1.2)
        canvas.polygon(x, y, 6 + 6 * pose.progress * is_due, 4, CLEAR, light, 1.4)
        return
    height = 13 * min(1.0, 0.3 + 24 * pose.progress, 0.3 + 10 * (1 - pose.progress))
    canvas.box(x, y + 16 - height / 2, 32, height, shade(stone, 0.3), BLACK, 0.7)
    canvas.box(x, y - height, 32, 32, shade(stone, 0.62), shade(pose.color, 0.8), 1.4)
    canvas.polygon(x, y - height, 8, 4, shade(pose.color, 0.8))


PAINTERS: Final[dict[type[devices.Device], Callable[[Canvas, Any, Site, Pose], None]]] = {
    devices.Conveyor: _conveyor,
    devices.Wind: _vane,
    devices.Vent: _vent,
    devices.Teleporter: _teleporter,
    devices.Bumper: _bumper,
    devices.Platform: _platform,
    devices.TurningBridge: _deck,
    devices.Gate: _gate,
}
