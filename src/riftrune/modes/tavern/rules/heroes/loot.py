"""Rolls, drops and picks up loot. Each hero has their own, so nobody races for it."""

from collections.abc import Collection, Iterable, Sequence
from typing import Final

from riftrune.modes.tavern.rules.definitions import ITEMS, TIERS, WEAPONS
from riftrune.modes.tavern.rules.heroes import build, gold, items
from riftrune.modes.tavern.rules.heroes.state import (
    RANGED_SLOT,
    BagFull,
    Found,
    GroundItem,
    Hero,
    Item,
    ItemPickedUp,
    loot_config_of,
    party_of,
)
from riftrune.sim import spatial
from riftrune.sim.combat import stat_sources
from riftrune.sim.geometry import Vector, length
from riftrune.sim.rows import ALIVE, FOOTING, NOBODY, WALL
from riftrune.sim.state import Floor
from riftrune.sim.units import TILE
from riftrune.sim.world import World

MOST_GROUND_ITEMS: Final = 128  # the oldest of the least valuable makes room
SHARING_RANGE: Final = 12 * TILE  # from a kill
CHECK_FRAMES: Final = 6
GEAR: Final = *WEAPONS, "armour", "ring", "wand", "artefact"


def tier_of(world: World) -> int:
    """The best tier of item that the party finds at its level."""
    levels_per_tier = loot_config_of(world.catalog).levels_per_tier
    return min(TIERS, 1 + (party_of(world).level - 1) // levels_per_tier)


def roll(world: World, kinds: Collection[str] = (), better: int = 0) -> Item | None:
    """An item for the party's level. Each point `better` is a tier, and one more upgrade."""
    catalog, rng, loot_config = world.catalog, world.state.rng, loot_config_of(world.catalog)
    tier = min(TIERS, tier_of(world) + better)
    deck = [
        (kind, kind.share * (2 if kind.tier == tier > 1 else 1))
        for kind in catalog[ITEMS].values()
        if kind.share and kind.tier <= tier and (not kinds or kind.kind in kinds)
    ]
    if not deck:
        return None
    lot = rng.between(0, sum(share for _, share in deck) - 1)
    item = Item(next(kind.id for kind, share in deck if (lot := lot - share) < 0))
    if items.can_upgrade(catalog, item):
        item.upgrades = better + rng.chance(loot_config.upgraded_percent)
    runes = list(items.runes_for(catalog, item))
    if runes and rng.chance(loot_config.rune_percent * (1 + better)):
        item.rune = rng.pick(runes)
    item.charges = items.capacity_of(catalog, item)
    return item


def leave(world: World, ground_item: GroundItem) -> None:
    ground_items = party_of(world).ground_items
    if len(ground_items) >= MOST_GROUND_ITEMS:
        worths = [_worth_of(world, one.item) for one in ground_items]
        del ground_items[worths.index(min(worths))]
    ground_items.append(ground_item)


def stock(world: World, places: Iterable[Vector], players: Sequence[int]) -> None:
    """Put an item at each place for each of the players."""
    for x, y in places:
        for player in players:
            if item := roll(world):
                leave(world, GroundItem(item, x, y, player))


def reward(world: World, players: Sequence[int], great: bool = False) -> None:
    """A boss's loot goes straight into the bags. What does not fit falls at the heroes' feet."""
    scroll = loot_config_of(world.catalog).scrap_scroll
    for player in players:
        won = [roll(world, GEAR, 1 + great), roll(world, ("potion",)), Item(scroll)]
        won += [roll(world, ("artefact",), 1), Item(scroll)] if great else []
        for item in filter(None, won):
            give(world, player, item)


def give(world: World, player: int, item: Item) -> None:
    body = world.bodies.at[player]
    if not _take(world, player, item, (body.x, body.y)):
        leave(world, GroundItem(item, body.x, body.y, player))


def sweep(world: World, floor: Floor) -> None:
    gold.sweep(world, floor)
    party = party_of(world)
    party.ground_items = [
        one for one in party.ground_items if floor.clamp((one.x, one.y), 0) != (one.x, one.y)
    ]


def drop_for_kill(world: World, at: Vector) -> None:
    catalog, rng, loot_config = world.catalog, world.state.rng, loot_config_of(world.catalog)
    flags = spatial.flags_at(world, *at)
    for player, hero in enumerate(party_of(world).heroes):
        body = world.bodies.at[player]
        if not body.traits & ALIVE or length(body.x - at[0], body.y - at[1]) > SHARING_RANGE:
            continue
        item = None
        if rng.chance(loot_config.drop_percent):
            item = roll(world)
        elif _lacks_ammunition(world, hero) and rng.chance(loot_config.ammunition_percent):
            item = Item(loot_config.ammunition)
        if item:
            # What dies in a wall or over a chasm leaves its loot where the hero stands.
            place = at if flags & (FOOTING | WALL) == FOOTING else (body.x, body.y)
            leave(world, GroundItem(item, *place, player))
            if catalog[ITEMS][item.id].kind != "ammunition":
                world.emit(Found(player, item.id, place))


def pick_up(world: World, player: int) -> None:
    party, body = party_of(world), world.bodies.at[player]
    if not party.ground_items or (world.state.tick + player) % CHECK_FRAMES:
        return
    reach = stat_sources.sheet_of(world, player).value("pickup_range") // 2
    for lying in [one for one in party.ground_items if one.owner in (player, NOBODY)]:
        at = lying.x, lying.y
        if (lying.x - body.x) ** 2 + (lying.y - body.y) ** 2 > reach * reach:
            if lying.dropper == player:
                lying.dropper = NOBODY
            if lying.owner == player:
                lying.is_too_much = False
        elif lying.dropper == player or not spatial.is_clear(world, (body.x, body.y), at):
            continue
        elif _take(world, player, lying.item, at):
            party.ground_items = [one for one in party.ground_items if one is not lying]
        elif not lying.is_too_much and world.catalog[ITEMS][lying.item.id].kind != "ammunition":
            lying.is_too_much = True
            world.emit(BagFull(player))


def _worth_of(world: World, item: Item) -> int:
    is_ammunition = world.catalog[ITEMS][item.id].kind == "ammunition"
    return 0 if is_ammunition else items.scrap_of(world.catalog, item) * item.count


def _lacks_ammunition(world: World, hero: Hero) -> bool:
    weapon = hero.worn[RANGED_SLOT]
    return bool(weapon and weapon.charges < items.capacity_of(world.catalog, weapon))


def _take(world: World, player: int, item: Item, at: Vector) -> bool:
    """Gear goes into an empty slot by itself, and ammunition fills half of the weapon."""
    catalog, hero = world.catalog, party_of(world).heroes[player]
    free = [slot for slot in items.slots_for(catalog, item) if not hero.worn[slot]]
    if catalog[ITEMS][item.id].kind == "ammunition":
        if not (_lacks_ammunition(world, hero) and (weapon := hero.worn[RANGED_SLOT])):
            return False
        full = items.capacity_of(catalog, weapon)
        weapon.charges = min(full, weapon.charges + (full + 1) // 2)
    elif free:
        hero.worn[free[0]] = item
        build.equip(world, player)
    elif not items.stow(catalog, hero, item):
        return False
    world.emit(ItemPickedUp(player, item.id, at))
    return True
