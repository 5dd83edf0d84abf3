"""The events that only the Arena emits."""

from riftrune.sim.events import Event


class CountdownTicked(Event, frozen=True):
    """3, 2 and 1, then 0 as the fight begins."""

    seconds_left: int


class CollapseBegan(Event, frozen=True):
    pass


class RoundEnded(Event, frozen=True):
    is_final = True

    winner: int  # NOBODY for a draw
    ends_match: bool
    timed_out: bool


class MatchEnded(Event, frozen=True):
    is_final = True

    winner: int
