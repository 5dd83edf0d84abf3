"""The state and the events of ghosts."""

from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector
from riftrune.sim.state import Record


class Ghost(Record):
    x: int
    y: int
    facing: Vector
    born: int
    gust_ready_tick: int
    crack_ready_tick: int
    bits: int = 0  # of the last frame's input
    velocity: Vector = (0, 0)
    gust_tick: int = 0  # when the gust that it has begun blows, or 0
    gusted: tuple[int, ...] = ()  # the players whom its last gust moved
    crack_at: Vector | None = None  # its last
    spirit: int = 0  # see `returning.py`
    return_tick: int = 0  # from when it comes back, or 0

    @property
    def at(self) -> Vector:
        return self.x, self.y


class GhostRose(Event, frozen=True):
    player: int
    at: Vector


class GhostCracked(Event, frozen=True):
    """`at` is the corner that the tiles share."""

    player: int
    at: Vector


class GustBegan(Event, frozen=True):
    player: int
    at: Vector


class GustBlew(Event, frozen=True):
    player: int
    at: Vector
    way: Vector
    pushed: tuple[int, ...]  # bodies


class SpiritGained(Event, frozen=True):
    player: int
    at: Vector
    spirit: int  # that it has now


class ReturnBegan(Event, frozen=True):
    player: int
    at: Vector


class GhostReturned(Event, frozen=True):
    player: int
    at: Vector


class GhostRefused(Event, frozen=True):
    """The power was not ready, or there was nothing to crack."""

    player: int
