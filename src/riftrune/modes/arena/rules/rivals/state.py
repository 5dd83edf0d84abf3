"""What the rules remember of each rival in a fight, and their event."""

from typing import Literal

from riftrune.sim.events import Event
from riftrune.sim.state import Record


class RivalState(Record):
    triggers: int = 0  # since the last habit
    ready_tick: int = 0  # from when triggers count
    habit_tick: int = 0  # when the habit under way began, or 0
    phase: int = 0
    volleys: int = 0  # made in this phase
    volley_tick: int = 0  # when the next begins, or the one under way began


class RivalActed(Event, frozen=True):
    """A rival is "caught" by a foe's heavy attack during their habit."""

    player: int
    moment: Literal["habit", "caught", "volley", "phase"]
