"""Reads the `look` of each surface: the colours and the outline of its pools, and its drawings."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Annotated, Any, Final, NamedTuple

import numpy as np
from msgspec import Struct

from riftrune.engine.files.schema import Number, Place, PlacedError, decode_struct
from riftrune.presentation.asset_reader import AssetReader, addresses_in, color_at
from riftrune.presentation.drawings.interpreter import Matrix
from riftrune.presentation.drawings.library import Drawing, Drawings
from riftrune.presentation.effects.move_looks import MoveLooks, looks_of
from riftrune.presentation.surfaces import mesh
from riftrune.sim.definitions.catalog import Asset, Catalog

DRAWINGS: Final = ("tile", "edge")  # the keys of a surface's look that hold a drawing
MOST_TILE_STEPS: Final = 3000  # of each, since hundreds are drawn at once

_COLORS: Final = ("color", "fill", "shore", "outline")
_Pixels = Annotated[float, Number(0, 8, 1000)]


class SurfaceLookDef(Struct):
    """The keys of a surface's look besides `inherits` and the drawings."""

    color: str = "white"  # of its drawings
    fill: str = "clear"
    shore: str = ""  # what the fill blends into at the outline
    outline: str = "clear"
    width: _Pixels = 1.5
    dash: Annotated[float, Number(0, 16, 1000)] = 0
    rounding: _Pixels = 6
    roughness: _Pixels = 0
    waves: _Pixels = 0
    facets: Annotated[float, Number(0, 1, 1000)] = 0


class SurfaceLook(NamedTuple):
    numbers: tuple[float, ...]  # the columns of `mesh` before FRAMES
    tile: Drawing | None
    edge: Drawing | None


def _read(drawings: Drawings, values: dict[str, Any], place: Place) -> SurfaceLook:
    tile, edge = (
        drawings.checked(Asset(values.pop(key, []), place.at(key)), MOST_TILE_STEPS)
        for key in DRAWINGS
    )
    look = decode_struct(values, SurfaceLookDef, place)
    colors = (color_at(getattr(look, key) or look.fill, place.at(key)) for key in _COLORS)
    outline = look.width, look.dash, look.rounding, look.roughness, look.waves, look.facets
    return SurfaceLook((*(channel for color in colors for channel in color), *outline), tile, edge)


@lru_cache(maxsize=4)
def _reader(looks: MoveLooks) -> AssetReader[SurfaceLook]:
    return AssetReader(looks.catalog, "look", partial(_read, looks.drawings), "plain_surface")


@lru_cache(maxsize=4)
def look_table(looks: MoveLooks) -> Matrix:
    """A row for each surface, as `mesh` reads it. It is valid only with `looks.drawings`."""
    rows = np.zeros((len(looks.catalog.surfaces), mesh.COLUMNS))
    for row, surface in zip(rows, looks.catalog.surfaces, strict=True):
        look = _reader(looks)[f"surface.{surface.id}"]
        starts = (each.start if each else mesh.NO_DRAWING for each in (look.tile, look.edge))
        row[:] = *look.numbers, max(1, surface.frames), *starts
    return rows


def surface_look_faults(catalog: Catalog, built_in: bool) -> Iterator[PlacedError]:
    return _reader(looks_of(catalog)).faults(addresses_in(catalog, "surface"), built_in)
