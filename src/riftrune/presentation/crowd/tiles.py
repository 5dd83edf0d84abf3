"""The kernels that read a large floor's tiles: whether they have changed, and their holes."""

import math
from typing import Final

from riftrune.engine.render.colors import BLACK, additive
from riftrune.engine.render.instances import BOX, GLOW_RADIUS, RIM_WIDTH, X, Y
from riftrune.presentation.crowd.records import FILL, RIM, color, line, shape
from riftrune.presentation.drawings.interpreter import Matrix, Records
from riftrune.presentation.palette import RIFT_ORANGE, RUNE_BLUE
from riftrune.presentation.strokes import TILE_PX, pale
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import CRUMBLING, DOOR, FOOTING, WALL, Ints, Rows, Tile

Span = tuple[int, int, int, int]  # left, top, right and bottom, in tiles

# What `list_timed` says of a tile.
UNCHANGED, HOLE, CRACKED, FRESH = range(4)
CLOSING_FRAMES: Final = 100  # for which a hole shows that it will grow back
MOST_OF_A_TILE: Final = 16  # shapes in one layer

_LIGHT: Final = additive(RUNE_BLUE)
_CRACK: Final = pale(RIFT_ORANGE, 0.3)
_CLIFF: Final = 0.08, 0.12, 0.26
_CLIFF_PX: Final = 26, 11, 0, 11  # clockwise from the top; the picture looks from the south
_STRATA: Final = (0.3, 1.0), (0.7, 0.5), (1.0, 0.22)  # how deep each lies, and its light
_BANKS: Final = (20.0, 0.5), (9.0, 0.8)  # how far the dark reaches over a crowd, and how dark
_VEIL: Final = 0.85  # over the players' effects
_MOST_SPECKS: Final = 100
_STEP_X, _STEP_Y = (0, 1, 0, -1), (-1, 0, 1, 0)  # across each side


@kernel
def digest(tiles: Rows[Tile], width: int, span: Span) -> int:
    """A hash of what the ground and the blocks look like, without their surfaces."""
    value = 0
    for row in range(span[1], span[3]):
        for index in range(row * width + span[0], row * width + span[2]):
            tile = tiles[index]
            look = tile.flags & (WALL | DOOR | FOOTING | CRUMBLING)
            look ^= (tile.ground & 0xFFF) << 16 ^ (tile.block & 0xFFF) << 28
            value = (value * 1021 + look + (value >> 42)) & (1 << 52) - 1
    return value


@kernel
def list_timed(tiles: Rows[Tile], width: int, span: Span, found: Ints, states: Ints) -> int:
    """Lists the tiles whose ground will change, and notes their `states`, by tile."""
    count = 0
    for row in range(span[1], span[3]):
        for index in range(row * width + span[0], row * width + span[2]):
            flags = tiles[index].flags & (FOOTING | WALL | CRUMBLING)
            if tiles[index].ground_due and not flags & WALL and not states[index]:
                on_floor = CRACKED if flags & CRUMBLING else FRESH
                states[index] = on_floor if flags & FOOTING else HOLE
                found[count] = index
                count += 1
    return count


@kernel
def _has_edge(tiles: Rows[Tile], states: Ints, index: int, state: int, step: int) -> bool:
    if not (0 <= index < len(tiles) and states[index] == state):
        return False
    flags = tiles[min(max(index + step, 0), len(tiles) - 1)].flags
    return flags & (FOOTING | WALL) != 0 if state == HOLE else flags & CRUMBLING == 0


