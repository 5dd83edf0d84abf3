"""Draws the right side of the bag: the chosen item or role, and the hero's stats."""

from typing import Final

from riftrune.engine.render.colors import Color, fade
from riftrune.modes.tavern.rules.definitions import ITEMS, ROLES
from riftrune.modes.tavern.rules.heroes import inventory, sheet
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
from riftrune.modes.tavern.view.offers import cards
from riftrune.modes.tavern.view.panel_painter import TEXT, PanelPainter
from riftrune.presentation import palette
from riftrune.presentation.hud import icons, widgets

_LEFT, _SHEET, _RIGHT = 258, 432, 612
_TOP: Final = 46
_ABOUT_ROOM: Final = 130  # lines of description, times their size


def draw(page: PanelPainter, player: int, cursor: BagCursor) -> None:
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


def _item(page: PanelPainter, item: Item, comparison: sheet.Comparison | None) -> None:
    tr, catalog, room = page.scene.style.tr, page.scene.world.catalog, _SHEET - _LEFT - 14
    page.write(
        _LEFT,
        _TOP,
        items.name_of(tr, item),
        13,
        room,
        items.icon_of(catalog, item.id).color,
        bold=True,
    )
    page.write(
        _LEFT, _TOP + 17, items.details_of(tr, catalog, item), TEXT, room, palette.TEXT_SECONDARY
    )
    paragraphs, y, size = cards.item_paragraphs(page.scene, item), _TOP + 36.0, TEXT
    while (
        sum(len(widgets.wrapped(text, size, room)) + 0.4 for text, _ in paragraphs) * size
        > _ABOUT_ROOM
    ):
        size *= 0.96
    for text, color in paragraphs:
        y = page.paragraph(_LEFT, y, text, room, color, size=size) + size / 2
    if comparison:
        gain = comparison.gain_percent
        key = "better" if gain > 0 else "worse" if gain < 0 else "same"
        verdict = tr(f"tavern_hud.bag.{key}", percent=min(abs(gain), 999))
        color = _color_of(gain)
        if catalog[ITEMS][item.id].relic:  # whose worth depends on how its bearer plays
            verdict, color = tr("offers.relic"), items.RELIC_COLOR
        page.write(_LEFT, 258, verdict, 13, room, color, bold=True)
        than = tr("tavern_hud.bag.free_slot")
        if other := comparison.replaced:
            than = tr("tavern_hud.bag.than", item=items.name_of(tr, other))
        page.write(_LEFT, 275, than, TEXT, room, palette.TEXT_SECONDARY)


def _color_of(gain: int) -> Color:
    return palette.HP_FULL if gain > 0 else palette.COMBO_ERROR if gain < 0 else palette.TEXT


def _hero_stats(
    page: PanelPainter, hero: Hero, level: int, drawn: int, comparison: sheet.Comparison | None
) -> None:
    """The hero's stats. Those that the chosen item would change get an arrow and a colour."""
    tr, own = page.scene.style.tr, sheet.hero_sheet(page.scene.world.catalog, hero, level, drawn)
    after = {change.figure: change.after for change in (comparison.changes if comparison else ())}
    page.canvas.line(*page.at(_SHEET - 7, 38), *page.at(_SHEET - 7, 282), fade(widgets.DIM, 0.5), 1)
    for line, (name, value) in enumerate(zip(own._fields, own, strict=True)):
        y, text = _TOP + line * 22.8, items.figure_text(tr, name, value)
        changed = items.figure_text(tr, name, after.get(name, value))
        gain = (after.get(name, value) - value) * (changed != text)
        text = f"{text} {'▲' if gain > 0 else '▼'} {changed}" if gain else text
        taken = page.write(_RIGHT, y, text, 11, 76, _color_of(gain), "right", True)
        room = _RIGHT - _SHEET - taken - 5
        page.write(_SHEET, y, tr.name("figure", name), TEXT, room, palette.TEXT_SECONDARY)


def _role(page: PanelPainter, player: int, role: str) -> None:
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
