"""The state of Survival's floor, and its events."""

from typing import Final

from msgspec import field

from riftrune.match.setup import MAX_PLAYERS
from riftrune.sim.events import Event
from riftrune.sim.geometry import Shape, Vector
from riftrune.sim.state import Record

MOST_FALLEN: Final = 1 << 40


class Patch(Record):
    """A place where a floor rule will act."""

    rule: str
    shape: Shape
    age_frames: int = 0
    frames_left: int = 0  # until its next pulse
    pulsed: int = 0


class FloorState(Record):
    fallen: int = 0  # enemies
    # By each player's own hits. Their tally also has those whom they only lured.
    fallen_by: list[int] = field(default_factory=lambda: [0] * MAX_PLAYERS)
    streak: int = 0  # of those, how many fell without a long pause between them
    streak_frame: int = 0  # of the run, on which the last did
    best_streak: int = 0
    tiles_broken: list[int] = field(default_factory=lambda: [0] * MAX_PLAYERS)
    extra_rules: list[str] = field(default_factory=list)  # in force beside the theme's
    announced: list[str] = field(default_factory=list)  # those in force that have been named
    patches: list[Patch] = field(default_factory=list)


class ClimbedOut(Event, frozen=True):
    """A player who fell is back on the floor at `at`, and has lost `damage`."""

    player: int
    at: Vector
    damage: int


class StreakReached(Event, frozen=True):
    """The falls of one streak have passed a round number, the `step`th from 1."""

    count: int
    step: int
    at: Vector


class FloorRuleBegan(Event, frozen=True):
    rule: str


class PatchAppeared(Event, frozen=True):
    rule: str
    at: Vector


class PatchSetOff(Event, frozen=True):
    """A spell has touched a patch. Whenever one acts, its attack has a `Burst`."""

    rule: str
    player: int
    at: Vector
