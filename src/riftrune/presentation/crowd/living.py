"""The kernels that choose, place and light the sprites of the living crowd."""

import math
from typing import Final

import numpy as np

from riftrune.engine.render import sprites
from riftrune.engine.render.instances import BOX, GLOW
from riftrune.presentation.creatures.sprite_sheet import IDLE, STATE, STRIKE, WALK, WIND_UP
from riftrune.presentation.crowd.records import FILL, color, is_hole, is_seen, shape
from riftrune.presentation.drawings.interpreter import Matrix, Records
from riftrune.presentation.palette import DANGER
from riftrune.sim.kernels.crowd.steering import LEAP_FRAMES
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import (
    ASLEEP,
    FIRST_OF_CROWD,
    FLYING,
    HELPLESS,
    LEAPING,
    MARCHING,
    RECOVERING,
    STEADY,
    WALKING,
    WINDING_UP,
    Body,
    Ints,
    Rows,
    Tile,
)
from riftrune.sim.units import PX, TILE

Depths = np.ndarray[tuple[int], np.dtype[np.uint16]]

# The columns of a kind of enemy. The last three are its colour.
FIRST_CELL, SIZE, IS_UPRIGHT, BEAT, STRIDE, ATTACKS, WIND_UP_FRAMES, RECOVERY_FRAMES = range(8)
IS_PRIORITY, RED, GREEN, BLUE = range(8, 12)
# Those of a status's tint, of which later ones win. Its colour and its white follow.
WORD, BIT, TINT = range(3)

SPAWN_FRAMES: Final = 18
# With THIN creatures in view, the crowd loses the glow beneath it. Towards THICK it also
# grows darker and smaller, so that the fighters stand out and the picture stays quick.
THIN, THICK = 260, 2200
MOST_BARS: Final = 24
ALOFT: Final = 1 << 15  # in the depth of one who is over a hole
LIGHT: Final = sprites.LIGHT.start

_IN_FRONT: Final = 1 << 14  # in the depth of one with an attack
_FLASH_FRAMES: Final = 7
_BAR_FRAMES: Final = 90
_LIT_PX: Final = 620
_GREYING: Final = 0.2
_ATTACKER_LIGHT: Final = 1.05
_ATTACKER_BONUS: Final = 0.3  # those with more than a bite, and those in formation, dim less
_LEAP_PX: Final = 20
_HOVER_PX: Final = 7


@kernel
def thickness_of(count: int) -> float:
    return min(1.0, max(0.0, (count - THIN) / (THICK - THIN)))


@kernel
def nearness(fighters: Matrix, x: float, y: float) -> float:
    """The square of the distance to the nearest fighter, up to that of `_LIT_PX`."""
    nearest = float(_LIT_PX**2)
    for one in range(len(fighters)):
        nearest = min(nearest, (x - fighters[one, 0]) ** 2 + (y - fighters[one, 1]) ** 2)
    return nearest


@kernel
def list_seen(
    bodies: Rows[Body], count: int, kinds: Matrix, views: Matrix, seen: Ints, marked: Ints
) -> tuple[int, int]:
    """The rows of those in view, and of the priority targets among them."""
    found = targets = 0
    for row in range(FIRST_OF_CROWD, count):
        body = bodies[row]
        if body.traits and is_seen(views, body.x, body.y, 0.0):
            seen[found] = row
            found += 1
            if kinds[body.kind, IS_PRIORITY]:
                marked[targets] = row
                targets += 1
    return found, targets


