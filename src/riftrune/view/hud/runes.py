"""Draws a chain at its caster: the motion as a trail around them, and its runes beneath."""

from itertools import pairwise
from math import cos, pi, remainder, sin, tau
from typing import Final

from riftrune.sim import buttons
from riftrune.sim.definitions import ELEMENT_BY_DIRECTION
from riftrune.view import palette
from riftrune.view.gl.canvas import Canvas
from riftrune.view.gl.frame import Point, Rect
from riftrune.view.hud import icons, pen
from riftrune.view.hud.chain import MOST_RUNES, Chain
from riftrune.view.hud.labels import Label
from riftrune.view.hud.scene import Scene
from riftrune.view.palette import Color, additive, fade, mix

_PITCH: Final = 27
_RADIUS: Final = 11.5
_BOT_SIZE: Final = 0.75
_FADE_FRAMES: Final = 12
_DRAW_FRAMES: Final = 4
_TRAIL_FRAMES: Final = 28
_BURST_FRAMES: Final = 16
_BLINK_FRAMES: Final = 10
_FLICKER: Final = (1.0, 0.45, 0.8, 0.3, 0.9, 0.55, 0.35)


def rect_at(at: Point, zoom: float) -> Rect:
    """The room of the longest chain, for a fighter at the logical point `at`."""
    width = (MOST_RUNES + 0.5) * _PITCH
    return Rect(at[0] - width / 2, at[1] + 16 + 32 * zoom, width, 2 * _RADIUS + 6)


