"""The state of a dungeon's special rooms, and their events."""

from msgspec import field

from riftrune.modes.tavern.rules.heroes.state import Item
from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector
from riftrune.sim.state import Record


class Special(Record):
    id: str
    room: int  # its place in `Dungeon.rooms`
    marks: list[int]  # for each tile of the current step, the tick when it was done, or 0
    done_ticks: list[int] = field(default_factory=list)  # of the steps so far
    clock_frames: int = 0  # since the step's first mark, or since the room was barred
    rest_frames: int = 0  # after a failure
    waited_frames: int = 0  # that heroes have spent in the room during this step
    is_found: bool = False
    is_near: bool = False  # to a hero; only then its rules run
    is_barred: bool = False
    has_spawned: bool = False  # the enemies of the current step
    captive: str = ""
    finds: dict[str, Item] = field(default_factory=dict)  # by deal
    purchases: list[tuple[int, str]] = field(default_factory=list)  # each a player and a deal


class SpecialRooms(Record):
    """The other fields are those of the dungeon's `Strength`."""

    placed: list[Special] = field(default_factory=list)
    heroes: int = 1
    percent: int = 100
    relaxed: bool = False


class SpecialEvent(Event, frozen=True):
    special: str
    at: Vector


class SpecialFound(SpecialEvent, frozen=True):
    """The first hero has entered it."""


class MarkMade(SpecialEvent, frozen=True):
    """One tile of a step is done, and with it `count` in all."""

    count: int


class StepDone(SpecialEvent, frozen=True):
    """Any step but the last."""


class StepFailed(SpecialEvent, frozen=True):
    """Its time has run out."""


class RoomBarred(SpecialEvent, frozen=True):
    pass


class GuardAppeared(SpecialEvent, frozen=True):
    pass


class SpecialSolved(SpecialEvent, frozen=True):
    pass


class DealMade(SpecialEvent, frozen=True):
    player: int
    deal: str
    has_paid_off: bool
