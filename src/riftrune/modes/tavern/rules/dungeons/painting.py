"""Turns a floor's plan into a layout of tiles, in the flavour of its theme."""

from typing import Final, NamedTuple

from riftrune.modes.tavern.rules.definitions import DungeonTheme
from riftrune.modes.tavern.rules.dungeons import masks
from riftrune.modes.tavern.rules.dungeons.definitions import (
    DOOR,
    EXIT,
    FIXED_CELLS,
    GROUND,
    ROCK,
    THEME_SURFACE,
    THEME_TRAP,
    TRAP_TILES,
    RoomDef,
)
from riftrune.modes.tavern.rules.dungeons.generator import DungeonPlan
from riftrune.modes.tavern.rules.dungeons.sketch import HEIGHT, WIDTH
from riftrune.sim.definitions.tiles import Cell, Layout

LOCKED_DOOR: Final = "locked_door"
CRACKED_ROCK: Final = "cracked_rock"
_FIRST_CHAR: Final = 0x100


class Paint(NamedTuple):
    ground: str
    block: str | None = None
    surface: str | None = None


class Painting(NamedTuple):
    layout: Layout
    surfaces: list[tuple[int, str]]  # by spot
    traps: list[int]


def paint(plan: DungeonPlan, theme: DungeonTheme) -> Painting:
    chars: dict[Paint, str] = {}

    def char_of(one: Paint) -> str:
        return chars.setdefault(one, chr(_FIRST_CHAR + len(chars)))

    def put(spot: int, one: Paint) -> None:
        x, y = masks.place_of(spot)
        grid[y][x] = char_of(one)

    grid = [[char_of(Paint(*FIXED_CELLS[ROCK]))] * WIDTH for _ in range(HEIGHT)]
    for placed in plan.rooms:
        table = {ord(char): char_of(one) for char, one in _paints(placed.room, theme).items()}
        left, top = masks.place_of(placed.corner)
        for row, line in zip(grid[top:], placed.shape.lines, strict=False):
            row[left : left + len(line)] = line.translate(table)
    for spot in masks.spots(plan.dug):
        put(spot, Paint("stone"))
    ground, block = FIXED_CELLS[DOOR]
    for door in plan.doors:
        for spot in door.spots:
            put(spot, Paint(ground, LOCKED_DOOR if door.lock else block))
    for crack in plan.cracks:
        for spot in crack:
            put(spot, Paint("stone", CRACKED_ROCK))

    text = "".join("".join(row).ljust(masks.STRIDE) for row in grid)  # so an index is a spot
    lines = ("".join(row[1:-1]) for row in grid[1:-1])
    legend = tuple(
        Cell(char=char, ground=one.ground, block=one.block) for one, char in chars.items()
    )
    return Painting(
        Layout(id="dungeon", grid="\n".join(lines), spawns=(), edge="ruin", legend=legend),
        [(at, one.surface) for one, c in chars.items() if one.surface for at in _find(text, c)],
        [at for one, c in chars.items() if one.ground in TRAP_TILES for at in _find(text, c)],
    )


def _paints(room: RoomDef, theme: DungeonTheme) -> dict[str, Paint]:
    paints = {char: Paint(one.ground, one.block, one.surface) for char, one in room.cells.items()}
    own = {cell.char for cell in room.legend}
    themed = {
        THEME_SURFACE: Paint("stone", None, theme.surface),
        THEME_TRAP: Paint(theme.trap),
        GROUND: Paint("lair_floor" if room.kind == "lair" else "stone"),
    }
    paints |= {char: one for char, one in themed.items() if char not in own}
    paints |= {char: Paint(*cell) for char, cell in FIXED_CELLS.items()}
    paints[EXIT] = paints[ROCK]  # those that are used are dug afterwards
    return {char: one for char, one in paints.items() if char in room.grid}


def _find(text: str, char: str) -> list[int]:
    found = [text.find(char)]
    while found[-1] >= 0:
        found.append(text.find(char, found[-1] + 1))
    return found[:-1]
