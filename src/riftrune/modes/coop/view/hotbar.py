"""Draws the hotbar of active skills and the Ultimate: at the bottom, or on a player's card."""

from collections.abc import Callable
from functools import partial
from math import ceil, pi, tau
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import WHITE, Color, additive, fade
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

_Place = Callable[[int, int], Rect]  # of a slot, by its position and the number of slots
_Gauge = tuple[int, int, Rect, Color]  # its index in `ability_slots`, its whole cooldown, and look


class HotbarSlot(NamedTuple):
    number: int  # of its shortcut
    ability: str
    seconds: int


def row_height(scale: float) -> float:
    return 9 + 11 * scale


def strip_height(scale: float) -> float:
    return 14 + 24 * scale


def bar_height(scale: float) -> float:
    return 24 + 24 * scale


def slots_of(world: World, fighter: Fighter) -> list[HotbarSlot]:
    active = abilities.with_trigger(world, fighter, "hotbar")[: buttons.SIDEARM]
    ultimate = abilities.with_trigger(world, fighter, "ultimate")[:1]
    numbered = *enumerate(active), *((buttons.ULTIMATE, one) for one in ultimate)
    return [HotbarSlot(n, slot.ability, ceil(slot.frames_left / FPS)) for n, slot in numbered]


def draw_bar(canvas: Canvas, scene: Scene, fighter: Fighter) -> None:
    def place(index: int, count: int) -> Rect:
        scale, clear = scene.layout.scale, scene.layout.clear
        height, pitch = bar_height(scale), min(70 + 100 * scale, (clear.width - 2 * _GAP) / count)
        middle = WIDTH / 2 if scene.style.settings.hud_side == "both" else clear.centre[0]
        left = middle + (index - count / 2) * pitch + _GAP / 2
        return Rect(left, HEIGHT - MARGIN - height, pitch - _GAP, height)

    _draw(canvas, scene, fighter, place)


def draw_rows(canvas: Canvas, scene: Scene, fighter: Fighter, room: Rect) -> None:
    """Where the room is too low for a named row each, the slots lie side by side."""

    def place(index: int, count: int) -> Rect:
        height, pitch = row_height(scene.layout.scale), (room.width + 2) / count
        if count * height <= room.height:
            return room._replace(top=room.top + index * height, height=height - 2)
        return Rect(room.left + index * pitch, room.top, pitch - 2, room.height - 4)

    _draw(canvas, scene, fighter, place)


def _draw(canvas: Canvas, scene: Scene, fighter: Fighter, place: _Place) -> None:
    shows = [
        (slot.ability, slot.rank, -(-slot.frames_left // FPS)) for slot in fighter.ability_slots
    ]
    faces, gauges = scene.drawings.remember(
        ("hotbar", fighter.index), shows, lambda: _still_parts(scene, fighter, place)
    )
    canvas.extend(faces)
    for index, cooldown_frames, rect, color in gauges:
        left, top, width, height = rect
        if frames_left := fighter.ability_slots[index].frames_left:
            foot = Rect(left + 1, top + height - 2, width - 2, 2)
            widgets.bar(canvas, foot, 1 - frames_left / cooldown_frames, color)
            continue
        centre = left + (width if _is_tile(rect) else height) / 2, top + height / 2
        canvas.glow(*centre, height, additive(color, widgets.pulse(scene.now) - 0.3))
        if (held := fighter.input_state.hotbar_frames / ULTIMATE_FRAMES) > 0.15:
            canvas.arc(*centre, height * 0.46, -pi / 2, tau * held, WHITE, 2.5, 5)


def _still_parts(scene: Scene, fighter: Fighter, place: _Place) -> tuple[Canvas, list[_Gauge]]:
    """The faces, and the slots with something that moves: a cooldown, or the ready Ultimate."""
    world, faces, gauges = scene.world, Canvas(scene.style.record_text), []
    slots = slots_of(world, fighter)
    for position, slot in enumerate(slots):
        rect, name = place(position, len(slots)), ("slot", fighter.index, slot.number)
        draw = _tile_face if _is_tile(rect) else _face
        face = partial(draw, scene=scene, player=fighter.index, slot=slot, rect=rect)
        scene.drawings.draw(faces, name, (slot, rect), face)
        if slot.seconds or slot.number == buttons.ULTIMATE:
            index = [one.ability for one in fighter.ability_slots].index(slot.ability)
            frames = abilities.cooldown_of(world, fighter, fighter.ability_slots[index])
            gauges.append((index, frames, rect, ability_icon(world.catalog, slot.ability).color))
    return faces, gauges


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
