"""Refuses a room that could not be placed, entered, crossed or left."""

from collections.abc import Callable
from typing import Final

from riftrune.modes.tavern.rules.dungeons import masks
from riftrune.modes.tavern.rules.dungeons.definitions import (
    CACHE,
    DOOR,
    EXIT,
    FIXED_CELLS,
    ROCK,
    STAIRS,
    THEME_SURFACE,
    TRAP_TILES,
    RoomCell,
    RoomDef,
)
from riftrune.modes.tavern.rules.dungeons.masks import STRIDE
from riftrune.modes.tavern.rules.dungeons.shapes import Shape, shape_of
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.tiles import TileKind

# The least and the most tiles of a side, with the outer wall.
SIDES: Final = {"ordinary": (5, 16), "special": (5, 16), "entrance": (7, 14), "lair": (20, 26)}
MOST_FITTINGS: Final = {"doors": 4, "traps": 24}
LAIR_MIDDLE_TILES: Final = 8  # the side of the square in which the boss and the ways on appear
LEAST_PLAIN_TILES: Final = 6


def check_room(catalog: Catalog, room: RoomDef) -> None:
    """Raises ValueError, with the place in the grid and the cause."""
    shape = _checked_shape(room)
    tiles = _Tiles(catalog, room)
    _check_wall(shape, tiles)
    _check_fittings(room, shape, tiles)
    if room.kind == "special":  # whose gates and chasms its own rules open
        found = masks.flooded(1 << shape.exits[0].spot, shape.box & ~tiles.of(ROCK))
        _refuse(tiles.ground & ~found, "is walled in, so nobody can get there")
    else:
        _check_ways(room, shape, tiles)


class _Tiles:
    """The tiles of a room, by what a hero can do there."""

    def __init__(self, catalog: Catalog, room: RoomDef) -> None:
        self._catalog, self._lines, self._cells = catalog, room.lines, room.cells
        fixed = self.of(EXIT + DOOR + STAIRS)
        self.ground = fixed | self.that(self._can_be_stood_on)  # once what breaks is broken
        self.safe = fixed | self.that(self._is_safe)
        self.traps = self.that(lambda cell: cell.ground in TRAP_TILES)

    def of(self, chars: str) -> int:
        return masks.where(self._lines, chars)

    def that(self, holds: Callable[[RoomCell], object]) -> int:
        return self.of("".join(char for char, cell in self._cells.items() if holds(cell)))

    def _kind(self, name: str) -> TileKind:
        return self._catalog.tiles[self._catalog.tile_number[name]]

    def _can_be_stood_on(self, cell: RoomCell) -> bool:
        flags = self._kind(cell.ground).flags
        is_free = not cell.block or self._kind(cell.block).hp > 0
        return "footing" in flags and "wall" not in flags and is_free

    def _is_safe(self, cell: RoomCell) -> bool:
        catalog = self._catalog
        surface = cell.surface and catalog.surfaces[catalog.surface_number[cell.surface]]
        hurts = cell.ground in TRAP_TILES or (surface and surface.damage_per_second)
        may_hurt = cell.char == THEME_SURFACE and not surface
        return self._can_be_stood_on(cell) and not (cell.block or hurts or may_hurt)


def _refuse(mask: int, cause: str) -> None:
    if mask:
        x, y = masks.place_of(masks.first(mask))
        raise ValueError(f"row {y + 1}, column {x + 1} {cause}")


def _checked_shape(room: RoomDef) -> Shape:
    lines, (least, most), known = room.lines, SIDES[room.kind], {*FIXED_CELLS, *room.cells}
    for row, line in enumerate(filter(None, map(str.strip, room.grid.splitlines())), 1):
        if len(line) != len(lines[0]) and len(line.split()) == 1:
            raise ValueError(f"row {row} has {len(line)} tiles, and the first {len(lines[0])}")
        for column, char in enumerate(line, 1):
            if char not in known:
                cause = f"has {char!r}, which is neither built in nor in the legend"
                raise ValueError(f"row {row}, column {column} {cause}")
    width, height = len(lines[0]) if lines else 0, len(lines)
    if not (least <= width <= most and least <= height <= most):
        limits = f"a side of this kind of room has {least} to {most}, with the outer wall"
        raise ValueError(f"is {width} by {height} tiles; {limits}")
    return shape_of(tuple(lines))


