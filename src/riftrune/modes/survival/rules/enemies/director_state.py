"""The state of Survival's elites, field events and their schedule, and the events of all three."""

from msgspec import field

from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector
from riftrune.sim.state import Record


class Elite(Record):
    """It has a row before the crowd and a boss's AI, whose `boss_id` is that of its enemy."""

    ai: BossState
    traits: list[str]
    tag: str = ""  # the kind of depth rule that brought it, if any
    exposed_frames: int = 0  # until its guard is back
    far_frames: int = 0  # spent out of view
    fled_frames: int = 0  # since its theft; 0 before
    stolen_xp: int = 0

    @property
    def body(self) -> int:
        return self.ai.body


class ActiveEvent(Record):
    event: str
    wave: int  # which decides its size
    at: Vector
    degrees: int
    player: int  # whom its place follows at first
    frame: int = 0  # since it was announced


class Camp(Record):
    """Where a player has stayed, and for how long."""

    at: Vector = (0, 0)
    frames: int = 0  # since they came, or since the last ambush
    ambushes: int = 0


class Director(Record):
    frames: int = 0  # of waves of enemies
    next_event_frame: int = 0  # 0 before the first
    next_elite_frame: int = 0
    draws: int = 0
    seen_events: list[str] = field(default_factory=list)  # the latest last
    seen_traits: list[str] = field(default_factory=list)
    active: list[ActiveEvent] = field(default_factory=list)
    elites: list[Elite] = field(default_factory=list)
    camps: list[Camp] = field(default_factory=list)  # by player


class EliteEvent(Event, frozen=True):
    enemy: str
    traits: tuple[str, ...]
    body: int
    at: Vector


class EliteAppeared(EliteEvent, frozen=True):
    pass


class EliteExposed(EliteEvent, frozen=True):
    """Its guard was broken by `answer`: an element, "spell", "back", "fall" or a status."""

    answer: str
    player: int


class EliteGuarded(EliteEvent, frozen=True):
    pass


class EliteClimbedOut(EliteEvent, frozen=True):
    pass


class EliteSlain(EliteEvent, frozen=True):
    """`at` is where a player can stand, even if it `fell`. `player` may be NOBODY."""

    is_final = True

    player: int
    fell: bool
    tag: str


class ThiefStole(EliteEvent, frozen=True):
    player: int


class ThiefCaught(EliteEvent, frozen=True):
    is_final = True

    player: int


class ThiefEscaped(EliteEvent, frozen=True):
    pass


class EventAnnounced(Event, frozen=True):
    event: str


class EventBegan(Event, frozen=True):
    event: str


class EventEnded(Event, frozen=True):
    event: str


class FormationCrashed(Event, frozen=True):
    """Marchers met a spell's wall, or ice."""

    count: int
    at: Vector


class Ambushed(Event, frozen=True):
    """`count` is 1 for the first in that place."""

    player: int
    count: int
