"""The definitions of what fights against the players."""

from typing import Annotated, ClassVar, Literal, NamedTuple

from riftrune.engine.files.schema import Id, Number
from riftrune.sim.definitions.base import Definition
from riftrune.sim.kernels.crowd.tables import LARGEST_OF_CROWD
from riftrune.sim.units import ONE, TILE, Amount, Count, Frames, Length, Share, Speed

AttackId = Annotated[str, Id("attack")]
EnemyId = Annotated[str, Id("enemy")]
Gait = Literal["run", "leap", "weave", "flock", "strafe", "keep_away"]
# "weapons" stops weapons and shots, but not a spell that fills an area.
FrontGuard = Literal["none", "weapons", "all"]


class Defence(NamedTuple):
    """The attacks that a creature always blocks."""

    front_degrees: int  # those from this cone ahead
    needs_sight: bool  # those by an attacker who cannot see it


class Creature(Definition, frozen=True, kw_only=True):
    # If it is "steady": the share of their duration for which roots and stuns still hold it.
    steady_control_share: ClassVar[int] = 0
    is_structure: ClassVar[bool] = False  # allies do not heal it, and summons do not pick it

    hp: Annotated[int, Number(1, 1_000_000, ONE)]
    radius: Length
    speed: Speed = 0
    contact: Amount = 0  # damage per second
    traits: tuple[Literal["flying", "phasing", "steady"], ...] = ()

    @property
    def defence(self) -> Defence | None:
        return None


class Enemy(Creature, frozen=True, kw_only=True):
    """A creature of the crowd."""

    gait: Gait = "run"
    distance: Length = 0  # at which it strafes or keeps away
    front_guard: FrontGuard = "none"
    push_taken: Share = ONE
    attack: AttackId | None = None
    reach: Length = 0  # within which it begins its attack
    shell_frames: Frames = 0  # that it withdraws for when hurt
    splits_into: EnemyId | None = None
    wakes_within: Count = 0  # tiles of path; it sleeps until then
    # In waves: once so many bosses are beaten, this many in a hundred, in packs of this size.
    after_bosses: Count = 0
    after_waves: Annotated[int, Number(0, 8)] = 0  # more, after that boss
    share: Count = 0
    pack: Annotated[int, Number(1, 100)] = 1
    in_survival: bool = True  # whether its records list it

    @property
    def is_priority(self) -> bool:
        """Whether its attack is its whole threat: it keeps away, stands still or does not bite."""
        return bool(self.attack) and (self.gait == "keep_away" or not (self.speed and self.contact))

    def __post_init__(self) -> None:
        if not TILE // 8 <= self.radius <= LARGEST_OF_CROWD:
            raise ValueError("radius: one of the crowd is 0.125 to 0.625 tiles in radius")
        if bool(self.attack) != bool(self.reach):
            raise ValueError("reach: give both 'attack' and 'reach', or neither")
