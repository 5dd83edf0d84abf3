"""The eight themes of Survival, read from `themes.toml`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color, from_hex
from riftrune.presentation.creatures.shapes import Sketch, inks_of


class Realm(NamedTuple):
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
        sketch, inks = Sketch(), inks_of(self.vein, self.second)
        for line in text.split(";"):
            sketch.draw(line, inks, is_mirrored=False)
        return sketch.canvas


@cache
def realms() -> tuple[Realm, ...]:
    return realms_in(Path(__file__).with_suffix(".toml"))


def realms_in(file: Path) -> tuple[Realm, ...]:
    tables = tomllib.loads(file.read_text("utf-8"))
    return tuple(
        Realm._make([name, *(_read(table[key]) for key in Realm._fields[1:])])
        for name, table in tables.items()
    )


def realm_at(number: int) -> Realm:
    """After the last comes the first again."""
    return realms()[number % len(realms())]


def _read(value: object) -> object:
    if isinstance(value, str) and value.startswith("#"):
        return from_hex(value)
    return tuple(value) if isinstance(value, list) else value
