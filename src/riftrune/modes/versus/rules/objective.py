"""What the rules tell a bot to go for, besides its foes."""

from typing import NamedTuple

from riftrune.sim.geometry import Vector
from riftrune.sim.rows import NOBODY


class Objective(NamedTuple):
    """The bot walks there and stays within `radius`. It fights, evades and minds edges as ever."""

    at: Vector
    radius: int = 0
    priority: int = 0  # of several, the highest counts; a goal's is 50
    is_urgent: bool = False  # it walks on past a foe who is near
    ball: int = NOBODY  # a body that it is to strike toward `at`, instead of going there
    own_pit: Vector | None = None  # where that body must not go
