"""What is drawn over the arena: broken rules, spawns, mirror axes and the cursor."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Final

from riftrune.content.layout_rules import Violation
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, Color, fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.theme import ACCENT, TEXT
from riftrune.modes.arena.screens.editor import shapes, swatches
from riftrune.modes.arena.screens.editor.document import Document
from riftrune.modes.arena.screens.editor.preview import TileView
from riftrune.modes.arena.screens.editor.shapes import Mirror
from riftrune.presentation import palette
from riftrune.presentation.floor.tiles import EDGES
from riftrune.presentation.palette import PlayerColors
from riftrune.presentation.strokes import TILE_PX
from riftrune.presentation.style import identities
from riftrune.profile.settings import Settings
from riftrune.sim.definitions.tiles import Layout
from riftrune.sim.geometry import Vector
from riftrune.sim.units import TILE

PROBLEM: Final = palette.HP_MEDIUM
MOST_NUMBERED: Final = 9


def paint_state(canvas: Canvas, area: Rect, document: Document, settings: Settings) -> None:
    layout = document.draft.layout
    canvas.extend(_spawns(TileView(layout, area), layout, identities(settings)))
    canvas.extend(_problems(layout, area, tuple(document.violations)))


@lru_cache(maxsize=1)
def _problems(layout: Layout, area: Rect, broken: tuple[Violation, ...]) -> Canvas:
    """Each one's tiles are outlined, and carry its number in the list."""
    canvas, badges, view = Canvas(), Canvas(), TileView(layout, area)
    taken: set[Vector] = set()
    for number, violation in enumerate(broken, start=1):
        tiles = {tile for tile in violation.tiles if view.clamped(tile) == tile}
        for x, y in map(view.corner, tiles):
            canvas.line(x + 2, y + view.size - 2, x + view.size - 2, y + 2, fade(PROBLEM, 0.3), 1)
        outline(canvas, view, tiles, PROBLEM)
        if (free := tiles - taken) and number <= MOST_NUMBERED:
            taken.add(first := min(free))
            paint_badge(badges, *view.corner(first), number)
    canvas.extend(badges)
    return canvas


def paint_badge(canvas: Canvas, x: float, y: float, number: int) -> None:
    canvas.disc(x, y, 9, PROBLEM, BLACK, 1.5)
    canvas.text(x, y, str(number), 13, BLACK, "center", bold=True)


def outline(canvas: Canvas, view: TileView, tiles: Collection[Vector], color: Color) -> None:
    scale = view.size / TILE_PX
    for tile in tiles:
        x, y = view.corner(tile)
        for (x0, y0, x1, y1), beside in zip(EDGES, shapes.neighbours(tile), strict=True):
            if beside not in tiles:
                canvas.line(
                    x + x0 * scale, y + y0 * scale, x + x1 * scale, y + y1 * scale, color, 2
                )


def _spawns(view: TileView, layout: Layout, players: Sequence[PlayerColors]) -> Canvas:
    canvas, radius = Canvas(), max(8, view.size * 0.62)
    for number, ((x, y), player) in enumerate(zip(layout.spawns, players, strict=True), start=1):
        at = view.corner((view.columns / 2 + x / TILE, view.rows / 2 + y / TILE))
        swatches.paint_spawn(canvas, *at, radius, player)
        canvas.text(*at, str(number), radius * 1.1, TEXT, "center", bold=True)
    return canvas


@lru_cache(maxsize=1)
def phases(layout: Layout, area: Rect, device: str) -> Canvas:
    """A clock on each tile of one device that is ahead, which its picture does not show."""
    canvas, view = Canvas(), TileView(layout, area)
    phase_of = {cell.char: cell.phase for cell in layout.legend if cell.device == device}
    for row, line in enumerate(layout.lines):
        for column, char in enumerate(line):
            if phase_of.get(char):
                x, y = view.corner((column + 0.5, row + 0.5))
                swatches.paint_phase(canvas, x, y, view.size * 0.3, phase_of[char])
    return canvas


def paint_axes(canvas: Canvas, view: TileView, mirror: Mirror) -> None:
    (x, y), color = view.corner((view.columns / 2, view.rows / 2)), fade(TEXT, 0.25)
    if mirror in ("left_right", "both", "eightfold"):
        canvas.line(x, view.rect.top, x, view.rect.bottom, color, 1, dash=10)
    if mirror in ("top_bottom", "both", "eightfold"):
        canvas.line(view.rect.left, y, view.rect.right, y, color, 1, dash=10)
    if mirror in ("half_turn", "quarter_turn"):
        canvas.ring(x, y, view.size * 0.8, color, 1.2, dashes=len(shapes.TRANSFORMS[mirror]))


def paint_cursor(
    canvas: Canvas, view: TileView, layout: Layout, mirror: Mirror, tiles: list[Vector]
) -> None:
    """Faint lines lead to it from the edges, since a tile is small."""
    outline(canvas, view, shapes.images(layout, mirror, tiles), fade(ACCENT, 0.75))
    (left, top), (right, bottom) = view.corner(min(tiles)), view.corner(max(tiles))
    width, height, guide = right - left + view.size, bottom - top + view.size, fade(TEXT, 0.05)
    canvas.rect(view.rect.left, top, view.rect.width, height, guide)
    canvas.rect(left, view.rect.top, width, view.rect.height, guide)
    canvas.rect(left - 1, top - 1, width + 2, height + 2, CLEAR, BLACK, 5, corner=2)
    canvas.rect(left - 1, top - 1, width + 2, height + 2, CLEAR, TEXT, 2.2, 5, corner=2)
