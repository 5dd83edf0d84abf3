"""The players' bodies: entering, leaving, mending, falling and being revived."""

from typing import Final

from riftrune.modes.coop.rules.events import Left
from riftrune.modes.survival.rules import build
from riftrune.modes.survival.rules.setup import survival_config_of
from riftrune.modes.survival.rules.state import PLAYERS, Revived, SurvivalState
from riftrune.sim import spatial
from riftrune.sim.combat import health, stat_sources
from riftrune.sim.crowd import spawns
from riftrune.sim.fighter import actions
from riftrune.sim.geometry import Vector, gap_between
from riftrune.sim.rows import ALIVE, NOBODY
from riftrune.sim.units import FPS, ONE, TILE
from riftrune.sim.world import World

REVIVE_RANGE: Final = 2 * TILE
SAFE_FRAMES: Final = 3 * FPS
MEND_FRAMES: Final = FPS // 2
SHIELD_WAIT_FRAMES: Final = 3 * FPS
SHIELD_REFILL_FRAMES: Final = 4 * FPS
DOWN: Final = 0, ONE


def standing(world: World) -> list[int]:
    return [f.index for f in world.state.fighters if world.bodies.at[f.index].traits & ALIVE]


def present(state: SurvivalState) -> list[int]:
    return [player for player, survivor in enumerate(state.survivors) if survivor.is_present]


def enter(
    world: World, state: SurvivalState, player: int, at: Vector, facing: Vector = DOWN
) -> None:
    state.survivors[player].is_present = True
    health.spawn_fighter(world, player, PLAYERS, at, facing)
    build.equip(world, state, player)
    world.bodies.at[player].shield = stat_sources.sheet_of(world, player).value("shield")


def place_near_party(world: World) -> Vector:
    for friend in standing(world):
        at = world.bodies.at[friend].x, world.bodies.at[friend].y
        near = spawns.free_place(world, at, TILE, 3 * TILE)
        return near if near and spatial.is_clear(world, at, near) else at
    return world.state.floors[0].centre


def leave(world: World, state: SurvivalState, player: int) -> None:
    survivor, body = state.survivors[player], world.bodies.at[player]
    survivor.is_present, survivor.offer, survivor.choice_frames = False, [], 0
    actions.interrupt(world, world.state.fighters[player])
    body.traits = body.statuses = 0
    world.grid_is_stale = True
    world.emit(Left(player))


def shelter(world: World, player: int) -> None:
    world.bodies.at[player].invulnerable_until = world.state.tick + SAFE_FRAMES


def revive(world: World, state: SurvivalState, player: int, helper: int) -> None:
    body = world.bodies.at[player]
    at = (body.x, body.y) if helper != NOBODY else place_near_party(world)
    enter(world, state, player, at)
    body.hp = max(1, body.max_hp // 2)
    shelter(world, player)
    state.survivors[player].revive_frames = 0
    world.emit(Revived(player, helper))


def revive_all(world: World, state: SurvivalState) -> None:
    for player in present(state):
        if not world.bodies.at[player].traits & ALIVE:
            revive(world, state, player, NOBODY)


def advance(world: World, state: SurvivalState) -> None:
    for player in present(state):
        if not world.bodies.at[player].traits & ALIVE:
            _lie_fallen(world, state, player)
        elif state.frames % MEND_FRAMES == 0:
            _mend(world, state, player)


def _mend(world: World, state: SurvivalState, player: int) -> None:
    survivor, body = state.survivors[player], world.bodies.at[player]
    sheet = stat_sources.sheet_of(world, player)
    stolen = min(survivor.stolen_hp, sheet.value("lifesteal") * MEND_FRAMES // FPS)
    survivor.stolen_hp = 0
    regained = max(0, stolen + sheet.value("regeneration") * MEND_FRAMES // FPS)
    body.hp = min(body.max_hp, body.hp + regained)
    if world.state.tick - body.hurt_tick >= SHIELD_WAIT_FRAMES:
        full = max(0, sheet.value("shield"))
        if body.shield < full:  # more than that came from an `aid`, and stays
            body.shield = min(full, body.shield + full * MEND_FRAMES // SHIELD_REFILL_FRAMES)


def _lie_fallen(world: World, state: SurvivalState, player: int) -> None:
    survivor, bodies = state.survivors[player], world.bodies.at
    body, friends = bodies[player], standing(world)
    if survivor.lives_used < stat_sources.sheet_of(world, player).value("second_lives"):
        survivor.lives_used += 1
        revive(world, state, player, player)
        return
    near = [f for f in friends if gap_between(bodies[f], body) <= REVIVE_RANGE]
    survivor.revive_frames = max(0, survivor.revive_frames + (len(near) or -1))
    if near and survivor.revive_frames >= survival_config_of(world.catalog).revive_frames:
        state.survivors[near[0]].tally.revives += 1
        revive(world, state, player, near[0])
