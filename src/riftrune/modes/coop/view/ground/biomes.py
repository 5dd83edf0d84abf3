"""Biomes: the colours and ornaments of a co-op floor, read from `biomes.toml`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color, from_hex
from riftrune.presentation.creatures.shapes import Sketch, materials_of


class Biome(NamedTuple):
    id: str
    ground: Color
    vein: Color
    second: Color
    fog: Color
    light: Color
    paving: str
    veins: float
    drift: tuple[float, float]
    ornaments: tuple[str, ...]
    litter: tuple[str, ...]

    def sketch(self, text: str) -> Canvas:
        sketch, materials = Sketch(), materials_of(self.vein, self.second)
        for line in text.split(";"):
            sketch.draw(line, materials, is_mirrored=False)
        return sketch.canvas


@cache
def biomes() -> tuple[Biome, ...]:
    return biomes_in(Path(__file__).with_suffix(".toml"))


def biomes_in(file: Path) -> tuple[Biome, ...]:
    tables = tomllib.loads(file.read_text("utf-8"))
    return tuple(
        Biome._make([name, *(_read(table[key]) for key in Biome._fields[1:])])
        for name, table in tables.items()
    )


def biome_at(number: int) -> Biome:
    """Survival's biome with this number. After the last comes the first again."""
    return biomes()[number % len(biomes())]


def _read(value: object) -> object:
    if isinstance(value, str) and value.startswith("#"):
        return from_hex(value)
    return tuple(value) if isinstance(value, list) else value
