"""The kernel that joins tiles with the same surface into pools: triangles inside an outline.

A tile is a fan of triangles. Each corner is moved by a rule that the four tiles around it agree
on, so that neighbours meet without a gap or an overlap, and a pool can be translucent.
"""

import math
from typing import Final

from riftrune.engine.render.instances import (
    ANGLE,
    FACET,
    FILL,
    FLOATS,
    KIND,
    LINE,
    RIM,
    RIM_WIDTH,
    SIZES,
    X,
    Y,
)
from riftrune.presentation.drawings import interpreter
from riftrune.presentation.drawings.interpreter import Matrix, Records
from riftrune.presentation.strokes import TILE_PX
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import CRUMBLING, LASTING_DUE, Ints, Rows, Tile

# The columns of a surface's look. The first four are colours.
COLOR, MIDDLE, SHORE, OUTLINE = 0, 4, 8, 12
WIDTH, DASH, ROUNDING, ROUGHNESS, WAVES, FACETS, FRAMES, ON_TILE, ON_EDGE = range(16, 25)
COLUMNS: Final = 25
NO_DRAWING: Final = -1
# The entries of `counts`.
TRIANGLES, LINES, INSTANCES = range(3)

APPEAR_FRAMES: Final = 9
WARNING_FRAMES: Final = 60  # or the last third of a short life
DETAILED_TILES: Final = 300  # of more in view, only some within a pool get their drawing

_SEGMENTS: Final = 3  # of the outline along one side of a tile
_MOST_OF_A_TILE: Final = 4 * _SEGMENTS
_FAINTEST: Final = 0.45  # a surface acts until its last frame, so it never fades out
_CRUMBLING_COVER: Final = 0.25  # what is left of a pool's opacity over floor that is breaking
_FILL, _RIM, _DASH = FILL.start, RIM.start, FLOATS - 1
_STEP_X, _STEP_Y = (0, 1, 0, -1), (-1, 0, 1, 0)  # across each side, clockwise from the top
_CORNER_X, _CORNER_Y = (0, 1, 1, 0), (0, 0, 1, 1)  # at which that side begins


@kernel
def _noise(x: float, y: float) -> float:
    """From -1 to 1."""
    mixed = (int(x * 8) * 73856093 ^ int(y * 8) * 19349663) & 0xFFFFFFF
    mixed = (mixed ^ mixed >> 13) * 1274126177 & 0xFFFFFFFF
    return ((mixed ^ mixed >> 16) & 0xFFFF) / 0x8000 - 1


@kernel
def _has(tiles: Rows[Tile], width: int, column: int, row: int, surface: int) -> int:
    index = row * width + column
    if not (0 <= column < width and 0 <= index < len(tiles)):
        return 0
    tile = tiles[index]
    return 1 if tile.surface_due and tile.surface == surface else 0


@kernel
def _corner(
    tiles: Rows[Tile], width: int, column: int, row: int, surface: int
) -> tuple[int, int, int]:
    """The way that rounds a tile's top left corner, and 1 if the corner is on the outline."""
    count = dx = dy = 0
    for tile in range(4):
        across, down = _CORNER_X[tile], _CORNER_Y[tile]
        if _has(tiles, width, column + across - 1, row + down - 1, surface):
            count, dx, dy = count + 1, dx + 2 * across - 1, dy + 2 * down - 1
    turn = 1 if count == 1 else -1 if count == 3 else 0
    return dx * turn, dy * turn, 1 if count < 4 else 0


@kernel
def _moved(
    looks: Matrix, surface: int, x: float, y: float, on_outline: int, clock: float
) -> tuple[float, float]:
    rough = looks[surface, ROUGHNESS] if on_outline else 9 * looks[surface, FACETS]
    waves = looks[surface, WAVES] * on_outline
    dx = dy = 0.0
    if waves:
        dx, dy = waves * math.sin(y / 9 + clock / 13), waves * math.sin(x / 10 - clock / 16)
    if rough:
        dx, dy = dx + rough * _noise(x, y), dy + rough * _noise(y + 5, x)
    return x + dx, y + dy


