"""Draws a small picture of an arena: its palette, heights, surfaces and devices."""

from functools import lru_cache
from itertools import groupby
from math import atan2
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, WHITE, Color, fade, mix, shade
from riftrune.engine.render.frame import Point, Rect
from riftrune.presentation.devices.looks import device_color
from riftrune.presentation.floor.scenery import colors_of
from riftrune.presentation.floor.themes import FloorColors
from riftrune.presentation.hud.icons import icons_of
from riftrune.sim.definitions import devices
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.tiles import Cell, Layout
from riftrune.sim.devices.plan import WAYS
from riftrune.sim.geometry import Vector
from riftrune.sim.units import TILE

_ROUND: Final = (devices.Vent, devices.Teleporter, devices.Bumper)


def paint_thumbnail(
    canvas: Canvas, catalog: Catalog, layout: Layout, rect: Rect, colors: FloorColors | None = None
) -> None:
    """As large as fits, in the middle of `rect`. Without `colors`, it has the arena's own."""
    colors = colors or colors_of(catalog, layout.id)
    picture = _picture(catalog, layout, tile_px(layout, rect), colors)
    canvas.extend(picture, *thumbnail_point(layout, rect, (0, 0)))


def tile_px(layout: Layout, rect: Rect) -> float:
    return min(rect.width / layout.width, rect.height / layout.height)


def thumbnail_point(layout: Layout, rect: Rect, offset: Vector) -> Point:
    """Where an offset from the arena's centre, such as a spawn, lies in its thumbnail."""
    scale = tile_px(layout, rect) / TILE
    return (
        rect.left + rect.width / 2 + offset[0] * scale,
        rect.top + rect.height / 2 + offset[1] * scale,
    )


def cell_color(catalog: Catalog, cell: Cell, colors: FloorColors) -> Color:
    kind = catalog.tiles[catalog.tile_number[cell.ground]]
    if "footing" not in kind.flags and "wall" not in kind.flags:
        color = mix(BLACK, colors.fog, 0.07)
    elif cell.block or "wall" in kind.flags:
        color = mix(colors.stone, WHITE, 0.45)
    else:
        ground = mix(colors.tile, colors.rune, 0.24)
        height = cell.level + 0.5 * ("ramp" in kind.flags) + 0.4 * (not kind.breaks_into)
        color = mix(ground, mix(colors.rune, WHITE, 0.5), 0.2 * height)
    if cell.surface and not cell.block:
        color = mix(color, icons_of(catalog)[f"surface.{cell.surface}"].color, 0.55)
    if cell.device and not isinstance(device := catalog.devices[cell.device], _ROUND):
        strength = 0.62 - 0.07 * cell.phase * isinstance(device, devices.Platform | devices.Gate)
        color = mix(color, device_color(catalog, device), strength)
    return color


def paint_device_mark(canvas: Canvas, catalog: Catalog, cell: Cell, at: Point, size: float) -> None:
    """The sign of a cell's device, on a tile of that size around `at`."""
    if not cell.device:
        return
    device, (x, y) = catalog.devices[cell.device], at
    color, line = device_color(catalog, device, cell.link), max(0.8, size / 4)
    match device:
        case devices.Conveyor() | devices.Wind():
            dx, dy = WAYS[cell.facing]
            angle = atan2(dy, dx)
            canvas.polygon(x, y, size * 0.42, 3, fade(BLACK, 0.7), angle=angle)
        case devices.Vent():
            canvas.disc(x, y, size * device.radius / TILE, fade(color, 0.3))
            canvas.disc(x, y, size * 0.6, color)
        case devices.Teleporter():
            canvas.disc(x, y, size, BLACK, color, line * 1.6)
        case devices.Bumper():
            canvas.disc(x, y, size * 0.9, WHITE, color, line * 2)
        case devices.Platform():
            canvas.box(x, y, size * 0.4, size * 0.4, fade(BLACK, 0.5))


@lru_cache(maxsize=64)
def _picture(catalog: Catalog, layout: Layout, size: float, colors: FloorColors) -> Canvas:
    """Around the origin."""
    canvas, marks, cells = Canvas(), Canvas(), catalog.cells_of(layout)
    left, top = -layout.width * size / 2, -layout.height * size / 2
    fills = {char: cell_color(catalog, cells[char], colors) for char in set("".join(layout.lines))}
    for row, line in enumerate(layout.lines):
        x, y = left, top + row * size
        for char, run in groupby(line):
            length = len(list(run))
            canvas.rect(x - 0.3, y - 0.3, length * size + 0.6, size + 0.6, fills[char])
            for step in range(length if cells[char].device else 0):
                at = x + (step + 0.5) * size, y + size / 2
                paint_device_mark(marks, catalog, cells[char], at, size)
            x += length * size
    canvas.extend(marks)
    canvas.rect(left, top, -2 * left, -2 * top, CLEAR, shade(colors.circuit, 0.8), 1.2)
    return canvas
