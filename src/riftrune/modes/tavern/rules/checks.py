"""Checks a run's own state when it comes from outside: a save, or a peer's snapshot."""

from typing import Final

import numpy as np
from msgspec import Struct, structs

from riftrune.modes.coop.rules.bosses.checks import check_foe
from riftrune.modes.tavern.rules import floors, land
from riftrune.modes.tavern.rules.definitions import THEMES
from riftrune.modes.tavern.rules.dungeon_generator import ROOM_TILES
from riftrune.modes.tavern.rules.garrison import doubled
from riftrune.modes.tavern.rules.heroes.checks import check_party
from riftrune.modes.tavern.rules.heroes.state import MAX_LEVEL
from riftrune.modes.tavern.rules.setup import TavernSetup
from riftrune.modes.tavern.rules.state import PLAYERS, Dungeon, Portal, TavernState
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, NOBODY
from riftrune.sim.state import Floor
from riftrune.sim.units import FPS, TILE
from riftrune.sim.validation.ranges import LAST_TICK, check_ids, check_range, require
from riftrune.sim.world import World

MOST_FITTINGS: Final = 100  # rooms, doors, traps or caches of a dungeon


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
        _check_counts(record)
    _check_floors(world)
    require([portal.floor for portal in state.portals] == list(floors.DUNGEONS), "portals")
    _check_tavern(world, state)
    for portal in state.portals:
        _check_portal(world, portal)
    if state.invader:
        check_foe(world, state.invader, world.state.floors[floors.LAND])
    rows = [foe.body for foe in state.bosses] + [p.body for p in state.portals if p.body != NOBODY]
    require(len(set(rows)) == len(rows), "the bodies of bosses and portals")
    if state.phase in ("countdown", "wave", "invasion"):
        is_out = state.portals[floors.RED - 1].stage == "gone"
        require(is_out == (state.phase == "invasion"), "the red portal's stage")
        require(is_out or not state.invader, "invader")
    _check_whereabouts(world, state)
    check_party(world)


def _check_counts(record: Struct) -> None:
    for name, value in structs.asdict(record).items():
        if isinstance(value, int):
            check_range(name, value, NOBODY if name == "body" else 0, LAST_TICK)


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
        check_range("a room's size", size, ROOM_TILES[0], most)
        check_range("a room's place", start, first, first + most - size)


def _check_structure(world: World, row: int, kind: str) -> None:
    own = world.state
    check_range(f"the {kind}", row, len(own.fighters), min(FIRST_OF_CROWD, own.body_count) - 1)
    require(world.bodies.at[row].kind == world.catalog.creature_number[kind], f"the {kind}'s kind")


def _check_tavern(world: World, state: TavernState) -> None:
    _check_structure(world, state.tavern, "tavern")
    body = world.bodies.at[state.tavern]
    # Each level to come doubles it.
    check_range("the tavern's health", body.max_hp, 1, doubled(1 << 32, state.level))
    require(body.team == PLAYERS, "the tavern's team")


def _check_portal(world: World, portal: Portal) -> None:
    _check_counts(portal)
    check_ids("haunt", [portal.theme], world.catalog[THEMES])
    check_range("a portal's level", portal.level, 1, MAX_LEVEL)
    require(portal.at in [land.place(world, site) for site in land.SITES], "a portal's place")
    if portal.stage == "sealed":
        _check_structure(world, portal.body, "red_portal" if portal.is_red else "portal")
    else:
        require(portal.body == NOBODY, "an open portal's body")
    is_made = portal.stage in ("open", "closing") or (portal.stage == "sealed" and portal.is_red)
    require(bool(portal.dungeon) == is_made, "a portal's dungeon")
    require(portal.is_red or portal.stage != "gone", "a portal's stage")
    if portal.dungeon:
        require(bool(portal.dungeon.boss) == (portal.stage != "closing"), "a dungeon's boss")
        _check_dungeon(world, portal.dungeon, portal.floor)


def _check_dungeon(world: World, dungeon: Dungeon, number: int) -> None:
    floor = world.state.floors[number]
    check_ids("haunt", [dungeon.theme], world.catalog[THEMES])
    check_range("a dungeon's level", dungeon.level, 1, MAX_LEVEL)
    for fittings in (dungeon.rooms, dungeon.doors, dungeon.traps, dungeon.caches):
        check_range("a dungeon's fittings", len(fittings), 0, MOST_FITTINGS)
    require(dungeon.rooms[-1:] == [floors.lair_of(world, number)], "the lair")
    for room in dungeon.rooms:
        _check_room(room, floor)
    for record in (dungeon, *dungeon.doors, *dungeon.traps):
        _check_counts(record)
    tiles = [tile for door in dungeon.doors for tile in door.tiles]
    tiles += [trap.tile for trap in dungeon.traps]
    places = [(tile % world.width * TILE, tile // world.width * TILE) for tile in tiles]
    require(all(floor.holds(*at) for at in (*places, *dungeon.caches)), "a place in a dungeon")
    require(floor.clamp(dungeon.stairs, TILE) == dungeon.stairs, "the stairs")
    check_range("the rows of the fog", len(dungeon.seen), floor.height, floor.height)
    require(all(0 <= row < 1 << floor.width for row in dungeon.seen), "the fog")
    if dungeon.boss:
        check_foe(world, dungeon.boss, floors.lair_of(world, number))


def _check_whereabouts(world: World, state: TavernState) -> None:
    ai_rows, bodies = world.ai_rows.array, world.bodies.array
    require(np.all((ai_rows["floor"] >= 0) & (ai_rows["floor"] <= floors.RED)), "ai_rows.floor")
    is_alive = bodies["traits"] & ALIVE != 0
    require(
        np.all(ai_rows["behaviour"][FIRST_OF_CROWD:][is_alive[FIRST_OF_CROWD:]]),
        "ai_rows.behaviour",
    )
    for player, seat in enumerate(state.seats):
        floor = floors.of(world, player)
        require(floor == floors.LAND or state.portals[floor - 1].dungeon, "a hero's floor")
        require(not ai_rows["behaviour"][player], "a hero's behaviour")
        require(seat.is_present or not is_alive[player], "an empty seat's body")
