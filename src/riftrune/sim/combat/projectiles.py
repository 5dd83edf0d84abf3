"""Firing shots, and handing each one that is stopped to its effect."""

from typing import Final

from riftrune.sim import spatial
from riftrune.sim.combat import reports
from riftrune.sim.combat.effect_hooks import hooks_of
from riftrune.sim.crowd import update as crowd_update
from riftrune.sim.definitions.elements import TRIGGERS
from riftrune.sim.definitions.moves import Effect, HitDef, Move
from riftrune.sim.elements import charges
from riftrune.sim.geometry import Shape
from riftrune.sim.kernels import shots
from riftrune.sim.rows import NOBODY, Shot
from riftrune.sim.state import MoveInstance
from riftrune.sim.world import World

MOST_CHECKED_SHOTS: Final = 32  # of those that pierce someone on one frame
MOST_REPORTED_SHOTS: Final = 4


def fire(world: World, effect: Effect, use: MoveInstance, path: Shape, speed: int) -> Shot | None:
    """Send a shot as wide as `path` along it, unless the pool is full."""
    state = world.state
    if state.shot_count == world.capacity.shots:
        return None
    shot = world.shots.blank(state.shot_count)
    state.shot_count += 1
    shot.id, shot.speed, shot.level = world.new_id(), speed, use.level
    shot.x, shot.y, shot.dx, shot.dy = path.x, path.y, path.dx, path.dy
    shot.radius, shot.range_left = path.radius, path.length
    shot.owner, shot.team = use.body, world.bodies.at[use.body].team
    shot.move, shot.effect = use.move, world.catalog.effect_number(effect)
    shot.perfect, shot.chases = use.perfect, NOBODY
    shot.element, shot.is_charged = TRIGGERS.index(charges.element_of(world, use)), bool(use.charge)
    shot.rank = rank_of(world.catalog.moves[use.move], effect.hit_def, use.perfect)
    return shot


def rank_of(move: Move, hit: HitDef | None, is_perfect: bool) -> int:
    """A perfect shot beats a plain one, which beats a light one. Those of abilities never clash."""
    if move.kind == "ability" or not hit:
        return 0
    return 3 if is_perfect else 1 if hit.weight == "light" else 2


def use_of(shot: Shot) -> MoveInstance:
    flight = shot.x, shot.y, shot.dx, shot.dy, shot.level
    charge = TRIGGERS[shot.element * shot.is_charged]
    return MoveInstance(shot.owner, shot.move, *flight, 0, bool(shot.perfect), charge)


def advance(world: World) -> None:
    state = world.state
    shots.guide(world.shots.array, state.shot_count, world.bodies.array)
    if world.has_crowd:
        spatial.refresh_grid(world)
        _meet_crowd(world)
    stopped = shots.fly_shots(
        world.shots.array,
        state.shot_count,
        world.bodies.array,
        world.tiles.array,
        world.width,
        world.cell_heads,
        world.cell_links,
        state.tick,
        world.impacts.array,
    )
    spent = []
    for number in range(stopped):
        impact = world.impacts.at[number]
        shot = world.shots.at[impact.shot]
        if not hooks_of(world.catalog.effects[shot.effect]).impact(world, shot, impact):
            spent.append(impact.shot)
    if world.volleys:
        for volley in filter(None, world.volleys.values()):
            volley.land(world)
        world.volleys.clear()
    remove(world, spent)


def _meet_crowd(world: World) -> None:
    if not any(fighter.move_growth for fighter in world.state.fighters):
        crowd_update.meet_shots(world)
        return
    pierces = world.shots.array["pierce"][: world.state.shot_count]
    before, lived = pierces.copy(), world.bodies.array["hp"][: world.state.body_count] > 0
    crowd_update.meet_shots(world)
    struck, left = (pierces < before).nonzero()[0], MOST_REPORTED_SHOTS
    for index in struck[:MOST_CHECKED_SHOTS].tolist():
        shot = world.shots.at[index]
        if left and reports.is_wanted(world, use := use_of(shot)):
            reports.note_pierced(world, use, shot.radius, shot.speed, lived)
            left -= 1


def remove(world: World, indices: list[int]) -> None:
    """Take shots away, given in rising order."""
    state = world.state
    stored, size = world.shots.bytes, world.shots.row_bytes  # several times as quick as arrays
    for index in reversed(indices):
        state.shot_count -= 1
        last = slice(state.shot_count * size, (state.shot_count + 1) * size)
        stored[index * size : (index + 1) * size] = stored[last]
        stored[last] = bytes(size)


def clear(world: World) -> None:
    world.shots.words[: world.state.shot_count] = 0
    world.state.shot_count = 0
