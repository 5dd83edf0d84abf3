"""What one player's boons remember between frames, and the event that they emit."""

from msgspec import field

from riftrune.sim.events import Event
from riftrune.sim.geometry import Shape, Vector
from riftrune.sim.state import Record


class Pending(Record):
    """One copy of a follow-up, waiting for its next use."""

    boon: str
    follow_up: int  # its place in the boon
    move: str
    shape: Shape  # of what set it off
    copy: int
    frames_left: int
    perfect: bool = False
    charge: str = ""
    used: int = 0  # times so far


class Budget(Record):
    """How often a follow-up has fired since its spell was last cast."""

    fired: int = 0
    gap_frames: int = 0


class LastCast(Record):
    perfect: bool = False
    charge: str = ""
    budgets: dict[str, Budget] = field(default_factory=dict)  # as in "BOON/0"


class BoonState(Record):
    pending: list[Pending] = field(default_factory=list)
    casts: dict[str, LastCast] = field(default_factory=dict)  # by spell


class BoonActed(Event, frozen=True):
    """A follow-up used `move`. Of several uses of one move on one frame, only the first is told."""

    player: int
    boon: str
    move: str
    at: Vector
