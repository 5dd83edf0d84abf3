"""Paints an arena's pillars, rubble and outer walls."""

from math import cos, pi, sin
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, additive, fade, mix, shade
from riftrune.presentation.floor.themes import FloorColors
from riftrune.presentation.floor.tiles import Surface, TileMap, TileSite
from riftrune.presentation.strokes import TILE_PX, noise
from riftrune.sim.rows import NOBODY
from riftrune.sim.state import Floor

SEGMENTS: Final = {"pillar": 3, "pillar_2": 2, "pillar_1": 1}
_SEGMENT_HEIGHT: Final = 4.6


def paint_block(canvas: Canvas, site: TileSite) -> None:
    block = site.tile_map.rows[site.tile][2]
    if block == NOBODY:
        return
    kind = site.tile_map.kinds[block]
    canvas.glow(site.x + 19, site.y + 25, 34, fade(BLACK, 0.9))
    if "opaque" in kind.flags:
        _pillar(canvas, site, SEGMENTS.get(kind.id, 3))
    else:
        _rubble(canvas, site)


def _pillar(canvas: Canvas, site: TileSite, segments: int) -> None:
    """Eight-sided drums of bare stone, whose top splits further with each that breaks."""
    stone, x, y = site.colors.stone, site.x + 16, site.y + 18
    for segment in range(segments):
        side = shade(stone, 0.3 + 0.07 * segment)
        canvas.polygon(x, y - segment * _SEGMENT_HEIGHT, 16.5, 8, side, BLACK, 0.7, 0, pi / 8)
    top = y - segments * _SEGMENT_HEIGHT
    canvas.polygon(x, top, 16.5, 8, shade(stone, 0.72), shade(stone, 1.15), 1.2, 0, pi / 8)
    canvas.polygon(x, top, 10, 8, shade(stone, 0.6), angle=pi / 8)
    for crack in range(3 * (3 - segments)):
        angle = crack * 2.2 + noise(site.tile + crack) / 2
        canvas.line(x, top, x + 15 * cos(angle), top + 15 * sin(angle), BLACK, 2.4, end_width=0.6)


def _rubble(canvas: Canvas, site: TileSite) -> None:
    metal, rim = shade(site.colors.stone, 0.55), shade(site.colors.stone, 0.9)
    for rock, (dx, dy, size) in enumerate(((21, 10, 11), (10, 14, 12), (23, 23, 9), (9, 25, 7))):
        x, y, turn = site.x + dx, site.y + dy, 3 * noise(site.tile + rock)
        canvas.polygon(x, y + 2, size, 5, shade(metal, 0.35), angle=turn)
        canvas.polygon(x, y - 1, size, 5, shade(metal, 0.9), rim, 1, angle=turn)
        canvas.kite(x, y - 1, size * 0.9, 0, size, additive(metal, 0.4), angle=turn)


def paint_walls(canvas: Canvas, tile_map: TileMap, floor: Floor, colors: FloorColors) -> None:
    """Armour plates where the wall has ground to stand by, and a faint barrier over the void."""
    left, top = floor.left - 1, floor.top - 1
    right, bottom = floor.left + floor.width, floor.top + floor.height
    across, down = range(left + 1, right), range(top + 1, bottom)
    runs = (
        (pi / 2, tile_map.width, [(column, top) for column in across]),
        (-pi / 2, -tile_map.width, [(column, bottom) for column in across]),
        (0.0, 1, [(left, row) for row in down]),
        (pi, -1, [(right, row) for row in down]),
    )
    for inward, step, cells in runs:
        for number, (column, row) in enumerate(cells):
            x, y = (column + 0.5) * TILE_PX, (row + 0.5) * TILE_PX
            if tile_map.rows[row * tile_map.width + column + step][0] != Surface.VOID:
                _plate(canvas, x, y, inward, number, colors)
            else:
                _barrier(canvas, x, y, inward, colors)
    for column, step in ((left, 1), (right, -1)):
        for row, rise in ((top, tile_map.width), (bottom, -tile_map.width)):
            if tile_map.rows[row * tile_map.width + column + step + rise][0] != Surface.VOID:
                _tower(canvas, (column + 0.5) * TILE_PX, (row + 0.5) * TILE_PX, colors)


def _plate(
    canvas: Canvas, x: float, y: float, inward: float, number: int, colors: FloorColors
) -> None:
    dx, dy = cos(inward), sin(inward)

    def at(depth: float, along: float) -> tuple[float, float]:
        return x + dx * depth + abs(dy) * along, y + dy * depth + abs(dx) * along

    metal = shade(colors.metal, 0.62 + 0.1 * noise(number // 4 * 9))
    part = number % 4
    start, end = -16 + 3 * (part == 0), 16 - 3 * (part == 3)
    canvas.glow(*at(18, 0), 14, fade(BLACK, 0.5), 3.4, inward + pi / 2)
    canvas.box(x, y, 30, 32.5, shade(metal, 0.3), angle=inward)
    canvas.box(*at(0, (start + end) / 2), 27, end - start + 0.6, metal, angle=inward)
    canvas.box(*at(10, (start + end) / 2), 7, end - start + 0.6, shade(metal, 0.55), angle=inward)
    canvas.line(*at(-14, start), *at(-14, end), shade(colors.outer_light, 0.3), 1.2)
    canvas.line(*at(15, -16), *at(15, 16), mix(colors.stone, colors.circuit, 0.3), 1.6)
    # One trace runs through the four plates of a segment, and changes lanes on the way.
    lanes = [-7 if noise(number + turn + int(inward * 40)) > 0 else 1 for turn in (0, 1)]
    first, last = at(lanes[0], start + 6 * (part == 0)), at(lanes[1], end - 6 * (part == 3))
    trace = mix(metal, colors.circuit, 0.45)
    canvas.line(*first, *at(lanes[0], -4), trace, 1.2)
    canvas.line(*at(lanes[0], -4), *at(lanes[1], 4), trace, 1.2)
    canvas.line(*at(lanes[1], 4), *last, trace, 1.2)
    if part in (0, 3):
        canvas.disc(*(last if part else first), 1.8, trace)


def _barrier(canvas: Canvas, x: float, y: float, inward: float, colors: FloorColors) -> None:
    at = x + 15 * cos(inward), y + 15 * sin(inward)
    canvas.box(*at, 1, 12, additive(colors.circuit, 0.25), angle=inward)


def _tower(canvas: Canvas, x: float, y: float, colors: FloorColors) -> None:
    rim = shade(colors.outer_light, 0.34)
    canvas.polygon(x, y, 27, 8, shade(colors.metal, 0.6), rim, 1.5, 0, pi / 8)
    canvas.polygon(x, y, 17, 8, BLACK, shade(colors.circuit, 0.5), 1.2, 0, pi / 8)
    canvas.polygon(x, y, 7, 4, rim)
