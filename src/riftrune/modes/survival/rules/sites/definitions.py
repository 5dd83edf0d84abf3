"""The definition of a site: where it appears, what wakes it, its task, price and reward."""

from typing import Annotated, Final, Literal

from msgspec import Struct

from riftrune.engine.files.schema import Id, Number
from riftrune.modes.coop.rules.definitions import Perk
from riftrune.sim.definitions.catalog import DESCRIBED, Section
from riftrune.sim.definitions.moves import Element
from riftrune.sim.units import FPS, TILE, Amount, Count

SiteId = Annotated[str, Id("site")]
SiteKind = Literal["chest", "shrine", "anvil", "trial", "treasure", "seal"]
Origin = Literal["field", "elite", "boss", "maze", "vault", "wall"]
Goal = Literal["hold", "falls", "perfects", "reactions", "elements", "unhurt", "champion", "race"]
Few = Annotated[int, Number(0, 5)]
Percent = Annotated[int, Number(0, 100)]
Radius = Annotated[int, Number(1, 12, TILE)]  # typed in tiles
MOST_FRAMES: Final = 120 * FPS


class Task(Struct, frozen=True, kw_only=True):
    """What must be done once a site is awake. `count` is in seconds for "hold" and "unhurt"."""

    goal: Goal
    count: Annotated[int, Number(1, 1000)] = 1
    per_wave: Amount = 0  # more to do
    frames: Annotated[int, Number(FPS, MOST_FRAMES)]
    radius: Radius = 4 * TILE  # of the circle to hold or to cast in
    summons_percent: Percent = 0  # of the wave's size, again and again
    pits: Annotated[int, Number(0, 8)] = 0  # open round the site


class Price(Struct, frozen=True, kw_only=True):
    health_percent: Annotated[int, Number(0, 99)] = 0  # of what the payer has left
    ambush_percent: Annotated[int, Number(0, 200)] = 0  # of the wave's size


class Reward(Struct, frozen=True, kw_only=True):
    """What each player gets."""

    prizes: Few = 0  # in one chest
    boons: Few = 0
    anvils: Few = 0
    rerolls: Few = 0
    skips: Few = 0
    banishments: Few = 0
    materials: Count = 0
    shards: Count = 0
    heals_percent: Percent = 0
    seconds: Annotated[int, Number(0, 60)] = 0  # on a maze's clock


class SiteDef(Perk, frozen=True, kw_only=True):
    """Its modifiers and abilities stay with whoever stood in it, for the rest of the run."""

    kind: SiteKind
    origin: Origin = "field"
    share: Count = 10  # of the sites of its origin
    first_wave: Count = 1
    wake: Literal["touch", "stand", "element"] = "stand"
    element: Element | None = None  # that wakes it; without one, each site draws its own
    radius: Radius = 3 * TILE // 2
    stand_frames: Annotated[int, Number(1, 10 * FPS)] = FPS
    lasts_frames: Annotated[int, Number(FPS, MOST_FRAMES)] = 35 * FPS  # on the field, unwoken
    task: Task | None = None
    price: Price = Price()
    reward: Reward = Reward()

    def __post_init__(self) -> None:
        if self.task and self.origin != "field":
            raise ValueError("task: only a site with the origin 'field' can have one")
        if self.kind == "chest" and self.origin == "field":
            raise ValueError("origin: a chest comes from an 'elite', 'boss', 'maze' or 'vault'")
        if (self.kind == "seal") != (self.origin == "wall"):
            raise ValueError("origin: a seal, and nothing else, has the origin 'wall'")
        if self.origin in ("elite", "boss") and self.kind != "chest":
            raise ValueError(f"origin: only a chest can have the origin '{self.origin}'")
        if self.kind == "chest" and self.wake != "touch":
            raise ValueError("wake: a chest is opened by 'touch'")


SITES: Final = Section("site", SiteDef, "sites", labels=DESCRIBED)
