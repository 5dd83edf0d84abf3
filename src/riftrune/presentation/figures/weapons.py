"""Reads and draws weapons. A model lists the parts and the animation clips of its attacks."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, Final, Literal, NamedTuple

from msgspec import Struct

from riftrune.engine.files.schema import Number, Place, decode_struct
from riftrune.engine.render.colors import WHITE, Color, from_hex, mix
from riftrune.presentation.asset_reader import AssetReader
from riftrune.presentation.figures import poses
from riftrune.presentation.figures.poses import Clip
from riftrune.sim.definitions.catalog import Catalog

_NODE_TINTS: Final = (
    (WHITE, 0.1),
    (WHITE, 0.6),
    (from_hex("#B860FF"), 0.85),
    (from_hex("#FF8A40"), 0.88),
)


CLIPS: Final = {
    "slash": poses.SLASH,
    "cleave": poses.CLEAVE,
    "thrust": poses.THRUST,
    "spin": poses.SPIN,
    "shoot": poses.SHOOT,
    "lob": poses.LOB,
    "pounce": poses.POUNCE,
    "brace": poses.BRACE,
}
MOST_PARTS: Final = 24

Form = Literal["edge", "rod", "plate", "gem", "halo", "bow"]
_ClipName = Literal["slash", "cleave", "thrust", "spin", "shoot", "lob", "pounce", "brace"]
_Length = Annotated[float, Number(-80, 80, 1000)]
_Nodes = Annotated[int, Number(0, 3)]


class WeaponPartDef(Struct):
    form: Form
    start: tuple[_Length, _Length]
    span: Annotated[float, Number(0, 30, 1000)]
    end: tuple[_Length, _Length] | None = None
    nodes: tuple[_Nodes, _Nodes] = (0, 3)  # the fewest and the most with which it shows
    mirrored: bool = False


class WeaponLookDef(Struct):
    """The keys of a weapon's look besides `inherits`."""

    parts: tuple[WeaponPartDef, ...]
    light: _ClipName = "slash"
    heavy: _ClipName = "cleave"
    special: _ClipName = "thrust"
    paired: bool = False


class WeaponPart(NamedTuple):
    """Runs from `start` to `end`, each (along, across) from the hand."""

    form: Form
    start: tuple[float, float]
    end: tuple[float, float]
    span: float
    nodes: range  # the numbers of nodes with which it shows


@dataclass(frozen=True, eq=False)
class WeaponModel:
    parts: tuple[WeaponPart, ...]
    light: Clip
    heavy: Clip
    special: Clip
    is_paired: bool  # one for each hand


def _read(values: dict[str, Any], place: Place) -> WeaponModel:
    look, parts = decode_struct(values, WeaponLookDef, place), []
    if len(look.parts) > MOST_PARTS:
        raise place.at("parts").error(f"has over {MOST_PARTS} entries")
    for part in look.parts:
        (a, b), (c, d), (fewest, most) = part.start, part.end or part.start, part.nodes
        for side in (1, -1) if part.mirrored else (1,):
            ends = (a, b * side), (c, d * side)
            parts.append(WeaponPart(part.form, *ends, part.span, range(fewest, most + 1)))
    clips = CLIPS[look.light], CLIPS[look.heavy], CLIPS[look.special]
    return WeaponModel(tuple(parts), *clips, look.paired)


@lru_cache(maxsize=4)
def models_of(catalog: Catalog) -> AssetReader[WeaponModel]:
    return AssetReader(catalog, "look", _read, "plain_weapon")


@lru_cache(maxsize=32)
def model_of(catalog: Catalog, weapon: str) -> WeaponModel:
    return models_of(catalog)[f"weapon.{weapon}"]


def glow_of(base: Color, nodes: int) -> Color:
    """Each node moves the glow on from the wielder's colour: paler, violet, then ember."""
    tint, share = _NODE_TINTS[min(nodes, 3)]
    return mix(base, tint, share)


class WeaponColors(NamedTuple):
    dark: Color
    glow: Color
    core: Color
    halo: float
