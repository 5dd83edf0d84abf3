"""Draws the coloured icons of `*badges.toml`: skills, Cards, items, upgrades and stats."""

import tomllib
import zlib
from functools import cache, lru_cache
from math import pi
from pathlib import Path
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, Color, additive, fade, from_hex, mix
from riftrune.presentation import palette
from riftrune.presentation.hud import icons
from riftrune.presentation.strokes import RUNES, pale

_DARK: Final = from_hex("#06060E")


class Badge(NamedTuple):
    color: Color
    shapes: tuple[icons.IconShape, ...]


@cache
def _badges() -> dict[str, Badge]:
    files = sorted(Path(__file__).parent.glob("*badges.toml"))
    tables = {k: v for file in files for k, v in tomllib.loads(file.read_text("utf-8")).items()}
    return {
        name: Badge(from_hex(table["color"]), icons.parse_shapes(table["marks"]))
        for own, table in tables.items()
        for name in (own, *table.get("also", "").split())
    }


def has_badge(content_id: str) -> bool:
    return content_id in _badges()


@lru_cache(maxsize=512)
def badge_of(content_id: str) -> Badge:
    """Another id gets its spell's or weapon's icon, that of a word in it, or else a rune."""
    if content_id not in _badges() and (shapes := icons.drawing_of(content_id)):
        return Badge(palette.NEUTRAL, shapes)
    for name in (content_id, *content_id.split("_")):
        if name in _badges():
            return _badges()[name]
    strokes = RUNES[zlib.crc32(content_id.encode()) % len(RUNES)]
    return Badge(palette.NEUTRAL, tuple(("line", tuple(8.0 * n for n in s)) for s in strokes))


def icon(
    canvas: Canvas, x: float, y: float, size: float, content_id: str, color: Color | None = None
) -> None:
    """The bare drawing, `size` high around (x, y), by default in its own colour."""
    canvas.extend(_icon(size, content_id, color), x, y)


@lru_cache(maxsize=256)
def _icon(size: float, content_id: str, color: Color | None) -> Canvas:
    canvas, badge = Canvas(), badge_of(content_id)
    icons.draw_shapes(canvas, 0, 0, size, badge.shapes, color or badge.color)
    return canvas


def medallion(
    canvas: Canvas, x: float, y: float, size: float, content_id: str, color: Color | None = None
) -> None:
    """The icon in a glowing hexagon."""
    color = color or badge_of(content_id).color
    fill = mix(fade(_DARK, color[3]), color, 0.14)
    canvas.polygon(x, y, size / 2, 6, fill, color, 1 + size / 90, size / 9, pi / 2)
    canvas.polygon(x, y, size * 0.44, 6, CLEAR, fade(color, 0.3), 0.8, 0, pi / 2)
    icon(canvas, x, y, size * 0.52, content_id, fade(pale(color, 0.25), color[3]))


@lru_cache(maxsize=64)
def loot_beacon(
    content_id: str, color: Color, size: float, beam_px: float, glow: float, beam: float
) -> Canvas:
    """A medallion on the floor, in a glow and under a beam of light of these strengths."""
    canvas = Canvas()
    canvas.glow(0, 0, 34, fade(BLACK, 1.1))
    canvas.glow(0, 0, 30, additive(color, glow))
    canvas.line(0, 0, 0, -beam_px, additive(color, beam), 9, 0, 1, CLEAR)
    medallion(canvas, 0, 0, size, content_id, color)
    return canvas
