"""What a boss fight or a maze remembers, and what it announces."""

from msgspec import field

from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.sim.events import Event
from riftrune.sim.state import Record


class Maze(Record):
    seed: int  # all its walls follow from this
    attempt: int
    limit_frames: int
    frames_left: int


class Fight(Record):
    bosses: list[BossState] = field(default_factory=list, name="foes")
    maze: Maze | None = None


class FloorChanged(Event, frozen=True):
    """The "field", a "lair" or a "maze" was laid, and players may have been moved."""

    layout: str


class MazeBegan(Event, frozen=True):
    attempt: int
    gnomes: int


class MazeTicked(Event, frozen=True):
    seconds_left: int


class MazeTimedOut(Event, frozen=True):
    pass


class GnomeCaught(Event, frozen=True):
    is_final = True

    left: int


class MazeSolved(Event, frozen=True):
    is_final = True