@kernel
def _begin(out: Records, count: int, kind: float, x: float, y: float) -> None:
    for column in range(FLOATS):
        out[count, column] = 0
    out[count, X], out[count, Y], out[count, KIND] = x, y, kind


@kernel
def _is_in_view(views: Matrix, view: int, column: int, row: int) -> bool:
    x, y = (column + 0.5) * TILE_PX - views[view, 0], (row + 0.5) * TILE_PX - views[view, 1]
    is_level = -TILE_PX < y < views[view, 3] + TILE_PX
    return bool(is_level and -TILE_PX < x < views[view, 2] + TILE_PX)


@kernel
def _list_tiles(tiles: Rows[Tile], width: int, kinds: int, views: Matrix, found: Ints) -> int:
    count = 0
    for view in range(len(views)):
        left, top = int(views[view, 0] / TILE_PX), int(views[view, 1] / TILE_PX)
        right = min(left + int(views[view, 2] / TILE_PX) + 3, width)
        bottom = min(top + int(views[view, 3] / TILE_PX) + 3, len(tiles) // width)
        for row in range(max(top - 1, 0), bottom):
            for column in range(max(left - 1, 0), right):
                tile = tiles[row * width + column]
                # A replay may hold any number.
                if tile.surface_due and 0 <= tile.surface < kinds and count < len(found):
                    first = 0
                    while first <= view and not _is_in_view(views, first, column, row):
                        first += 1
                    if first == view:  # or else another view lists it, or none
                        found[count] = row * width + column
                        count += 1
    return count


@kernel
def _add_instance(
    instances: Matrix, counts: Ints, start: float, x: float, y: float, angle: float, seed: float
) -> None:
    """The first row is the current tile's, and has what its drawings share."""
    if start != NO_DRAWING:
        row = instances[counts[INSTANCES]]
        for column in range(interpreter.COLUMNS):
            row[column] = instances[0, column]
        row[interpreter.X], row[interpreter.Y], row[interpreter.ANGLE] = x, y, angle
        row[interpreter.SEED], row[interpreter.START] = math.floor(512 + 511 * seed), start
        counts[INSTANCES] += 1


@kernel
def build(
    tiles: Rows[Tile],
    width: int,
    looks: Matrix,
    tints: Matrix,
    views: Matrix,
    clock: float,
    found: Ints,
    triangles: Records,
    lines: Records,
    instances: Matrix,
    counts: Ints,
) -> None:
    """Write the pools in the `views`, and from its second row on the `instances` of drawings.

    `tints` has each player's colour, and last that of nobody. `found` is working memory.
    """
    counts[TRIANGLES], counts[LINES], counts[INSTANCES] = 0, 0, 1
    listed = _list_tiles(tiles, width, len(looks), views, found)
    for entry in range(listed):
        most = max(counts[TRIANGLES], counts[LINES], counts[INSTANCES]) + _MOST_OF_A_TILE
        if most > min(len(triangles), len(lines), len(instances)):
            return
        tile, column, row = tiles[found[entry]], found[entry] % width, found[entry] // width
        surface, look = tile.surface, looks[tile.surface]
        left = min(max(float(tile.surface_due) - clock, 0.0), look[FRAMES])
        born, duration = clock + left - look[FRAMES], look[FRAMES]
        if tile.surface_due >= LASTING_DUE:  # always halfway through its time
            left, born, duration = look[FRAMES] / 2, 0.0, 2 * clock
        grown = min(1.0, (look[FRAMES] - left + 2) / APPEAR_FRAMES)
        lasting = min(1.0, left / min(WARNING_FRAMES, look[FRAMES] / 3))
        opacity = min(grown, _FAINTEST + (1 - _FAINTEST) * lasting)
        cover = _CRUMBLING_COVER if tile.flags & CRUMBLING and tile.ground_due else 1.0

        shared, owner = instances[0], tile.surface_owner
        for channel in range(4):
            shared[interpreter.COLOR + channel] = look[COLOR + channel] * opacity
            tint = tints[owner if 0 <= owner < len(tints) else len(tints) - 1, channel]
            shared[interpreter.TINT + channel] = tint * opacity
        shared[interpreter.RADIUS] = TILE_PX / 2 * opacity
        shared[interpreter.LENGTH], shared[interpreter.SWEEP] = 0, 2 * math.pi
        shared[interpreter.AGE], shared[interpreter.T] = born, duration

        centre_x, centre_y = (column + 0.5) * TILE_PX, (row + 0.5) * TILE_PX
        hub_x, hub_y = _moved(looks, surface, centre_x, centre_y, 0, clock)
        is_within = True
        dx1, dy1, outer1 = _corner(tiles, width, column, row, surface)
        for side in range(4):
            x0, y0 = column + _CORNER_X[side], row + _CORNER_Y[side]
            x1, y1 = column + _CORNER_X[(side + 1) % 4], row + _CORNER_Y[(side + 1) % 4]
            dx0, dy0, outer0 = dx1, dy1, outer1
            dx1, dy1, outer1 = _corner(tiles, width, x1, y1, surface)
            is_open = 1 - _has(tiles, width, column + _STEP_X[side], row + _STEP_Y[side], surface)
            steps = _SEGMENTS if is_open else 2 if outer0 or outer1 else 1
            last_x = last_y = last_outer = 0.0
            for step in range(steps + 1):
                along = step / steps
                near0 = look[ROUNDING] * max(0.0, 1 - 2 * along) ** 2
                near1 = look[ROUNDING] * max(0.0, 2 * along - 1) ** 2
                x = (x0 + (x1 - x0) * along) * TILE_PX + dx0 * near0 + dx1 * near1
                y = (y0 + (y1 - y0) * along) * TILE_PX + dy0 * near0 + dy1 * near1
                outer = outer0 if step == 0 else outer1 if step == steps else is_open
                x, y = _moved(looks, surface, x, y, outer, clock)
                if step and look[MIDDLE + 3] + look[SHORE + 3] > 0:
                    _begin(triangles, counts[TRIANGLES], FACET, hub_x, hub_y)
                    record = triangles[counts[TRIANGLES]]
                    record[SIZES], record[SIZES + 1] = last_x - hub_x, last_y - hub_y
                    record[SIZES + 2], record[SIZES + 3] = x - hub_x, y - hub_y
                    record[RIM_WIDTH + 1], record[RIM_WIDTH + 2] = last_outer, outer
                    light = 1 + 0.7 * look[FACETS] * _noise(centre_x + side, centre_y)
                    for channel in range(4):
                        share = opacity * (light if channel < 3 else cover)
                        record[_FILL + channel] = look[MIDDLE + channel] * share
                        record[_RIM + channel] = look[SHORE + channel] * share
                    counts[TRIANGLES] += 1
                if step and is_open and look[OUTLINE + 3] > 0:
                    _begin(lines, counts[LINES], LINE, last_x, last_y)
                    record = lines[counts[LINES]]
                    record[ANGLE] = math.atan2(y - last_y, x - last_x)
                    record[SIZES] = math.hypot(x - last_x, y - last_y)
                    record[SIZES + 1] = record[SIZES + 2] = look[WIDTH] / 2 * opacity
                    record[_DASH] = look[DASH]
                    for channel in range(4):
                        paint = look[OUTLINE + channel] * opacity
                        record[_FILL + channel] = record[_RIM + channel] = paint
                    counts[LINES] += 1
                last_x, last_y, last_outer = x, y, float(outer)
            if is_open:
                is_within = False
                x, y = (x0 + x1) * TILE_PX / 2, (y0 + y1) * TILE_PX / 2
                outward = (side - 1) * math.pi / 2
                _add_instance(instances, counts, look[ON_EDGE], x, y, outward, _noise(x, y))
        is_thinned = is_within and abs(_noise(centre_y, centre_x)) * listed > DETAILED_TILES
        if not is_thinned:
            seed = _noise(centre_x, centre_y)
            _add_instance(instances, counts, look[ON_TILE], centre_x, centre_y, 0.0, seed)
