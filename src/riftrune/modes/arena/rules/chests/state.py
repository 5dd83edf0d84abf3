"""The state and the events of chests."""

from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import NOBODY
from riftrune.sim.state import Record


class Chest(Record):
    """It is only announced until `landing_tick`."""

    content: str
    x: int
    y: int
    landing_tick: int
    opener: int = NOBODY  # the player who is opening it
    opening_frames: int = 0

    @property
    def at(self) -> Vector:
        return self.x, self.y


class PowerUp(Record):
    """A chest's content on its bearer."""

    content: str
    last_tick: int
    uses_left: int  # 0 if they are not counted
    ready_tick: int = 0  # when its ability's cooldown ends
    request_tick: int = 0  # until which its ability waits to be used


class ChestState(Record):
    power_ups: list[PowerUp | None]  # by player
    chest: Chest | None = None
    next_tick: int = 0  # when the next chest is announced
    recent: tuple[str, ...] = ()  # the contents last drawn, which are not drawn again yet


class ChestAnnounced(Event, frozen=True):
    content: str
    at: Vector


class ChestLanded(Event, frozen=True):
    content: str
    at: Vector


class OpeningBegan(Event, frozen=True):
    player: int
    at: Vector


class ChestTaken(Event, frozen=True):
    player: int
    content: str
    at: Vector


class ChestLost(Event, frozen=True):
    """Nobody took it in time, or it `fell` with its floor."""

    content: str
    at: Vector
    fell: bool


class PowerUpEnded(Event, frozen=True):
    """Its time or its status ran out."""

    player: int
    content: str
