"""The gold of a dungeon's floor: piles in its rooms, and what its enemies drop."""

from typing import Final

from riftrune.modes.tavern.rules import corpses, floors
from riftrune.modes.tavern.rules.heroes import gold
from riftrune.modes.tavern.rules.state import Dungeon, TavernState, state_of
from riftrune.modes.tavern.rules.town.state import Visit, config_of
from riftrune.sim import spatial
from riftrune.sim.events import Death
from riftrune.sim.geometry import BY_DEGREE, along
from riftrune.sim.units import TILE
from riftrune.sim.world import World

TRIES: Final = 8  # to find free ground in a room
BOSS_PILES: Final = 6
BOSS_SPREAD: Final = 3 * TILE // 2


def stock_floor(world: World, floor: int, dungeon: Dungeon) -> None:
    """Call it when the first hero arrives."""
    state, config, rng = state_of(world), config_of(world), world.state.rng
    state.town.visits[floor - 1] = Visit(
        state.frames, _at_depth(world, floor, config.most_kill_gold)
    )
    rooms, left = dungeon.rooms[1:-1] or dungeon.rooms, _at_depth(world, floor, config.room_gold)
    for piles_left in range(config.room_piles, 0, -1):
        mean, room = left // piles_left, rng.pick(rooms)
        amount = min(left, rng.between(mean // 2, mean * 3 // 2)) if piles_left > 1 else left
        for _ in range(TRIES):
            row = room.top + rng.between(0, room.height - 1)
            at = spatial.centre_of(
                world, row * world.width + room.left + rng.between(0, room.width - 1)
            )
            if spatial.is_walkable(world, *at):
                break
        gold.drop(world, at, amount)
        left -= amount


def drop_for_kills(world: World, state: TavernState, kills: int) -> None:
    config = config_of(world)
    for corpse in corpses.killed_since(world, world.state.death_count - kills):
        if (floor := floors.at(corpse.y)) == floors.LAND:
            continue
        visit = state.town.visits[floor - 1]
        if visit.kill_gold and world.state.rng.chance(config.kill_percent):
            amount = min(visit.kill_gold, _at_depth(world, floor, config.kill_gold))
            visit.kill_gold -= amount
            gold.drop(world, (corpse.x, corpse.y), amount)


def drop_for_boss(world: World, floor: int) -> None:
    """Scatter it around the place where the boss has died on this frame."""
    deaths = (event.at for event in world.events if isinstance(event, Death))
    lair, left = floors.lair_of(world, floor), _at_depth(world, floor, config_of(world).boss_gold)
    middle = next((at for at in deaths if lair.holds(*at)), lair.centre)
    for piles_left in range(BOSS_PILES, 0, -1):
        at = along(middle, BY_DEGREE[360 * piles_left // BOSS_PILES % 360], BOSS_SPREAD)
        gold.drop(world, lair.clamp(at, TILE), amount := left // piles_left)
        left -= amount


def _at_depth(world: World, floor: int, amount: int) -> int:
    config, portal = config_of(world), state_of(world).portals[floor - 1]
    percent = config.depth_percents[min(portal.depth, len(config.depth_percents)) - 1]
    return amount * percent * (config.red_percent if portal.is_red else 100) // (100 * 100)
