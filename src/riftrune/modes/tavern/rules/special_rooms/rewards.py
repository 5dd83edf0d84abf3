"""Pays the reward of a special room's step or deal."""

from typing import Final

from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.heroes import gold, items, loot, loot_rolls
from riftrune.modes.tavern.rules.heroes.state import GroundItem, Item, party_of
from riftrune.modes.tavern.rules.special_rooms.definitions import RoomReward
from riftrune.modes.tavern.rules.special_rooms.places import SpecialRoom
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.sim import spatial
from riftrune.sim.combat import health, statuses
from riftrune.sim.geometry import Vector
from riftrune.sim.units import TILE
from riftrune.sim.world import World

GOLD_PERCENT_PER_DEPTH: Final = 60  # more on each floor below the first
_AROUND: Final = (0, 1), (1, 0), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)


def pay_party(room: SpecialRoom, reward: RoomReward, at: Vector) -> None:
    """Each hero's items lie around the place, also for those who are still to come."""
    world = room.world
    beside = ((at[0] + x * TILE, at[1] + y * TILE) for x, y in _AROUND)
    places = [place for place in beside if spatial.is_walkable(world, *place)] or [at]
    if reward.gold:
        percent = 100 + GOLD_PERCENT_PER_DEPTH * (room.portal.depth - 1)
        gold.drop(world, places[0], reward.gold * percent // 100)
    for player in world.mode_state(TavernState).present:
        won = [*named_items(world, reward), *roll_finds(world, reward)]
        for number, item in enumerate(won, start=1):
            loot.leave(world, GroundItem(item, *places[number % len(places)], player))
    for player in floors.heroes_on(world, room.portal.floor):
        apply_effects(world, player, reward)


def named_items(world: World, reward: RoomReward) -> list[Item]:
    return [items.new_item(world.catalog, name) for name in reward.items]


def roll_finds(world: World, reward: RoomReward) -> list[Item]:
    kinds = (loot.GEAR if kind == "gear" else (kind,) for kind in reward.finds)
    return [item for each in kinds if (item := loot_rolls.roll(world, each, reward.better))]


def apply_effects(world: World, player: int, reward: RoomReward) -> None:
    """The part of a reward that is neither gold nor an item."""
    hero = party_of(world).heroes[player]
    if reward.heals_percent:
        health.heal(world, player, world.bodies.at[player].max_hp * reward.heals_percent // 100)
    for item in filter(None, (*hero.worn, *hero.bag)) if reward.refills else ():
        item.charges = items.capacity_of(world.catalog, item)
    if reward.status:
        statuses.apply(world, player, reward.status)
        if reward.status_frames and statuses.has(world, player, reward.status):
            statuses.instance_of(world, player, reward.status).frames_left = reward.status_frames
