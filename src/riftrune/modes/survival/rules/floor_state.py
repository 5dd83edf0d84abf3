"""The state of Survival's floor, and its events."""

from typing import Final

from msgspec import field

from riftrune.match.setup import MAX_PLAYERS
from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector
from riftrune.sim.state import Record

MOST_FALLEN: Final = 1 << 40


class FloorState(Record):
    fallen: int = 0  # enemies
    fallen_by: list[int] = field(default_factory=lambda: [0] * MAX_PLAYERS)
    streak: int = 0  # of those, how many fell without a long pause between them
    streak_frame: int = 0  # of the run, on which the last did
    best_streak: int = 0
    tiles_broken: list[int] = field(default_factory=lambda: [0] * MAX_PLAYERS)


class ClimbedOut(Event, frozen=True):
    """A player who fell is back on the floor at `at`, and has lost `damage`."""

    player: int
    at: Vector
    damage: int
