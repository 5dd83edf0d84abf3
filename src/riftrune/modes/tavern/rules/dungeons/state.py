"""The keys and cracked walls of a floor, and what a run remembers of its floors."""

from msgspec import field

from riftrune.modes.tavern.rules.dungeons.definitions import Lock
from riftrune.sim.rng import Rng
from riftrune.sim.state import Record


class Key(Record):
    """It belongs to the whole party, and to its floor."""

    tile: int
    lock: Lock
    is_held: bool = False


class Crack(Record):
    """The wall before a secret room. It leaves the list once it is broken."""

    tiles: tuple[int, int]  # the same twice, if it has one
    is_noticed: bool = False


class RoomHistory(Record):
    # Floors have a generator of their own, so that a rollback draws the same one again.
    rng: Rng = field(default_factory=lambda: Rng(0))
    forced: tuple[str, ...] = ()  # the rooms that a scenario wants on every floor
    floors: list[tuple[str, ...]] = field(default_factory=list)  # the rooms of the latest
    layout: str = ""  # of the last
    # The latest dungeons: each one's portal, and the rooms of all its floors so far.
    dungeons: list[tuple[int, tuple[str, ...]]] = field(default_factory=list)
