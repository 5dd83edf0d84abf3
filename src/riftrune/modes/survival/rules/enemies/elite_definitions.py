"""The definition of an elite's trait: what it adds to an enemy, and what answers it."""

from typing import Annotated, Final, Literal

from msgspec import Struct

from riftrune.engine.files.schema import Id, Number
from riftrune.modes.coop.rules.bosses.definitions import BossMove
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.catalog import DESCRIBED, Section
from riftrune.sim.definitions.creatures import EnemyId
from riftrune.sim.definitions.moves import Element
from riftrune.sim.definitions.statuses import StatusId
from riftrune.sim.definitions.tiles import SurfaceId
from riftrune.sim.units import ONE, Count, Frames, Length, Share

TraitId = Annotated[str, Id("elite")]
Factor = Annotated[int, Number(0, 10, ONE)]
Answer = Literal[Element, "spell", "back", "fall"]
MOST_TRAITS: Final = 3  # of one elite


class EliteGuard(Struct, frozen=True, kw_only=True):
    """A status that lasts until it is answered, and then comes back."""

    status: StatusId
    broken_by: tuple[Answer, ...] = ()
    broken_by_statuses: tuple[StatusId, ...] = ()
    stagger: StatusId
    regrow_frames: Frames


class Regrowth(Struct, frozen=True, kw_only=True):
    share_per_second: Share  # of full health
    stopped_by: tuple[StatusId, ...] = ()


class Theft(Struct, frozen=True, kw_only=True):
    """It runs up to a player, takes the party's XP toward the next level, and flees."""

    escape_frames: Frames  # after the theft
    pays_levels: Annotated[int, Number(0, 5)] = 1
    drops: tuple[Annotated[str, Id("pickup")], ...] = ()


class Trait(Definition, frozen=True, kw_only=True):
    from_wave: Count = 1
    weight: Count = 10  # 0 for one that only an event brings
    hp_factor: Factor = ONE
    speed_factor: Factor = ONE
    turn_degrees: Annotated[int, Number(1, 21600)] = 720  # a second
    distance: Length = 0  # at which it circles, while it flies
    fall_share: Share = ONE // 3  # of full health, that a fall costs
    moves: tuple[BossMove, ...] = ()
    trail: SurfaceId | None = None  # is left while its guard is up, or always without one
    guard: EliteGuard | None = None
    regrowth: Regrowth | None = None
    theft: Theft | None = None

    def __post_init__(self) -> None:
        if any(move.stance == "air" or move.travel in ("take_off", "dive") for move in self.moves):
            raise ValueError("moves: an elite can leap and teleport, but not take off or dive")


class EliteOrder(Struct, frozen=True, kw_only=True):
    """An elite that an event or a scenario asks for. What is left out is drawn."""

    enemy: EnemyId = ""
    traits: tuple[TraitId, ...] = ()

    def __post_init__(self) -> None:
        if not len(set(self.traits)) == len(self.traits) <= MOST_TRAITS:
            raise ValueError(f"traits: expected at most {MOST_TRAITS} different ones")


TRAITS: Final = Section("elite", Trait, "elites", labels=DESCRIBED)
