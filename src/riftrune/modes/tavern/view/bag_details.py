"""Draws the right side of the bag: the chosen item or role, and the hero's stats."""

import textwrap
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Align, Canvas, text_width
from riftrune.engine.render.colors import Color, fade
from riftrune.engine.render.frame import Point, Rect
from riftrune.engine.text.translator import Translator
from riftrune.modes.tavern.rules.definitions import ITEMS, ROLES
from riftrune.modes.tavern.rules.heroes import inventory, sheet
from riftrune.modes.tavern.rules.heroes import items as rules
from riftrune.modes.tavern.rules.heroes.inventory import BagCursor
from riftrune.modes.tavern.rules.heroes.state import (
    MELEE_SLOT,
    RANGED_SLOT,
    SLOTS,
    WORN_ROW,
    Hero,
    Item,
    party_of,
)
from riftrune.modes.tavern.view import items, roles
from riftrune.presentation import palette
from riftrune.presentation.hud import icons, widgets
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.text.numbers import abbreviated
from riftrune.sim.units import ONE

_LEFT, _SHEET, _RIGHT = 258, 432, 612
_TOP: Final = 46
_TEXT: Final = 10.5
_LINE: Final = 13.5


class BagPainter(NamedTuple):
    """Draws on the bag's panel in the panel's own units, which are `zoom` pixels each."""

    canvas: Canvas
    scene: Scene
    rect: Rect
    zoom: float

    def at(self, x: float, y: float) -> Point:
        return self.rect.left + x * self.zoom, self.rect.top + y * self.zoom

    def box(self, rect: Rect) -> Rect:
        return Rect(*self.at(rect.left, rect.top), rect.width * self.zoom, rect.height * self.zoom)

    def write(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        room: float,
        color: Color,
        align: Align = "left",
        bold: bool = False,
    ) -> float:
        at, zoom = self.at(x, y), self.zoom
        width = widgets.write(self.canvas, *at, text, size * zoom, room * zoom, color, align, bold)
        return width / zoom

    def paragraph(
        self, x: float, y: float, text: str, room: float, color: Color, squeeze: float = 1.0
    ) -> float:
        """Returns where the next line would be. With `squeeze`, a line may hold so much more."""
        for line in textwrap.wrap(text, int(room * squeeze / text_width("m", _TEXT))):
            self.write(x, y, line, _TEXT, room, color)
            y += _LINE
        return y


def draw(page: BagPainter, player: int, cursor: BagCursor) -> None:
    world, tr = page.scene.world, page.scene.style.tr
    hero, level = party_of(world).heroes[player], party_of(world).level
    if role := inventory.role_at(world.catalog, cursor.row, cursor.column):
        _role(page, player, role)
        return
    item, is_worn = inventory.item_at(hero, cursor.row, cursor.column), cursor.row == WORN_ROW
    comparison = sheet.compare(world.catalog, hero, item, level) if item and not is_worn else None
    if item:
        _item(page, item, comparison)
    elif is_worn:
        name = tr.name("slot", SLOTS[cursor.column])
        page.write(_LEFT, _TOP, name, 13, _SHEET - _LEFT - 14, widgets.DIM, bold=True)
    slot = comparison.slot if comparison else cursor.column if item and is_worn else MELEE_SLOT
    _hero_stats(page, hero, level, RANGED_SLOT if slot == RANGED_SLOT else MELEE_SLOT, comparison)


