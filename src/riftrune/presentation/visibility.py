"""Whether an invisible or concealed body must be hidden from a player."""

from collections.abc import Iterable

from riftrune.sim.geometry import length
from riftrune.sim.rows import HIDDEN, Body
from riftrune.sim.world import World


def is_in_cloud(world: World, body: Body) -> bool:
    clouds = (zone.shape for zone in world.state.zones if zone.opaque)
    return any(length(body.x - cloud.x, body.y - cloud.y) < cloud.radius for cloud in clouds)


def is_concealed(world: World, body: Body) -> bool:
    """Whether it is invisible or inside a cloud."""
    return bool(body.traits & HIDDEN) or is_in_cloud(world, body)


def is_hidden_from(world: World, body: Body, viewers: Iterable[int]) -> bool:
    """Whether it is concealed, and one of the players who would see its marker is its opponent."""
    has_foe = any(world.bodies.at[viewer].team != body.team for viewer in viewers)
    return has_foe and is_concealed(world, body)
