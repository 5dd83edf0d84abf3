"""Drops, gives and picks up loot. Each hero has their own, so nobody races for it."""

from collections.abc import Iterable, Sequence
from typing import Final

from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.heroes import build, gold, items, loot_rolls, sheet
from riftrune.modes.tavern.rules.heroes.definitions import WEAPONS
from riftrune.modes.tavern.rules.heroes.loot_rolls import roll as roll
from riftrune.modes.tavern.rules.heroes.loot_rolls import tier_of as tier_of
from riftrune.modes.tavern.rules.heroes.state import (
    RANGED_SLOT,
    BagFull,
    Found,
    GroundItem,
    Handled,
    Hero,
    Item,
    ItemPickedUp,
    Offer,
    Refused,
    loot_config_of,
    party_of,
)
from riftrune.modes.tavern.rules.offers import posting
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
DOORSTEP: Final = -2 * TILE, 5 * TILE  # from the tavern
GEAR: Final = *WEAPONS, "armour", "ring", "wand", "artefact"


def leave(world: World, ground_item: GroundItem) -> None:
    ground_items = party_of(world).ground_items
    if len(ground_items) >= MOST_GROUND_ITEMS:
        worths = [(one.was_owned, _worth_of(world, one.item)) for one in ground_items]
        del ground_items[worths.index(min(worths))]
    ground_items.append(ground_item)


def stock(world: World, places: Iterable[Vector], players: Sequence[int]) -> None:
    """Put an item at each place for each of the players."""
    for x, y in places:
        for player in players:
            if item := loot_rolls.roll_for(world, player):
                leave(world, GroundItem(item, x, y, player))


def reward(
    world: World, players: Sequence[int], great: bool = False, depth: int = 1, promise: str = ""
) -> None:
    """Each hero gets a potion, and a choice of three items. See `roll_rewards` for `promise`."""
    scroll = loot_config_of(world.catalog).scrap_scroll
    for player in players:
        for item in filter(None, [roll(world, ("potion",)), Item(scroll) if great else None]):
            give(world, player, item)
        choices = loot_rolls.roll_rewards(world, player, depth + great, promise)
        if not posting.queue(world, player, Offer("reward", items=choices)):
            give(world, player, choices[0])


def give(world: World, player: int, item: Item, asks: bool = True) -> None:
    """What does not fit falls at the hero's feet. `asks` whether to wear it, if it is worth it."""
    body = world.bodies.at[player]
    if not _take(world, player, item, (body.x, body.y), asks):
        is_kept = not items.is_surplus(world.catalog, party_of(world).heroes[player], item)
        leave(world, GroundItem(item, body.x, body.y, player, was_owned=is_kept))


def wear(world: World, player: int, item: Item, slot: int) -> None:
    """Put a new item on. What was worn goes into the bag, or else falls at the hero's feet."""
    hero, body = party_of(world).heroes[player], world.bodies.at[player]
    old, hero.worn[slot] = hero.worn[slot], item
    if old and not items.stow(world.catalog, hero, old):
        leave(world, GroundItem(old, body.x, body.y, player, was_owned=True))
    build.equip(world, player)
    world.emit(ItemPickedUp(player, item.id, (body.x, body.y)))
    world.emit(Handled(player, "equip", item.id))


def sweep(world: World, floor: Floor) -> None:
    """Take away the loot of a floor that closes. What a hero has owned goes to the tavern."""
    gold.sweep(world, floor)
    party, (x, y) = party_of(world), world.state.floors[0].centre
    for one in party.ground_items:
        if one.was_owned and floor.clamp((one.x, one.y), 0) == (one.x, one.y):
            one.x, one.y, one.dropper = x + DOORSTEP[0], y + DOORSTEP[1], NOBODY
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
            item = loot_rolls.roll_for(world, player)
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
    reach = abs(stat_sources.sheet_of(world, player).value("pickup_range") // 2)
    x, y, owners = body.x, body.y, (player, NOBODY)
    for lying in [one for one in party.ground_items if one.owner in owners]:
        at = lying.x, lying.y
        if abs(lying.y - y) > reach or (lying.x - x) ** 2 + (lying.y - y) ** 2 > reach * reach:
            if lying.dropper == player:
                lying.dropper = NOBODY
            if lying.owner == player:
                lying.is_too_much = False
        elif lying.dropper == player or not spatial.is_clear(world, (x, y), at):
            continue
        elif _take(world, player, lying.item, at):
            party.ground_items = [one for one in party.ground_items if one is not lying]
        elif not lying.is_too_much and world.catalog[ITEMS][lying.item.id].kind != "ammunition":
            lying.is_too_much = True
            is_surplus = items.is_surplus(world.catalog, party.heroes[player], lying.item)
            world.emit(Refused(player, "potions") if is_surplus else BagFull(player))


def _worth_of(world: World, item: Item) -> int:
    is_ammunition = world.catalog[ITEMS][item.id].kind == "ammunition"
    return 0 if is_ammunition else items.scrap_of(world.catalog, item) * item.count


def is_of_use(world: World, hero: Hero, item: Item) -> bool:
    """Ammunition and potions stay on the ground until there is room for them."""
    if world.catalog[ITEMS][item.id].kind == "ammunition":
        return _lacks_ammunition(world, hero)
    return not items.is_surplus(world.catalog, hero, item)


def _lacks_ammunition(world: World, hero: Hero) -> bool:
    weapon = hero.worn[RANGED_SLOT]
    return bool(weapon and weapon.charges < items.capacity_of(world.catalog, weapon))


def _take(world: World, player: int, item: Item, at: Vector, asks: bool = True) -> bool:
    """Gear without a curse goes into an empty slot. Ammunition fills half of the weapon."""
    catalog, hero = world.catalog, party_of(world).heroes[player]
    free = [slot for slot in items.slots_for(catalog, item) if not hero.worn[slot]]
    if catalog[ITEMS][item.id].kind == "ammunition":
        if not (_lacks_ammunition(world, hero) and (weapon := hero.worn[RANGED_SLOT])):
            return False
        full = items.capacity_of(catalog, weapon)
        weapon.charges = min(full, weapon.charges + (full + 1) // 2)
    elif free and not catalog[ITEMS][item.id].curse:
        hero.worn[free[0]] = item
        build.equip(world, player)
    elif items.is_surplus(catalog, hero, item) or not items.stow(catalog, hero, item):
        return False
    elif asks and (comparison := sheet.compare(catalog, hero, item)):
        is_worth_it = catalog[ITEMS][item.id].relic or comparison.gain_percent > 0
        if is_worth_it and posting.find_offer(item) not in hero.offers:
            posting.queue(world, player, posting.find_offer(item))
    world.emit(ItemPickedUp(player, item.id, at))
    return True
