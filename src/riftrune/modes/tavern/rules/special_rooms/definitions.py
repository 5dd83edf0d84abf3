"""The rules of a special room as content: steps to do in order, deals to buy, and rewards."""

from typing import Annotated, Final, Literal

from msgspec import Struct, field

from riftrune.engine.files.schema import Id, Number
from riftrune.modes.tavern.rules.heroes.definitions import ItemId, Kind
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.creatures import EnemyId
from riftrune.sim.definitions.moves import Element
from riftrune.sim.definitions.statuses import StatusId
from riftrune.sim.definitions.tiles import SurfaceId
from riftrune.sim.units import FPS, Count

FIXTURE: Final = "fixture"  # the kind of tile of furniture and bars, which the room's look draws
MOST_STEPS: Final = 8
MOST_DEALS: Final = 8
MOST_ITEMS: Final = 4
MOST_STOCK: Final = 9

Marker = str  # a name from the legend of the room
Percent = Annotated[int, Number(0, 100)]
Seconds = Annotated[int, Number(0, 300, FPS)]  # in frames, typed in seconds


class RoomReward(Struct, frozen=True, kw_only=True):
    """A step pays its gold once and all else to each hero. A deal pays only its buyer."""

    gold: Count = 0
    items: tuple[ItemId, ...] = ()
    finds: tuple[Literal["gear", Kind], ...] = ()  # a random item of each of these kinds
    better: Annotated[int, Number(0, 2)] = 0  # tiers and upgrades of the finds
    heals_percent: Percent = 0
    refills: bool = False  # wands and ammunition
    status: StatusId | None = None
    status_frames: Seconds = field(default=0, name="status_seconds")  # 0 for the status's own

    def __post_init__(self) -> None:
        if len(self.items) + len(self.finds) > MOST_ITEMS:
            raise ValueError(f"expected at most {MOST_ITEMS} items and finds together")
        if self.status_frames and not self.status:
            raise ValueError("status_seconds: needs a status")


class Deal(Definition, frozen=True, kw_only=True):
    """Something that a special room sells. It has at most one price."""

    gold: Count = 0  # of what the buyer carries
    health_percent: Annotated[int, Number(0, 90)] = 0  # of the most that the buyer can have
    clock_frames: Seconds = field(default=0, name="clock_seconds")  # of the wave
    chance: Annotated[int, Number(1, 100)] = 100  # that it pays
    stock: Annotated[int, Number(1, MOST_STOCK)] = 1  # for each hero
    reward: RoomReward

    def __post_init__(self) -> None:
        if sum(map(bool, (self.gold, self.health_percent, self.clock_frames))) > 1:
            raise ValueError("expected at most one of gold, health_percent and clock_seconds")
        if self.reward == RoomReward():
            raise ValueError("reward: a deal has to give something")
        if len(self.reward.finds) > 1:
            raise ValueError("reward: a deal has at most one find, which its card shows")


class Step(Struct, frozen=True, kw_only=True, tag_field="type"):
    """One thing to do at every tile of a marker. A tagged subclass is a `type` in the files."""

    marker: Marker
    # From the first tile that is done. Then the step starts over.
    limit_frames: Seconds = field(default=0, name="seconds")
    surfaces: dict[Marker, SurfaceId] = field(default_factory=dict)  # restored until it is done
    opens: tuple[Marker, ...] = ()  # their blocks go, and their holes get ground
    reward: RoomReward = RoomReward()
    pays_at: Marker = ""  # if not at `marker`
    rescues: bool = False  # someone for the town; the reward is paid only if nobody is left


class Reach(Step, frozen=True, kw_only=True, tag="reach"):
    """A hero walks to each tile."""


class Fight(Step, frozen=True, kw_only=True, tag="fight"):
    """The room is barred, and enemies appear on the tiles."""

    count: Annotated[int, Number(0, 12)] = 0
    per_hero: Annotated[int, Number(0, 6)] = 0
    enemies: tuple[EnemyId, ...] = ()  # none stands for those of the dungeon
    miniboss: bool = False

    def __post_init__(self) -> None:
        if not (self.count or self.per_hero or self.miniboss):
            raise ValueError("a fight needs count, per_hero or miniboss")
        if self.limit_frames:
            raise ValueError("seconds: a fight cannot start over")


class Strike(Step, frozen=True, kw_only=True, tag="strike"):
    """A move of an element hits each tile."""

    element: Element
    burns: SurfaceId | None = None  # takes the place of a block, and passes on to the next tiles
    stand: Marker = "stand"
    aim: Marker = ""


class React(Step, frozen=True, kw_only=True, tag="react"):
    """A reaction takes place on each tile."""

    reaction: Annotated[str, Id("reaction")]
    any_tile: bool = False  # one is enough
    stand: Marker = "stand"
    aim: Marker = ""


class Cross(Step, frozen=True, kw_only=True, tag="cross"):
    """A hero gets to each tile over a hole. A bridge that is laid in the room does not end."""

    bridge: SurfaceId
    stand: Marker = "stand"
    aim: Marker = ""


# The sign of these names a spell that does it from `stand`, cast toward `aim` or else `marker`.
SpellStep = Strike | React | Cross


class SpecialDef(Definition, frozen=True, kw_only=True):
    """The rules of the room with the same id. Its deals are for sale once its steps are done."""

    steps: tuple[Step, ...] = ()
    deals: tuple[Annotated[str, Id("deal")], ...] = ()
    counter: Marker = "counter"  # where they are sold
    picks: Annotated[int, Number(0, 20)] = 0  # for each hero; 0 for as many as are in stock

    def __post_init__(self) -> None:
        if not (self.steps or self.deals):
            raise ValueError("expected steps or deals")
        for key, most in (("steps", MOST_STEPS), ("deals", MOST_DEALS)):
            if len(getattr(self, key)) > most:
                raise ValueError(f"{key}: expected at most {most}")
        if len(set(self.deals)) < len(self.deals):
            raise ValueError("deals: one is listed twice; give it a `stock` instead")
