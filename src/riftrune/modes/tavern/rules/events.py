"""The events of the Tavern's portals, dungeons and waves."""

from typing import Literal

from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector


class TavernWaveBegan(Event, frozen=True):
    stored_as = "riftrune.modes.tavern.WaveBegan"

    wave: int


class PortalEvent(Event, frozen=True):
    floor: int  # that it leads to
    at: Vector


class PortalAppeared(PortalEvent, frozen=True):
    pass


class DefendersCame(PortalEvent, frozen=True):
    pass


class PortalBroke(PortalEvent, frozen=True):
    pass


class PortalClosed(PortalEvent, frozen=True):
    pass


class PortalGrew(PortalEvent, frozen=True):
    growth: int


class Travelled(Event, frozen=True):
    """A hero has changed floors, coming from `start`."""

    player: int
    start: int
    floor: int


class DungeonCleared(Event, frozen=True):
    is_final = True

    floor: int
    xp: int
    xp_percent: int = 100  # of that, which the party has earned


class DungeonLeft(Event, frozen=True):
    """A cleared dungeon has closed, and all are back with their rewards."""

    is_final = True

    floor: int


class ExitChosen(Event, frozen=True):
    """After a boss: the stairs down, or else the portal home."""

    player: int
    is_down: bool


class Descended(Event, frozen=True):
    """A deeper floor has replaced the one above."""

    floor: int
    depth: int


class RecallBegan(Event, frozen=True):
    player: int


class Recalled(Event, frozen=True):
    """A hero has taken the way home from inside a dungeon."""

    player: int


class TollPaid(Event, frozen=True):
    player: int
    amount: int


LossCause = Literal["left", "late", "fell"]


class FloorLost(Event, frozen=True):
    floor: int
    cause: LossCause


class FloorLit(Event, frozen=True):
    player: int


class RiftRose(Event, frozen=True):
    level: int


class TavernRepaired(Event, frozen=True):
    percent: int


class Victory(Event, frozen=True):
    is_final = True


class InvasionBegan(Event, frozen=True):
    count: int


class InvasionBeaten(Event, frozen=True):
    is_final = True


class TavernHurt(Event, frozen=True):
    damage: int


class TavernFell(Event, frozen=True):
    is_final = True


class Respawned(Event, frozen=True):
    player: int


class DoorMoved(Event, frozen=True):
    at: Vector
    is_open: bool


class TrapTripped(Event, frozen=True):
    """Someone has stepped on a trap, which strikes a moment later."""

    at: Vector
    kind: str


class TrapSprang(Event, frozen=True):
    """A trap has struck."""

    at: Vector
    kind: str
