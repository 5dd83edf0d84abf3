"""The content section with the numbers of raids and invasions."""

from typing import Annotated, Final

from msgspec import Struct

from riftrune.engine.files.schema import Id, Number
from riftrune.modes.tavern.rules.foes.definitions import is_mortar
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.catalog import Catalog, PlaceOf, Section
from riftrune.sim.definitions.creatures import EnemyId
from riftrune.sim.units import FPS, ONE, PX, Count

MOST_STAGES: Final = 6

Period = Annotated[int, Number(FPS, 60 * 60 * FPS)]
Size = Annotated[int, Number(0, 30)]


class Escort(Struct, frozen=True, kw_only=True):
    """An enemy that joins raids from this growth of the portal on, whatever its theme."""

    enemy: EnemyId
    growth: Annotated[int, Number(0, 3)] = 0


class AssaultConfig(Definition, frozen=True, kw_only=True):
    raid_frames: Period  # from one raid to the next
    sooner_frames: Annotated[int, Number(0, 60 * FPS)]  # for each growth of the largest portal
    longest_quiet_frames: Period  # after which a raid comes even in an invasion
    warning_frames: Period
    stay_frames: Period  # after which the raiders withdraw
    place_hp: Annotated[int, Number(1, 10_000, ONE)]  # a tougher enemy takes several places
    raiders: Annotated[int, Number(1, 30)]
    raiders_per_growth: Size
    raiders_per_hero: Size  # after the first
    escorts: tuple[Escort, ...] = ()
    bounty: Count = 0  # gold for a beaten raid, and as much again for each growth
    march_speed: Annotated[int, Number(30, 300, PX // FPS)]
    rank_frames: Annotated[int, Number(10, 600)]  # from one pair of a column to the next
    stage_roads: tuple[Annotated[int, Number(1, 4)], ...]  # how many, in each stage
    stage_frames: Period  # at most, from one stage to the next
    stage_warning_frames: Period
    invaders: Size  # in a campaign so many join the red garrison, and these for each hero:
    invaders_per_hero: Size
    invader_percent: Annotated[int, Number(1, 1000)] = 100  # of their health and damage
    lord: Annotated[str, Id("boss")]

    def __post_init__(self) -> None:
        if not 1 <= len(self.stage_roads) <= MOST_STAGES:
            raise ValueError(f"stage_roads: expected 1 to {MOST_STAGES} stages")
        if len(self.escorts) > 12:
            raise ValueError("escorts: expected at most 12")
        if self.stage_warning_frames >= self.stage_frames:
            raise ValueError("stage_warning_frames: must be less than stage_frames")


def config_of(catalog: Catalog) -> AssaultConfig:
    return catalog[ASSAULTS]["tavern"]


def _check_assaults(catalog: Catalog, place_of: PlaceOf) -> None:
    for config in catalog[ASSAULTS].values():
        names = [escort.enemy for escort in config.escorts]
        if not all(catalog.enemies[name].speed or is_mortar(catalog, name) for name in names):
            place = place_of("assault", config.id).at("escorts")
            raise place.error("must all be able to walk, or shell the tavern")


ASSAULTS: Final[Section[AssaultConfig]] = Section(
    "assault", AssaultConfig, "assaults", check=_check_assaults
)
