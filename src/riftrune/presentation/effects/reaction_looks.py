"""Reads the `look` of each reaction: its colour, its particles and its drawings."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Annotated, Any, Final, NamedTuple

from msgspec import Struct

from riftrune.content.loader import is_built_in
from riftrune.engine.files.schema import Number, Place, PlacedError, decode_struct
from riftrune.engine.render.colors import Color
from riftrune.presentation.asset_reader import AssetReader, addresses_in, color_at
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.drawings.library import Drawing, Drawings
from riftrune.presentation.effects.move_looks import MoveLooks, ParticlesDef, looks_of, sprays_of
from riftrune.presentation.effects.particles import Spray
from riftrune.presentation.surfaces.looks import MOST_TILE_STEPS
from riftrune.sim.definitions.catalog import Asset, Catalog

DRAWINGS: Final = ("burst", "tile")  # the keys of a reaction's look that hold a drawing


class ReactionLookDef(Struct):
    """The keys of a reaction's look besides `inherits` and the drawings."""

    color: str = ""
    frames: Annotated[int, Number(1, 180)] = 32
    particles: tuple[ParticlesDef, ...] = ()
    flash: Annotated[float, Number(0, 1, 1000)] = 0.4
    shake: Annotated[int, Number(0, 12)] = 0  # in pixels


class ReactionLook(NamedTuple):
    color: Color | None  # None for that of the element that sets it off
    frames: int
    sprays: tuple[Spray, ...]
    flash: float
    shake: int
    burst: Drawing | None
    tile: Drawing | None


def _read(drawings: Drawings, values: dict[str, Any], place: Place) -> ReactionLook:
    burst = drawings.checked(Asset(values.pop("burst", []), place.at("burst")))
    tile = drawings.checked(Asset(values.pop("tile", []), place.at("tile")), MOST_TILE_STEPS)
    look = decode_struct(values, ReactionLookDef, place)
    color = color_at(look.color, place.at("color")) if look.color else None
    sprays = sprays_of(look.particles, place.at("particles"))
    return ReactionLook(color, look.frames, sprays, look.flash, look.shake, burst, tile)


@lru_cache(maxsize=4)
def _reader(looks: MoveLooks) -> AssetReader[ReactionLook]:
    return AssetReader(looks.catalog, "look", partial(_read, looks.drawings), "plain_reaction")


def reaction_look(looks: MoveLooks, reaction: str) -> ReactionLook:
    """Its drawings can be played only with `looks.drawings`."""
    return _reader(looks)[f"reaction.{reaction}"]


def prepare_reactions(catalog: Catalog) -> None:
    """Compile their drawings now, and not when they first play."""
    for reaction in catalog.reactions:
        reaction_look(looks_of(catalog), reaction.id)


def reaction_look_faults(catalog: Catalog, built_in: bool) -> Iterator[PlacedError]:
    reader = _reader(looks_of(catalog))
    for address in addresses_in(catalog, "reaction"):
        yield from reader.faults([address], built_in)
        burst = look.burst if (look := reader.to_check(address, built_in)) else None
        if burst and (built_in or not is_built_in(burst.source.place)):
            try:
                burst.check([Emitter(0, 0, radius=96)])
            except PlacedError as fault:
                yield fault
