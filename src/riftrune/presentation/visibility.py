"""Whether an invisible or concealed body must be hidden from a player."""

from collections.abc import Iterable

from riftrune.sim.geometry import length
from riftrune.sim.rows import HIDDEN, Body
from riftrune.sim.world import World


def is_in_cloud(world: World, body: Body) -> bool:
    for zone in world.state.zones:
        if zone.opaque and length(body.x - zone.shape.x, body.y - zone.shape.y) < zone.shape.radius:
            return True
    return False


def is_concealed(world: World, body: Body) -> bool:
    """Whether it is invisible or inside a cloud."""
    return bool(body.traits & HIDDEN) or is_in_cloud(world, body)


def is_hidden_from(world: World, body: Body, viewers: Iterable[int]) -> bool:
    """Whether it is concealed, and one of the players who would see its marker is its opponent."""
    if not is_concealed(world, body):
        return False
    return any(world.bodies.at[viewer].team != body.team for viewer in viewers)
