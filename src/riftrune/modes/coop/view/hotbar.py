"""Draws the hotbar of active skills and the Ultimate: at the bottom, or on a player's card."""

from math import ceil, pi, tau
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import WHITE, additive, fade
from riftrune.engine.render.frame import HEIGHT, WIDTH, Rect
from riftrune.engine.widgets.theme import GLASS
from riftrune.modes.coop.view.skill_text import ability_icon, source_name
from riftrune.presentation import palette
from riftrune.presentation.hud import icons, widgets
from riftrune.presentation.hud.layout import MARGIN, Scene
from riftrune.presentation.hud.widgets import Key
from riftrune.sim import buttons
from riftrune.sim.fighter import abilities
from riftrune.sim.fighter.controls import ULTIMATE_FRAMES
from riftrune.sim.state import Fighter
from riftrune.sim.units import FPS
from riftrune.sim.world import World

_GAP: Final = 6
_SMALLEST_KEY: Final = 8.5


class HotbarSlot(NamedTuple):
    number: int  # of its shortcut
    ability: str
    seconds: int
    waiting: float  # the share of its cooldown that is left


def row_height(scale: float) -> float:
    return 9 + 11 * scale


def strip_height(scale: float) -> float:
    return 14 + 24 * scale


def bar_height(scale: float) -> float:
    return 24 + 24 * scale


def slots_of(world: World, fighter: Fighter) -> list[HotbarSlot]:
    active = abilities.with_trigger(world, fighter, "hotbar")[: buttons.SIDEARM]
    ultimate = abilities.with_trigger(world, fighter, "ultimate")[:1]
    slots = []
    for number, slot in (*enumerate(active), *((buttons.ULTIMATE, one) for one in ultimate)):
        waiting = slot.frames_left and slot.frames_left / abilities.cooldown_of(
            world, fighter, slot
        )
        slots.append(HotbarSlot(number, slot.ability, ceil(slot.frames_left / FPS), waiting))
    return slots


def draw_bar(canvas: Canvas, scene: Scene, fighter: Fighter) -> None:
    slots, scale = slots_of(scene.world, fighter), scene.layout.scale
    height, clear = bar_height(scale), scene.layout.clear
    pitch = min(70 + 100 * scale, (clear.width - 2 * _GAP) / max(1, len(slots)))
    middle = WIDTH / 2 if scene.style.settings.hud_side == "both" else clear.left + clear.width / 2
    for index, slot in enumerate(slots):
        left = middle + (index - len(slots) / 2) * pitch + _GAP / 2
        rect = Rect(left, HEIGHT - MARGIN - height, pitch - _GAP, height)
        _draw(canvas, scene, fighter, slot, rect)


def draw_rows(canvas: Canvas, scene: Scene, fighter: Fighter, room: Rect) -> None:
    """Where the room is too low for a named row each, the slots lie side by side."""
    slots, height = slots_of(scene.world, fighter), row_height(scene.layout.scale)
    for index, slot in enumerate(slots):
        if len(slots) * height <= room.height:
            rect = room._replace(top=room.top + index * height, height=height - 2)
        else:
            pitch = (room.width + 2) / len(slots)
            rect = Rect(room.left + index * pitch, room.top, pitch - 2, room.height - 4)
        _draw(canvas, scene, fighter, slot, rect)


def _draw(canvas: Canvas, scene: Scene, fighter: Fighter, slot: HotbarSlot, rect: Rect) -> None:
    shows = slot.ability, slot.seconds, rect
    name = "slot", fighter.index, slot.number
    face = _tile_face if _is_tile(rect) else _face
    scene.drawings.draw(canvas, name, shows, lambda c: face(c, scene, fighter.index, slot, rect))
    color = ability_icon(scene.world.catalog, slot.ability).color
    left, top, width, height = rect
    foot = Rect(left + 1, top + height - 2, width - 2, 2)
    if slot.waiting:
        widgets.bar(canvas, foot, 1 - slot.waiting, color)
    elif slot.number == buttons.ULTIMATE:
        centre = left + (width if _is_tile(rect) else height) / 2, top + height / 2
        canvas.glow(*centre, height, additive(color, widgets.pulse(scene.now) - 0.3))
        if (held := fighter.input_state.hotbar_frames / ULTIMATE_FRAMES) > 0.15:
            canvas.arc(*centre, height * 0.46, -pi / 2, tau * held, WHITE, 2.5, 5)


