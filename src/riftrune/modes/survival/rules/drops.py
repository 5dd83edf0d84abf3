"""What the crowd leaves behind. The oldest drop makes room for a new one, and pays its shards."""

from typing import Final

from riftrune.modes.survival.rules import party
from riftrune.modes.survival.rules.definitions import PICKUPS, pickup_of
from riftrune.modes.survival.rules.setup import survival_config_of
from riftrune.modes.survival.rules.state import PickedUp, SurvivalState
from riftrune.sim.combat import health, stat_sources
from riftrune.sim.fighter import magic
from riftrune.sim.geometry import Vector
from riftrune.sim.kernels.crowd import lifecycle
from riftrune.sim.state import FULL_MAGIC
from riftrune.sim.world import World

CAPACITY: Final = 64
FEWEST_KILLS: Final = 15  # between two drops


def count_kills(world: World, state: SurvivalState, kills: int) -> None:
    state.kills_to_drop = max(0, state.kills_to_drop - kills)
    pickups = () if state.kills_to_drop else world.catalog[PICKUPS].values()
    if deck := [number for number, one in enumerate(pickups) for _ in range(one.share)]:
        drops = survival_config_of(world.catalog).drops_per_wave
        state.kills_to_drop = max(FEWEST_KILLS, state.wave_size // drops)
        last = world.corpses.at[(world.state.death_count - 1) % world.capacity.corpses]
        leave(world, world.state.rng.pick(deck), (last.x, last.y))


def leave(world: World, kind: int, at: Vector) -> None:
    state = world.state
    if state.drop_count == CAPACITY:
        oldest = int(world.drops.array["born"].argmin())
        pickup = pickup_of(world.catalog, world.drops.at[oldest].kind)
        world.mode_state(SurvivalState).shards_found += pickup.shards
        _remove(world, oldest)
    world.drops.words[state.drop_count] = kind, *at, state.tick
    state.drop_count += 1


def advance(world: World, state: SurvivalState) -> None:
    if not world.state.drop_count:
        return
    takers, players = world.crowd.targets, party.standing(world)
    for number, player in enumerate(players):
        taker, body = takers.at[number], world.bodies.at[player]
        taker.body, taker.x, taker.y = player, body.x, body.y
        taker.radius = stat_sources.sheet_of(world, player).value("pickup_range")
    count = world.state.drop_count
    listed = lifecycle.attract(world.drops.array, count, takers.array, len(players), world.found)
    for index, player in reversed(world.found[:listed].reshape(-1, 2).tolist()):
        drop = world.drops.at[index]
        pickup = pickup_of(world.catalog, drop.kind)
        world.emit(PickedUp(player, pickup.id, (drop.x, drop.y)))
        _remove(world, index)
        state.shards_found += pickup.shards
        health.heal(world, player, world.bodies.at[player].max_hp * pickup.heals_percent // 100)
        if pickup.refills_magic:
            magic.refill(world, world.state.fighters[player], FULL_MAGIC)
        if pickup.ability:
            state.released.append((player, pickup.ability))


def _remove(world: World, index: int) -> None:
    world.state.drop_count -= 1
    world.drops.words[index] = world.drops.words[world.state.drop_count]
    world.drops.words[world.state.drop_count] = 0