def _check_wall(shape: Shape, tiles: _Tiles) -> None:
    wall, exits = shape.box & ~shape.inside, tiles.of(EXIT)
    _refuse(
        wall & ~tiles.of(ROCK) & ~exits, f"is in the outer wall, so it must be {ROCK} or {EXIT}"
    )
    _refuse(exits & shape.inside, f"has {EXIT}, which belongs in the outer wall; a door is {DOOR}")
    _refuse(exits & ~masks.grown(shape.inside), "is a corner, where no doorway can be")
    if not exits:
        raise ValueError(f"has no {EXIT} in its outer wall, so it cannot be entered")
    for step in (1, STRIDE):
        _refuse(exits & exits >> step & exits >> 2 * step, "begins a doorway over 2 tiles wide")
    for spot, outward in shape.exits:
        if not masks.has(tiles.safe, spot - outward):
            _refuse(1 << spot, "is a doorway without safe ground behind it")


def _check_fittings(room: RoomDef, shape: Shape, tiles: _Tiles) -> None:
    doors, rock, stairs = tiles.of(DOOR), tiles.of(ROCK), tiles.of(STAIRS)
    for name, mask in (("doors", doors), ("traps", tiles.traps)):
        if mask.bit_count() > MOST_FITTINGS[name]:
            raise ValueError(f"has {mask.bit_count()} {name}, and may have {MOST_FITTINGS[name]}")
    framed = rock << 1 & rock >> 1 | rock << STRIDE & rock >> STRIDE
    _refuse(doors & ~framed, f"is a door, which needs {ROCK} on two opposite sides")
    if room.kind != "entrance":
        _refuse(stairs, "has stairs, which only an entrance may have")
    elif not stairs or stairs != masks.rectangle(2, 2) << masks.first(stairs):
        raise ValueError(f"an entrance needs stairs: one square of 2 by 2 {STAIRS}")
    else:
        landing = masks.rectangle(4, 3) << masks.first(stairs) + 2 * STRIDE - 1
        cause = "must be safe ground: heroes arrive on the 4 by 3 tiles below the stairs"
        _refuse(landing & ~(tiles.safe & shape.inside & ~doors), cause)
    if room.kind == "lair":
        side = LAIR_MIDDLE_TILES
        width, height = side + shape.width % 2, side + shape.height % 2
        corner = masks.spot_of((shape.width - width) // 2, (shape.height - height) // 2)
        cause = f"must be safe ground, as all the {side} by {side} tiles in a lair's middle"
        _refuse(masks.rectangle(width, height) << corner & ~(tiles.safe & ~doors), cause)


def _check_ways(room: RoomDef, shape: Shape, tiles: _Tiles) -> None:
    """An unused doorway is walled up, so no way may lead through one."""
    start = 1 << shape.exits[0].spot - shape.exits[0].outward
    safe = masks.flooded(start, tiles.safe & shape.inside)
    detour = "without a trap, a harmful surface, a chasm or a block in the way"
    for spot, outward in shape.exits:
        if not masks.has(safe, spot - outward):
            _refuse(1 << spot, f"is a doorway that cannot be reached from the first {detour}")
    wanted = tiles.of(STAIRS) | tiles.that(lambda cell: cell.marker == CACHE)
    _refuse(wanted & ~safe, f"cannot be reached {detour}")
    ground = tiles.ground & shape.inside
    _refuse(ground & ~masks.flooded(start, ground), "cannot be reached from a doorway, or left")
    if room.kind == "ordinary" and len(shape.exits) < 2:
        raise ValueError(f"an ordinary room needs two {EXIT} or more, to lead on")
    if (safe & ~tiles.of(DOOR)).bit_count() < LEAST_PLAIN_TILES:
        raise ValueError(f"needs at least {LEAST_PLAIN_TILES} tiles of safe ground")
