"""Reads the `look` of each of Survival's sites: its colour, its particles and its drawings."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Annotated, Any, Final, NamedTuple

from msgspec import Struct

from riftrune.engine.files.schema import Number, Place, PlacedError, decode_struct
from riftrune.presentation.asset_reader import AssetReader, addresses_in
from riftrune.presentation.drawings.library import Drawing, Drawings
from riftrune.presentation.effects.move_looks import MoveLooks, ParticlesDef, looks_of, sprays_of
from riftrune.presentation.effects.particles import Spray
from riftrune.sim.definitions.catalog import Asset, Catalog

DRAWINGS: Final = ("body", "burst")  # the keys of a site's look that hold a drawing


class SiteLookDef(Struct):
    """The keys of a site's look besides `inherits` and the drawings."""

    frames: Annotated[int, Number(1, 180)] = 44
    particles: tuple[ParticlesDef, ...] = ()


class SiteLook(NamedTuple):
    frames: int
    sprays: tuple[Spray, ...]
    body: Drawing | None
    burst: Drawing | None


def _read(drawings: Drawings, values: dict[str, Any], place: Place) -> SiteLook:
    body, burst = (drawings.checked(Asset(values.pop(key, []), place.at(key))) for key in DRAWINGS)
    look = decode_struct(values, SiteLookDef, place)
    return SiteLook(look.frames, sprays_of(look.particles, place.at("particles")), body, burst)


@lru_cache(maxsize=4)
def _reader(looks: MoveLooks) -> AssetReader[SiteLook]:
    return AssetReader(looks.catalog, "look", partial(_read, looks.drawings), "plain_site")


def site_look(looks: MoveLooks, site: str) -> SiteLook:
    """Its drawings can be played only with `looks.drawings`."""
    return _reader(looks)[f"site.{site}"]


def prepare_sites(catalog: Catalog) -> None:
    """Compile their drawings now, and not when they first show."""
    for site in catalog.entries["site"]:
        site_look(looks_of(catalog), site)


def site_look_faults(catalog: Catalog, built_in: bool) -> Iterator[PlacedError]:
    return _reader(looks_of(catalog)).faults(addresses_in(catalog, "site"), built_in)
