"""How items look: their icons, colours and names, and the loot that lies on the floor."""

from collections.abc import Collection
from math import sin
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, additive, from_hex
from riftrune.engine.render.frame import Rect
from riftrune.engine.text.translator import Translator
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.dungeons import fog
from riftrune.modes.tavern.rules.heroes import items as rules
from riftrune.modes.tavern.rules.heroes import sheet
from riftrune.modes.tavern.rules.heroes.state import GroundItem, Item, party_of
from riftrune.presentation.hud.icons import Icon, icons_of, loot_beacon
from riftrune.presentation.text.numbers import abbreviated
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import ONE, PX, TILE
from riftrune.sim.world import World

TIER_COLORS: Final = tuple(map(from_hex, ("#C8D0E0", "#58E888", "#58A8FF", "#FFA030")))
RELIC_COLOR: Final = from_hex("#FFC850")
CURSE_COLOR: Final = from_hex("#FF5878")


def icon_of(catalog: Catalog, item: str) -> Icon:
    """An item without one has its kind's, and gear without a colour has its tier's."""
    kind = catalog[ITEMS][item]
    return icons_of(catalog).get(f"item.{item}", f"kind_{kind.kind}", TIER_COLORS[kind.tier - 1])


def slot_icon(catalog: Catalog, slot: str) -> Icon:
    return icons_of(catalog)["kind_sword" if slot == "melee" else f"kind_{slot}"]


def name_of(tr: Translator, item: Item) -> str:
    return tr.name("item", item.id) + f" +{item.upgrades}" * bool(item.upgrades)


def details_of(tr: Translator, catalog: Catalog, item: Item, shows_ammunition: bool = True) -> str:
    """Its kind, role, damage and charges."""
    kind = catalog[ITEMS][item.id]
    details = [tr.name("item_kind", kind.kind)]
    if kind.role:
        details.append(tr.name("role", kind.role))
    if kind.damage:
        details.append("{}-{}".format(*rules.damage_range(catalog, item)))
    if kind.charges and (shows_ammunition or not kind.damage):
        details.append(f"{item.charges}/{rules.capacity_of(catalog, item)}")
    return " · ".join(details)


def figure_text(tr: Translator, name: str, value: int) -> str:
    """A value of the hero's sheet."""
    if name in sheet.AMOUNTS:
        return abbreviated(tr, value / ONE)
    return f"{value}%" if name in ("armour", "critical_chance") else str(value)


def visible_loot(
    world: World, players: Collection[int], floor: int, area: Rect | None = None
) -> list[GroundItem]:
    """The loot on a floor, or in an area of it, that one of the players may take and has seen."""
    room = world.state.floors[floor]
    top, bottom = room.top * TILE, (room.top + room.height) * TILE
    return [
        loot
        for loot in party_of(world).ground_items
        if top <= loot.y < bottom
        and (not area or area.holds((loot.x / PX, loot.y / PX)))
        and loot.owner in (NOBODY, *players)
        and fog.is_explored(world, (loot.x, loot.y))
    ]


def paint_loot(
    canvas: Canvas,
    world: World,
    vfx: CoopVfxSystem,
    players: Collection[int],
    floor: int,
    area: Rect,
    clock: float,
) -> None:
    looks, piles, is_shared = vfx.style.looks, dict[tuple[int, int], int](), len(players) > 1
    for loot in visible_loot(world, players, floor, area):
        # Each hero has a ground item of their own in a cache. They lie side by side.
        place = piles[loot.x, loot.y] = piles.get((loot.x, loot.y), -1) + 1
        x = loot.x / PX + 28 * ((place + 1) // 2) * (-1) ** place
        y = loot.y / PX - 2.5 * sin(clock / 14 + loot.x + place)
        kind = world.catalog[ITEMS][loot.item.id]
        icon = icon_of(world.catalog, kind.id)
        if kind.relic:
            rays = additive(CURSE_COLOR if kind.curse else RELIC_COLOR, 0.5)
            canvas.star(x, y, 46 + 5 * sin(clock / 9), 9, 8, rays, angle=clock / 50)
            canvas.extend(loot_beacon(icon, 38, 190, 0.9, 0.8), x, y)
        else:
            canvas.extend(loot_beacon(icon, 28, 34 + 20 * kind.tier, 0.7, 0.55), x, y)
        if is_shared and loot.owner != NOBODY:
            identity = looks[loot.owner].identity
            canvas.emblem(x, y + 19, 4, identity.shape, identity.primary, BLACK, 1)
