"""Biomes: the colours and ornaments of a co-op floor, as the look of a dungeon or of a boss."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, Final, Literal

from msgspec import Struct

from riftrune.engine.files.schema import Number, Place, PlacedError, decode_struct
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color
from riftrune.presentation.asset_reader import AssetReader, addresses_in, color_at, with_parents
from riftrune.presentation.creatures.shapes import Sketch, areas_of, materials_of
from riftrune.sim.definitions.catalog import Asset, Catalog

MOST_SKETCHES: Final = 8  # of the ornaments, and of the litter
MOST_AREA_PX: Final = 60_000  # of one
_REACH_PX: Final = 72

Paving = Literal["flagstones", "bricks", "diamonds", "scales", "shards", "cells", "honeycomb"]
_Speed = Annotated[float, Number(-4, 4, 1000)]


class BiomeDef(Struct):
    """The keys of a biome besides `inherits`."""

    ground: str
    vein: str
    second: str
    fog: str
    light: str
    ornaments: tuple[str, ...]  # stand on walls
    litter: tuple[str, ...]  # lies on the floor
    paving: Paving = "flagstones"
    veins: Annotated[float, Number(0, 1, 1000)] = 0.15  # the share of the joints that glow
    drift: tuple[_Speed, _Speed] = (0.2, -0.1)  # of the weather, in pixels a frame


@dataclass(frozen=True, eq=False)
class Biome:
    id: str  # of the look or the entry that gave its ground's colour
    ground: Color
    vein: Color
    second: Color
    fog: Color
    light: Color
    paving: Paving
    veins: float
    drift: tuple[float, float]
    ornaments: tuple[Canvas, ...]
    litter: tuple[Canvas, ...]


def _read(values: dict[str, Any], place: Place) -> Biome:
    look = decode_struct(values, BiomeDef, place)
    ground, vein, second, fog, light = (
        color_at(getattr(look, key), place.at(key))
        for key in ("ground", "vein", "second", "fog", "light")
    )

    def sketch(text: str, at: Place) -> Canvas:
        drawn = Sketch()
        drawn.draw(text, materials_of(vein, second), at)
        if any(max(abs(p.real), abs(p.imag)) + reach > _REACH_PX for p, reach in drawn.hull):
            raise at.error(f"reaches over {_REACH_PX} pixels from its middle")
        if areas_of(drawn.canvas.rows()).sum() > MOST_AREA_PX:
            raise at.error(f"covers over {MOST_AREA_PX:,} pixels")
        return drawn.canvas

    def sketches(key: str, texts: tuple[str, ...]) -> tuple[Canvas, ...]:
        if not 1 <= len(texts) <= MOST_SKETCHES:
            raise place.at(key).error(f"expected 1 to {MOST_SKETCHES} entries, found {len(texts)}")
        return tuple(sketch(text, place.at(key, index)) for index, text in enumerate(texts))

    drawn = sketches("ornaments", look.ornaments), sketches("litter", look.litter)
    name, paving = str(place.at("ground").path[1]), (look.paving, max(look.veins, 0.001))
    return Biome(name, ground, vein, second, fog, light, *paving, look.drift, *drawn)


class Biomes:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._reader = AssetReader(catalog, "look", _read, "plain_biome")
        bosses = [boss for boss in catalog.entries["boss"].values() if boss.wave]
        bosses.sort(key=lambda boss: boss.wave)
        self._of_bosses = [self._asset_of(f"boss.{boss.id}") for boss in bosses]

    def of_dungeon(self, theme: str | None) -> Biome:
        """That of one of the Tavern's dungeons, or of its land for None."""
        land = addresses_in(self._catalog, "adventure")[0]
        return self._reader[f"haunt.{theme}" if theme else land]

    def of_stage(self, number: int) -> Biome:
        """That of Survival's waves up to a boss. One more follows the last, and then the first."""
        number %= len(self._of_bosses) + 1
        if number == len(self._of_bosses):
            return self._reader[addresses_in(self._catalog, "pacing")[0]]
        # A boss without one continues that of the boss before it.
        own = (self._reader.of(asset) for asset in self._of_bosses[number::-1] if asset)
        return next(filter(None, own), None) or self._reader["plain_biome"]

    def of_stages(self) -> list[Biome]:
        return [self.of_stage(number) for number in range(len(self._of_bosses) + 1)]

    def faults(self, built_in: bool = False) -> Iterator[PlacedError]:
        addresses = addresses_in(self._catalog, "haunt", "adventure", "pacing")
        yield from self._reader.faults(addresses, built_in)
        for asset in filter(None, self._of_bosses):
            yield from self._reader.faults_of(asset, built_in)

    def _asset_of(self, boss: str) -> Asset | None:
        looks = self._catalog.assets["look"]
        with suppress(PlacedError, KeyError):  # the boss's figure reports a broken look
            values, place = with_parents(looks, looks[boss], "look")
            return Asset(values["biome"], place.at("biome"))
        return None


@lru_cache(maxsize=4)
def biomes_of(catalog: Catalog) -> Biomes:
    return Biomes(catalog)
