"""How the roles' abilities look, and those of wands, potions, runes and artefacts."""

from itertools import pairwise
from math import pi, sin, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, WHITE, additive, fade, from_hex
from riftrune.modes.coop.view import skill_visuals
from riftrune.presentation.drawing import pale
from riftrune.presentation.effects import common, shadow_and_light
from riftrune.presentation.effects.move_visuals import MoveVisual
from riftrune.presentation.effects.one_shots import Emitter, ease_out
from riftrune.presentation.effects.particles import Spray
from riftrune.presentation.palette import ELEMENTS, POISON, SHADOW_OUTLINE


def taunt(canvas: Canvas, m: Emitter, t: float) -> None:
    """Arrows close in from all around."""
    light, reach = additive(m.color, 1.2 * sin(t * pi)), m.radius * (1 - 0.75 * t)
    canvas.ring(m.x, m.y, reach + 16, fade(light, 0.6), 2, 5, dashes=12)
    for arrow in range(12):
        angle = arrow * tau / 12
        canvas.kite(*m.out(reach, angle), 20, -7, 22, light, glow=4, angle=angle + pi)


def bash(canvas: Canvas, m: Emitter, t: float) -> None:
    light = additive(pale(m.color), 1.3 - 1.3 * t)
    common.blast(canvas, m, t)
    at = m.at(m.radius * 0.7 * ease_out(t))
    canvas.polygon(*at, 30, 5, fade(light, 0.25), light, 3, 6, m.angle)


def plating(canvas: Canvas, m: Emitter, t: float) -> None:
    """Plates fly in and lock."""
    light = additive(pale(m.color), min(1.0, 3 - 3 * t))
    for plate in range(6):
        angle = plate * tau / 6 + 1 - ease_out(t)
        canvas.box(
            *m.out(90 - 60 * ease_out(t), angle), 7, 28, fade(light, 0.4), light, 1.5, 4, 1, angle
        )


def howl(canvas: Canvas, m: Emitter, t: float) -> None:
    """Jagged waves of sound."""
    sweep = min(m.sweep, tau)
    for wave in range(3):
        radius = m.radius * ease_out(t) * (1 - 0.25 * wave)
        light, teeth = additive(m.color, (1.2 - 0.3 * wave) * (1 - t)), round(sweep * 5) * 2
        corners = [
            m.out(radius * (1 - 0.08 * (n % 2)), m.angle + sweep * (n / teeth - 0.5))
            for n in range(teeth + 1)
        ]
        for start, end in pairwise(corners):
            canvas.line(*start, *end, light, 2.4)


def burst(canvas: Canvas, m: Emitter, t: float) -> None:
    size, left = m.radius * 1.5 * ease_out(t + 0.15), 1 - t
    canvas.glow(m.x, m.y, size * 1.2, additive(m.color, left**2))
    core, rim = additive(pale(m.color), left**2), additive(m.color, left)
    canvas.star(m.x, m.y, size, size * 0.3 * left + 1, 8, core, rim, 2, 6, m.seed)
    common.shockwave(canvas, m, t)


def whirlwind(canvas: Canvas, m: Emitter, t: float) -> None:
    light = additive(pale(m.color, 0.3), 1.3 * (1 - t * t))
    for blade in range(3):
        angle = m.angle + blade * tau / 3 + 9 * ease_out(t)
        radius = m.radius * (0.92 - 0.17 * blade)
        canvas.arc(m.x, m.y, radius, angle - 1.7, 1.7, fade(light, 0.55), 4, 6)
        canvas.kite(*m.out(radius, angle), 24, 16, 9, light, glow=5, angle=angle + pi / 2)


def smoke(canvas: Canvas, m: Emitter, t: float) -> None:
    for puff in range(6):
        at = m.out(38 * ease_out(t), puff * tau / 6 + m.seed)
        canvas.cloud(*at, 30, fade(BLACK, 1 - t), puff + t)
        canvas.cloud(*at, 24, additive(m.color, 0.7 * (1 - t)), puff + t)


def dome(canvas: Canvas, m: Emitter, t: float) -> None:
    radius, light = max(m.radius, 44) * ease_out(t), additive(m.color, 1.2 * (1 - t))
    canvas.ring(m.x, m.y, radius, light, 3, 7)
    for cell in range(12):
        angle = cell * tau / 12 + t
        at = m.out(radius * 0.86, angle)
        canvas.polygon(*at, radius * 0.13, 6, fade(light, 0.2), light, 1.5, 0, angle)


def mending(canvas: Canvas, m: Emitter, t: float) -> None:
    wide = m._replace(radius=max(m.radius, 40))
    common.shockwave(canvas, wide, t)
    for cross in range(8):
        x, y = m.out(wide.radius * ease_out(t) * (0.65 + 0.2 * m.roll(cross)), cross * tau / 8)
        common.cross(canvas, m._replace(x=x, y=y), t)


def ripple(canvas: Canvas, m: Emitter, t: float) -> None:
    """For what happens all the time, and must not draw the eye."""
    canvas.ring(m.x, m.y, m.radius * ease_out(t), additive(m.color, 0.3 * (1 - t)), 1.5, dashes=24)


