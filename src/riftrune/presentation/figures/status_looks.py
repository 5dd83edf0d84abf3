"""Reads how each status shows: an aura on a fighter, and a tint on a creature of the crowd."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Annotated, Any, Final, NamedTuple

from msgspec import Struct

from riftrune.content.loader import is_built_in
from riftrune.engine.files.schema import Number, Place, PlacedError, decode_struct
from riftrune.engine.render.colors import Color
from riftrune.presentation.asset_reader import AssetReader, addresses_in, color_at
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.drawings.library import Drawing
from riftrune.presentation.effects.move_looks import looks_of
from riftrune.sim import status_sets
from riftrune.sim.definitions.catalog import Asset, Catalog
from riftrune.sim.rows import Body

MOST_AURAS: Final = 8  # on one fighter
DRAWINGS: Final = ("aura",)  # the keys of a status's look that hold a drawing

_MOST_PREPARED: Final = 32
_Factor = Annotated[float, Number(0, 2, 1000)]


class StatusLookDef(Struct):
    """The keys of a status's look besides `inherits` and `aura`."""

    dye: str = ""  # a colour that a fighter's figure takes on
    tint: tuple[_Factor, _Factor, _Factor] | None = None  # multiplies a creature's colours
    whiten: Annotated[float, Number(0, 1, 1000)] = 0
    priority: Annotated[int, Number(0, 1000)] = 0  # the highest of a creature's tints shows
    ink: bool = False  # blots out the edges of a co-op player's picture


class StatusLook(NamedTuple):
    aura: Drawing | None
    dye: Color | None
    tint: tuple[float, float, float] | None
    whiten: float
    priority: int
    is_ink: bool


def _read(catalog: Catalog, values: dict[str, Any], place: Place) -> StatusLook:
    typed = values.pop("aura", [])
    look = decode_struct(values, StatusLookDef, place)
    aura = looks_of(catalog).drawings.of(Asset(typed, place.at("aura"))) if typed != [] else None
    if aura:
        aura.check(samples=())  # the preloader calls this, and must not paint
    dye = color_at(look.dye, place.at("dye")) if look.dye else None
    return StatusLook(aura, dye, look.tint, look.whiten, look.priority, look.ink)


@lru_cache(maxsize=4)
def status_looks_of(catalog: Catalog) -> AssetReader[StatusLook]:
    return AssetReader(catalog, "look", partial(_read, catalog), "plain_status")


def looks_on(catalog: Catalog, body: Body) -> tuple[StatusLook, ...]:
    """Those of its statuses. One that is not listed shows only if it has a look."""
    return _looks_of_set(catalog, status_sets.bits_of(body))


@lru_cache(maxsize=64)
def _looks_of_set(catalog: Catalog, bits: int) -> tuple[StatusLook, ...]:
    looks = status_looks_of(catalog)
    found = (
        looks[f"status.{status.id}"] if status.listed else looks.get(f"status.{status.id}")
        for number, status in enumerate(catalog.statuses)
        if bits >> number & 1
    )
    return tuple(filter(None, found))


def prepare_auras(catalog: Catalog) -> None:
    """Compile the first ones now, and not when they first show."""
    for status in catalog.statuses[:_MOST_PREPARED]:
        status_looks_of(catalog).get(f"status.{status.id}")


def status_look_faults(catalog: Catalog, built_in: bool) -> Iterator[PlacedError]:
    looks = status_looks_of(catalog)
    is_required = {f"status.{status.id}": status.listed for status in catalog.statuses}
    is_required |= dict.fromkeys(addresses_in(catalog, "chest", "variant"), False)  # with auras
    for address in is_required:
        yield from looks.faults([address], built_in, is_required[address])
        aura = look.aura if (look := looks.to_check(address, built_in)) else None
        if aura and (built_in or not is_built_in(aura.source.place)):
            try:
                aura.check([Emitter(0, 0)])
            except PlacedError as fault:
                yield fault
