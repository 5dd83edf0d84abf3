"""Where the party's gold is, and the events of its moving."""

from msgspec import field

from riftrune.match.setup import MAX_PLAYERS
from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector
from riftrune.sim.state import Record


class Pile(Record):
    """Gold on the ground, which any hero may take."""

    x: int
    y: int
    amount: int
    born: int  # the tick on which it fell
    is_dropped: bool = False  # by a hero


class Gold(Record):
    """`found` always equals the sum of all the others."""

    carried: list[int] = field(default_factory=lambda: [0] * MAX_PLAYERS)  # by seat
    banked: int = 0  # in the treasury
    piles: list[Pile] = field(default_factory=list)
    found: int = 0
    spent: int = 0
    lost: int = 0  # left behind on a floor that has closed, or stolen

    @property
    def accounted(self) -> int:
        lying = sum(pile.amount for pile in self.piles)
        return sum(self.carried) + self.banked + lying + self.spent + self.lost


class GoldTaken(Event, frozen=True):
    player: int
    amount: int
    at: Vector


class GoldDropped(Event, frozen=True):
    """A hero has lost what they carried."""

    player: int
    amount: int
    at: Vector


class GoldBanked(Event, frozen=True):
    player: int
    amount: int
