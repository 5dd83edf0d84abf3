"""The small pictures of brushes, tools and settings. Each is drawn around the origin."""

from functools import lru_cache
from itertools import pairwise
from math import atan2, pi, tau
from typing import Final

from msgspec import structs

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, Color, fade, shade
from riftrune.engine.widgets.theme import ACCENT, MUTED, TEXT
from riftrune.modes.arena.screens.editor.brushes import Brush
from riftrune.modes.arena.screens.editor.shapes import STEPS, TRANSFORMS, Mirror, Tool
from riftrune.presentation.devices.looks import device_color
from riftrune.presentation.devices.painters import PAINTERS, Pose, Site
from riftrune.presentation.floor import blocks, tiles
from riftrune.presentation.floor.themes import FloorColors
from riftrune.presentation.floor.thumbnail import paint_device_mark
from riftrune.presentation.hud import icons
from riftrune.presentation.palette import PlayerColors
from riftrune.screens.viewer.stills import empty_world
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.devices import Bumper, Device, Teleporter, TurningBridge, Vent
from riftrune.sim.definitions.tiles import PHASES, Cell, Facing, Layout

_LIGHT: Final = 1.9  # the floor is too dark to be told apart at this size
_CRACK: Final = (3, -18), (-3, -9), (4, -4), (-1, 5)  # tells a block that breaks
_LARGER_THAN_A_TILE: Final = {Vent: 7, Teleporter: 11, Bumper: 11}  # the size of their marks


@lru_cache(maxsize=128)
def brush_swatch(catalog: Catalog, brush: Brush, colors: FloorColors) -> Canvas:
    canvas, cell = Canvas(), brush.cell
    if brush.kind == "clear":
        canvas.box(0, 0, 22, 11, CLEAR, TEXT, 1.6, corner=2, angle=-pi / 4)
        canvas.box(-4, 4, 10, 11, TEXT, corner=2, angle=-pi / 4)
        return canvas
    colors = colors._replace(metal=shade(colors.metal, _LIGHT), tile=shade(colors.tile, _LIGHT))
    _paint_tile(canvas, catalog, cell, colors)
    if device := catalog.devices.get(cell.device or ""):
        _paint_device(canvas, catalog, device, cell, colors)
    if cell.surface:
        icons.draw(canvas, 0, 0, 22, icons.icons_of(catalog)[f"surface.{cell.surface}"])
    for step in range(cell.level):
        canvas.box(0, 3.5 * (cell.level - 1) - 7 * step, 20 - 5 * step, 4.5, TEXT, corner=1)
    return canvas


def _paint_device(
    canvas: Canvas, catalog: Catalog, device: Device, cell: Cell, colors: FloorColors
) -> None:
    if size := _LARGER_THAN_A_TILE.get(type(device)):
        paint_device_mark(canvas, catalog, cell, (0, 0), size)
        return
    color, (dx, dy) = device_color(catalog, device), STEPS[cell.facing]
    # As it warns, since that is when it is lit.
    pose = Pose("warning", 0.6, 0.5, color, colors, 0)
    PAINTERS[type(device)](canvas, device, Site(0, 0, atan2(dy, dx), False, False), pose)
    if isinstance(device, TurningBridge):
        canvas.arc(0, 0, 6, 0, tau * 0.75, color, 2)
        canvas.kite(0, -6, 6, 0, 8, color)


def _paint_tile(canvas: Canvas, catalog: Catalog, cell: Cell, colors: FloorColors) -> None:
    layout = Layout(id="", grid=cell.char, spawns=(), legend=(structs.replace(cell, device=None),))
    tile_map = tiles.TileMap(empty_world(catalog, layout))
    site = tiles.TileSite(tile_map, tile_map.width + 1, -16, -16, colors, 1, False)
    canvas.box(0, 0, 32, 32, BLACK, fade(MUTED, 0.3), 1)
    tiles.paint_surface(canvas, site)
    blocks.paint_block(canvas, site._replace(y=-10))
    if cell.block and not cell.device and catalog.tiles[catalog.tile_number[cell.block]].hp:
        for start, end in pairwise(_CRACK):
            canvas.line(*start, *end, BLACK, 1.8)


def paint_spawn(canvas: Canvas, x: float, y: float, radius: float, player: PlayerColors) -> None:
    canvas.emblem(x, y, radius, player.shape, fade(BLACK, 0.75), player.primary, 1.8, 4)


def tool_swatch(tool: Tool) -> Canvas:
    canvas = Canvas()
    match tool:
        case "pen":
            canvas.line(-3, 3, 8, -8, TEXT, 5)
            canvas.kite(-5, 5, 7, 0, 6, ACCENT, angle=3 * pi / 4)
        case "line":
            canvas.line(-9, 9, 9, -9, TEXT, 2)
            for end in (-9, 9):
                canvas.disc(end, -end, 3, ACCENT)
        case "rectangle":
            canvas.box(0, 0, 22, 16, fade(ACCENT, 0.35), TEXT, 1.8)
        case "ellipse":
            canvas.disc(0, 0, 10, fade(ACCENT, 0.35), TEXT, 1.8)
        case "fill":
            canvas.box(-2, 0, 14, 14, CLEAR, TEXT, 1.8, angle=pi / 4)
            canvas.kite(-2, 0, 9, 0, 18, ACCENT, angle=pi / 2)
            canvas.disc(10, 7, 2.6, ACCENT)
    return canvas


def mirror_swatch(mirror: Mirror) -> Canvas:
    """A mark and its images."""
    canvas = Canvas()
    for number, transform in enumerate(TRANSFORMS[mirror]):
        color: Color = ACCENT if number else TEXT
        canvas.line(*transform(-11, -10), *transform(-4, -10), color, 2.2)
        canvas.line(*transform(-11, -10), *transform(-11, -6), color, 2.2)
    if mirror in ("left_right", "both", "eightfold"):
        canvas.line(0, -12, 0, 12, MUTED, 1)
    if mirror in ("top_bottom", "both", "eightfold"):
        canvas.line(-12, 0, 12, 0, MUTED, 1)
    if mirror == "eightfold":
        for side in (-6, 6):
            canvas.line(-6, -side, 6, side, MUTED, 1)
    if mirror in ("half_turn", "quarter_turn"):
        canvas.arc(0, 0, 4.5, 0, tau * 0.75, MUTED, 1.4)
    return canvas


def facing_swatch(facing: Facing) -> Canvas:
    canvas, (dx, dy) = Canvas(), STEPS[facing]
    canvas.kite(-4 * dx, -4 * dy, 13, -4, 18, TEXT, angle=atan2(dy, dx))
    return canvas


def paint_phase(canvas: Canvas, x: float, y: float, radius: float, phase: int) -> None:
    """A clock that shows how far ahead a device is."""
    canvas.disc(x, y, radius, fade(BLACK, 0.8), TEXT, 1.2)
    canvas.pie(x, y, radius - 1, -pi / 2, tau * phase / PHASES, ACCENT)
    canvas.line(x, y, x, y - radius, TEXT, 1.2)
