"""What every mode's choice of music depends on."""

from collections.abc import Iterable
from typing import Final

from riftrune.sim.rows import ALIVE
from riftrune.sim.world import World

LOW_HEALTH_PERCENT: Final = 30
CHORUS_SECONDS: Final = 16 * 4 * 60 / 170  # into the combat music


def is_anyone_low(world: World, players: Iterable[int]) -> bool:
    """Whether one of these players is alive and close to death."""
    bodies = (world.bodies.at[player] for player in players)
    return any(
        body.traits & ALIVE and 100 * body.hp < LOW_HEALTH_PERCENT * body.max_hp for body in bodies
    )
