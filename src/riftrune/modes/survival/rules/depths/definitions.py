"""The definitions of a depth, which is a level of difficulty, and of the rules that it adds."""

from typing import Annotated, Final

from msgspec import Struct

from riftrune.engine.files.schema import Id, Number
from riftrune.modes.coop.rules.challenge_definitions import DepthLevel
from riftrune.modes.survival.rules.enemies.elite_definitions import EliteOrder, Factor
from riftrune.modes.survival.rules.floor.definitions import FloorRuleId, Harm
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.catalog import DESCRIBED, Catalog, Section
from riftrune.sim.definitions.creatures import AttackId, EnemyId
from riftrune.sim.definitions.moves import Element
from riftrune.sim.definitions.statuses import StatusId
from riftrune.sim.units import FPS, ONE, TILE, Share

Delay = Annotated[int, Number(30, 600 * FPS)]
MOST_CALLS: Final = 4  # of one boss
MOST_WRAITHS: Final = 500
KINDS: Final = "twins", "wraiths", "resistance", "bodyguards", "hunter", "floor_rule"


class Tether(Struct, frozen=True, kw_only=True):
    attack: AttackId  # as which it counts
    harm: Harm
    every_frames: Delay
    longest: Annotated[int, Number(1, 32, TILE)]


class Twins(Struct, frozen=True, kw_only=True):
    """Each elite has a twin. One that is slain rises again, unless the other follows in time."""

    hp_factor: Factor = ONE
    rise_frames: Delay
    rise_share: Share  # of its full health
    tether: Tether | None = None


class Wraiths(Struct, frozen=True, kw_only=True):
    """Some of the enemies that fall come back, where they fell."""

    enemy: EnemyId
    one_in: Annotated[int, Number(1, 1000)]
    most: Annotated[int, Number(1, MOST_WRAITHS)]  # from one place at a time
    rise_frames: Delay
    stopped_by: tuple[Element, ...] = ()
    reach: Annotated[int, Number(1, 32, TILE)] = 8 * TILE  # of a cast that stops them


class Resistance(Struct, frozen=True, kw_only=True):
    """Again and again, the element that each player has used most becomes their weakest."""

    every_frames: Delay
    damage_factor: Share


class Bodyguards(Struct, frozen=True, kw_only=True):
    """A boss calls elites as its health falls, and has a status while one lives."""

    below: tuple[Share, ...]  # of its health
    hp_factor: Factor = ONE
    status: StatusId
    stagger: StatusId  # once they are slain

    def __post_init__(self) -> None:
        if not 1 <= len(self.below) <= MOST_CALLS:
            raise ValueError(f"below: expected 1 to {MOST_CALLS} shares")


class Hunter(EliteOrder, frozen=True, kw_only=True):
    """An elite that always comes back."""

    first_frames: Delay
    away_frames: Delay  # once it is slain, or a site is completed


class DepthRule(Definition, frozen=True, kw_only=True):
    twins: Twins | None = None
    wraiths: Wraiths | None = None
    resistance: Resistance | None = None
    bodyguards: Bodyguards | None = None
    hunter: Hunter | None = None
    floor_rule: FloorRuleId | None = None  # holds beside that of the theme

    def __post_init__(self) -> None:
        if sum(getattr(self, key) is not None for key in KINDS) != 1:
            raise ValueError(f"expected exactly one of: {', '.join(KINDS)}")

    @property
    def kind(self) -> str:
        return next(key for key in KINDS if getattr(self, key) is not None)


class Depth(Definition, frozen=True, kw_only=True):
    """Its rule and its modifiers also hold at every greater depth."""

    level: DepthLevel
    rule: Annotated[str, Id("depth_rule")] | None = None
    modifiers: tuple[Modifier, ...] = ()  # of each creature
    shards_percent: Annotated[int, Number(0, 1000)] = 100  # of what a run pays


DEPTHS: Final = Section("depth", Depth, "depths", labels=DESCRIBED)
DEPTH_RULES: Final = Section("depth_rule", DepthRule, "depth_rules", labels=DESCRIBED)


def depth_at(catalog: Catalog, level: int) -> Depth:
    """Of two entries for one level the later counts. A level without one has the nearest."""
    return min(reversed(catalog[DEPTHS].values()), key=lambda depth: abs(depth.level - level))


def depths_down_to(catalog: Catalog, level: int) -> list[Depth]:
    found = (depth_at(catalog, each) for each in range(level + 1))
    return [depth for each, depth in enumerate(found) if depth.level == each]


def rules_at(catalog: Catalog, level: int) -> list[DepthRule]:
    """Those in force, the deepest last."""
    names = dict.fromkeys(depth.rule for depth in depths_down_to(catalog, level))
    return [catalog[DEPTH_RULES][name] for name in names if name]
