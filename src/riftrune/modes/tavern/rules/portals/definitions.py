"""The content of the rift: its numbers and waves, the portals' twists, and the campaign's tiers."""

from functools import lru_cache
from typing import Annotated, Final

from msgspec import Struct

from riftrune.engine.files.schema import Number
from riftrune.modes.tavern.rules.heroes.state import MAX_LEVEL
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.catalog import DESCRIBED, Catalog, Section
from riftrune.sim.definitions.moves import Element
from riftrune.sim.definitions.tiles import SurfaceId, TileId
from riftrune.sim.units import TILE

MOST_DEPTH: Final = 3
MOST_WAVES: Final = 9

Percent = Annotated[int, Number(0, 100)]
Factor = Annotated[int, Number(1, 400)]  # in percent
Seconds = Annotated[int, Number(1, 3600)]
Respite = Annotated[int, Number(0, 300)]
Gold = Annotated[int, Number(0, 10_000)]


class Wave(Struct, frozen=True, kw_only=True):
    minutes: Annotated[int, Number(1, 60)]
    levels: tuple[Annotated[int, Number(1, MAX_LEVEL)], ...]  # of the rift, for equal times
    # Of every enemy that is made in this wave. They keep up with the heroes' gear and talents.
    health_percent: Annotated[int, Number(1, 1000)] = 100
    damage_percent: Annotated[int, Number(1, 1000)] = 100
    tavern_percent: Annotated[int, Number(1, 1000)] = 100  # of its health
    shell_percent: Factor = 100  # of the damage of mortars, on top of `damage_percent`
    raid_percent: Factor = 100  # of the number of raiders
    raid_portals: Annotated[int, Number(1, 4)] = 1  # that join one raid, at the most
    invasion_percent: Factor = 100  # of the invaders who join the red garrison

    def __post_init__(self) -> None:
        if not self.levels:
            raise ValueError("levels: expected at least one")


class Rift(Definition, frozen=True, kw_only=True):
    """The numbers of portals and floors, and from `waves` on those of the campaign."""

    grow_seconds: Seconds
    growth_percent: Percent  # more strength for each stage of growth
    depth_percents: tuple[Factor, Factor, Factor]  # the strength of each floor
    twist_percent: Percent  # of the portals that rise after the first ones
    danger_gold: Gold  # from a boss, for each point of danger above the first
    reward_gold: Gold  # for each floor of depth
    reward_xp_percent: Percent
    reward_repair_percent: Percent  # of the tavern's health
    waves: tuple[Wave, ...]
    # These three are of the cost of the party's level. Below a first floor, of the rift's at least.
    xp_percents: tuple[Factor, Factor, Factor]  # by depth
    red_xp_percent: Factor
    invasion_xp_percent: Factor
    exploring_xp_percent: Percent = 0  # of a floor's XP, which its rooms hold and not its boss
    special_room_weight: Annotated[int, Number(0, 20)] = 3  # in ordinary rooms
    xp_lead_levels: Annotated[int, Number(0, MAX_LEVEL)]  # above the rift's, at the most
    red_percent: Factor  # of the red garrison's tenfold strength, at the wave's last level
    repair_percent: Percent  # of the tavern's health, after an invasion
    # For a party of one, and of two, which has fewer to share the blows and none to spare:
    small_health_percents: tuple[Percent, Percent] = (100, 100)  # of what a wave adds
    small_damage_percents: tuple[Percent, Percent] = (100, 100)
    small_raid_seconds: tuple[Respite, Respite] = (0, 0)  # more between two raids
    small_xp_percents: tuple[Factor, Factor] = (100, 100)  # of a first floor's XP

    def __post_init__(self) -> None:
        if not 1 <= len(self.waves) <= MOST_WAVES:
            raise ValueError(f"waves: expected 1 to {MOST_WAVES}, found {len(self.waves)}")


class Twist(Definition, frozen=True, kw_only=True):
    """A rule for every floor behind a portal. Its keys can be combined."""

    surface: SurfaceId | None = None  # covers the floor, but for some islands
    sight: Annotated[int, Number(3, 14, TILE)] | None = None
    lit_by: Element | None = None  # a spell of it restores the full sight
    lit_seconds: Seconds = 8
    ground: TileId | None = None  # replaces that of the ordinary rooms
    tremor_frames: Annotated[int, Number(30, 3600)] | None = None  # between breaks near a hero
    seconds: Seconds | None = None  # to beat the boss, whose lair is on the map

    def __post_init__(self) -> None:
        if not (self.surface or self.sight or self.ground or self.seconds):
            raise ValueError("does nothing; give it a surface, sight, ground or seconds")
        if self.lit_by and not self.sight:
            raise ValueError("lit_by: needs a sight")
        if self.tremor_frames and not self.ground:
            raise ValueError("tremor_frames: needs a ground that can break")


class Tier(Definition, frozen=True, kw_only=True):
    """One more rule for the campaign. A tier also has the rules of all before it."""

    grow_percent: Annotated[int, Number(100, 400)] = 100  # of the portals' speed of growth
    twists_all: bool = False
    repairs: bool = True  # the tavern, after an invasion
    toll_percent: Percent = 0  # of the carried gold, for leaving a floor before its boss is beaten
    levels: Annotated[int, Number(0, 3)] = 0  # more for raids, invasions and the lord


RIFTS: Final = Section("rift", Rift, "rifts")
TWISTS: Final = Section("twist", Twist, "twists", labels=DESCRIBED)
TIERS: Final = Section("tier", Tier, "tiers", labels=DESCRIBED, most_added=5)
SECTIONS: Final = RIFTS, TWISTS, TIERS


def rift_of(catalog: Catalog) -> Rift:
    return catalog[RIFTS]["tavern"]


def tiers_up_to(catalog: Catalog, tier: int) -> list[Tier]:
    return list(catalog[TIERS].values())[:tier]


@lru_cache(maxsize=8)
def rules_at(catalog: Catalog, tier: int) -> Tier:
    """The rules of the first so many tiers together."""
    tiers = tiers_up_to(catalog, tier)
    return Tier(
        id="",
        grow_percent=100 + sum(each.grow_percent - 100 for each in tiers),
        twists_all=any(each.twists_all for each in tiers),
        repairs=all(each.repairs for each in tiers),
        toll_percent=min(100, sum(each.toll_percent for each in tiers)),
        levels=sum(each.levels for each in tiers),
    )
