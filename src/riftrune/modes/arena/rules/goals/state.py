"""The state and the events of the goals with a score."""

from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import NOBODY
from riftrune.sim.state import Record


class Rune(Record):
    at: Vector
    move_frame: int  # of the fight
    held_frames: list[int]  # by team, toward its next point
    next_at: Vector | None = None  # once it is announced
    holder: int = NOBODY  # the team that is scoring
    is_contested: bool = False


class Orb(Record):
    home: Vector  # where it appears
    due_frame: int  # of the fight, on which it appears there, or returns for want of a touch
    pits: list[Vector]  # in the order of the teams
    body: int = NOBODY  # while it is in play
    velocity: Vector = (0, 0)
    strikers: tuple[int, ...] = ()  # the last player of each team to drive it, the latest first


class Contest(Record):
    """One round of a goal with a score."""

    scores: list[int]  # by team, which is named by its lowest player
    last_foes: list[int]  # by player: who last hurt them in this life, or NOBODY
    limit_frames: int
    outer_radius: int  # of the floor around its centre, before it closes in
    inner_radius: int  # and after
    is_overtime: bool = False
    rune: Rune | None = None
    orb: Orb | None = None


class Scored(Event, frozen=True):
    """`points` may be negative. `score` is the team's new total."""

    is_final = True

    team: int
    points: int
    score: int
    at: Vector


class OvertimeBegan(Event, frozen=True):
    is_final = True


class PointsStolen(Event, frozen=True):
    """From a team, by another or by NOBODY. `Scored` follows the scores."""

    team: int
    thief: int
    points: int
    at: Vector


class RuneMoved(Event, frozen=True):
    start: Vector
    end: Vector


class OrbAppeared(Event, frozen=True):
    at: Vector


class OrbStruck(Event, frozen=True):
    """`player` is NOBODY if it bounced."""

    player: int
    at: Vector
    speed: int


class OrbSunk(Event, frozen=True):
    """It went into the pit of `team`."""

    is_final = True

    team: int
    at: Vector
