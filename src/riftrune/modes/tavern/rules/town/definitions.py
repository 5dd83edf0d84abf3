"""The town's content: people, wares, buildings, quests and the extensions of the house."""

from typing import Annotated, Final, Literal

from msgspec import Struct

from riftrune.engine.files.schema import Id, Number
from riftrune.modes.coop.rules.definitions import AbilityId
from riftrune.modes.tavern.rules.heroes.definitions import ItemEffect, ItemId, Kind, Percent
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.catalog import DESCRIBED, Section
from riftrune.sim.definitions.tiles import SurfaceId
from riftrune.sim.units import FPS, TILE

PersonId = Annotated[str, Id("person")]
Price = Annotated[int, Number(0, 100_000)]
Coordinate = Annotated[int, Number(-12, 12, TILE)]  # from the tavern's middle
Reach = Annotated[int, Number(0, 16, TILE)]
Cooldown = Annotated[int, Number(12, 60 * FPS)]
PlotKind = Literal["gate", "rune", "tower"]
Service = Literal[
    "repair_tavern", "repair_defences", "shield_tavern", "fortify", "upgrade", "inscribe", "invest"
]
Goal = Literal[
    "bounty",
    "depth",
    "overgrown",
    "swift",
    "dry",
    "slay",
    "react",
    "sneak",
    "element",
    "plunge",
    "explore",
    "carry",
    "rescue",
    "defences",
]

MOST_RANKS: Final = 3
_ON_GEAR: Final = "upgrade", "inscribe"


class TownConfig(Definition, frozen=True, kw_only=True):
    """The gold of dungeons, and the rules that all shops, plots and quests share."""

    room_gold: Price  # lies about a first floor
    room_piles: Annotated[int, Number(1, 16)]
    kill_gold: Price  # that one enemy drops
    kill_percent: Percent  # of the enemies
    most_kill_gold: Price  # of a floor, so that summoned enemies are no source without end
    boss_gold: Price
    red_percent: Annotated[int, Number(0, 1000)]  # of these, in the red dungeon
    depth_percents: tuple[Annotated[int, Number(0, 1000)], ...]  # of these, on each floor
    restock_frames: Annotated[int, Number(60 * FPS, 3600 * FPS)]  # unless a new wave comes first
    repair_percent: Percent  # of what a defence has cost, to mend it from a wreck
    refund_percent: Percent
    wave_damage_percent: Percent = 0  # of what a wave adds to enemies' health, for the defences
    notices: Annotated[int, Number(0, 8)]  # on the board in each wave
    most_quests: Annotated[int, Number(0, 3)]  # at once
    board_at: tuple[Coordinate, Coordinate]

    def __post_init__(self) -> None:
        if not self.depth_percents:
            raise ValueError("depth_percents: expected at least one")


class Person(Definition, frozen=True, kw_only=True):
    at: tuple[Coordinate, Coordinate]  # their stall
    is_captive: bool = False  # lives in town only once rescued from a dungeon
    specials: Annotated[int, Number(0, 8)] = 0  # wares drawn for each wave, beside the staples
    interest_percent: Percent = 0  # on the treasury, at the start of a wave
    most_interest: Price = 100
    mends_percent: Percent = 0  # of each standing defence, in every minute of peace
    ability: AbilityId | None = None  # with which they defend the yard
    reach: Reach = 8 * TILE
    cooldown_frames: Cooldown = FPS


class Ware(ItemEffect, frozen=True, kw_only=True):
    """An item, rolled gear, a service, or a brew whose effect lasts for one trip below."""

    seller: PersonId
    price: Price
    is_staple: bool = False  # is on sale in every wave
    stock: Annotated[int, Number(0, 99)] = 1  # in each wave; 0 for no limit
    item: ItemId | None = None
    gear: tuple[Kind, ...] = ()
    service: Service | None = None
    slot: Literal["melee", "ranged", "armour"] | None = None
    amount: Annotated[int, Number(0, 1000)] = 0

    def __post_init__(self) -> None:
        if sum(map(bool, (self.item, self.gear, self.service, self.is_brew))) != 1:
            raise ValueError("give one of 'item', 'gear' and 'service', or a brew's effect")
        if bool(self.slot) != (self.service in _ON_GEAR):
            raise ValueError(f"slot: is for the services {' and '.join(_ON_GEAR)}, which need it")
        if self.service in ("fortify", "invest") and not self.stock:
            raise ValueError(f"stock: the service {self.service!r} needs a limit")

    @property
    def is_brew(self) -> bool:
        return bool(self.modifiers or self.powers or self.abilities)

    @property
    def is_personal(self) -> bool:
        """Whether it serves the buyer alone. Its stock is then for each hero."""
        return bool(self.item or self.gear or self.slot)


class Rank(Struct, frozen=True, kw_only=True):
    price: Price
    hp: Annotated[int, Number(1, 100_000)]  # against raiders of its own level
    ability: AbilityId | None = None  # used at an enemy within `reach`
    cooldown_frames: Cooldown = FPS
    reach: Reach = 8 * TILE


class Building(Definition, frozen=True, kw_only=True):
    plot: PlotKind  # one on a gate holds back whatever walks
    ranks: tuple[Rank, ...]
    needs: PersonId | None = None  # to live in town
    surface: SurfaceId | None = None  # laid on the bare ground within `reach`, with each use

    def __post_init__(self) -> None:
        if not 1 <= len(self.ranks) <= MOST_RANKS:
            raise ValueError(f"ranks: expected 1 to {MOST_RANKS}, found {len(self.ranks)}")


class QuestKind(Definition, frozen=True, kw_only=True):
    goal: Goal
    count: Annotated[int, Number(1, 10_000)] = 1
    limit: Annotated[int, Number(0, 3600)] = 0  # the depth, the growth or the seconds
    gold: Price
    prize: ItemId | None = None  # for each hero
    first_wave: Annotated[int, Number(1, 1000)] = 1


class Extension(Definition, frozen=True, kw_only=True):
    """A part that the house gains once so much has been spent on defences."""

    spent: Price
    hp_percent: Percent  # added to the tavern's health


TOWNS: Final = Section("town", TownConfig, "towns")
PEOPLE: Final = Section(
    "person",
    Person,
    "people",
    most_added=32,
    labels=(*DESCRIBED, "greeting_description", "worry_description"),
)
WARES: Final = Section("ware", Ware, "wares", most_added=256, labels=DESCRIBED)
BUILDINGS: Final = Section(
    "building", Building, "buildings", most_added=64, labels=(*DESCRIBED, "last_rank_description")
)
QUESTS: Final = Section("quest", QuestKind, "quests", labels=DESCRIBED)
EXTENSIONS: Final = Section("extension", Extension, "extensions", most_added=16, labels=DESCRIBED)
SECTIONS: Final = TOWNS, PEOPLE, WARES, BUILDINGS, QUESTS, EXTENSIONS
