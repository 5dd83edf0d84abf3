"""Validates the Tavern's state when it comes from a save or a peer's snapshot."""

from typing import Final

import numpy as np
from msgspec import structs

from riftrune.modes.coop.rules.bosses.state import check_boss
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.assaults import checks as assault_checks
from riftrune.modes.tavern.rules.definitions import ITEMS, ROLES, THEMES
from riftrune.modes.tavern.rules.dungeons import checks as dungeon_checks
from riftrune.modes.tavern.rules.foes import checks as foe_checks
from riftrune.modes.tavern.rules.garrison import doubled
from riftrune.modes.tavern.rules.heroes import (
    build,
    gold,
    handling,
    items,
    loot,
    powers,
    talents,
    upkeep,
    weapons,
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
from riftrune.modes.tavern.rules.offers import checks as offer_checks
from riftrune.modes.tavern.rules.setup import TavernSetup
from riftrune.modes.tavern.rules.special_rooms import checks as special_checks
from riftrune.modes.tavern.rules.state import PLAYERS, Dungeon, Portal, TavernState
from riftrune.modes.tavern.rules.town import checks as town_checks
from riftrune.sim import buttons
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, NOBODY
from riftrune.sim.state import Floor
from riftrune.sim.units import FPS, ONE, TILE
from riftrune.sim.validation.ranges import (
    LARGEST,
    LAST_TICK,
    check_counts,
    check_ids,
    check_place,
    check_range,
    require,
)
from riftrune.sim.world import World

MOST_FITTINGS: Final = 1000  # rooms, doors, traps or caches of a dungeon


def check_run(world: World, state: TavernState, setup: TavernSetup) -> None:
    seats = len(setup.entrants)
    for name, listed in (
        ("seats", state.seats),
        ("fighters", world.state.fighters),
        ("heroes", state.party.heroes),
    ):
        check_range(name, len(listed), seats, seats)
    check_range("level", state.level, 1, MAX_LEVEL)
    check_range("frames_left", state.frames_left, 0, setup.wave_minutes * 60 * FPS)
    for record in (state, *state.seats):
        check_counts(record, LAST_TICK)
    for seat in state.seats:
        check_counts(seat.part, LARGEST)
    _check_floors(world)
    dungeon_checks.check_history(state)
    require([portal.floor for portal in state.portals] == list(floors.DUNGEONS), "portals")
    _check_tavern(world, state)
    for portal in state.portals:
        _check_portal(world, portal)
        require(portal.is_red or portal.stage != "gone" or state.phase == "won", "a portal's stage")
    if state.invader:
        check_boss(world, state.invader, world.state.floors[floors.LAND])
    assault_checks.check(world, state)
    foe_checks.check(world, state)
    rows = [boss.body for boss in state.bosses]
    rows += [portal.body for portal in state.portals if portal.body != NOBODY]
    require(len(set(rows)) == len(rows), "the bodies of bosses and portals")
    if state.phase in ("countdown", "wave", "invasion"):
        is_out = state.portals[floors.RED - 1].stage == "gone"
        is_invaded = state.phase == "invasion"
        require(is_out == is_invaded or (is_out and state.campaign), "the red portal's stage")
        require(is_invaded or not state.invader, "invader")
    _check_whereabouts(world, state)
    check_party(world)
    town_checks.check(world, state, _check_item)


def _check_floors(world: World) -> None:
    listed = world.state.floors
    check_range("floors", len(listed), 2 * floors.RED + 1, 2 * floors.RED + 1)
    require(structs.astuple(listed[0])[1:] == (1, 1, *[floors.SIDE_TILES] * 2), "the land")
    for number in floors.DUNGEONS:
        place = 1, floors.top_of(number), floors.SIDE_TILES, floors.DUNGEON_ROWS
        require(structs.astuple(listed[number])[1:] == place, "a dungeon's floor")
        _check_room(floors.lair_of(world, number), listed[number])


def _check_room(room: Floor, floor: Floor) -> None:
    for start, size, first, most in (
        (room.left, room.width, floor.left, floor.width),
        (room.top, room.height, floor.top, floor.height),
    ):
        check_range("a room's size", size, 3, most)
        check_range("a room's place", start, first, first + most - size)


def _check_structure(world: World, row: int, kind: str) -> None:
    own = world.state
    check_range(f"the {kind}", row, len(own.fighters), min(FIRST_OF_CROWD, own.body_count) - 1)
    require(world.bodies.at[row].kind == world.catalog.creature_number[kind], f"the {kind}'s kind")


def _check_tavern(world: World, state: TavernState) -> None:
    _check_structure(world, state.tavern, "tavern")
    body = world.bodies.at[state.tavern]
    # Each level to come doubles it.
    check_range("the tavern's health", body.max_hp, 1, doubled(1 << 32, state.tavern_level))
    require(body.team == PLAYERS, "the tavern's team")


def _check_portal(world: World, portal: Portal) -> None:
    check_counts(portal, LAST_TICK)
    check_ids("haunt", [portal.theme], world.catalog[THEMES])
    check_range("a portal's level", portal.level, 1, MAX_LEVEL)
    sites = [floors.from_tavern(world, site) for site in floors.SITES]
    require(portal.at in sites, "a portal's place")
    if portal.stage == "sealed":
        _check_structure(world, portal.body, "red_portal" if portal.is_red else "portal")
    else:
        require(portal.body == NOBODY, "an open portal's body")
    is_made = portal.stage in ("open", "closing") or (portal.stage == "sealed" and portal.is_red)
    require(bool(portal.dungeon) == is_made, "a portal's dungeon")
    if portal.dungeon:
        require(bool(portal.dungeon.boss) == (portal.stage != "closing"), "a dungeon's boss")
        _check_dungeon(world, portal.dungeon, portal.floor)


def _check_dungeon(world: World, dungeon: Dungeon, number: int) -> None:
    floor = world.state.floors[number]
    check_ids("haunt", [dungeon.theme], world.catalog[THEMES])
    check_range("a dungeon's level", dungeon.level, 1, MAX_LEVEL)
    for fittings in (dungeon.rooms, dungeon.doors, dungeon.traps, dungeon.caches):
        check_range("a dungeon's fittings", len(fittings), 0, MOST_FITTINGS)
    require(dungeon.rooms and dungeon.rooms[-1].area == floors.lair_of(world, number), "the lair")
    for room in dungeon.rooms:
        _check_room(room, floor)
    for record in (dungeon, *dungeon.doors, *dungeon.traps):
        check_counts(record, LAST_TICK)
    tiles = [tile for door in dungeon.doors for tile in door.tiles]
    tiles += [trap.tile for trap in dungeon.traps]
    places = [(tile % world.width * TILE, tile // world.width * TILE) for tile in tiles]
    require(all(floor.holds(*at) for at in (*places, *dungeon.caches)), "a place in a dungeon")
    require(floor.clamp(dungeon.stairs, TILE) == dungeon.stairs, "the stairs")
    dungeon_checks.check_fittings(world, dungeon, floor)
    special_checks.check(world, dungeon, _check_item)
    check_range("the rows of the fog", len(dungeon.seen), floor.height, floor.height)
    require(all(0 <= row < 1 << floor.width for row in dungeon.seen), "the fog")
    if dungeon.boss:
        check_boss(world, dungeon.boss, floors.lair_of(world, number))


def _check_whereabouts(world: World, state: TavernState) -> None:
    ai_rows, bodies = world.ai_rows.array, world.bodies.array
    require(np.all((ai_rows["floor"] >= 0) & (ai_rows["floor"] <= floors.RED)), "ai_rows.floor")
    is_alive = bodies["traits"] & ALIVE != 0
    behaviours = ai_rows["behaviour"][FIRST_OF_CROWD:][is_alive[FIRST_OF_CROWD:]]
    require(np.all(behaviours), "ai_rows.behaviour")
    for player, seat in enumerate(state.seats):
        floor = floors.of(world, player)
        require(floor == floors.LAND or state.portals[floor - 1].dungeon, "a hero's floor")
        require(not ai_rows["behaviour"][player], "a hero's behaviour")
        require(seat.is_present or not is_alive[player], "an empty seat's body")


def check_party(world: World) -> None:
    """Raises ValueError, naming the first field that the rules could not go on from."""
    party, seats = party_of(world), len(world.state.fighters)
    check_range("heroes", len(party.heroes), seats, seats)
    check_range("level", party.level, 1, MAX_LEVEL)
    check_range("ground_items", len(party.ground_items), 0, loot.MOST_GROUND_ITEMS)
    gold.check(world)
    for hero in party.heroes:
        _check_hero(world.catalog, hero)
        powers.check(world, hero)
        talents.check(world.catalog, hero)
    offer_checks.check(world, _check_item)
    for ground_item in party.ground_items:
        _check_item(world.catalog, ground_item.item)
        check_place(world, "a ground item", (ground_item.x, ground_item.y))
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
        ("released", len(hero.released), 0, build.MOST_RELEASED),
        ("drawn", hero.drawn, MELEE_SLOT, RANGED_SLOT),
        ("aim_frames", hero.aim_frames, 0, weapons.AIM_FRAMES),
        ("strength", hero.strength, 0, handling.MOST_STRENGTH),
        ("scrap", hero.scrap, 0, 1000),
        ("threat", hero.threat, 0, upkeep.MOST_THREAT * ONE),
        ("calm_frames", hero.calm_frames, 0, LAST_TICK),
        ("recharge_frames", hero.recharge_frames, 0, LAST_TICK),
        ("stolen_hp", hero.stolen_hp, 0, LARGEST),
        ("pressed_tick", hero.pressed_tick, 0, LAST_TICK),
        ("attacks_until", hero.attacks_until, 0, LAST_TICK),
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
