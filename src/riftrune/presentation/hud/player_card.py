"""Draws the parts of a player's HUD card that all modes show: health, magic and cooldowns."""

from functools import lru_cache
from math import ceil, pi, tau
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import WHITE, Color, fade
from riftrune.engine.render.frame import Point, Rect
from riftrune.presentation import palette
from riftrune.presentation.hud import icons, weapon_text, widgets
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.text.numbers import abbreviated
from riftrune.sim.combat.stat_sources import sheet_of
from riftrune.sim.fighter.actions import DODGE_FRAMES
from riftrune.sim.rows import ALIVE
from riftrune.sim.state import FULL_MAGIC, SPELL_SLOTS, Fighter
from riftrune.sim.units import ONE

PAD: Final = 9
_SLOT: Final = 26
_TIMER_RADIUS: Final = 9.5
_TRACK: Final = fade(palette.SLOT_EMPTY, 0.7)


class CardParts(NamedTuple):
    health: Rect
    magic: Rect
    slots: Rect
    weapon: Rect  # with its special
    dodge: Rect
    materials: Rect


class _Dial(NamedTuple):
    """A ring that closes as a cooldown runs out."""

    timer: int  # a spell slot, or -2 for the special and -1 for the dodge
    x: float
    y: float
    radius: float
    whole_frames: int
    color: Color


class GhostBar:
    """The health that was just lost: it stays for a moment, and then drains away."""

    HOLD_FRAMES: Final = 30
    DRAIN: Final = 0.012

    def __init__(self, share: float) -> None:
        self.share = self._health = share
        self._held = 0

    def follow(self, health: float) -> None:
        self._held = 0 if health < self._health - 0.02 else self._held + 1
        self._health = health
        self.share = max(health, self.share - self.DRAIN * (self._held > self.HOLD_FRAMES))


@lru_cache(maxsize=16)
def parts_of(card: Rect) -> CardParts:
    left, width = card.left + PAD, card.width - 2 * PAD
    row = card.bottom - 7 - _SLOT
    slots = SPELL_SLOTS * (_SLOT + 2)
    return CardParts(
        Rect(left, row - 22, width - 0.16 * card.width, 9),
        Rect(left, row - 9, width - 0.16 * card.width, 3),
        Rect(left, row, slots, _SLOT),
        Rect(left + slots + 2, row, 50, _SLOT),
        Rect(left + slots + 53, row, 22, _SLOT),
        Rect(left + slots + 78, row, width - slots - 78, _SLOT),
    )


def draw_tracks(canvas: Canvas, scene: Scene, player: int, card: Rect) -> None:
    """The player's emblem, and the empty tracks of the bars."""
    y = card.top + 8 + 8 * scene.layout.scale
    widgets.emblem(canvas, card.left + PAD + 6, y, 5.5, scene.style.looks[player].identity)
    canvas.rect(*parts_of(card).health, _TRACK)
    canvas.rect(*parts_of(card).magic, _TRACK)


def draw_name(canvas: Canvas, scene: Scene, player: int, right: float, color: Color) -> None:
    """Draws the name in the card's top row, between the emblem and `right`."""
    card, scale = scene.layout.seats[player].card, scene.layout.scale
    x, y, name = card.left + PAD + 18, card.top + 8 + 8 * scale, scene.style.looks[player].name
    widgets.write(canvas, x, y, name, 13 * scale, right - x, color, bold=True)


def draw_vitals(canvas: Canvas, scene: Scene, player: int, card: Rect, crafts: bool = True) -> None:
    """Health; and while they live, their magic and what is ready."""
    fighter, body = scene.world.state.fighters[player], scene.world.bodies.at[player]
    parts, hp, share = parts_of(card), ceil(body.hp / ONE), widgets.health_share(body)
    is_critical = widgets.health_color(share) == palette.HP_CRITICAL
    health = (
        hp,
        share,
        scene.ghosts[player],
        9 * widgets.pulse(scene.now) - 3 if is_critical and hp else 2,
    )
    scene.drawings.draw(
        canvas, ("health", player), health, lambda c: _health(c, scene, card, *health)
    )
    if not body.traits & ALIVE:
        return

    magic = fighter.magic / FULL_MAGIC
    if fighter.magic_locked:
        left, top, width, _ = parts.magic
        warning = fade(palette.COMBO_ERROR, widgets.pulse(scene.now))
        canvas.line(left + 1, top + 1.5, left + width - 1, top + 1.5, warning, 1.2, dash=6)
        widgets.bar(canvas, parts.magic, magic, palette.COMBO_ERROR)
    else:
        glow = 5 if fighter.input_state.mode else 0
        widgets.bar(canvas, parts.magic, magic, widgets.VIOLET, glow)
    slots, special, dodge = fighter.slots, fighter.special_cooldown, fighter.dodge_cooldown
    shown = (
        [slot.frames_left and slot.spell for slot in slots],
        (fighter.weapon, fighter.nodes.get(fighter.weapon), fighter.materials),
        (fighter.magic_locked, not special, not dodge),
    )
    kit, dials = scene.drawings.remember(
        ("kit", player), shown, lambda: _kit(scene, fighter, parts, crafts)
    )
    canvas.extend(kit)
    for timer, x, y, radius, whole_frames, color in dials:
        frames = slots[timer].frames_left if timer >= 0 else (special, dodge)[timer]
        canvas.arc(x, y, radius, -pi / 2, tau * max(0.0, 1 - frames / whole_frames), color, 1.8)


