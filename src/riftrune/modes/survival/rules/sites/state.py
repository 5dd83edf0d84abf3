"""The sites that stand in a run, and their events."""

from typing import Final

from msgspec import field

from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import NOBODY
from riftrune.sim.state import Record

MOST_SITES: Final = 48


class Site(Record):
    number: int  # counts up through the run
    id: str
    at: Vector
    element: str = ""  # that wakes it
    age_frames: int = 0
    frames_left: int = 0  # until it expires, its task fails, or its lid is open
    is_awake: bool = False
    progress: int = 0  # frames of standing in it, and then of its task
    needed: int = 1
    player: int = NOBODY  # who woke it
    elements_cast: list[str] = field(default_factory=list)
    checkpoint: Vector | None = None  # of a race
    champion: int = NOBODY  # a row
    is_flying: bool = False  # a chest, to the nearest player
    tiles: tuple[int, ...] = ()  # the wall that a seal opens


class Sites(Record):
    placed: list[Site] = field(default_factory=list)
    made: int = 0
    field_frames: int = 0  # of waves
    last_pair: list[str] = field(default_factory=list)
    haul: list[str] = field(default_factory=list)  # chests that are carried through a maze
    completed: dict[str, int] = field(default_factory=dict)


class SiteEvent(Event, frozen=True):
    site: str
    kind: str
    at: Vector
    element: str


class SiteAppeared(SiteEvent, frozen=True):
    pass


class SiteWoke(SiteEvent, frozen=True):
    """A task began, or a chest's lid flew open."""


class SiteProgressed(SiteEvent, frozen=True):
    """`step` counts from 1 to 6, over the standing in it or over its task."""

    step: int


class SiteCompleted(SiteEvent, frozen=True):
    is_final = True

    player: int


class SiteFailed(SiteEvent, frozen=True):
    pass


class SiteVanished(SiteEvent, frozen=True):
    """Its time ran out, or the other of its pair was chosen."""


class ChestCarried(SiteEvent, frozen=True):
    """A chest was picked up in a maze. It opens if the maze is solved in time."""


class HaulLost(Event, frozen=True):
    count: int


class PricePaid(Event, frozen=True):
    """A player gave up health."""

    player: int
