"""Validates the special rooms of a save or a peer's snapshot, and fits them to changed content."""

from collections.abc import Callable

from riftrune.match.setup import MAX_PLAYERS
from riftrune.modes.tavern.rules.heroes.state import Item
from riftrune.modes.tavern.rules.special_rooms.definitions import FIXTURE, MOST_DEALS, MOST_STOCK
from riftrune.modes.tavern.rules.special_rooms.sections import SPECIALS
from riftrune.modes.tavern.rules.special_rooms.solvability import markers_of
from riftrune.modes.tavern.rules.special_rooms.state import Special
from riftrune.modes.tavern.rules.state import Dungeon, TavernState
from riftrune.sim import spatial, terrain
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.validation.ranges import LAST_TICK, check_counts, check_range, require
from riftrune.sim.world import World


def check(world: World, dungeon: Dungeon, check_item: Callable[[Catalog, Item], None]) -> None:
    specials = dungeon.specials
    check_range("a dungeon's heroes", specials.heroes, 0, MAX_PLAYERS)
    check_range("a dungeon's strength", specials.percent, 1, 10_000)
    check_range("special rooms", len(specials.placed), 0, len(dungeon.rooms))
    for state in specials.placed:
        check_counts(state, LAST_TICK)
        require(_fits(world, dungeon, state), "a special room")
        require(
            all(0 <= t <= LAST_TICK for t in (*state.marks, *state.done_ticks)), "a step's tick"
        )
        check_range("purchases", len(state.purchases), 0, MAX_PLAYERS * MOST_DEALS * MOST_STOCK)
        for item in state.finds.values():
            check_item(world.catalog, item)


def migrate(world: World, fitted: Callable[[Item], Item]) -> list[str]:
    """A room whose rules are gone, or no longer fit it, is left open and empty. Returns those."""
    gone = []
    for portal in world.mode_state(TavernState).portals:
        if not (dungeon := portal.dungeon):
            continue
        for state in dungeon.specials.placed[:]:
            state.finds = {deal: fitted(item) for deal, item in state.finds.items()}
            if not _fits(world, dungeon, state):
                dungeon.specials.placed.remove(state)
                gone.append(f"special.{state.id}")
                _unblock(world, dungeon, state)
    return gone


def _unblock(world: World, dungeon: Dungeon, state: Special) -> None:
    """Its bars, gates and furniture are drawn by its rules, and would be unseen walls."""
    if not 0 <= state.room < len(dungeon.rooms):
        return
    area, fixture = dungeon.rooms[state.room], world.catalog.tile_number[FIXTURE]
    for tile in (world.tiles.array["block"] == fixture).nonzero()[0].tolist():
        if area.holds(*spatial.centre_of(world, tile)):
            terrain.swing_door(world, [tile], None)


def _fits(world: World, dungeon: Dungeon, state: Special) -> bool:
    rules = world.catalog[SPECIALS].get(state.id)
    if not (rules and 0 <= state.room < len(dungeon.rooms)):
        return False
    area, done = dungeon.rooms[state.room], len(state.done_ticks)
    for marker in markers_of(rules):
        tiles = area.markers.get(marker, ())
        if not (tiles and all(area.holds(*spatial.centre_of(world, tile)) for tile in tiles)):
            return False
    marks = len(area.markers[rules.steps[done].marker]) if done < len(rules.steps) else 0
    return (
        done <= len(rules.steps) and len(state.marks) == marks and (not marks or 0 in state.marks)
    )
