"""What can be done with an item. Each returns the reason for a refusal, or nothing."""

from typing import Final

from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.heroes import attacking, build, items, loot, sheet, talents
from riftrune.modes.tavern.rules.heroes.state import (
    GroundItem,
    Handled,
    Hero,
    Item,
    ItemUsed,
    RoleChanged,
    loot_config_of,
    party_of,
)
from riftrune.modes.tavern.rules.offers import posting
from riftrune.sim import status_sets
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.effects.aid import Aid
from riftrune.sim.world import World

MOST_STRENGTH: Final = 30  # from scrolls


def use(world: World, player: int, item: Item | None) -> str:
    """Drink a potion, or spend a wand's charge."""
    hero, kind = party_of(world).heroes[player], item and world.catalog[ITEMS][item.id]
    if not (item and kind and kind.use) or (kind.kind == "wand" and not item.charges):
        return "empty"
    if _would_be_wasted(world, player, kind.use):
        return "unhurt"
    if kind.kind == "wand":
        item.charges -= 1
    else:
        items.take_one(hero, item)
    build.queue_ability(hero, kind.use)
    attacking.note_move(world, player, kind.use)
    world.emit(ItemUsed(player, item.id))
    return ""


def choose(world: World, player: int, item: Item) -> str:
    party_of(world).heroes[player].chosen = item.id
    return _done(world, player, "choose", item)


def binding(catalog: Catalog, hero: Hero, slot: int) -> str:
    """The refusal for emptying a slot. A cursed item comes off only at the tavern."""
    return "cursed" if sheet.is_bound(catalog, hero, slot) else ""


def equip(world: World, player: int, item: Item, slot: int | None = None) -> str:
    """What was worn takes its place in the bag."""
    hero = party_of(world).heroes[player]
    slot = sheet.slot_for(world.catalog, hero, item) if slot is None else slot
    if refusal := binding(world.catalog, hero, slot):
        return refusal
    place = next(number for number, one in enumerate(hero.bag) if one is item)
    hero.bag[place : place + 1] = filter(None, [hero.worn[slot]])
    hero.worn[slot] = item
    return _done(world, player, "equip", item)


def remove(world: World, player: int, item: Item) -> str:
    hero = party_of(world).heroes[player]
    if not items.stow(world.catalog, hero, item):
        return "full"
    hero.worn = [None if one is item else one for one in hero.worn]
    return _done(world, player, "remove", item)


def drop(world: World, player: int, item: Item) -> str:
    """For a friend to take."""
    body, item = world.bodies.at[player], items.take_one(party_of(world).heroes[player], item)
    loot.leave(world, GroundItem(item, body.x, body.y, dropper=player, was_owned=True))
    return _done(world, player, "drop", item)


def salvage(world: World, player: int, item: Item) -> str:
    """Enough scrap becomes a scroll."""
    hero, loot_config = party_of(world).heroes[player], loot_config_of(world.catalog)
    hero.scrap += items.scrap_of(world.catalog, items.take_one(hero, item))
    scrolls, hero.scrap = divmod(hero.scrap, loot_config.scrap_per_scroll)
    _done(world, player, "salvage", item)
    for _ in range(scrolls):
        loot.give(world, player, Item(loot_config.scrap_scroll))
        world.emit(Handled(player, "forge", loot_config.scrap_scroll))
    return ""


def fits(catalog: Catalog, scroll: str, item: Item) -> bool:
    """Whether the scroll can be read over the item."""
    if catalog[ITEMS][scroll].grants == "upgrade":
        return items.can_upgrade(catalog, item)
    return bool(set(items.runes_for(catalog, item)) - {item.rune})


def read_over(world: World, player: int, scroll: Item, item: Item) -> str:
    catalog = world.catalog
    if not fits(catalog, scroll.id, item):
        return "unfit"
    items.take_one(party_of(world).heroes[player], scroll)
    if catalog[ITEMS][scroll.id].grants == "upgrade":
        item.upgrades += 1
        item.charges = items.capacity_of(catalog, item)
        return _done(world, player, "upgrade", item)
    others = [name for name in items.runes_for(catalog, item) if name != item.rune]
    item.rune = world.state.rng.pick(others)
    return _done(world, player, "rune", item)


def grow_stronger(world: World, player: int, scroll: Item) -> str:
    hero = party_of(world).heroes[player]
    if hero.strength >= MOST_STRENGTH:
        return "unfit"
    hero.strength += 1
    return _done(world, player, "strength", items.take_one(hero, scroll))


def take_role(world: World, player: int, role: str) -> str:
    hero, body = party_of(world).heroes[player], world.bodies.at[player]
    if not hero.is_home:
        return "away"
    hp, max_hp, hero.role = body.hp, body.max_hp, role
    build.equip(world, player)
    body.hp = max(1, hp * body.max_hp // max_hp)
    talents.settle(world, player)
    world.emit(RoleChanged(player, role))
    return ""


def _done(world: World, player: int, verb: str, item: Item) -> str:
    build.equip(world, player)
    posting.withdraw_finds(world, player)
    world.emit(Handled(player, verb, item.id))
    return ""


def _would_be_wasted(world: World, player: int, ability: str) -> bool:
    """Y is tapped by mistake easily, so what only heals is kept for when it can."""
    body = world.bodies.at[player]
    return body.hp == body.max_hp and all(
        isinstance(effect, Aid)
        and not (effect.radius or effect.shields or effect.status)
        and not status_sets.bits_of(body) & world.catalog.status_bits(effect.cures)
        for effect in world.catalog.abilities[ability].effects
    )
