"""Firing shots, and handing each one that is stopped to its effect."""

from riftrune.sim import space
from riftrune.sim.definitions import Effect
from riftrune.sim.geometry import Shape
from riftrune.sim.kernels import shots
from riftrune.sim.rows import Shot
from riftrune.sim.state import Use
from riftrune.sim.world import World


def fire(world: World, effect: Effect, use: Use, path: Shape, speed: int) -> None:
    """Send a shot as wide as `path` along it, unless the pool is full."""
    state = world.state
    if state.shot_count == world.capacity.shots:
        return
    shot = world.shots.blank(state.shot_count)
    state.shot_count += 1
    shot.id, shot.speed, shot.level = world.new_id(), speed, use.level
    shot.x, shot.y, shot.dx, shot.dy = path.x, path.y, path.dx, path.dy
    shot.radius, shot.range_left = path.radius, path.length
    shot.owner, shot.team = use.body, world.bodies.at[use.body].team
    shot.move, shot.effect = use.move, world.catalog.effect_number(effect)
    shot.perfect = use.perfect


def use_of(shot: Shot) -> Use:
    return Use(
        shot.owner, shot.move, shot.x, shot.y, shot.dx, shot.dy, shot.level, 0, bool(shot.perfect)
    )


def advance(world: World) -> None:
    state = world.state
    space.refresh_grid(world)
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
        if not world.catalog.effects[shot.effect].impact(world, shot, impact):
            spent.append(impact.shot)
    for index in reversed(spent):
        state.shot_count -= 1
        world.shots.words[index] = world.shots.words[state.shot_count]
