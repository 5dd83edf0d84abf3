"""Reads the `look` of each elite's trait, field event and depth rule."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Annotated, Any, Final, NamedTuple

from msgspec import Struct

from riftrune.engine.files.schema import Number, Place, PlacedError, decode_struct
from riftrune.engine.render.colors import Color
from riftrune.presentation.asset_reader import AssetReader, addresses_in, color_at
from riftrune.presentation.drawings.library import Drawing, Drawings
from riftrune.presentation.effects.move_looks import MoveLooks, looks_of
from riftrune.sim.definitions.catalog import Asset, Catalog

DRAWINGS: Final = ("aura", "guard", "sky", "link")  # the keys of such a look that hold a drawing
_SECTIONS: Final = "elite", "event", "depth_rule"


class EncounterLookDef(Struct):
    """The keys of such a look besides `inherits` and the drawings."""

    color: str
    shake: Annotated[int, Number(0, 12)] = 0  # in pixels, while an event lasts


class EncounterLook(NamedTuple):
    color: Color
    shake: int
    aura: Drawing | None  # on an elite, or where a depth rule is about to act
    guard: Drawing | None  # on it while its guard is up, or while it regrows
    sky: Drawing | None  # over the picture, while an event lasts
    link: Drawing | None  # along a line between two whom a depth rule binds


def _read(drawings: Drawings, values: dict[str, Any], place: Place) -> EncounterLook:
    drawn = [drawings.checked(Asset(values.pop(key, []), place.at(key))) for key in DRAWINGS]
    look = decode_struct(values, EncounterLookDef, place)
    return EncounterLook(color_at(look.color, place.at("color")), look.shake, *drawn)


@lru_cache(maxsize=4)
def _reader(looks: MoveLooks) -> AssetReader[EncounterLook]:
    return AssetReader(looks.catalog, "look", partial(_read, looks.drawings), "plain_encounter")


def encounter_look(catalog: Catalog, address: str) -> EncounterLook:
    return _reader(looks_of(catalog))[address]


def prepare_encounters(catalog: Catalog) -> None:
    """Compile their drawings now, and not when they first show."""
    for address in addresses_in(catalog, *_SECTIONS):
        encounter_look(catalog, address)


def encounter_look_faults(catalog: Catalog, built_in: bool) -> Iterator[PlacedError]:
    return _reader(looks_of(catalog)).faults(addresses_in(catalog, *_SECTIONS), built_in)