@kernel
def list_in_sight(
    bodies: Rows[Body], rows: Ints, views: Matrix, darkness: Ints, room: tuple[int, int, int]
) -> int:
    """Moves those of the crowd who are in view, on a tile without `darkness`, to the front.

    That is by the tiles of a `room` with this left, top and width. Where it is empty, all is lit.
    """
    count = 0
    for entry in range(len(rows)):
        row = rows[entry]
        body = bodies[row]
        tile = (body.y // TILE - room[1]) * room[2] + body.x // TILE - room[0]
        is_lit = not len(darkness) or not darkness[min(max(tile, 0), len(darkness) - 1)]
        if row >= FIRST_OF_CROWD and is_lit and is_seen(views, body.x, body.y, 0.0):
            rows[count] = row
            count += 1
    return count


@kernel
def frame_in(share: float, frames: int) -> int:
    """Of a clip that plays once."""
    return min(max(int(share * frames), 0), frames - 1)


@kernel
def begin(
    out: Records,
    at: int,
    cells: Records,
    kinds: Matrix,
    kind: int,
    frame: int,
    face_x: int,
    face_y: int,
    scale: float,
) -> None:
    """A frame of a kind's figure, turned or mirrored to face this way."""
    cell, size = int(kinds[kind, FIRST_CELL]) + frame, kinds[kind, SIZE] * scale
    for column in range(sprites.FLOATS):
        out[at, column] = cells[cell, column]
    out[at, sprites.SCALE_X] = out[at, sprites.SCALE_Y] = size
    if not kinds[kind, IS_UPRIGHT]:
        out[at, sprites.ANGLE] = math.atan2(np.float32(face_y), np.float32(face_x))
    elif face_x < 0:
        out[at, sprites.SCALE_X] = -size


@kernel
def _frame_of(body: Body, row: int, kinds: Matrix, clock: float) -> int:
    kind, age = body.kind, clock + 1 - body.act_tick
    if body.act == WINDING_UP:
        return WIND_UP.first + frame_in(age / kinds[kind, WIND_UP_FRAMES], WIND_UP.frames)
    if body.act == RECOVERING:
        return STRIKE.first + frame_in(age / kinds[kind, RECOVERY_FRAMES], STRIKE.frames)
    if body.act != WALKING and body.act != MARCHING:
        return STATE.first
    phase, running = (row - FIRST_OF_CROWD) * 0.618, 0.0 if body.traits & HELPLESS else clock
    if body.moved_x or body.moved_y:
        return WALK.first + int((phase + running * kinds[kind, STRIDE]) * WALK.frames) % WALK.frames
    return IDLE.first + int((phase + running * kinds[kind, BEAT]) * IDLE.frames) % IDLE.frames


@kernel
def place(
    bodies: Rows[Body],
    seen: Ints,
    kinds: Matrix,
    cells: Records,
    tints: Matrix,
    fighters: Matrix,
    clock: float,
    between: float,
    flashes: float,
    greying: float,
    out: Records,
    depths: Depths,
) -> None:
    """A sprite for each of the rows `seen`, and the key that sorts them from back to front.

    A thick crowd is lit around the fighters and dark beyond. With a `greying` of 1 it also loses
    colour, which is left to the fighters and the dangers.
    """
    thickness, hurt = thickness_of(len(seen)), 0
    for at in range(len(seen)):
        hurt += bodies[seen[at]].hurt_tick > max(0.0, clock - _FLASH_FRAMES)
    # Hundreds flashing at once would outshine the fighters.
    strength = flashes * max(0.16, 0.8 - hurt / 30)
    for at in range(len(seen)):
        body = bodies[seen[at]]
        kind, scale = body.kind, 1.08 - 0.28 * thickness
        scale *= min(max((clock + 2 - body.born) / SPAWN_FRAMES, 0.1), 1.0)
        frame = _frame_of(body, seen[at], kinds, clock)
        begin(out, at, cells, kinds, kind, frame, body.face_x, body.face_y, scale)
        x = (body.x + body.moved_x * (between - 1)) / PX
        y = (body.y + body.moved_y * (between - 1)) / PX - _HOVER_PX * (body.traits & FLYING != 0)
        if body.act == LEAPING:
            y -= _LEAP_PX * abs(math.sin((clock + 1 - body.act_tick) * math.pi / LEAP_FRAMES))
        out[at, sprites.X], out[at, sprites.Y] = x, y
        depths[at] = body.y // PX % _IN_FRONT + _IN_FRONT * int(kinds[kind, ATTACKS])

        light = 0.98 - thickness * (0.3 + 0.26 * nearness(fighters, x, y) / _LIT_PX**2)
        if kinds[kind, ATTACKS] or body.act == MARCHING:
            light = min(light + _ATTACKER_BONUS, _ATTACKER_LIGHT)
        red = green = blue = 1.0
        flash, words = 0.0, (body.statuses, body.statuses_2, body.statuses_3)
        for tint in range(len(tints) if words[0] | words[1] | words[2] else 0):
            if words[int(tints[tint, WORD])] >> int(tints[tint, BIT]) & 1:
                red, green, blue = tints[tint, TINT], tints[tint, TINT + 1], tints[tint, TINT + 2]
                flash = tints[tint, TINT + 3]
        if body.hurt_tick > max(0.0, clock - _FLASH_FRAMES):
            flash += strength * (1 - max(clock - body.hurt_tick, 0.0) / _FLASH_FRAMES)
        grey = greying * thickness
        out[at, sprites.FLASH] = flash * (1 - 0.65 * grey) if flash else -_GREYING * grey
        color(out, at, LIGHT, 1.0, red * light, green * light, blue * light, 1.0)


@kernel
def mark_aloft(
    bodies: Rows[Body], seen: Ints, tiles: Rows[Tile], width: int, depths: Depths
) -> int:
    """Those who fly or leap over a hole are sorted last."""
    count = 0
    for at in range(len(seen)):
        if is_hole(tiles, width, bodies[seen[at]].x, bodies[seen[at]].y):
            depths[at] |= ALOFT
            count += 1
    return count


@kernel
def paint_glows(
    bodies: Rows[Body], seen: Ints, kinds: Matrix, placed: Records, out: Records, sleepers: Ints
) -> int:
    """A pool of light under each, brighter as it spawns. Lists the sprites of those who snore."""
    strength, count = 0.42 * min(1.0, 2 - 2 * len(seen) / THIN), 0
    for at in range(len(seen)):
        body = bodies[seen[at]]
        kind, radius = body.kind, body.radius / PX * 3.2
        light = strength + 1.3 * max(1 - placed[at, sprites.SCALE_Y] / kinds[kind, SIZE], 0.0)
        shape(out, at, GLOW, placed[at, sprites.X], body.y / PX + 3, radius, radius, 0.0)
        color(out, at, FILL, light, kinds[kind, RED], kinds[kind, GREEN], kinds[kind, BLUE], 0.0)
        out[at, FILL + 3] = strength * 1.6
        # A steady sleeper only lies in wait, as a mimic does.
        if body.act == ASLEEP and not body.traits & STEADY:
            sleepers[count] = at
            count += 1
    return count


@kernel
def paint_health(
    bodies: Rows[Body], seen: Ints, placed: Records, clock: float, out: Records
) -> int:
    """Health bars, only over large creatures that were just hit."""
    count = 0
    for at in range(len(seen)):
        body = bodies[seen[at]]
        is_large = body.radius >= 14 * PX and count < 2 * MOST_BARS
        if is_large and body.hurt_tick > max(0.0, clock - _BAR_FRAMES):
            x, y = placed[at, sprites.X], placed[at, sprites.Y] - body.radius / PX * 1.75
            half = 12 * body.hp / max(1, body.max_hp)
            shape(out, count, BOX, x, y, 13.0, 2.0, 0.0)
            out[count, FILL + 3] = 0.8
            shape(out, count + 1, BOX, x - 12 + half, y, half, 1.0, 0.0)
            color(out, count + 1, FILL, 1.0, *DANGER)
            count += 2
    return count
