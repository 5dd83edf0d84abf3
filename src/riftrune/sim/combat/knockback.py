"""How far a hit pushes a body before the crowd."""

from typing import Final

from riftrune.sim import spatial
from riftrune.sim.combat import stat_sources
from riftrune.sim.kernels.surfaces import SLIDE_FACTOR
from riftrune.sim.rows import SLIPPERY, STEADY, Body
from riftrune.sim.units import ONE, TILE, scale
from riftrune.sim.world import World

LONGEST_PUSH: Final = 48 * TILE


def push_of(world: World, target: int, push: int, damage: int = 0) -> int:
    """The length of a push, which grows with the health lost, and on ice.

    To predict a hit that has not landed yet, pass its `damage`.
    """
    body = world.bodies.at[target]
    if body.traits & STEADY:
        return 0
    lost = min(body.max_hp, body.max_hp - body.hp + damage)
    growth = max(0, stat_sources.sheet_of(world, target).value("push_growth"))
    return slide_of(world, body, scale(push, ONE + scale(growth, lost, max(1, body.max_hp))))


def slide_of(world: World, body: Body, distance: int) -> int:
    """How far a push or a pull carries a body on the ground where it stands."""
    is_slippery = spatial.flags_at(world, body.x, body.y) & SLIPPERY
    return min(LONGEST_PUSH, distance * SLIDE_FACTOR if is_slippery else distance)
