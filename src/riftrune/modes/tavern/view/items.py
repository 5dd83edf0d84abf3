"""How items look: their icons, colours and names, and the loot that lies on the floor."""

from collections.abc import Collection
from math import sin
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, Color, from_hex
from riftrune.engine.text.translator import Translator
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.tavern.rules import fog
from riftrune.modes.tavern.rules.definitions import ITEMS, WEAPONS, ItemKind
from riftrune.modes.tavern.rules.heroes.state import GroundItem, Item, party_of
from riftrune.presentation.hud import badges
from riftrune.presentation.hud.badges import loot_beacon
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import PX, TILE
from riftrune.sim.world import World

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


def visible_loot(world: World, players: Collection[int], floor: int) -> list[GroundItem]:
    """The loot on a floor that one of the players may take and has had in sight."""
    room = world.state.floors[floor]
    top, bottom = room.top * TILE, (room.top + room.height) * TILE
    return [
        loot
        for loot in party_of(world).ground_items
        if top <= loot.y < bottom
        and loot.owner in (NOBODY, *players)
        and fog.is_explored(world, (loot.x, loot.y))
    ]


def paint_loot(
    canvas: Canvas,
    world: World,
    vfx: CoopVfxSystem,
    players: Collection[int],
    floor: int,
    clock: float,
) -> None:
    looks, piles, is_shared = vfx.style.looks, dict[tuple[int, int], int](), len(players) > 1
    for loot in visible_loot(world, players, floor):
        if not vfx.sees(loot.x / PX, loot.y / PX, 0):
            continue
        # Each hero has a ground item of their own in a cache. They lie side by side.
        place = piles[loot.x, loot.y] = piles.get((loot.x, loot.y), -1) + 1
        x = loot.x / PX + 28 * ((place + 1) // 2) * (-1) ** place
        y = loot.y / PX - 2.5 * sin(clock / 14 + loot.x + place)
        kind = world.catalog[ITEMS][loot.item.id]
        beacon = loot_beacon(badge_id(kind), color_of(kind), 28, 34 + 20 * kind.tier, 0.7, 0.55)
        canvas.extend(beacon, x, y)
        if is_shared and loot.owner != NOBODY:
            identity = looks[loot.owner].identity
            canvas.emblem(x, y + 19, 4, identity.shape, identity.primary, BLACK, 1)
