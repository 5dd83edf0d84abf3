"""The changes that can be made to a layout. Each returns a new one."""

from itertools import pairwise, product
from typing import Final, NamedTuple

from msgspec import structs

from riftrune.content.layout_rules import spawn_tiles
from riftrune.modes.arena.screens.editor import shapes
from riftrune.modes.arena.screens.editor.brushes import Brush, Brushes
from riftrune.modes.arena.screens.editor.grid import NO_CHAR, Grid, grid_of, with_grid
from riftrune.modes.arena.screens.editor.shapes import FACING_OF_STEP, STEPS, Mirror, Tool
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.devices import Conveyor, Wind
from riftrune.sim.definitions.tiles import Cell, Facing, Layout
from riftrune.sim.geometry import Vector
from riftrune.sim.units import TILE

SIDES: Final = range(12, 65)  # with room for the spawns, and tiles that are large enough to aim at

_BLANK_SIZE: Final = 28, 24
_BLANK_SPAWNS: Final = (-10, -8), (10, 8), (-10, 8), (10, -8)
_STRONGEST_FIRST: Final[tuple[Mirror, ...]] = (
    "eightfold",
    "both",
    "quarter_turn",
    "half_turn",
    "left_right",
    "top_bottom",
)


class Stroke(NamedTuple):
    brush: Brush
    tool: Tool
    mirror: Mirror
    path: list[Vector]  # of the cursor, since the stroke began


class Edits:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.brushes = Brushes(catalog)

    def blank(self, arena: str) -> Layout:
        width, height = _BLANK_SIZE
        spawns = tuple((x * TILE, y * TILE) for x, y in _BLANK_SPAWNS)
        grid = dict.fromkeys(product(range(width), range(height)), self.brushes.floor)
        layout = self._with(Layout(id=arena, grid="", spawns=spawns), grid)
        return self._with_spawns(layout, dict(enumerate(spawns)))

    def paint(self, layout: Layout, stroke: Stroke) -> Layout:
        if stroke.brush.kind == "spawn":
            return self._move_spawn(layout, stroke)
        before, brush = grid_of(self.catalog, layout), stroke.brush
        tiles = shapes.tiles_of(stroke.tool, layout, stroke.path)
        device = self.catalog.devices.get(brush.cell.device or "")
        facings = dict.fromkeys(tiles, brush.cell.facing)
        if isinstance(device, Conveyor) and stroke.tool in ("pen", "line"):
            facings |= _facings_along(tiles)
        # One wind blows across the whole arena, so its images must not turn against it.
        turns = device and "facing" in device.settings and not isinstance(device, Wind)
        new: Grid = {}
        for facing in dict.fromkeys(facings.values()):
            sources = [tile for tile in facings if facings[tile] == facing]
            for tile, transform in shapes.images(layout, stroke.mirror, sources).items():
                cell = self.brushes.apply(brush, before, tile)
                if turns:
                    cell = structs.replace(cell, facing=FACING_OF_STEP[transform(*STEPS[facing])])
                new.setdefault(tile, cell)
        grid = before | new
        for tile in self.brushes.link(grid, list(new)) if device else ():
            grid[tile] = before[tile]
        return layout if grid == before else self._with(layout, grid)

    def resized(self, layout: Layout, width: int, height: int) -> Layout:
        """About its centre. New tiles go on as void where the edge was, and else as floor."""
        before, grid = grid_of(self.catalog, layout), {}
        left, top = (layout.width - width) // 2, (layout.height - height) // 2
        right, bottom = max(before)
        for x, y in product(range(width), range(height)):
            edge = before[min(max(x + left, 0), right), min(max(y + top, 0), bottom)]
            outside = Cell(char=NO_CHAR, ground=edge.ground)
            outside = self.brushes.floor if self.brushes.has_footing(edge) else outside
            grid[x, y] = before.get((x + left, y + top), outside)
        layout = self._with(layout, grid)
        inside = {index: _clamped(layout, spawn) for index, spawn in enumerate(layout.spawns)}
        moved = {index: at for index, at in inside.items() if at != layout.spawns[index]}
        return self._with_spawns(layout, moved)

    def symmetry_of(self, layout: Layout) -> Mirror:
        """The mirroring with the most images that the ground and the blocks already follow."""
        cells = grid_of(self.catalog, layout).items()
        grid = {tile: (cell.ground, cell.block, cell.level) for tile, cell in cells}
        for mirror in _STRONGEST_FIRST:
            if mirror in ("eightfold", "quarter_turn") and layout.width != layout.height:
                continue
            kinds = ([tile for tile in grid if grid[tile] == kind] for kind in set(grid.values()))
            if all(len(shapes.images(layout, mirror, tiles)) == len(tiles) for tiles in kinds):
                return mirror
        return "off"

    def _move_spawn(self, layout: Layout, stroke: Stroke) -> Layout:
        """To the cursor's lower right corner. The spawns that mirror it move too."""
        (column, row), index = stroke.path[-1], stroke.brush.number - 1
        corner = (2 * column + 2 - layout.width, 2 * row + 2 - layout.height)
        at = _clamped(layout, (corner[0] * TILE // 2, corner[1] * TILE // 2))
        moves = {index: at}
        for number, transform in enumerate(shapes.TRANSFORMS[stroke.mirror][1:]):
            old_image = transform(*layout.spawns[index])
            partners = [n for n, spawn in enumerate(layout.spawns) if spawn == old_image]
            if not number:
                partners.append(index ^ 1)  # the first image goes to its rival in any case
            partner = next((other for other in partners if other not in moves), None)
            image = _clamped(layout, transform(*at))
            if partner is not None and image not in moves.values():
                moves[partner] = image
        return self._with_spawns(layout, moves)

    def _with_spawns(self, layout: Layout, moves: dict[int, Vector]) -> Layout:
        """A spawn gets stone under it, and takes along a patch that is no larger than itself."""
        grid, stone = grid_of(self.catalog, layout), self.brushes.stone
        for index in moves:
            under = spawn_tiles(layout, index)
            around = {at for tile in under for at in shapes.neighbours(tile)} - set(under)
            if all((grid.get(at) == stone) == (at in under) for at in (*under, *around)):
                grid |= dict.fromkeys(under, self.brushes.floor)
        spawns = tuple(moves.get(index, spawn) for index, spawn in enumerate(layout.spawns))
        layout = structs.replace(layout, spawns=spawns)
        for tile in (tile for index in moves for tile in spawn_tiles(layout, index)):
            grid[tile] = structs.replace(stone, level=grid[tile].level)
        return self._with(layout, grid)

    def _with(self, layout: Layout, grid: Grid) -> Layout:
        return with_grid(self.catalog, self.brushes.chars, layout, grid)


def _clamped(layout: Layout, offset: Vector) -> Vector:
    """So that the four tiles around it lie within the grid."""
    x, y = ((side - 2) * TILE // 2 for side in (layout.width, layout.height))
    return min(max(offset[0], -x), x), min(max(offset[1], -y), y)


def _facings_along(tiles: list[Vector]) -> dict[Vector, Facing]:
    """Each tile faces the next, and the last one goes on as the one before it."""
    steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(tiles)]
    facings = [FACING_OF_STEP[step] for step in steps]
    return dict(zip(tiles, facings + facings[-1:], strict=False))
