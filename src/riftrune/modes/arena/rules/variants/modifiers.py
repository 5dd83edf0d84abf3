"""The types of modifier that a variant is made of, as data. `rule.py` maps each to its rules."""

from typing import Annotated, ClassVar, Literal

from msgspec import Struct

from riftrune.engine.files.schema import Number
from riftrune.modes.arena.rules.features import Feature
from riftrune.sim.combat.stats import Modifier, StatId
from riftrune.sim.definitions.creatures import AttackId, EnemyId
from riftrune.sim.definitions.moves import WeaponId
from riftrune.sim.definitions.statuses import StatusId
from riftrune.sim.definitions.tiles import SurfaceId, TileId
from riftrune.sim.units import FPS, ONE, PX, TILE, Share

Period = Annotated[int, Number(FPS // 4, 60 * FPS)]
Duration = Annotated[int, Number(1, 60 * FPS)]
Reach = Annotated[int, Number(0, 16, TILE)]
Pace = Annotated[int, Number(15, 600, PX // FPS)]  # typed in px/s


class VariantModifier(Struct, frozen=True, kw_only=True, tag_field="type"):
    """A tagged subclass is a `type` in the content files."""

    claim: ClassVar[str] = ""  # of the modifiers with one claim, a round can have only one

    @property
    def needs(self) -> tuple[Feature, ...]:
        return ()

    @property
    def removes(self) -> tuple[Feature, ...]:
        return ()


def _require_room(every_frames: int, *parts: int) -> None:
    if every_frames <= sum(parts) + 2:
        raise ValueError(f"every_frames: must be over {sum(parts) + 2}, to hold the other frames")


class Stats(VariantModifier, frozen=True, kw_only=True, tag="stats"):
    """Changes every fighter's stats."""

    stats: tuple[StatId, ...]
    flat: Annotated[int, Number(-500, 500, ONE)] = 0
    points: Annotated[int, Number(-100, 300, ONE)] = 0
    mult: Annotated[int, Number(0, 4, ONE)] = ONE

    @property
    def modifier(self) -> Modifier:
        return Modifier(self.stats, self.flat, self.points, self.mult)


class FullMagic(VariantModifier, frozen=True, kw_only=True, tag="full_magic"):
    @property
    def needs(self) -> tuple[Feature, ...]:
        return ("magic",)


class Forbid(VariantModifier, frozen=True, kw_only=True, tag="forbid"):
    what: Literal["magic", "weapons"]

    @property
    def needs(self) -> tuple[Feature, ...]:
        return ("weapons",) if self.what == "magic" else ("magic",)

    @property
    def removes(self) -> tuple[Feature, ...]:
        return (self.what,)


class OwnElement(VariantModifier, frozen=True, kw_only=True, tag="own_element"):
    """Deals each fighter an element, which stays charged."""

    claim = "charge"

    @property
    def needs(self) -> tuple[Feature, ...]:
        return ("magic",)


class DealWeapons(VariantModifier, frozen=True, kw_only=True, tag="deal_weapons"):
    """Lends each fighter a weapon for the round, or another every so often."""

    claim = "weapon"

    weapons: tuple[WeaponId, ...] = ()  # all, if none is listed
    every_frames: Period | None = None

    @property
    def needs(self) -> tuple[Feature, ...]:
        return ("weapons",)


class Lifesteal(VariantModifier, frozen=True, kw_only=True, tag="lifesteal"):
    share: Share  # of the damage that a fighter deals to another
    drain_per_second: Annotated[int, Number(0, 50, ONE)] = 0  # never knocks out

    @property
    def needs(self) -> tuple[Feature, ...]:
        return "health", "damage"


class Ground(VariantModifier, frozen=True, kw_only=True, tag="ground"):
    """Lays one kind of ground in the place of others."""

    claim = "ground"

    replaces: tuple[TileId, ...]
    tile: TileId


class Crack(VariantModifier, frozen=True, kw_only=True, tag="crack"):
    """Cracks the floor around a fighter."""

    when: Literal["hit", "dodge", "death"]
    radius: Annotated[int, Number(0, 4, TILE)]


class Erode(VariantModifier, frozen=True, kw_only=True, tag="erode"):
    """Opens holes, and cracks the tiles beside every hole."""

    claim = "ground"

    holes: Annotated[int, Number(0, 16)]
    every_frames: Period
    most_tiles: Annotated[int, Number(1, 64)]  # each time
    spares: Share  # of the arena's area, as floor

    @property
    def removes(self) -> tuple[Feature, ...]:
        return ("floor",)


class Cover(VariantModifier, frozen=True, kw_only=True, tag="cover"):
    """Keeps a surface on all the low ground that has no other."""

    claim = "surface"

    surface: SurfaceId


class Trail(VariantModifier, frozen=True, kw_only=True, tag="trail"):
    """Fighters leave a surface where they have walked."""

    surface: SurfaceId
    frames: Duration


class Wave(VariantModifier, frozen=True, kw_only=True, tag="wave"):
    """A band of a surface crosses the arena, from each side in turn."""

    surface: SurfaceId
    width: Annotated[int, Number(1, 8, TILE)]
    speed: Pace


class Slide(VariantModifier, frozen=True, kw_only=True, tag="slide"):
    """On slippery ground, a fighter's speed follows their steering slowly."""

    claim = "slide"

    frames: Annotated[int, Number(2, 60)]  # in which it would catch up at its first rate


class Wind(VariantModifier, frozen=True, kw_only=True, tag="wind"):
    speed: Pace
    every_frames: Period
    warning_frames: Duration
    frames: Duration

    def __post_init__(self) -> None:
        _require_room(self.every_frames, self.warning_frames, self.frames)


class Knockback(VariantModifier, frozen=True, kw_only=True, tag="knockback"):
    """Lengthens the push of every hit on a fighter, who then bounces off walls."""

    factor: Annotated[int, Number(1, 4, ONE)] = ONE
    least: Reach = 0

    @property
    def needs(self) -> tuple[Feature, ...]:
        return ("health",)


class Ricochet(VariantModifier, frozen=True, kw_only=True, tag="ricochet"):
    """Shots bounce off walls and ledges."""

    extra_range: Annotated[int, Number(0, 64, TILE)] = 0


class Chain(VariantModifier, frozen=True, kw_only=True, tag="chain"):
    """Ties each fighter to the next. A chain takes up its slack until it is `length` long."""

    claim = "chain"

    length: Annotated[int, Number(2, 32, TILE)]


class Swap(VariantModifier, frozen=True, kw_only=True, tag="swap"):
    """Each fighter takes the place of another."""

    every_frames: Period
    warning_frames: Duration

    def __post_init__(self) -> None:
        _require_room(self.every_frames, self.warning_frames)


class Darkness(VariantModifier, frozen=True, kw_only=True, tag="darkness"):
    """Gives a status to whoever neither acts nor is near an opponent, except during a flash."""

    claim = "darkness"

    status: StatusId
    sight: Reach
    every_frames: Period
    flash_frames: Duration

    def __post_init__(self) -> None:
        _require_room(self.every_frames, self.flash_frames)


class Strikes(VariantModifier, frozen=True, kw_only=True, tag="strikes"):
    """An attack that belongs to nobody falls on or near a fighter."""

    attack: AttackId
    on: Literal["anyone", "healthiest"]
    spread: Reach = 0
    every_frames: Period

    @property
    def needs(self) -> tuple[Feature, ...]:
        return ("health",) if self.on == "healthiest" else ()


class Trigger(VariantModifier, frozen=True, kw_only=True, tag="trigger"):
    """A fighter makes an attack of their own, on the spot."""

    when: Literal["dodge", "cast", "death"]
    attack: AttackId


class RedLight(VariantModifier, frozen=True, kw_only=True, tag="red_light"):
    """Once in each period, at a random moment, an attack falls on whoever walks or dodges."""

    claim = "light"

    attack: AttackId
    every_frames: Period
    warning_frames: Duration
    frames: Duration

    def __post_init__(self) -> None:
        _require_room(self.every_frames, self.warning_frames, self.frames)


class Bomb(VariantModifier, frozen=True, kw_only=True, tag="bomb"):
    """One fighter carries a bomb, and passes it on by a hit or a touch."""

    claim = "bomb"

    attack: AttackId
    fuse_frames: Period
    rest_frames: Duration  # before the next one


class Horde(VariantModifier, frozen=True, kw_only=True, tag="horde"):
    """Packs of creatures come in, and go for the nearest fighter."""

    claim = "horde"

    enemies: tuple[EnemyId, ...]
    every_frames: Period
    pack: Annotated[int, Number(1, 8)] = 5  # those with an attack come as few as in Survival
    most: Annotated[int, Number(1, 20)]  # they have rows before the crowd, which are few

    def __post_init__(self) -> None:
        if not self.enemies:
            raise ValueError("enemies: name at least one")