def _item(page: BagPainter, item: Item, comparison: sheet.Comparison | None) -> None:
    tr, catalog, room = page.scene.style.tr, page.scene.world.catalog, _SHEET - _LEFT - 14
    kind = catalog[ITEMS][item.id]
    page.write(
        _LEFT,
        _TOP,
        items.name_of(tr, item),
        13,
        room,
        items.icon_of(catalog, item.id).color,
        bold=True,
    )
    details = [tr.name("item_kind", kind.kind)]
    if kind.damage:
        details.append("{}-{}".format(*rules.damage_range(catalog, item)))
    if kind.charges:
        details.append(f"{item.charges}/{rules.capacity_of(catalog, item)}")
    page.write(_LEFT, _TOP + 17, " · ".join(details), _TEXT, room, palette.TEXT_SECONDARY)
    y = page.paragraph(_LEFT, _TOP + 38, tr.name("about_item", item.id), room, palette.TEXT)
    if item.rune:
        about = f"{tr.name('rune', item.rune)}: {tr.name('about_rune', item.rune)}"
        page.paragraph(_LEFT, y + 6, about, room, widgets.paler(widgets.VIOLET, 0.35))
    if comparison:
        gain = comparison.gain_percent
        key = "better" if gain > 0 else "worse" if gain < 0 else "same"
        verdict = tr(f"tavern_hud.bag.{key}", percent=min(abs(gain), 999))
        page.write(_LEFT, 258, verdict, 13, room, _color_of(gain), bold=True)
        than = tr("tavern_hud.bag.free_slot")
        if other := comparison.replaced:
            than = tr("tavern_hud.bag.than", item=items.name_of(tr, other))
        page.write(_LEFT, 275, than, _TEXT, room, palette.TEXT_SECONDARY)


def _color_of(gain: int) -> Color:
    return palette.HP_FULL if gain > 0 else palette.COMBO_ERROR if gain < 0 else palette.TEXT


def _stat_text(tr: Translator, name: str, value: int) -> str:
    if name in sheet.AMOUNTS:
        return abbreviated(tr, value / ONE)
    return f"{value}%" if name in ("armour", "critical_chance") else str(value)


def _hero_stats(
    page: BagPainter, hero: Hero, level: int, drawn: int, comparison: sheet.Comparison | None
) -> None:
    """The hero's stats. Those that the chosen item would change get an arrow and a colour."""
    tr, own = page.scene.style.tr, sheet.hero_sheet(page.scene.world.catalog, hero, level, drawn)
    after = {change.figure: change.after for change in (comparison.changes if comparison else ())}
    page.canvas.line(*page.at(_SHEET - 7, 38), *page.at(_SHEET - 7, 282), fade(widgets.DIM, 0.5), 1)
    for line, (name, value) in enumerate(zip(own._fields, own, strict=True)):
        y, text = _TOP + line * 22.8, _stat_text(tr, name, value)
        changed = _stat_text(tr, name, after.get(name, value))
        gain = (after.get(name, value) - value) * (changed != text)
        text = f"{text} {'▲' if gain > 0 else '▼'} {changed}" if gain else text
        taken = page.write(_RIGHT, y, text, 11, 76, _color_of(gain), "right", True)
        room = _RIGHT - _SHEET - taken - 5
        page.write(_SHEET, y, tr.name("figure", name), _TEXT, room, palette.TEXT_SECONDARY)


def _role(page: BagPainter, player: int, role: str) -> None:
    scene, tr = page.scene, page.scene.style.tr
    color, room = scene.icons[f"role.{role}"].color, _RIGHT - _LEFT - 22
    look, weapon = scene.style.looks[player], scene.world.state.fighters[player].weapon
    roles.portrait(
        page.canvas,
        scene.world.catalog,
        *page.at(_RIGHT - 36, 66),
        62 * page.zoom,
        role,
        look,
        weapon,
    )
    page.write(_LEFT, _TOP, tr.name("role", role), 14, room - 60, color, bold=True)
    y = page.paragraph(_LEFT, _TOP + 18, tr.name("about_role", role), room - 60, palette.TEXT)
    powers = [
        (scene.icons[f"role.{role}"], tr.name("passive", role), tr.name("about_passive", role)),
        *(
            (
                scene.icons[f"ability.{name}"],
                tr.name("ability", name),
                tr.name("about_ability", name),
            )
            for name in scene.world.catalog[ROLES][role].abilities
        ),
    ]
    y = max(y + 4, 108)
    for icon, name, about in powers:
        icons.draw(page.canvas, *page.at(_LEFT + 8, y + 5), 17 * page.zoom, icon)
        page.write(_LEFT + 22, y, name, 11, room, icon.color, bold=True)
        y = page.paragraph(_LEFT + 22, y + 12.5, about, room, palette.TEXT_SECONDARY, 1.15) + 6
