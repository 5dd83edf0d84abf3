"""Draws a motion chain as runes beside its caster, with a label."""

from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, Color, additive, fade, mix
from riftrune.engine.render.frame import Point, Rect
from riftrune.presentation import palette
from riftrune.presentation.hud import icons, primitives
from riftrune.presentation.hud.chain import MOST_RUNES, Chain
from riftrune.presentation.hud.labels import Label
from riftrune.presentation.hud.scene import Scene
from riftrune.sim import buttons

_PITCH: Final = 28
_RADIUS: Final = 11.5
_HEIGHT: Final = 2 * _RADIUS + 4
_BOT_SIZE: Final = 0.72
_FADE_FRAMES: Final = 12
_POP_FRAMES: Final = 4
_BURST_FRAMES: Final = 16
_BLINK_FRAMES: Final = 10
_FLICKER: Final = (1.0, 0.45, 0.8, 0.3, 0.9, 0.55, 0.35)


def headroom(zoom: float) -> float:
    """From a fighter's place on the floor up to their health bar."""
    return 7 + 42 * zoom


def rect_at(chain: Chain, at: Point, zoom: float, runes: int = MOST_RUNES) -> Rect:
    """The room of so many runes, for a fighter at the logical point `at`."""
    width = runes * _PITCH
    top = at[1] - headroom(zoom) - 5 - _HEIGHT if chain.is_above else at[1] + 18 + 28 * zoom
    return Rect(at[0] - width / 2, top, width, _HEIGHT)


def color_of(chain: Chain, index: int, tick: int) -> Color:
    """Violet to orange along the chain, unless its outcome has a colour."""
    if chain.outcome == "fizzle":
        is_dim = (tick - chain.tick) // _BLINK_FRAMES % 2
        return fade(palette.COMBO_ERROR, 0.4 if is_dim else 1.0)
    if chain.outcome == "perfect":
        return palette.COMBO_ACTIVE
    color = mix(primitives.VIOLET, palette.RIFT_ORANGE, index / max(1, len(chain.runes) - 1))
    if chain.runes[index].is_clean:
        return color
    return fade(color, _FLICKER[(tick // 2 + 3 * index) % len(_FLICKER)])


def draw(
    canvas: Canvas, scene: Scene, player: int, chain: Chain, room: Rect, opacity: float
) -> None:
    """An `opacity` below 1 lets a fighter show through."""
    tick, is_person = scene.world.state.tick, scene.style.looks[player].is_person
    age, opacity = tick - chain.tick, opacity * _opacity(chain, tick)
    size, last = 1.0 if is_person else _BOT_SIZE, len(chain.runes) - 1
    pitch, radius, y = _PITCH * size, _RADIUS * size, room.top + room.height / 2
    left = room.left + (room.width - pitch * last) / 2
    for index, rune in enumerate(chain.runes):
        x, color = left + index * pitch, fade(color_of(chain, index, tick), opacity)
        if index:
            canvas.line(x - pitch + radius, y, x - radius, y, color, 2)
        is_new = chain.outcome == "open" and index == last
        pop = 1 + 0.4 * is_new * max(0.0, 1 - age / _POP_FRAMES)
        canvas.polygon(x, y, radius * pop, 6, fade(primitives.PLATE, opacity), color, 1.5, 6)
        icons.arrow(canvas, x, y, 13 * size, rune.direction, primitives.paler(color, 0.45))
        if chain.outcome == "perfect" and is_person and age < _BURST_FRAMES:
            gold = fade(palette.COMBO_ACTIVE, 1 - age / _BURST_FRAMES)
            canvas.glow(x, y, 34 * size, additive(gold, 0.009 * scene.style.settings.flashes))
            canvas.polygon(x, y, radius + age * size, 6, CLEAR, gold, 1.5)
    if chain.outcome == "open" and chain.spell and is_person:
        x = left + pitch * last + radius + 17
        canvas.disc(x, y, 13, fade(primitives.PLATE, opacity))
        icons.spell_icon(canvas, x, y, 19, chain.spell)


def label_of(scene: Scene, player: int, chain: Chain, room: Rect) -> Label | None:
    """The spell's name, the reason for a fizzle, or the button that finishes the motion."""
    tr, look = scene.style.tr, scene.style.looks[player]
    size = (13 if look.is_person else 11) * scene.layout.scale
    away = (room.height / 2 + size * 0.8) * bool(chain.runes) * (-1 if chain.is_above else 1)
    at = room.left + room.width / 2, room.top + room.height / 2 + away
    opacity = _opacity(chain, scene.world.state.tick)
    if chain.outcome == "fizzle" and look.is_person:
        reason = tr.name("hud.fizzle", chain.reason)
        return Label(*at, reason, size, fade(palette.COMBO_ERROR, opacity))
    if chain.spell is None:
        return None
    if chain.outcome == "open":
        key = Label(*at, look.label(buttons.B), size, palette.TEXT, is_key=True)
        return key if look.is_person else None
    name, color = tr.name("spell", chain.spell.id), icons.element_color(chain.spell.element)
    if chain.outcome == "perfect":
        name = tr("hud.perfect", spell=name) if look.is_person else name
        color = palette.COMBO_ACTIVE
    return Label(*at, name, size, fade(color, opacity))


def _opacity(chain: Chain, tick: int) -> float:
    return min(1.0, chain.frames_left(tick) / _FADE_FRAMES)
