"""The definition of a floor rule: what a theme's floor does by itself."""

from typing import Annotated, Final

from msgspec import Struct, field

from riftrune.engine.files.schema import Id, Number
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.catalog import DESCRIBED, Section
from riftrune.sim.definitions.creatures import AttackId
from riftrune.sim.definitions.moves import HitDef
from riftrune.sim.definitions.statuses import StatusId
from riftrune.sim.definitions.tiles import SurfaceId
from riftrune.sim.units import FPS, TILE

MOST_PULSES: Final = 60

FloorRuleId = Annotated[str, Id("floor_rule")]
_Size = Annotated[int, Number(0, 8, TILE)]
_Distance = Annotated[int, Number(0, 24, TILE)]


class Harm(Struct, frozen=True, kw_only=True):
    """What a patch does to a player in it, on each pulse. A hop avoids it."""

    damage_percent: Annotated[int, Number(0, 100)] = 0  # of full health
    push: _Size = 0
    pull: _Size = 0
    statuses: tuple[StatusId, ...] = ()


class FloorRule(Definition, frozen=True, kw_only=True):
    """Patches appear near the players. Each is shown for a while, and then acts."""

    attack: AttackId  # whose look and sound a patch has, and as which it counts
    every_frames: Annotated[int, Number(10, 60 * FPS)]
    distance: tuple[_Distance, _Distance]  # from a player
    radius: Annotated[int, Number(1, 8, TILE)]
    length: _Distance = 0
    warning_frames: Annotated[int, Number(30, 30 * FPS)]
    set_off_by_spells: bool = False  # one that touches it ends the warning
    pulses: Annotated[int, Number(1, MOST_PULSES)] = 1
    pulse_frames: Annotated[int, Number(10, 30 * FPS)] = 30
    surface: SurfaceId | None = None
    opens: _Size = 0  # the radius within which the floor breaks
    hit: HitDef | None = field(default=None, name="blow")  # on the enemies in it
    harm: Harm | None = None
    in_lairs: bool = False
    sight: _Distance = 0  # beyond which the picture is dark, or 0

    def __post_init__(self) -> None:
        if self.distance[0] > self.distance[1]:
            raise ValueError("distance: expected the nearest first, and then the farthest")
        if not (self.surface or self.opens or self.hit or self.harm):
            raise ValueError("a floor rule needs a 'surface', 'opens', a 'blow' or 'harm'")


FLOOR_RULES: Final[Section[FloorRule]] = Section(
    "floor_rule", FloorRule, "floor_rules", most_added=64, labels=DESCRIBED
)
