"""Checks the heroes' state when it comes from outside: a save, or a peer's snapshot."""

from riftrune.modes.tavern.rules.definitions import ITEMS, ROLES
from riftrune.modes.tavern.rules.heroes import (
    arms,
    handling,
    items,
    loot,
    powers,
    threat,
)
from riftrune.modes.tavern.rules.heroes.state import (
    BAG_SIZE,
    MAX_LEVEL,
    MELEE_SLOT,
    RANGED_SLOT,
    SLOTS,
    Hero,
    Item,
    party_of,
)
from riftrune.sim import buttons
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import ONE, TILE
from riftrune.sim.validation.ranges import LARGEST, LAST_TICK, check_ids, check_range
from riftrune.sim.world import World


def check_party(world: World) -> None:
    """Raises ValueError, naming the first field that the rules could not go on from."""
    party, seats = party_of(world), len(world.state.fighters)
    check_range("heroes", len(party.heroes), seats, seats)
    check_range("level", party.level, 1, MAX_LEVEL)
    check_range("ground_items", len(party.ground_items), 0, loot.MOST_GROUND_ITEMS)
    for hero in party.heroes:
        _check_hero(world.catalog, hero)
    for ground_item in party.ground_items:
        _check_item(world.catalog, ground_item.item)
        check_range("a ground item's x", ground_item.x, 0, world.width * TILE - 1)
        check_range("a ground item's y", ground_item.y, 0, world.capacity.height * TILE - 1)
        check_range("owner", ground_item.owner, NOBODY, seats - 1)
        check_range("dropper", ground_item.dropper, NOBODY, seats - 1)


def _check_hero(catalog: Catalog, hero: Hero) -> None:
    hero.loadout.check(catalog)
    check_ids("role", [hero.role], catalog[ROLES])
    check_ids("ability", hero.released, catalog.abilities)
    check_ids("item", filter(None, [hero.chosen]), catalog[ITEMS])
    for name, value, low, high in (
        ("worn", len(hero.worn), len(SLOTS), len(SLOTS)),
        ("bag", len(hero.bag), 0, BAG_SIZE),
        ("released", len(hero.released), 0, powers.MOST_RELEASED),
        ("drawn", hero.drawn, MELEE_SLOT, RANGED_SLOT),
        ("aim_frames", hero.aim_frames, 0, arms.AIM_FRAMES),
        ("strength", hero.strength, 0, handling.MOST_STRENGTH),
        ("scrap", hero.scrap, 0, 1000),
        ("threat", hero.threat, 0, threat.MOST_THREAT * ONE),
        ("calm_frames", hero.calm_frames, 0, LAST_TICK),
        ("recharge_frames", hero.recharge_frames, 0, LAST_TICK),
        ("stolen_hp", hero.stolen_hp, 0, LARGEST),
        ("lives_used", hero.lives_used, 0, 1000),
    ):
        check_range(name, value, low, high)
    for item in filter(None, (*hero.worn, *hero.bag)):
        _check_item(catalog, item)
    for slot, worn in enumerate(hero.worn):
        if worn and slot not in items.slots_for(catalog, worn):
            raise ValueError(f"{worn.id} cannot be worn as {SLOTS[slot]}")
    if hero.menu:
        check_range("bits", hero.menu.bits, 0, buttons.INPUT_BITS)


def _check_item(catalog: Catalog, item: Item) -> None:
    check_ids("item", [item.id], catalog[ITEMS])
    check_ids("rune", filter(None, [item.rune]), items.runes_for(catalog, item))
    check_range("upgrades", item.upgrades, 0, items.MAX_UPGRADES)
    # Not its capacity, so that a save outlasts a change of the data.
    check_range("charges", item.charges, 0, 1000 + items.MAX_UPGRADES)
    check_range("count", item.count, 1, items.stack_size(catalog, item.id))
