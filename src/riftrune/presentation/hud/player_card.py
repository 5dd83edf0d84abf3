"""Draws the parts of a player's HUD card that all modes show: health, magic and cooldowns."""

from collections.abc import Iterator
from functools import lru_cache, partial
from math import ceil
from typing import Final, Literal, NamedTuple

import numpy as np

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color, additive, fade
from riftrune.engine.render.frame import Point, Rect
from riftrune.presentation import palette
from riftrune.presentation.drawings.interpreter import Matrix
from riftrune.presentation.drawings.parametric import ParametricDrawing
from riftrune.presentation.hud import icons, weapon_text, widgets
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.text.numbers import abbreviated
from riftrune.sim.combat.stat_sources import sheet_of
from riftrune.sim.fighter import bursts
from riftrune.sim.fighter.actions import DODGE_FRAMES
from riftrune.sim.fighter.magic import active_mode
from riftrune.sim.rows import ALIVE, Body
from riftrune.sim.state import FULL_MAGIC, SPELL_SLOTS, Fighter
from riftrune.sim.units import ONE

PAD: Final = 9
_SLOT: Final = 26
_TIMER_RADIUS: Final = 9.5
_INGREDIENT: Final = 24
_BURST_TEXT: Final = 10
_TRACK: Final = fade(palette.SLOT_EMPTY, 0.7)

_GAUGES: Final = ParametricDrawing(__file__, "gauges")
_BARS: Final[tuple[float, ...]] = (-1, *[0] * 8)  # its row that draws health and magic


class CardParts(NamedTuple):
    health: Rect
    ingredient: Rect  # the charged element, in a ring that shows the magic left
    burst: Rect  # whether the magic would pay for one
    slots: Rect
    weapon: Rect  # with its special
    dodge: Rect
    materials: Rect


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
        Rect(left + _SLOT + 5, row - 25, width - _SLOT - 5 - 0.16 * card.width, 9),
        Rect(left + 1, row - _INGREDIENT - 2, _INGREDIENT, _INGREDIENT),
        Rect(left + _SLOT + 5, row - 14, width - _SLOT - 5 - 0.16 * card.width, 13),
        Rect(left, row, slots, _SLOT),
        Rect(left + slots + 2, row, 50, _SLOT),
        Rect(left + slots + 53, row, 22, _SLOT),
        Rect(left + slots + 78, row, width - slots - 78, _SLOT),
    )


def draw_tracks(canvas: Canvas, scene: Scene, player: int, card: Rect) -> None:
    """The player's emblem, and the empty tracks of health and magic."""
    y = card.top + 8 + 8 * scene.layout.scale
    widgets.emblem(canvas, card.left + PAD + 6, y, 5.5, scene.style.looks[player].identity)
    canvas.rect(*parts_of(card).health, _TRACK)
    canvas.ring(*_centre(parts_of(card).ingredient), _INGREDIENT / 2 - 1, _TRACK, 2.5)


def draw_name(canvas: Canvas, scene: Scene, player: int, right: float, color: Color) -> None:
    """Draws the name in the card's top row, between the emblem and `right`."""
    card, scale = scene.layout.seats[player].card, scene.layout.scale
    x, y, name = card.left + PAD + 18, card.top + 8 + 8 * scale, scene.style.looks[player].name
    widgets.write(canvas, x, y, name, 13 * scale, right - x, color, bold=True)


def draw_vitals(canvas: Canvas, scene: Scene, player: int, card: Rect, crafts: bool = True) -> None:
    """Health; and while they live, their magic and what is ready."""
    fighter, body = scene.world.state.fighters[player], scene.world.bodies.at[player]
    is_alive, is_locked = bool(body.traits & ALIVE), fighter.magic_locked
    hp, share = ceil(body.hp / ONE), widgets.health_share(body)
    color, (first, second, third) = widgets.health_color(share), fighter.slots
    timers = (
        *(first.frames_left, second.frames_left, third.frames_left),
        *(fighter.special_cooldown, fighter.dodge_cooldown),
    )
    kit = is_alive and (
        *(first.spell, second.spell, third.spell, *map(bool, timers), is_locked),
        *(fighter.weapon, fighter.nodes.get(fighter.weapon), fighter.materials),
        *(fighter.charge, _burst_state(fighter, body), fighter.edge_cooldown > 0),
    )
    still, dials, parts = scene.drawings.remember(
        ("vitals", player),
        (hp, color, kit),
        lambda: _still_parts(scene, fighter, card, hp, color, kit, crafts),
    )
    canvas.extend(still)
    is_critical, pulse = color == palette.HP_CRITICAL and hp, widgets.pulse(scene.now)
    _GAUGES.paint_rows(
        canvas,
        dials,
        *(*parts.health, share, scene.ghosts[player], *color, 9 * pulse - 3 if is_critical else 2),
        *(*_centre(parts.ingredient), _INGREDIENT / 2 - 1, fighter.magic / FULL_MAGIC * is_alive),
        *(palette.COMBO_ERROR if is_locked else widgets.VIOLET),
        *(5 if active_mode(fighter) else 0, pulse * (is_locked and is_alive), *timers),
    )