def _is_tile(rect: Rect) -> bool:
    return rect.width < 1.5 * rect.height


def _tile_face(canvas: Canvas, scene: Scene, player: int, slot: HotbarSlot, rect: Rect) -> None:
    """Without a name: the icon or the seconds left, over the buttons."""
    icon, x = ability_icon(scene.world.catalog, slot.ability), rect.centre[0]
    y, size = rect.top + rect.height * 0.28, rect.height * 0.42
    canvas.rect(*rect, GLASS, fade(widgets.DIM if slot.seconds else icon.color, 0.5), 1.0, corner=3)
    if slot.seconds:
        widgets.write(canvas, x, y, str(slot.seconds), size, rect.width, align="center", bold=True)
    else:
        icons.draw(canvas, x, y, size, icon)
    keys = _keys(scene, player, slot.number)
    if not isinstance(keys[0], Key):  # the word for holding it
        keys = [*keys[1:], "…"]
    if widgets.phrase_width(keys, _SMALLEST_KEY) > rect.width:  # a button with a long name
        keys = keys[1:]
    size = max(_SMALLEST_KEY, rect.height * 0.27)
    widgets.phrase(canvas, x, rect.top + rect.height * 0.73, keys, size, rect.width - 2)


def _face(canvas: Canvas, scene: Scene, player: int, slot: HotbarSlot, rect: Rect) -> None:
    catalog, scale = scene.world.catalog, scene.layout.scale
    icon, (left, top, width, height) = ability_icon(catalog, slot.ability), rect
    color = widgets.DIM if slot.seconds else icon.color
    name = source_name(scene.style.tr, catalog, slot.ability)
    tint = widgets.DIM if slot.seconds else palette.TEXT
    keys, right = _keys(scene, player, slot.number), left + width - 5
    x, y = left + height / 2, top + height / 2  # of the icon
    canvas.rect(*rect, GLASS, fade(color, 0.5), 1.0, corner=3)
    if slot.seconds:
        seconds, size = str(slot.seconds), height * 0.5 + 3
        widgets.write(canvas, x, y, seconds, size, height * 0.9, palette.TEXT, "center", True)
    if height > row_height(scale):
        dimmed = fade(color, 0.3) if slot.seconds else None
        icons.medallion(canvas, x, y, height * 0.82, icon, dimmed)
        room = width - height - 5
        widgets.write(
            canvas, left + height, top + height * 0.27, name, 12 * scale, room, tint, bold=True
        )
        size = min(11 * scale, room / widgets.phrase_width(keys, 1.0))
        middle = left + height + widgets.phrase_width(keys, size) / 2
        widgets.phrase(canvas, middle, top + height * 0.69, keys, size, room)
        return
    if not slot.seconds:
        icons.draw(canvas, x + 1, y, height * 0.72, icon)
    size = min(height / 1.7, width * 0.42 / widgets.phrase_width(keys, 1.0))
    taken = widgets.phrase_width(keys, size)
    widgets.phrase(canvas, right - taken / 2, y, keys, size, taken)
    widgets.write(canvas, left + height + 5, y, name, 11 * scale, width - height - taken - 15, tint)


def _keys(scene: Scene, player: int, number: int) -> list[str | Key]:
    look = scene.style.looks[player]
    if key := look.shortcut(number):
        return [Key(key)]
    if number == buttons.ULTIMATE:
        return [scene.style.tr("hud.guide.hold"), Key(look.label(buttons.Y))]
    return [Key(look.label(buttons.Y)), Key(buttons.ARROWS[buttons.HOTBAR_DIRECTIONS[number]])]