def blessing(canvas: Canvas, m: Emitter, t: float) -> None:
    light = additive(m.color, sin(t * pi))
    canvas.ring(m.x, m.y, m.radius * ease_out(t), fade(light, 0.6), 1.5, 4)
    for ray in range(10):
        x, y = m.out(m.radius * (0.55 + 0.35 * m.roll(ray)), ray * tau / 10)
        canvas.line(x, y, x, y - 130 * (1 - t), fade(light, 0.6), 5, 0, 1, CLEAR)
        canvas.star(x, y, 13, 3, 4, light, glow=4)


def missile(canvas: Canvas, m: Emitter, age: float) -> None:
    common.orb(canvas, m, age)
    canvas.star(m.x, m.y, 17, 3, 4, additive(WHITE), angle=age / 3)


def flame_fan(canvas: Canvas, m: Emitter, t: float) -> None:
    for tongue in range(14):
        angle = m.angle + m.sweep * 0.5 * m.roll(tongue)
        at = m.out(m.radius * ease_out(t) * (0.65 + 0.3 * m.roll(tongue + 30)), angle)
        light = additive(pale(m.color, 0.5 * (1 - t)), 1 - t)
        canvas.glow(*at, 30, additive(m.color, 0.5 * (1 - t)))
        canvas.kite(*at, 14, 40, 16, light, glow=4, angle=angle)


def rage(canvas: Canvas, m: Emitter, t: float) -> None:
    light = additive(pale(m.color, 0.4 * (1 - t)), 1.2 * (1 - t))
    for flame in range(10):
        angle = flame * tau / 10 + m.seed
        canvas.kite(*m.out(22 + 46 * ease_out(t), angle), 26, 8, 12, light, glow=4, angle=angle)


def stasis(canvas: Canvas, m: Emitter, t: float) -> None:
    """A clock whose hand runs down."""
    light = additive(pale(m.color, 0.3), min(1.0, 2.5 - 2.5 * t))
    canvas.disc(m.x, m.y, m.radius, fade(light, 0.12), light, 2, 5)
    canvas.ring(m.x, m.y, m.radius * 0.86, light, 7, dashes=12)
    for reach, turns in ((0.7, 2.0), (0.45, 0.33)):
        canvas.kite(
            m.x, m.y, m.radius * reach, 6, 8, light, angle=turns * tau * ease_out(t) - pi / 2
        )


_SPARKS: Final = Spray("spark", 26, 12, 28, 2.4)
_MOTES: Final = Spray("ember", 14, 1.4, 50, 7, lift=60, fills=True)
_GREEN, _BLUE, _GOLD = from_hex("#68F0B0"), from_hex("#70D8FF"), from_hex("#FFE070")
# What only helps its user has no burst, and is drawn on them as it is released.
_RAGE: Final = MoveVisual(from_hex("#FFA020"), frames=30, release=rage)
_SMOKE: Final = MoveVisual(SHADOW_OUTLINE, frames=36, release=smoke)
_DREAD: Final = MoveVisual(from_hex("#E070FF"), howl, 36)
_STASIS: Final = MoveVisual(ELEMENTS["ice"], stasis, 50)

HERO_VISUALS: Final = {
    "taunt": MoveVisual(from_hex("#FF8848"), taunt, 34),
    "shield_bash": MoveVisual(from_hex("#A8C8FF"), bash, 20, (_SPARKS._replace(spread=1.1),)),
    "iron_skin": MoveVisual(from_hex("#C8D0E0"), frames=30, release=plating),
    "war_cry": _DREAD,
    "burst": MoveVisual(from_hex("#FF6848"), burst, 24, (_SPARKS,), common.crater),
    "whirlwind": MoveVisual(from_hex("#FFD0A0"), whirlwind, 26),
    "vanish": _SMOKE,
    "frenzy": _RAGE,
    "group_shield": MoveVisual(_BLUE, dome, 40),
    "mending_wave": MoveVisual(_GREEN, mending, 40),
    "smite": MoveVisual(ELEMENTS["light"], skill_visuals.sunstrike, 30, (_MOTES,)),
    "blessing": MoveVisual(_GOLD, blessing, 46),
    "soothing_aura": MoveVisual(_GREEN, ripple, 50),
    # Wands and potions
    "missile": MoveVisual(SHADOW_OUTLINE, skill_visuals.pop, 14, shot=missile),
    "flame_fan": MoveVisual(ELEMENTS["fire"], flame_fan, 28),
    "venom_cloud": MoveVisual(POISON, field=skill_visuals.gas),
    "dazzle": MoveVisual(ELEMENTS["light"], shadow_and_light.light_beam, 26),
    "scare": _DREAD,
    "stasis": _STASIS,
    "drink_healing": MoveVisual(from_hex("#FF5878"), frames=36, release=mending),
    "drink_shield": MoveVisual(_BLUE, frames=36, release=dome),
    "drink_rage": _RAGE,
    "drink_invisibility": _SMOKE,
    # Runes and artefacts
    "shock": MoveVisual(ELEMENTS["lightning"]),
    "barbs": MoveVisual(from_hex("#58D868"), skill_visuals.thorns, 20),
    "fury": _RAGE,
    "cloak": _SMOKE,
    "standstill": _STASIS,
    "chalice": MoveVisual(from_hex("#FF3860"), ripple, 30),
    "storm": MoveVisual(ELEMENTS["lightning"]),
}
