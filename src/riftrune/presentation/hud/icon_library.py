"""Reads a catalog's icons: line drawings on a grid from -10 to 10, each with a colour."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import Any, Final

from msgspec import Struct

from riftrune.engine.errors import unknown
from riftrune.engine.files.schema import Place, PlacedError, decode_struct
from riftrune.engine.render.colors import Color, shade
from riftrune.presentation import palette
from riftrune.presentation.asset_reader import AssetReader, addresses_in, color_at, numbers_in
from riftrune.presentation.strokes import RUNES
from riftrune.sim.definitions.catalog import Catalog

MOST_SHAPES: Final = 64  # each segment of a line counts
LARGEST: Final = 20  # of a place or a length
# Each with the names of its numbers. A line has any number of points.
MARKS: Final = {
    "line": "x y x y ...",
    "ring": "x y radius",
    "dot": "x y radius",
    "arc": "x y radius start sweep",
    "shard": "x y front back span angle",
    "star": "x y radius inner points angle",
}
_NOT_LENGTHS: Final = ("start", "sweep", "angle", "points")
_SECTIONS_WITH_ICONS: Final = (
    *("skill", "card", "upgrade", "pickup", "spell", "weapon", "node"),
    *("item", "role", "structure", "chest", "elite", "event", "variant", "character"),
    *("person", "ware", "building", "quest"),
    *("special", "deal"),
    *("floor_rule", "site", "depth_rule", "twist", "tier"),
)
# The true colours of these two are too dark for a thin line on black.
_ELEMENT_COLORS: Final = palette.ELEMENTS | {
    "shadow": palette.SHADOW_OUTLINE,
    "earth": shade(palette.ELEMENTS["earth"], 1.35),
}

IconShape = tuple[str, tuple[float, ...]]


class IconDef(Struct):
    """The keys of an icon besides `inherits`."""

    marks: tuple[str, ...]
    color: str = ""


@dataclass(frozen=True, eq=False)
class Icon:
    shapes: tuple[IconShape, ...]
    color: Color = palette.NEUTRAL
    has_own_color: bool = False


def element_color(element: str | None) -> Color:
    """The element's colour, as it reads on the HUD."""
    return _ELEMENT_COLORS.get(element or "", palette.NEUTRAL)


class Icons:
    """By name, or by an entry's address, as in "skill.aura". There is one for any address."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._reader = AssetReader(catalog, "icon", _read, "special")
        self._found: dict[tuple[str, str, Color | None], Icon] = {}

    def __getitem__(self, address: str) -> Icon:
        return self.get(address)

    def get(self, address: str, fallback: str = "", color: Color | None = None) -> Icon:
        """`fallback` names the icon for an entry without one, and `color` is for one without."""
        if (key := (address, fallback, color)) not in self._found:
            section, _, name = address.rpartition(".")
            if section == "spell" and (spell := self._catalog.spells.get(name)):
                fallback, color = spell.element or "special", element_color(spell.element)
            elif section == "reaction" and name in self._catalog.reaction_number:
                cause = self._catalog.reactions[self._catalog.reaction_number[name]].by[0]
                fallback, color = cause, element_color(cause)
            elif section == "surface":
                elements = self._catalog.elements.values()
                fallback = next((one.id for one in elements if one.surface == name), fallback)
                color = element_color(fallback)
            elif section == "weapon":
                fallback = "plain_weapon"
            elif address in _ELEMENT_COLORS:
                color = _ELEMENT_COLORS[address]
            icon = self._reader.get(address) or self._reader.get(fallback) or self._guess(name)
            is_colored = icon.has_own_color or not color
            self._found[key] = icon if is_colored else replace(icon, color=color or icon.color)
        return self._found[key]

    def faults(self, built_in: bool = False) -> Iterator[PlacedError]:
        catalog = self._catalog
        required = addresses_in(catalog, *_SECTIONS_WITH_ICONS, "element", "surface", "reaction")
        required += (f"status.{status.id}" for status in catalog.statuses if status.listed)
        required += (f"ability.{name}" for name in catalog.ultimates)
        for role in catalog.entries["role"].values():
            required += (f"ability.{name}" for name in role.abilities)
        addresses = dict.fromkeys((*catalog.assets["icon"], *required, *palette.ELEMENTS))
        return self._reader.faults(addresses, built_in)

    def _guess(self, name: str) -> Icon:
        """The icon of the id or of a word in it, or else a rune."""
        for word in (name, *name.split("_")):
            for address in (*(f"{section}.{word}" for section in _SECTIONS_WITH_ICONS), word):
                if icon := self._reader.get(address):
                    return icon if word not in _ELEMENT_COLORS else self[word]
        strokes = RUNES[zlib.crc32(name.encode()) % len(RUNES)]
        return Icon(tuple(("line", tuple(8.0 * n for n in stroke)) for stroke in strokes))


@lru_cache(maxsize=4)
def icons_of(catalog: Catalog) -> Icons:
    return Icons(catalog)


def _read(values: dict[str, Any], place: Place) -> Icon:
    typed, shapes = decode_struct(values, IconDef, place), list[IconShape]()
    for index, mark in enumerate(typed.marks):
        try:
            shapes += _shapes_in(mark)
        except ValueError as error:
            raise place.at("marks", index).error(str(error)) from None
        if len(shapes) > MOST_SHAPES:
            raise place.at("marks").error(f"has over {MOST_SHAPES} shapes and segments")
    if not typed.color:
        return Icon(tuple(shapes))
    return Icon(tuple(shapes), color_at(typed.color, place.at("color")), has_own_color=True)


def _shapes_in(mark: str) -> list[IconShape]:
    shape, *words = mark.lower().replace(",", " ").split() or [""]
    if shape not in MARKS:
        raise ValueError(unknown("shape", shape, MARKS))
    numbers, names = numbers_in(words, 720), MARKS[shape].split()
    if shape == "line":
        names = ["x", "y"] * max(2, len(numbers) // 2)
    if len(numbers) != len(names):
        raise ValueError(f"expected '{shape} {MARKS[shape]}', found {len(numbers)} numbers")
    for name, number in zip(names, numbers, strict=True):
        if name not in _NOT_LENGTHS and abs(number) > LARGEST:
            raise ValueError(f"{name} is {number:g}, and may be from -{LARGEST} to {LARGEST}")
        if name == "points" and not 2 <= number <= 64:
            raise ValueError(f"a star has 2 to 64 points, not {number:g}")
    if shape != "line":
        return [(shape, tuple(numbers))]
    points = zip(numbers[::2], numbers[1::2], strict=True)
    return [(shape, (*start, *end)) for start, end in pairwise(points)]
