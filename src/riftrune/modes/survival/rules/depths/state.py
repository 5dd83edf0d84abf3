"""The state of the depths' rules, and their events."""

from typing import Final

from msgspec import field

from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector
from riftrune.sim.state import Record

# The tags of elites, each the kind of rule that brings it. They leave no chest.
BODYGUARD: Final = "bodyguards"
HUNTER: Final = "hunter"


class Pair(Record):
    """Twin elites. While one is down, `bodies` has only the other."""

    bodies: list[int]
    grave: Vector = (0, 0)
    down_frames: int = 0


class Rising(Record):
    """A place where enemies fell, and wraiths are about to rise."""

    at: Vector
    count: int
    frames: int = 0
    is_stopped: bool = False  # those who still fall there stay down too


class ResistedElement(Record):
    """What the enemies have learned about one player."""

    rule: str = ""
    element: str = ""
    uses: dict[str, int] = field(default_factory=dict)  # by element, since they last learned


class DepthState(Record):
    entries: list[str] = field(default_factory=list)  # the depths down to that of the run
    rules: list[str] = field(default_factory=list)
    pairs: list[Pair] = field(default_factory=list)
    risings: list[Rising] = field(default_factory=list)
    fallen: int = 0  # toward the next wraith
    calls: int = 0  # for bodyguards, in this fight
    boss_guard: str = ""  # the status that the boss has while they live
    hunts: int = 0
    away_frames: int = 0  # of the hunter


class DepthEvent(Event, frozen=True):
    rule: str
    at: Vector


class TwinFell(DepthEvent, frozen=True):
    pass


class TwinRose(DepthEvent, frozen=True):
    pass


class WraithsStirred(DepthEvent, frozen=True):
    pass


class WraithsRose(DepthEvent, frozen=True):
    count: int


class WraithsStopped(DepthEvent, frozen=True):
    pass


class ElementResisted(DepthEvent, frozen=True):
    player: int
    element: str


class CastResisted(DepthEvent, frozen=True):
    """A player has used the element that the enemies resist."""

    player: int
    element: str


class BossGuarded(DepthEvent, frozen=True):
    pass


class BossExposed(DepthEvent, frozen=True):
    pass


class HunterNeared(DepthEvent, frozen=True):
    pass


class HunterLeft(DepthEvent, frozen=True):
    pass
