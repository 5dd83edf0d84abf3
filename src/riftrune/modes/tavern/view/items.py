"""The icons of items, for the floor, the HUD and the menus."""

from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color, from_hex
from riftrune.engine.text.translator import Translator
from riftrune.modes.tavern.rules.heroes.state import Item
from riftrune.presentation.hud import badges
from riftrune.sim.definitions.gear import WEAPONS, ItemKind

TIER_COLORS: Final = tuple(map(from_hex, ("#C8D0E0", "#58E888", "#58A8FF", "#FFA030")))

# Those that share a drawing differ in colour.
_COLORS: Final = {
    name: from_hex(code)
    for code, names in {
        "#FF6A28": "flame_wand damage_ring",
        "#98E838": "venom_wand evasion_ring",
        "#FFFFAA": "dazzle_wand accuracy_ring",
        "#FF70D8": "terror_wand life_ring",
        "#70D8FF": "stasis_wand shield_potion elements_ring",
        "#FFA020": "rage_potion strength_scroll might_ring",
        "#C77DFF": "invisibility_potion rune_scroll haste_ring",
    }.items()
    for name in names.split()
}


def badge_id(kind: ItemKind) -> str:
    return kind.id if kind.kind == "artefact" and badges.has_badge(kind.id) else f"kind_{kind.kind}"


def color_of(kind: ItemKind) -> Color:
    if kind.kind in (*WEAPONS, "armour"):
        return TIER_COLORS[kind.tier - 1]
    return _COLORS.get(kind.id) or badges.badge_of(badge_id(kind)).color


def name_of(tr: Translator, item: Item) -> str:
    return tr.name("item", item.id) + f" +{item.upgrades}" * bool(item.upgrades)


def icon(
    canvas: Canvas, x: float, y: float, size: float, kind: ItemKind, color: Color | None = None
) -> None:
    badges.icon(canvas, x, y, size, badge_id(kind), color or color_of(kind))
