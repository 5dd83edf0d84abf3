"""What a boss remembers, and what it announces."""

from typing import Literal

from msgspec import field

from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector
from riftrune.sim.state import Action, Record

Stance = Literal["ground", "air", "dazed"]


class BossState(Record):
    """A living boss. Times are counted in frames, which stand still while cards are chosen."""

    boss_id: str = field(name="boss")
    body: int
    action: Action | None = None
    rest_frames: int = 0
    cooldowns: dict[str, int] = field(default_factory=dict)  # by attack
    is_repeat: bool = False  # its action is the second of two
    heading: int = 90  # in degrees
    stance: Stance = "ground"
    stance_frames: int = 0
    altitude: int = 0  # a share of the highest
    is_enraged: bool = False
    armour: int = 0  # the share that is left
    armoured_hp: int = 0  # its health when the armour was whole
    regrow_frames: int = 0


class BossEvent(Event, frozen=True):
    boss: str
    body: int


class BossAppeared(BossEvent, frozen=True):
    pass


class BossEnraged(BossEvent, frozen=True):
    pass


class BossDazed(BossEvent, frozen=True):
    pass


class ArmourBroke(BossEvent, frozen=True):
    pass


class ArmourGrew(BossEvent, frozen=True):
    pass


class BossTookOff(BossEvent, frozen=True):
    pass


class BossLanded(BossEvent, frozen=True):
    pass


class BossTeleported(BossEvent, frozen=True):
    start: Vector


class BossBeaten(Event, frozen=True):
    is_final = True

    boss: str
