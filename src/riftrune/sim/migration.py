"""Fits a saved world to content that has changed since it was saved.

It runs before the validity checks, so nothing here may call a kernel.
"""

from typing import Final

import numpy as np

from riftrune.sim import rows, status_sets, terrain
from riftrune.sim.combat import stat_sources
from riftrune.sim.definitions.base import flag_bits
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, GUARDED, NOBODY, UNSETTLED
from riftrune.sim.serialization import GONE
from riftrune.sim.state import Fighter, Slot, Zone
from riftrune.sim.world import World

_BLOCK_FLAGS: Final = rows.WALL | rows.OPAQUE | rows.DOOR


def migrate_world(world: World) -> list[str]:
    """Remove or replace what is gone. Returns the weapons that were replaced or refunded.

    A boss whose kind is gone is left without one, for its mode to replace.
    """
    _migrate_zones(world)
    _migrate_shots(world)
    _migrate_bodies(world)
    _migrate_tiles(world)
    _migrate_surfaces(world)
    drops, corpses = world.drops.array["kind"], world.corpses.array["kind"]
    drops[drops == GONE] = 0
    for moves in (world.bodies.array["push_move"], world.tiles.array["break_move"]):
        moves[moves == GONE] = NOBODY
    corpses[(corpses == GONE) | (corpses >= len(world.catalog.enemies))] = 0
    return [name for one in world.state.fighters for name in _migrate_fighter(world.catalog, one)]


def refresh_bodies(world: World) -> None:
    """Give every living body of a checked world the stats and traits of today's content."""
    traits = world.bodies.array["traits"]
    for index in np.flatnonzero(traits[:FIRST_OF_CROWD] & ALIVE).tolist():
        stat_sources.refresh(world, index)
    traits[FIRST_OF_CROWD:] |= (traits[FIRST_OF_CROWD:] & ALIVE) * UNSETTLED


def weapon_or_first(catalog: Catalog, weapon: str) -> str:
    return weapon if weapon in catalog.weapons else next(iter(catalog.weapons))


def _migrate_fighter(catalog: Catalog, fighter: Fighter) -> list[str]:
    _forget_moves(catalog, fighter)
    changed = [] if fighter.weapon in catalog.weapons else [fighter.weapon]
    fighter.weapon = weapon_or_first(catalog, fighter.weapon)
    # A save does not hold what a node cost, so each is refunded at the highest price.
    refund = max((node.cost for one in catalog.weapons.values() for node in one.nodes), default=0)
    kept = {}
    for weapon, owned in fighter.nodes.items():
        if weapon in catalog.weapons:
            kept[weapon] = min(owned, len(catalog.weapons[weapon].nodes))
        if lost := owned - kept.get(weapon, 0):
            fighter.materials += lost * refund
            changed.append(weapon)
    fighter.nodes = kept
    fighter.node_choices = {
        weapon: tuple(name for name in chosen if name in catalog.nodes)
        for weapon, chosen in fighter.node_choices.items()
        if weapon in kept
    }
    return [f"weapon.{name}" for name in changed]


def _forget_moves(catalog: Catalog, fighter: Fighter) -> None:
    if fighter.action:
        number = fighter.action.instance.move
        move = None if number == GONE else catalog.moves[number]
        if not (move and (move.is_swing or move.kind == "spell")):
            fighter.action = None
    request, finish = fighter.request, fighter.input_state.finish
    if request and request.gesture and request.gesture.spell not in catalog.spells:
        fighter.request = None
    if finish and finish.gesture and finish.gesture.spell not in catalog.spells:
        fighter.input_state.finish = None
    fighter.slots = [slot if slot.spell in catalog.spells else Slot() for slot in fighter.slots]
    fighter.ability_slots = [
        one for one in fighter.ability_slots if one.ability in catalog.abilities
    ]


def _migrate_zones(world: World) -> None:
    def is_gone(zone: Zone) -> bool:
        kind = NOBODY if zone.body == NOBODY else world.bodies.at[zone.body].kind
        return GONE in (zone.effect, zone.source.move, kind)

    state = world.state
    for zone in filter(is_gone, state.zones):
        if zone.body != NOBODY:  # a decoy or a summon ends with its zone
            body = world.bodies.at[zone.body]
            body.traits = body.hp = 0
            status_sets.store(body, 0)
    state.zones = [zone for zone in state.zones if not is_gone(zone)]
    state.telegraphs = [zone for zone in state.telegraphs if not is_gone(zone)]


def _migrate_shots(world: World) -> None:
    shots = world.shots.array[: world.state.shot_count]
    kept = shots[(shots["move"] != GONE) & (shots["effect"] != GONE)]
    world.shots.words[:] = 0
    world.shots.array[: len(kept)], world.state.shot_count = kept, len(kept)


def _migrate_bodies(world: World) -> None:
    catalog, bodies = world.catalog, world.bodies.array
    is_no_enemy = (bodies["kind"] == GONE) | (bodies["kind"] >= len(catalog.enemies))
    removed = FIRST_OF_CROWD + np.flatnonzero(is_no_enemy[FIRST_OF_CROWD:])
    world.bodies.words[removed] = 0
    world.status_rows.words.reshape(len(bodies), -1)[removed] = 0
    if world.capacity.ai_rows:
        world.ai_rows.words[removed] = 0
    world.state.crowd_count -= len(removed)
    bodies["kind"][bodies["kind"] == GONE] = NOBODY
    guards = catalog.status_bits(status.id for status in catalog.statuses if status.guard)
    bodies["traits"][~status_sets.holders(bodies, guards)] &= ~GUARDED


def _migrate_tiles(world: World) -> None:
    """A tile keeps its flags, so the layout stays as it was. It takes the kind most like them."""
    tiles = world.tiles.array
    block_flags = np.where(tiles["block"] == NOBODY, 0, tiles["flags"] & _BLOCK_FLAGS)
    for column, flags in (("ground", tiles["flags"] & ~block_flags), ("block", block_flags)):
        is_gone = tiles[column] == GONE
        for wanted in np.unique(flags[is_gone]).tolist():
            misfits = [(flag_bits(kind.flags) ^ wanted).bit_count() for kind in world.catalog.tiles]
            tiles[column][is_gone & (flags == wanted)] = misfits.index(min(misfits))


def _migrate_surfaces(world: World) -> None:
    tiles, kinds = world.tiles.array, len(world.catalog.tiles)
    has_kinds = (tiles["ground"] >= 0) & (tiles["ground"] < kinds) & (tiles["block"] < kinds)
    for index in np.flatnonzero((tiles["surface"] == GONE) & has_kinds).tolist():
        tile = world.tiles.at[index]
        tile.surface = tile.surface_due = tile.surface_owner = 0
        tile.flags = terrain.flags_of(world, tile)
