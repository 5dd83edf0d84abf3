"""Where an effect lands and how large it is."""

from riftrune.sim import events, health, space
from riftrune.sim.blows import PERFECT_BONUS
from riftrune.sim.geometry import Shape, Vector
from riftrune.sim.rows import WALL
from riftrune.sim.sources import sheet_of
from riftrune.sim.state import Use
from riftrune.sim.units import scale
from riftrune.sim.world import World


def sized(world: World, use: Use, size: int) -> int:
    """A size, with the bonus of a perfect cast if the spell grows by it."""
    grows = use.perfect and world.catalog.moves[use.move].perfect == "size"
    return scale(size, PERFECT_BONUS) if grows else size


def reach_of(world: World, use: Use, reach: int) -> int:
    """A reach, with the bonuses that apply to this kind of move."""
    if world.catalog.moves[use.move].kind == "spell":
        return sized(world, use, reach)
    return sheet_of(world, use.body).value("weapon_reach", reach)


def ahead(use: Use, distance: int) -> Vector:
    return use.x + scale(use.dx, distance), use.y + scale(use.dy, distance)


def toward_target(use: Use, farthest: int, without_target: int) -> Vector:
    return ahead(use, min(use.distance, farthest) if use.distance else without_target)


def until_wall(world: World, use: Use, distance: int) -> int:
    """How much of `distance` is free ahead of the user."""
    line = Shape(use.x, use.y, 0, use.dx, use.dy, distance)
    return space.free_length(world, line, WALL, use.level)


def show(world: World, use: Use, shape: Shape) -> None:
    player = health.player_of(world, use.body)
    world.emit(events.Burst(player, world.catalog.moves[use.move].id, shape))
