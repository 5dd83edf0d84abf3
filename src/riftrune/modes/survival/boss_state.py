"""What a boss fight remembers, and what it announces."""

from msgspec import field

from riftrune.sim.events import Event
from riftrune.sim.state import Action, Record


class Foe(Record):
    """A boss. Times are counted down, so that they stand still while cards are chosen."""

    boss: str
    body: int
    action: Action | None = None
    rest_frames: int = 0
    cooldowns: dict[str, int] = field(default_factory=dict)  # by attack


class Fight(Record):
    foes: list[Foe] = field(default_factory=list)


class BossAppeared(Event, frozen=True):
    boss: str
    body: int


class BossBeaten(Event, frozen=True):
    is_final = True

    boss: str
