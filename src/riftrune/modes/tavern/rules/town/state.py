"""The state of the town, and its events."""

from typing import Protocol, cast

from msgspec import field

from riftrune.modes.tavern.rules.floors import DUNGEONS
from riftrune.modes.tavern.rules.heroes.state import Item
from riftrune.modes.tavern.rules.town.definitions import TOWNS, TownConfig
from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector
from riftrune.sim.state import Record
from riftrune.sim.world import World


class Defence(Record):
    """A building on a plot. With no health left it is a wreck, which can be rebuilt."""

    plot: int
    at: Vector
    building: str
    hp: int
    paid: int  # for all its ranks
    rank: int = 1
    ready_frame: int = 0  # of play, on which it can act again
    is_pressed: bool = False  # a barricade with enemies near it


class Stock(Record):
    ware: str
    item: Item | None = None  # of which a buyer gets a copy
    buyers: list[int] = field(default_factory=list)  # a seat for each sale, if it has a limit


class Quest(Record):
    id: str
    subject: str = ""  # a theme, an enemy or an element, if its goal has one
    progress: int = 0


class Visit(Record):
    """The party's time on the present floor of one dungeon."""

    first_frame: int = 0
    kill_gold: int = 0  # that its enemies can still drop
    has_had_help: bool = False  # a potion was drunk, or a hero fell


class Town(Record):
    rescued: list[str] = field(default_factory=list)  # in the order in which they moved in
    wave: int = 0  # for which the shops and the board were stocked
    restock_frame: int = 0
    stock: list[Stock] = field(default_factory=list)
    notices: list[Quest] = field(default_factory=list)  # on the board
    quests: list[Quest] = field(default_factory=list)  # taken
    quests_done: int = 0
    defences: list[Defence] = field(default_factory=list)
    extensions: list[str] = field(default_factory=list)
    spent: int = 0  # in town, less refunds
    spent_on_defences: int = 0
    owed: int = 0  # to the treasury, at the start of the next wave
    visits: list[Visit] = field(default_factory=lambda: [Visit() for _ in DUNGEONS])


class _HasTown(Protocol):
    town: Town


def town_of(world: World) -> Town:
    return cast(_HasTown, world.mode.state).town


def config_of(world: World) -> TownConfig:
    return world.catalog[TOWNS]["tavern"]


class Rescued(Event, frozen=True):
    person: str


class Restocked(Event, frozen=True):
    pass


class InterestPaid(Event, frozen=True):
    """Interest and investments have gone into the treasury."""

    amount: int


class Bought(Event, frozen=True):
    player: int
    ware: str
    price: int


class HouseGrew(Event, frozen=True):
    extension: str


class DefenceEvent(Event, frozen=True):
    plot: int
    building: str


class DefenceBuilt(DefenceEvent, frozen=True):
    """It is new, or has a new rank."""

    rank: int


class DefenceMended(DefenceEvent, frozen=True):
    pass


class DefenceRemoved(DefenceEvent, frozen=True):
    pass


class DefenceHurt(DefenceEvent, frozen=True):
    origin: Vector


class DefenceFell(DefenceEvent, frozen=True):
    pass


class TownFired(Event, frozen=True):
    """A defence or a person has used an ability."""

    ability: str
    at: Vector
    target: Vector


class QuestEvent(Event, frozen=True):
    quest: str


class QuestTaken(QuestEvent, frozen=True):
    pass


class QuestDropped(QuestEvent, frozen=True):
    pass


class QuestDone(QuestEvent, frozen=True):
    gold: int
