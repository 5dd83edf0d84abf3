"""Checks a state that came from outside, before any kernel sees it."""

from riftrune.sim.world import World


def check_world(world: World) -> None:
    """Raises ValueError, naming the first field that is out of its range."""
    if not len(world.state.fighters) <= world.state.body_count <= world.capacity.bodies:
        raise ValueError("body_count is out of range")