def _still_parts(
    scene: Scene, fighter: Fighter, card: Rect, hp: int, color: Color, kit: object, crafts: bool
) -> tuple[Canvas, Matrix, CardParts]:
    """The health's number and the `kit`, and the rows of the drawing "gauges"."""
    canvas, parts = Canvas(scene.style.record_text), parts_of(card)
    at, room = (card.right - PAD, parts.health.top + 4.5), card.right - PAD - parts.health.right
    text, tint = abbreviated(scene.style.tr, hp), color if hp else widgets.DIM
    widgets.write(canvas, *at, text, 15 * scene.layout.scale, room - 4, tint, "right", bold=True)
    dials = [_BARS]
    if kit:
        draw = partial(_draw_slots, scene=scene, fighter=fighter, parts=parts, crafts=crafts)
        scene.drawings.draw(canvas, ("kit", fighter.index), kit, draw)
        dials += _dials(scene, fighter, parts)
    return canvas, np.array(dials, np.float64), parts


def _draw_slots(
    canvas: Canvas, scene: Scene, fighter: Fighter, parts: CardParts, crafts: bool
) -> None:
    catalog, color = scene.world.catalog, scene.color_of(fighter.index)
    _draw_ingredient(canvas, scene, fighter, parts.ingredient)
    _draw_burst(canvas, scene, fighter, parts.burst)
    if fighter.edge_cooldown:  # the next slip is a fall
        at = parts.materials.right - 7, _centre(parts.burst)[1] + 2
        icons.draw(canvas, *at, 12, scene.icons["warning"], palette.RIFT_ORANGE)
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

    is_armed = not sheet_of(scene.world, fighter.index).value("unarmed")
    for name, (x, y), frames, _ in _timers(scene, fighter, parts):
        if name == "special" and not is_armed:
            continue
        canvas.ring(x, y, _TIMER_RADIUS, palette.SLOT_EMPTY if frames else fade(color, 0.6), 1.1)
        icons.draw(canvas, x, y, 11, scene.icons[name], widgets.DIM if frames else color)
    if not crafts:
        return

    left, y = parts.weapon.left, parts.weapon.top + _SLOT / 2
    weapon, owned = catalog.weapons[fighter.weapon], fighter.nodes.get(fighter.weapon, 0)
    if is_armed:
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


def _draw_ingredient(canvas: Canvas, scene: Scene, fighter: Fighter, rect: Rect) -> None:
    if not fighter.charge:
        canvas.disc(*_centre(rect), 1.5, widgets.DIM)
        return
    icon = scene.icons[fighter.charge]
    canvas.glow(*_centre(rect), _INGREDIENT, additive(icon.color, 0.45))
    canvas.disc(*_centre(rect), _INGREDIENT / 2 - 2.5, widgets.PLATE)
    icons.draw(canvas, *_centre(rect), 15, icon)


def _burst_state(fighter: Fighter, body: Body) -> Literal["", "affordable", "possible"]:
    if fighter.magic < bursts.COST or fighter.magic_locked:
        return ""
    return "possible" if bursts.is_possible(fighter, body) else "affordable"


def _draw_burst(canvas: Canvas, scene: Scene, fighter: Fighter, rect: Rect) -> None:
    state, look = (
        _burst_state(fighter, scene.world.bodies.at[fighter.index]),
        scene.style.looks[fighter.index],
    )
    y, is_offered = rect.top + rect.height / 2, state == "possible" and look.is_person
    color = palette.COMBO_ACTIVE if is_offered else widgets.VIOLET if state else palette.SLOT_EMPTY
    canvas.star(rect.left + 6, y, 6, 2.6, 8, color, glow=4 * bool(state))
    if state:
        parts = (
            widgets.with_keys(scene.style.tr("hud.burst_prompt"), look.label)
            if is_offered
            else [scene.style.tr("hud.burst")]
        )
        width = min(rect.width - 16, widgets.phrase_width(parts, _BURST_TEXT))
        widgets.phrase(canvas, rect.left + 16 + width / 2, y, parts, _BURST_TEXT, width, color)


def _dials(scene: Scene, fighter: Fighter, parts: CardParts) -> Iterator[tuple[float, ...]]:
    """A row for each cooldown that runs."""
    for index, slot in enumerate(fighter.slots):
        if slot.frames_left:
            spell, at = scene.world.catalog.spells[slot.spell], _slot_centre(parts, index)
            color = scene.icons[f"spell.{spell.id}"].color
            yield index, *at, _SLOT / 2 - 1, spell.cooldown_frames, *color
    for index, (_, at, frames, whole) in enumerate(_timers(scene, fighter, parts), SPELL_SLOTS):
        if frames:
            yield index, *at, _TIMER_RADIUS, whole, *scene.color_of(fighter.index)


def _timers(scene: Scene, fighter: Fighter, parts: CardParts) -> list[tuple[str, Point, int, int]]:
    """The special's and the dodge's sign, place, frames left and whole cooldown."""
    special = scene.world.catalog.weapons[fighter.weapon].special.cooldown_frames
    dodge = DODGE_FRAMES + sheet_of(scene.world, fighter.index).value("dodge_cooldown")
    y = parts.weapon.top + _SLOT / 2
    return [
        ("special", (parts.weapon.left + 39, y), fighter.special_cooldown, max(1, special)),
        ("dodge", (parts.dodge.left + 11, y), fighter.dodge_cooldown, dodge),
    ]


def _centre(rect: Rect) -> Point:
    return rect.left + rect.width / 2, rect.top + rect.height / 2


def _slot_centre(parts: CardParts, index: int) -> Point:
    return parts.slots.left + _SLOT / 2 + index * (_SLOT + 2), parts.slots.top + _SLOT / 2
