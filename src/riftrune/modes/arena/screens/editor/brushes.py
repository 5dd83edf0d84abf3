"""What can be painted, and what each brush makes of the tile under it."""

from collections import Counter
from typing import Final, Literal, NamedTuple

from msgspec import structs

from riftrune.content.layout_rules import LEVELS, SPAWNS
from riftrune.content.loader import built_in_catalog
from riftrune.modes.arena.screens.editor.grid import NO_CHAR, Grid, without_char
from riftrune.modes.arena.screens.editor.shapes import joined, neighbours
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.devices import Platform, Teleporter, TurningBridge
from riftrune.sim.definitions.tiles import LINKS, Cell
from riftrune.sim.geometry import Vector
from riftrune.sim.units import FPS

# A "copy" is a tile that was picked from the arena, with all that is on it.
Kind = Literal["ground", "block", "clear", "height", "ramp", "surface", "device", "spawn", "copy"]

_SHORTEST_SURFACE_FRAMES: Final = 2 * FPS  # a briefer one is only a stage of a reaction


class Brush(NamedTuple):
    kind: Kind
    cell: Cell  # what it makes of plain floor
    address: str = ""  # of the entry that names it, as in "surface.ice"
    number: int = 0  # a height, or a spawn counted from 1


class Brushes:
    """Only built-in things, so that the mod needs no other. Of the symbols, those with a name."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog, base = catalog, built_in_catalog()
        self.chars = [char for char in base.symbols if char in catalog.symbols]
        tiles = [
            Brush(self._kind_of(symbol), without_char(symbol), address)
            for symbol in base.symbols.values()
            if (address := f"symbol.{symbol.id}") in base.built_in_texts
        ]
        grounds = [brush.cell for brush in tiles if brush.kind == "ground"]
        self.floor, self.stone = (
            next(c for c in grounds if self.has_footing(c) and self._breaks(c) == breaks)
            for breaks in (True, False)
        )
        heights = [
            Brush("height", structs.replace(self.stone, level=level), number=level)
            for level in range(1, LEVELS)
        ]
        self.groups: dict[str, list[Brush]] = {
            "tiles": [*(one for one in tiles if one.kind != "ramp"), Brush("clear", self.floor)],
            "heights": [*heights, *(one for one in tiles if one.kind == "ramp")],
            "surfaces": [
                Brush("surface", structs.replace(self.floor, surface=one.id), f"surface.{one.id}")
                for one in base.surfaces
                if one.frames >= _SHORTEST_SURFACE_FRAMES and not one.is_bridge
            ],
            "devices": [
                Brush("device", cell, f"device.{one.id}")
                for one in base.devices.values()
                for cell in [Cell(char=NO_CHAR, ground=one.ground, block=one.block, device=one.id)]
            ],
            "spawns": [Brush("spawn", self.stone, number=number + 1) for number in range(SPAWNS)],
        }
        self.all = [brush for group in self.groups.values() for brush in group]

    def picked(self, cell: Cell) -> Brush:
        """The brush that paints this cell, with its device's settings."""
        for brush in self.all:
            if cell.device and cell.device == brush.cell.device:
                settings = structs.replace(brush.cell, facing=cell.facing, phase=cell.phase)
                return brush._replace(cell=settings)
            if cell == brush.cell:
                return brush
        return Brush("copy", cell)

    def has_footing(self, cell: Cell) -> bool:
        return "footing" in self._flags(cell)

    def apply(self, brush: Brush, grid: Grid, tile: Vector) -> Cell:
        """The new cell there. Only ground and copies replace all that was on the tile."""
        old, new = grid[tile], brush.cell
        is_plain = self.has_footing(old) and not old.device and "ramp" not in self._flags(old)
        ground = self.stone.ground if old.level else self.floor.ground
        bare = Cell(char=NO_CHAR, ground=old.ground if is_plain else ground, level=old.level)
        match brush.kind:
            case "clear":
                return bare if self.has_footing(old) else Cell(char=NO_CHAR, ground=old.ground)
            case "block":
                ground = bare.ground if new.ground == self.floor.ground else new.ground
                return structs.replace(bare, ground=ground, block=new.block)
            case "height" if not self._is_moving(old):
                ground = old.ground if old.device else new.ground
                return structs.replace(old, ground=ground, level=new.level)
            case "ramp":
                return structs.replace(new, level=self._ramp_level(grid, tile))
            case "surface":
                return structs.replace(old, surface=new.surface) if self.has_footing(old) else old
            case "device":
                return new if self._is_moving(new) else structs.replace(new, level=old.level)
            case _:
                return new

    def link(self, grid: Grid, tiles: list[Vector]) -> list[Vector]:
        """Pair new teleporters, and join other devices to those that they touch.

        Returns the tiles for which no link is left.
        """
        waiting = dict.fromkeys(tiles)
        device = self._catalog.devices[name] if tiles and (name := grid[tiles[0]].device) else None
        if not device or "link" not in device.settings:
            return []
        placed = {at: c.link for at, c in grid.items() if c.device == name and at not in waiting}
        while waiting:
            used, group = Counter(placed.values()), [next(iter(waiting))]
            if isinstance(device, Teleporter):
                links = [link for link in used if used[link] == 1]
            else:
                group = joined(group[0], waiting)
                links = [placed[at] for tile in group for at in neighbours(tile) if at in placed]
            if not (links := links or [link for link in range(LINKS) if link not in used]):
                break
            for tile in group:
                del waiting[tile]
                placed[tile], grid[tile] = links[0], structs.replace(grid[tile], link=links[0])
        return list(waiting)

    def _ramp_level(self, grid: Grid, tile: Vector) -> int:
        """It leads up to a higher neighbour, or else is cut into the edge of its own ledge."""
        level = grid[tile].level
        around = [grid[at] for at in neighbours(tile) if at in grid]
        levels = [cell.level for cell in around if self.has_footing(cell)] or [level]
        return level - (min(levels) < level >= max(levels))

    def _is_moving(self, cell: Cell) -> bool:
        """Ground that moves cannot be raised."""
        return isinstance(self._catalog.devices.get(cell.device or ""), Platform | TurningBridge)

    def _kind_of(self, cell: Cell) -> Kind:
        return "block" if cell.block else "ramp" if "ramp" in self._flags(cell) else "ground"

    def _flags(self, cell: Cell) -> tuple[str, ...]:
        return self._catalog.tiles[self._catalog.tile_number[cell.ground]].flags

    def _breaks(self, cell: Cell) -> bool:
        return bool(self._catalog.tiles[self._catalog.tile_number[cell.ground]].breaks_into)
