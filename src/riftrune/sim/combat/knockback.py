"""How far a hit pushes a body before the crowd."""

from typing import Final

from riftrune.sim import spatial
from riftrune.sim.combat import stat_sources
from riftrune.sim.kernels.surfaces import SLIDE_FACTOR
from riftrune.sim.rows import SLIPPERY, STEADY, Body
from riftrune.sim.units import ONE, TILE, scale
from riftrune.sim.world import World

LONGEST_PUSH: Final = 48 * TILE


def push_of(world: World, target: int, push: int, hp: int) -> int:
    """The length of a push on a body that had `hp` before the hit.

    It grows with the health lost until then, so a dodge can undo most first hits, and on ice.
    """
    body = world.bodies.at[target]
    if body.traits & STEADY:
        return 0
    growth = growth_at(world, target, hp)
    return slide_of(world, body, scale(push, ONE + growth))


def growth_at(world: World, target: int, hp: int) -> int:
    """The share that is added to a push on a body with that health."""
    max_hp = world.bodies.at[target].max_hp
    growth = max(0, stat_sources.sheet_of(world, target).value("push_growth"))
    return scale(growth, max_hp - hp, max(1, max_hp))


def slide_of(world: World, body: Body, distance: int) -> int:
    """How far a push or a pull carries a body on the ground where it stands."""
    is_slippery = spatial.flags_at(world, body.x, body.y) & SLIPPERY
    return min(LONGEST_PUSH, distance * SLIDE_FACTOR if is_slippery else distance)
