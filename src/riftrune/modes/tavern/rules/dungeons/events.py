"""The events of rooms, keys, locks, bars and secret walls."""

from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector


class RoomEntered(Event, frozen=True):
    """By the first hero to do so."""

    player: int
    room: str


class PlaceEvent(Event, frozen=True):
    at: Vector


class LockEvent(PlaceEvent, frozen=True):
    player: int
    lock: str


class KeyTaken(LockEvent, frozen=True):
    pass


class DoorUnlocked(LockEvent, frozen=True):
    pass


class LockTried(LockEvent, frozen=True):
    """Without its key."""


class DoorBarred(PlaceEvent, frozen=True):
    is_barred: bool


class DoorBattered(PlaceEvent, frozen=True):
    pass


class DoorClawed(PlaceEvent, frozen=True):
    """By a beast, in vain."""


class DoorBroke(PlaceEvent, frozen=True):
    pass


class CrackNoticed(PlaceEvent, frozen=True):
    player: int


class SecretOpened(PlaceEvent, frozen=True):
    pass