def draw(canvas: Canvas, scene: Scene, player: int, chain: Chain, at: Point, zoom: float) -> None:
    tick, look = scene.world.state.tick, scene.style.looks[player]
    age, opacity = tick - chain.tick, min(1.0, chain.frames_left(tick) / _FADE_FRAMES)
    if chain.runes and age < _TRAIL_FRAMES:
        color = fade(_trail_color(chain), min(1.0, 2 - 2 * age / _TRAIL_FRAMES))
        _trail(canvas, chain, at, zoom, color, age)
    size = 1.0 if look.is_person else _BOT_SIZE
    room = rect_at(at, zoom)
    pitch, y = _PITCH * size, room.top + room.height / 2
    left = at[0] - pitch * (len(chain.runes) - 1) / 2
    for index, rune in enumerate(chain.runes):
        color = fade(_rune_color(chain, index, age), opacity)
        x, wobble = left + index * pitch, 0.0
        if not rune.is_clean and chain.outcome != "fizzle":
            flicker = _FLICKER[(tick // 2 + 3 * index) % len(_FLICKER)]
            color, wobble = fade(color, flicker), 3 * flicker - 2
        if index:
            canvas.line(x - pitch + _RADIUS * size, y, x - _RADIUS * size, y, color, 2)
        is_new = chain.outcome == "open" and index == len(chain.runes) - 1
        radius = _RADIUS * size * (1 + 0.4 * is_new * max(0.0, 1 - age / _DRAW_FRAMES))
        canvas.polygon(x, y + wobble, radius, 6, fade(pen.PLATE, opacity), color, 1.5, 6)
        icons.arrow(
            canvas,
            x,
            y + wobble,
            13 * size,
            rune.direction,
            mix(color, fade(palette.WHITE, color[3]), 0.45),
        )
        if chain.outcome == "perfect" and age < _BURST_FRAMES:
            _burst(canvas, x, y, age / _BURST_FRAMES, scene.style.settings.flashes / 100)
    if chain.outcome == "open" and chain.spell and look.is_person:
        x = left + pitch * (len(chain.runes) - 1) + _RADIUS + 17
        canvas.disc(x, y, 13, pen.PLATE)
        icons.spell_icon(canvas, x, y, 19, chain.spell)


def label_of(scene: Scene, player: int, chain: Chain, at: Point, zoom: float) -> Label | None:
    """The spell's name, the reason for a fizzle, or the button that finishes the motion."""
    words, look = scene.style.words, scene.style.looks[player]
    size = (13 if look.is_person else 11) * scene.layout.scale
    room = rect_at(at, zoom)
    below = at[0], room.top + room.height * bool(chain.runes) + size * 0.8
    opacity = min(1.0, chain.frames_left(scene.world.state.tick) / _FADE_FRAMES)
    if chain.outcome == "fizzle" and look.is_person:
        reason = words.name("hud.fizzle", chain.reason)
        return Label(*below, reason, size, fade(palette.COMBO_ERROR, opacity))
    if chain.spell is None:
        return None
    if chain.outcome == "open":
        return (
            Label(*below, look.label(buttons.B), size, palette.TEXT, True)
            if look.is_person
            else None
        )
    name, color = words.name("spell", chain.spell.id), icons.element_color(chain.spell.element)
    if chain.outcome == "perfect":
        name = words("hud.perfect", spell=name) if look.is_person else name
        color = palette.COMBO_ACTIVE
    return Label(*below, name, size, fade(color, opacity))


def _rune_color(chain: Chain, index: int, age: int) -> Color:
    if chain.outcome == "fizzle":
        return fade(palette.COMBO_ERROR, 0.4 if age // _BLINK_FRAMES % 2 else 1.0)
    if chain.outcome == "perfect":
        return palette.COMBO_ACTIVE
    return mix(pen.VIOLET, palette.RIFT_ORANGE, index / max(1, len(chain.runes) - 1))


def _trail_color(chain: Chain) -> Color:
    if chain.outcome == "fizzle":
        return palette.COMBO_ERROR
    if chain.spell:
        return icons.element_color(chain.spell.element)
    element = ELEMENT_BY_DIRECTION.get(chain.runes[-1].direction) if chain.mode == "L" else None
    return icons.element_color(element) if element else pen.VIOLET


def _trail(canvas: Canvas, chain: Chain, at: Point, zoom: float, color: Color, age: int) -> None:
    """A turn of the pad is an arc, and a reversal an angle. Each lies a little further out."""

    def point(angle: float, radius: float) -> Point:
        return at[0] + radius * cos(angle), at[1] + radius * sin(angle)

    angles = [icons.heading(rune.direction) for rune in chain.runes]
    drawn = min(1.0, (age + 1) / _DRAW_FRAMES) if chain.outcome == "open" else 1.0
    radius = 10 + 22 * zoom
    tip, facing = point(angles[0], radius), angles[0]
    canvas.line(*point(facing, 15 * zoom), *tip, palette.CLEAR, 0.5, 4, 2.5, color)
    for index, (start, end) in enumerate(pairwise(angles), start=2):
        share = drawn if index == len(angles) else 1.0
        turn = remainder(end - start, tau)
        if abs(turn) < 0.9 * pi:
            canvas.arc(*at, radius, start, turn * share, color, 1.2 + 0.7 * index, 6)
            tip = point(start + turn * share, radius)
            facing = start + turn * share + (pi / 2 if turn > 0 else -pi / 2 if turn else 0)
        else:
            corner, goal = point(start + pi / 2, radius * 0.7), point(end, radius)
            canvas.line(*tip, *corner, color, 1.5, 5, 2.5)
            tip = (
                corner[0] + (goal[0] - corner[0]) * share,
                corner[1] + (goal[1] - corner[1]) * share,
            )
            canvas.line(*corner, *tip, color, 2.5, 5, 3.2)
            facing = end + 0.61
        radius += 4
    canvas.glow(*tip, 15, additive(color, 0.7))
    canvas.kite(*tip, 8, -1, 10, mix(color, fade(palette.WHITE, color[3]), 0.6), angle=facing)


def _burst(canvas: Canvas, x: float, y: float, progress: float, strength: float) -> None:
    gold = fade(palette.COMBO_ACTIVE, 1 - progress)
    canvas.glow(x, y, 34, additive(gold, 0.9 * strength))
    canvas.polygon(x, y, _RADIUS + 14 * progress, 6, palette.CLEAR, gold, 1.5)
