"""Reads the `look` of the Tavern's special rooms: the drawings of a floor and its markers."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any, Final, NamedTuple

from msgspec import Struct, field

from riftrune.engine.files.schema import Place, PlacedError, decode_struct, table
from riftrune.presentation.asset_reader import AssetReader, addresses_in
from riftrune.presentation.drawings.library import Drawing, Drawings
from riftrune.presentation.effects.move_looks import MoveLooks, looks_of
from riftrune.sim.definitions.catalog import Asset, Catalog

DRAWINGS: Final = ("floor",)  # the keys of the look that hold a drawing
MOST_STEPS: Final = 6000  # of a marker's drawing, which is drawn on each of its tiles


class SpecialLookDef(Struct):
    """The keys of a special room's look besides `inherits` and `floor`."""

    markers: dict[str, str] = field(default_factory=dict)  # or any other form of a drawing


class SpecialLook(NamedTuple):
    floor: Drawing | None
    markers: dict[str, Drawing | None]


def _read(drawings: Drawings, values: dict[str, Any], place: Place) -> SpecialLook:
    floor = drawings.checked(Asset(values.pop("floor", []), place.at("floor")))
    typed = table(values.pop("markers", {}), place.at("markers"))
    decode_struct(values, SpecialLookDef, place)
    assets = {name: Asset(value, place.at("markers", name)) for name, value in typed.items()}
    return SpecialLook(floor, {n: drawings.checked(one, MOST_STEPS) for n, one in assets.items()})


@lru_cache(maxsize=4)
def _reader(looks: MoveLooks) -> AssetReader[SpecialLook]:
    return AssetReader(looks.catalog, "look", partial(_read, looks.drawings), "plain_special")


def special_look(looks: MoveLooks, special: str) -> SpecialLook:
    """Its drawings can be played only with `looks.drawings`."""
    return _reader(looks)[f"special.{special}"]


def prepare_specials(catalog: Catalog) -> None:
    """Compile their drawings now, and not when they first show."""
    for special in catalog.entries["special"]:
        special_look(looks_of(catalog), special)


def special_look_faults(catalog: Catalog, built_in: bool) -> Iterator[PlacedError]:
    return _reader(looks_of(catalog)).faults(addresses_in(catalog, "special"), built_in)
