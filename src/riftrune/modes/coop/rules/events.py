"""What a run of either mode announces."""

from riftrune.sim.events import Event


class CountdownTicked(Event, frozen=True):
    """3, 2 and 1, then 0 as the run begins."""

    seconds_left: int


class LevelGained(Event, frozen=True):
    level: int


class Joined(Event, frozen=True):
    player: int


class Left(Event, frozen=True):
    player: int


class GameOver(Event, frozen=True):
    is_final = True

    wave: int
