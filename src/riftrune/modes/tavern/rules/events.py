"""The events of the Tavern's portals, dungeons and waves."""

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


class Travelled(Event, frozen=True):
    """A hero has changed floors, coming from `start`."""

    player: int
    start: int
    floor: int


class DungeonCleared(Event, frozen=True):
    is_final = True

    floor: int
    xp: int


class DungeonLeft(Event, frozen=True):
    """A cleared dungeon has closed, and all are back with their rewards."""

    is_final = True

    floor: int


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