def _health(
    canvas: Canvas, scene: Scene, card: Rect, hp: int, share: float, ghost: float, glow: float
) -> None:
    track, color = parts_of(card).health, widgets.health_color(share)
    if ghost > share:
        widgets.bar(canvas, track, ghost, fade(WHITE, 0.75))
    widgets.bar(canvas, track, share, color, glow)
    at, room = (card.right - PAD, track.top + 7.5), card.width - 2 * PAD - track.width
    text, tint = abbreviated(scene.style.tr, hp), color if hp else widgets.DIM
    widgets.write(canvas, *at, text, 15 * scene.layout.scale, room - 4, tint, "right", bold=True)


def _draw_slots(
    canvas: Canvas, scene: Scene, fighter: Fighter, parts: CardParts, crafts: bool
) -> None:
    catalog, color = scene.world.catalog, scene.color_of(fighter.index)
    for index, slot in enumerate(fighter.slots):
        x, y = _slot_centre(parts, index)
        if slot.frames_left and (element := catalog.spells[slot.spell].element):
            canvas.ring(x, y, _SLOT / 2 - 1, palette.SLOT_EMPTY)
            icons.draw(canvas, x, y, 15, scene.icons[element])
        elif fighter.magic_locked or slot.frames_left:
            canvas.ring(x, y, _SLOT / 2 - 1, palette.SLOT_EMPTY, dashes=8)
        else:
            canvas.ring(x, y, _SLOT / 2 - 1, fade(widgets.VIOLET, 0.75), 1.2)
            canvas.polygon(x, y, 4, 4, widgets.VIOLET, glow=5)

    for name, (x, y), frames, _ in _timers(scene, fighter, parts):
        canvas.ring(x, y, _TIMER_RADIUS, palette.SLOT_EMPTY if frames else fade(color, 0.6), 1.1)
        icons.draw(canvas, x, y, 11, scene.icons[name], widgets.DIM if frames else color)
    if not crafts:
        return

    left, y = parts.weapon.left, parts.weapon.top + _SLOT / 2
    weapon, owned = catalog.weapons[fighter.weapon], fighter.nodes.get(fighter.weapon, 0)
    icons.draw(canvas, left + 13, y - 3, 20, scene.icons[f"weapon.{weapon.id}"], palette.TEXT)
    pitch = 24 / max(len(weapon.nodes), 3)
    widgets.pips(canvas, left + 1, y + 12, pitch, owned, len(weapon.nodes), color)
    left, _, width, _ = parts.materials
    icons.draw(canvas, left + 7, y, 12, scene.icons["materials"], palette.GLYPH_OVERCHARGE)
    can_pay = weapon_text.can_upgrade(scene.world, fighter, fighter.weapon)
    tint = palette.GLYPH_OVERCHARGE if can_pay else palette.TEXT
    size = 13 * scene.layout.scale
    widgets.write(
        canvas, left + 16, y, str(fighter.materials), size, width - 12, tint, bold=can_pay
    )


def _kit(
    scene: Scene, fighter: Fighter, parts: CardParts, crafts: bool
) -> tuple[Canvas, list[_Dial]]:
    """What stays the same until a cooldown begins or ends."""
    canvas, dials = Canvas(scene.style.record_text), []
    _draw_slots(canvas, scene, fighter, parts, crafts)
    for index, slot in enumerate(fighter.slots):
        if slot.frames_left:
            spell, at = scene.world.catalog.spells[slot.spell], _slot_centre(parts, index)
            color = icons.element_color(spell.element)
            dials.append(_Dial(index, *at, _SLOT / 2 - 1, spell.cooldown_frames, color))
    for index, (_, at, frames, whole) in enumerate(_timers(scene, fighter, parts), -2):
        if frames:
            dials.append(_Dial(index, *at, _TIMER_RADIUS, whole, scene.color_of(fighter.index)))
    return canvas, dials


def _timers(scene: Scene, fighter: Fighter, parts: CardParts) -> list[tuple[str, Point, int, int]]:
    """The special's and the dodge's sign, place, frames left and whole cooldown."""
    special = scene.world.catalog.weapons[fighter.weapon].special.cooldown_frames
    dodge = DODGE_FRAMES + sheet_of(scene.world, fighter.index).value("dodge_cooldown")
    y = parts.weapon.top + _SLOT / 2
    return [
        ("special", (parts.weapon.left + 39, y), fighter.special_cooldown, max(1, special)),
        ("dodge", (parts.dodge.left + 11, y), fighter.dodge_cooldown, dodge),
    ]


def _slot_centre(parts: CardParts, index: int) -> Point:
    return parts.slots.left + _SLOT / 2 + index * (_SLOT + 2), parts.slots.top + _SLOT / 2
