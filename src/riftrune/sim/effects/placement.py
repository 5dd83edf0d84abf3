"""Where an effect lands and how large it is."""

from typing import Annotated, Final

from msgspec.structs import replace

from riftrune.engine.files.schema import Number
from riftrune.sim import events, spatial
from riftrune.sim.combat import health, reports
from riftrune.sim.combat.hits import PERFECT_BONUS
from riftrune.sim.combat.stat_sources import growth_of, sheet_of
from riftrune.sim.geometry import BY_DEGREE, Shape, Vector, degrees
from riftrune.sim.kernels.arithmetic import scramble
from riftrune.sim.rows import FIRST_OF_CROWD, FOOTING, WALL
from riftrune.sim.spatial import flags_at
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import PX, TILE, scale
from riftrune.sim.world import World

Copies = Annotated[int, Number(1, 12)]

LARGEST: Final = 64 * TILE
_SMOOTH_RADIUS: Final = TILE * 3 // 2
_PROBE: Final = 4 * PX


def with_perfect_bonus(world: World, use: MoveInstance, size: int) -> int:
    """A size or a time, with the bonus of a perfect cast if the spell grows by it."""
    grows = use.perfect and world.catalog.moves[use.move].perfect == "size"
    return scale(size, PERFECT_BONUS) if grows else size


def grown(world: World, use: MoveInstance, size: int) -> int:
    """A size with the move's own bonuses, and none of its user's stats."""
    if use.perfect:
        size = with_perfect_bonus(world, use, size)
    return scale(size, 100 + growth, 100) if (growth := growth_of(world, use, "size")) else size


def radius_of(world: World, use: MoveInstance, size: int) -> int:
    """A radius, with every bonus to the size of spells and abilities."""
    move = world.catalog.moves[use.move]
    if move.kind not in ("spell", "ability"):
        return size
    size = grown(world, use, size)
    stat = "spell_size" if move.has_spell_bonuses else "skill_size"
    return min(LARGEST, sheet_of(world, use.body).value(stat, size))


def reach_of(world: World, use: MoveInstance, reach: int) -> int:
    """A reach, with the bonuses that apply to this kind of move."""
    if world.catalog.moves[use.move].is_swing:
        return sheet_of(world, use.body).value("weapon_reach", reach)
    return radius_of(world, use, reach)


def ahead(use: MoveInstance, distance: int) -> Vector:
    return use.x + scale(use.dx, distance), use.y + scale(use.dy, distance)


def toward_target(use: MoveInstance, farthest: int, without_target: int) -> Vector:
    """On the target, at most `farthest` away. If that is 0, the target is ignored."""
    return ahead(use, min(use.distance, farthest) if use.distance and farthest else without_target)


def fan(world: World, use: MoveInstance, count: int, step_degrees: int) -> list[Vector]:
    """The directions of an effect's copies, around the aim. Too many for that share the circle."""
    count += growth_of(world, use, "count")
    if count == 1:
        return [(use.dx, use.dy)]
    step, aim = min(step_degrees, 360 // count), degrees(use.dx, use.dy)
    return [BY_DEGREE[(aim + step * (2 * n + 1 - count) // 2) % 360] for n in range(count)]


def clear_run(world: World, use: MoveInstance, distance: int) -> int:
    """How much of `distance` the user can run ahead, before a wall, a ledge or a hole."""
    # One of the crowd topples if it is carried toward an edge that is less than a tile away.
    margin = _PROBE + TILE * (use.body >= FIRST_OF_CROWD)
    free, run = until_wall(world, use, distance), 0
    while run + _PROBE <= free and all(
        flags_at(world, *ahead(use, run + step)) & FOOTING for step in (_PROBE, margin)
    ):
        run += _PROBE
    return run


def until_wall(world: World, use: MoveInstance, distance: int) -> int:
    """How much of `distance` is free ahead of the user."""
    line = Shape(use.x, use.y, 0, use.dx, use.dy, distance)
    return spatial.free_length(world, line, WALL, use.level)


def ragged_tiles(world: World, shape: Shape) -> list[int]:
    """The tiles in a shape, but along the rim of a wide one only patches of them."""
    inner = replace(shape, radius=max(_SMOOTH_RADIUS, shape.radius - TILE))
    core = set(spatial.tiles_in(world, inner))
    return [
        tile
        for tile in spatial.tiles_in(world, shape)
        if tile in core or scramble(tile % world.width // 2, tile // world.width // 2 + shape.x) % 2
    ]


def show(world: World, use: MoveInstance, shape: Shape) -> None:
    """An effect takes place in this shape."""
    reports.note(world, "impact", use, shape)
    draw(world, use, shape)


def draw(world: World, use: MoveInstance, shape: Shape) -> None:
    """Emit the event that lets the view draw a shape."""
    player = health.player_of(world, use.body)
    world.emit(events.Burst(player, world.catalog.moves[use.move].id, shape, use.charge))


def show_on_creature(world: World, use: MoveInstance) -> None:
    """Show an effect on its user, unless that is a fighter, whose figure shows it."""
    if not world.fighter_of(use.body):
        user = world.bodies.at[use.body]
        show(world, use, Shape(user.x, user.y, 2 * user.radius, use.dx, use.dy))
