"""The state and the events of enemies' behaviours, bosses' phases and minibosses."""

from msgspec import field

from riftrune.modes.coop.rules.bosses.state import BossEvent, BossState
from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector
from riftrune.sim.state import Record


class Theft(Record):
    """A thief on the run."""

    body: int
    gold: int
    at: Vector  # where it was last seen alive
    frames_left: int  # until it escapes


class Shell(Record):
    """On its way from a mortar to the tavern."""

    enemy: str
    start: Vector
    frames_left: int


class Fight(Record):
    """How far a boss with phases has come, and the mechanics that are under way."""

    boss: str
    body: int
    phase: int = 0
    timers: dict[str, int] = field(default_factory=dict)  # frames until each kind of mechanic
    pylons: list[int] = field(default_factory=list)
    wards: int = 0  # raised so far; the last one's element follows from it
    ward_hits: int = 0  # still needed
    ward_frames: int = 0
    ward_hit_tick: int = 0
    circles: list[Vector] = field(default_factory=list)
    circle_frames: int = 0
    curses: list[tuple[int, int]] = field(default_factory=list)  # a hero, and the healing needed
    channel_frames: int = 0
    channel_hp: int = 0  # at which the channel breaks


class Miniboss(Record):
    ai: BossState
    home: Vector


class Foes(Record):
    focus: list[tuple[int, int]] = field(default_factory=list)  # an enemy, and its chosen target
    beams: list[tuple[int, int]] = field(default_factory=list)  # a healer, and whom it heals
    thefts: list[Theft] = field(default_factory=list)
    shells: list[Shell] = field(default_factory=list)
    fights: list[Fight] = field(default_factory=list)
    minibosses: list[Miniboss] = field(default_factory=list)
    guards: list[tuple[int, int]] = field(default_factory=list)  # a boss, and a share of its health


class EnemyActed(Event, frozen=True):
    """`act` is "heal", "mark", "reveal", "steal", "escape", "recover", "shell" or "shell_hit"."""

    enemy: str
    act: str
    at: Vector
    player: int  # whom it concerns, or NOBODY
    gold: int = 0


class PhaseBegan(BossEvent, frozen=True):
    phase: int  # from 1


class MechanicBegan(BossEvent, frozen=True):
    kind: str
    element: str = ""


class MechanicEnded(BossEvent, frozen=True):
    kind: str
    is_answered: bool
    at: Vector