@kernel
def list_edges(
    tiles: Rows[Tile], width: int, found: Ints, states: Ints, state: int, edges: Matrix
) -> int:
    """The straight stretches around the tiles in one state: x, y, dx, dy and the side."""
    count = 0
    for side in range(4):
        step, along = _STEP_Y[side] * width + _STEP_X[side], width if side % 2 else 1
        for entry in range(len(found)):
            index = found[entry]
            length = 0
            if not _has_edge(tiles, states, index - along, state, step):
                while _has_edge(tiles, states, index + length * along, state, step):
                    length += 1
            if length:
                edge = edges[count]
                edge[0] = (index % width + (side == 1)) * TILE_PX
                edge[1] = (index // width + (side == 2)) * TILE_PX
                edge[2], edge[3] = length * TILE_PX * (1 - side % 2), length * TILE_PX * (side % 2)
                edge[4] = side
                count += 1
    return count


@kernel
def _fill(
    out: Records, count: int, width: int, found: Ints, states: Ints, state: int, opacity: float
) -> int:
    """One black box for each run of tiles in a row."""
    for entry in range(len(found)):
        index = found[entry]
        if states[index] == state and states[max(index - 1, 0)] != state:
            length = 1
            while index + length < len(states) and states[index + length] == state:
                length += 1
            x, y = (index % width + length / 2) * TILE_PX, (index // width + 0.5) * TILE_PX
            shape(out, count, BOX, x, y, (length * TILE_PX + 1) / 2, (TILE_PX + 1) / 2, 0.0)
            out[count, FILL + 3] = opacity
            count += 1
    return count


@kernel
def stroke(
    out: Records, count: int, edges: Matrix, width: float, r: float, g: float, b: float, a: float
) -> int:
    for at in range(len(edges)):
        line(out, count + at, edges[at, 0], edges[at, 1], edges[at, 2], edges[at, 3], width, width)
        color(out, count + at, FILL, 1.0, r, g, b, a)
        color(out, count + at, RIM, 1.0, r, g, b, a)
    return count + len(edges)


@kernel
def paint_gaps(
    width: int, found: Ints, states: Ints, lips: Matrix, cracks: Matrix, banks: float, out: Records
) -> int:
    """Black holes, a shadow of the opacity `banks` that sets their rims off, and cracked floor."""
    count = _fill(out, 0, width, found, states, HOLE, 1.0)
    for at in range(len(lips)):
        lip, side = lips[at], int(lips[at, 4])
        for reach, dark in _BANKS:
            dx, dy = lip[2] + _STEP_X[side] * reach, lip[3] + _STEP_Y[side] * reach
            shape(out, count, BOX, lip[0] + dx / 2, lip[1] + dy / 2, abs(dx) / 2, abs(dy) / 2, 0.0)
            out[count, FILL + 3] = dark * banks
            count += 1
    count = _fill(out, count, width, found, states, CRACKED, 0.4)
    lit = stroke(out, count, cracks, 5.0, *BLACK)
    count = stroke(out, lit, cracks, 2.0, *_CRACK)
    for at in range(lit, count):
        out[at, GLOW_RADIUS] = 3
    return count


@kernel
def paint_depth(
    tiles: Rows[Tile],
    width: int,
    found: Ints,
    states: Ints,
    lips: Matrix,
    tick: float,
    out: Records,
    seams: Records,
) -> tuple[int, int, int]:
    """Strata, dust that sinks, and tiles that will come back. `seams` gets those that just have.

    The last number is that of the holes.
    """
    count, fresh, holes = _fill(out, 0, width, found, states, HOLE, _VEIL), 0, 0
    for share, light in _STRATA:
        red, green, blue = _CLIFF[0] * light, _CLIFF[1] * light, _CLIFF[2] * light
        for at in range(len(lips)):
            side = int(lips[at, 4])
            reach = _CLIFF_PX[side]
            if reach:
                stroke(out, count, lips[at : at + 1], reach * 0.2 + 1, red, green, blue, 1.0)
                out[count, X] -= _STEP_X[side] * reach * share
                out[count, Y] -= _STEP_Y[side] * reach * share
                count += 1
    for entry in range(len(found)):
        holes += states[found[entry]] == HOLE
    for entry in range(len(found)):
        index = found[entry]
        column, row, frames_left = index % width, index // width, tiles[index].ground_due - tick
        x, y = (column + 0.5) * TILE_PX, (row + 0.5) * TILE_PX
        if states[index] == FRESH:
            _square(seams, fresh, x, y, 27.0, 3.0, 1.0, 0.3 * min(max(frames_left / 90, 0.0), 1.0))
            fresh += 1
        if states[index] != HOLE:
            continue
        luck = (column * 73856093 ^ row * 19349663) % 1000003 * 7919 % 65521 / 65521
        if luck * holes < _MOST_SPECKS:
            across, life = (luck * 77 % 1 - 0.5) * 24, (tick / 110 + luck * 9) % 1
            size = 1.4 - life
            shape(out, count, BOX, x + across, y - 13 + 26 * life, size, size, size)
            color(out, count, FILL, 0.4 * math.sin(life * math.pi), *_LIGHT)
            count += 1
        if frames_left < CLOSING_FRAMES:
            share = 1 - max(0.0, frames_left) / CLOSING_FRAMES
            _square(out, count, x, y, 5 + 24 * share**2, 2.0, 1.2, 0.7 * share)
            count += 1
    return count, fresh, holes


@kernel
def _square(
    out: Records, at: int, x: float, y: float, side: float, corner: float, rim: float, light: float
) -> None:
    shape(out, at, BOX, x, y, side / 2, side / 2, corner)
    color(out, at, FILL, 0.15 * light, *_LIGHT)
    color(out, at, RIM, light, *_LIGHT)
    out[at, RIM_WIDTH] = rim
