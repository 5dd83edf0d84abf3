"""Rolls items: any for the party's level, one that a hero can use, and a boss's three."""

from collections.abc import Callable, Collection, Sequence
from typing import Final

from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.heroes import items, sheet
from riftrune.modes.tavern.rules.heroes.definitions import TIERS, WEAPONS, ItemKind
from riftrune.modes.tavern.rules.heroes.state import Hero, Item, loot_config_of, party_of
from riftrune.sim.world import World

ARMS: Final = *WEAPONS, "armour"
REWARDS: Final = 3
TRIES: Final = 4  # at an item that is no junk

Filter = Callable[[ItemKind], bool]


def tier_of(world: World) -> int:
    """The best tier of item that the party finds at its level."""
    levels_per_tier = loot_config_of(world.catalog).levels_per_tier
    return min(TIERS, 1 + (party_of(world).level - 1) // levels_per_tier)


def roll(
    world: World, kinds: Collection[str] = (), better: int = 0, fits: Filter = lambda kind: True
) -> Item | None:
    """An item for the party's level. Each point `better` is a tier, and one more upgrade."""
    catalog, rng, loot_config = world.catalog, world.state.rng, loot_config_of(world.catalog)
    tier = min(TIERS, tier_of(world) + better)
    deck = [
        (kind, kind.share * (2 if kind.tier == tier > 1 else 1))
        for kind in catalog[ITEMS].values()
        if kind.share and kind.tier <= tier and (not kinds or kind.kind in kinds) and fits(kind)
    ]
    if not (deck and (drawn := rng.pick_weighted(deck))):
        return None
    item = Item(drawn.id)
    if items.can_upgrade(catalog, item):
        item.upgrades = min(items.MAX_UPGRADES, better + rng.chance(loot_config.upgraded_percent))
    runes = list(items.runes_for(catalog, item))
    if runes and rng.chance(min(100, loot_config.rune_percent * (1 + better))):
        item.rune = rng.pick(runes)
    item.charges = items.capacity_of(catalog, item)
    return item


def roll_for(world: World, player: int) -> Item | None:
    """Like `roll`, but a potion or a scroll takes the place of what would be junk to the hero.

    Nobody finds a potion of a kind that they carry, so that a supply has to be earned or bought.
    """
    hero = party_of(world).heroes[player]
    item = roll(world, fits=_suits(hero))
    if item and _gain_of(world, hero, item) <= 0:
        item = roll(world, items.STACKED)
    if item and world.catalog[ITEMS][item.id].kind == "potion":
        return None if any(one.id == item.id for one in hero.bag) else item
    return item


def roll_rewards(world: World, player: int, better: int, promise: str = "") -> list[Item]:
    """Three different items. `promise` is the reward that the portal showed.

    For "arms" all are weapons and armour, and for "relic" all are relics. Otherwise there is a
    relic, a weapon or armour, and scrolls. At most one is cursed.
    """
    found: list[Item] = []
    for number in range(REWARDS):
        if promise == "arms":
            item = _arms(world, player, better + 1, found)
        elif promise == "relic" or number == 0:
            item = _relic(world, player, better, found)
        else:
            item = _arms(world, player, better, found) if number == 1 else None
        scroll = loot_config_of(world.catalog).scrap_scroll
        count = min(1 + better, items.stack_size(world.catalog, scroll))
        found.append(item or Item(scroll, count=count))
    return found


def _suits(hero: Hero, beside: Sequence[Item] = ()) -> Filter:
    """Leaves out what is for another role, and a second of what one is enough of."""
    offered = (item for offer in hero.offers for item in offer.items)
    owned = {item.id for item in (*hero.worn, *hero.bag, *offered) if item}
    listed = {item.id for item in beside}

    def suits(kind: ItemKind) -> bool:
        is_single = kind.relic or kind.kind in ("wand", "artefact")
        is_spare = kind.id in listed or (is_single and kind.id in owned)
        return kind.role in (None, hero.role) and not is_spare

    return suits


def _for_reward(world: World, hero: Hero, beside: Sequence[Item]) -> Filter:
    has_curse = any(world.catalog[ITEMS][item.id].curse for item in beside)
    suits = _suits(hero, beside)
    return lambda kind: suits(kind) and not (has_curse and kind.curse)


def _relic(world: World, player: int, better: int, beside: Sequence[Item]) -> Item | None:
    suits = _for_reward(world, party_of(world).heroes[player], beside)
    return roll(world, (), better, lambda kind: kind.relic and suits(kind))


def _arms(world: World, player: int, better: int, beside: Sequence[Item]) -> Item | None:
    """The first of a few tries that is better than what the hero wears, or else the best."""
    hero, tried = party_of(world).heroes[player], list[tuple[int, Item]]()
    suits = _for_reward(world, hero, beside)
    for _ in range(TRIES):
        if not (item := roll(world, ARMS, better, suits)):
            return None
        if (gain := _gain_of(world, hero, item)) > 0:
            return item
        tried.append((gain, item))
    return max(tried, key=lambda pair: pair[0])[1]


def _gain_of(world: World, hero: Hero, item: Item) -> int:
    """Above 0 for all but plain gear that is no better than what is worn."""
    kind = world.catalog[ITEMS][item.id]
    is_plain = not kind.relic and kind.kind != "artefact"
    comparison = sheet.compare(world.catalog, hero, item) if is_plain else None
    return comparison.gain_percent if comparison else 1
