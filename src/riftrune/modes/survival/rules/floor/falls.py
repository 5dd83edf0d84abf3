"""What falls mean in Survival: the count of the enemies', and the price of a player's."""

from bisect import bisect
from typing import Final

from riftrune.match.setup import MAX_PLAYERS
from riftrune.modes.survival.rules import party
from riftrune.modes.survival.rules.floor.state import (
    MOST_FALLEN,
    ClimbedOut,
    FloorState,
    StreakReached,
)
from riftrune.modes.survival.rules.setup import survival_config_of
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim import events, spatial
from riftrune.sim.combat import health
from riftrune.sim.crowd.aggro import clearance
from riftrune.sim.geometry import Shape, Vector, distance_between
from riftrune.sim.kernels.crowd import flow
from riftrune.sim.rows import ALIVE, CRUMBLING, FALLING, NOBODY
from riftrune.sim.units import FPS, ONE, TILE
from riftrune.sim.validation.ranges import check_counts, check_range
from riftrune.sim.world import World

STREAK_PAUSE_FRAMES: Final = 3 * FPS // 2
STREAK_STEPS: Final = 50, 100, 250, 500, 1000, 2000
SAFE_FRAMES: Final = 3 * FPS // 2  # after climbing out
TILE_FRAMES: Final = 3
_SEARCHES: Final = 3 * TILE, 8 * TILE, 24 * TILE


def set_up(world: World) -> None:
    world.crowd_falls = world.guards_edges = world.closes_holes = True
    config = survival_config_of(world.catalog)
    world.throng, world.spill_tiles = config.throng, config.spill_tiles
    world.pays_for_tiles, world.tile_frames = False, TILE_FRAMES


def advance(world: World, state: SurvivalState) -> None:
    """Called after a frame of play."""
    for event in world.events:
        if type(event) is events.CrowdFell:
            _count(world, state, event)
        elif type(event) is events.TileDestroyed:
            _pay_for_tile(world, state.floor, event.player)
    for fighter in world.state.fighters:
        body = world.bodies.at[fighter.index]
        if body.traits & FALLING and body.fall_frames == 1:  # its last frame would kill
            _climb_out(world, state, fighter.index)


def credited(world: World, player: int, at: Vector) -> int:
    """That player, or for NOBODY the nearest who stands, since they lured the crowd there."""
    bodies = world.bodies.at
    if player != NOBODY:
        return player
    near = party.standing(world)
    return min(near, key=lambda p: distance_between((bodies[p].x, bodies[p].y), at), default=NOBODY)


def firm_ground_near(world: World, at: Vector) -> Vector:
    """The nearest whole tile in sight, and if there is one, a tile away from any edge."""
    free, tiles = clearance(world), world.tiles.at
    for radius in _SEARCHES:
        ranked = sorted(
            (distance_between(spatial.centre_of(world, tile), at) + free[tile] * 2 * TILE, tile)
            for tile in spatial.tiles_in(world, Shape(*at, radius))
            if free[tile] != flow.CLOSED and not tiles[tile].flags & CRUMBLING
        )
        for _, tile in ranked:
            if spatial.is_clear(world, at, spatial.centre_of(world, tile)):
                return spatial.centre_of(world, tile)
    return at


def check(floor: FloorState) -> None:
    check_counts(floor, MOST_FALLEN)
    for name, counts in (("fallen_by", floor.fallen_by), ("tiles_broken", floor.tiles_broken)):
        check_range(name, len(counts), MAX_PLAYERS, MAX_PLAYERS)
        for count in counts:
            check_range(name, count, 0, MOST_FALLEN)


def _count(world: World, state: SurvivalState, event: events.CrowdFell) -> None:
    floor = state.floor
    floor.fallen += event.count
    if event.player != NOBODY:
        floor.fallen_by[event.player] += event.count
    before = floor.streak * (state.frames - floor.streak_frame <= STREAK_PAUSE_FRAMES)
    floor.streak, floor.streak_frame = before + event.count, state.frames
    floor.best_streak = max(floor.best_streak, floor.streak)
    if (step := bisect(STREAK_STEPS, floor.streak)) > bisect(STREAK_STEPS, before):
        world.emit(StreakReached(STREAK_STEPS[step - 1], step, event.at))


def _pay_for_tile(world: World, floor: FloorState, player: int) -> None:
    if fighter := world.fighter_of(player):
        floor.tiles_broken[player] += 1
        price = survival_config_of(world.catalog).tiles_per_material
        fighter.materials += floor.tiles_broken[player] % price == 0


def _climb_out(world: World, state: SurvivalState, player: int) -> None:
    """A fall costs a share of the health, but never the last of it."""
    body = world.bodies.at[player]
    if not body.traits & ALIVE:
        return
    at = firm_ground_near(world, (body.x, body.y))
    price = body.max_hp * survival_config_of(world.catalog).fall_percent // 100
    damage = max(0, min(price, body.hp - ONE))
    body.hp, body.hurt_tick = body.hp - damage, world.state.tick
    body.traits, body.fall_frames = body.traits & ~FALLING, 0
    body.push_x = body.push_y = body.hitstun_frames = 0
    body.invulnerable_until = world.state.tick + SAFE_FRAMES
    health.place(world, body, at)
    state.survivors[player].tally.damage_taken += damage
    world.emit(ClimbedOut(player, at, damage))
