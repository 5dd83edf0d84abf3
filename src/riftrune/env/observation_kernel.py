"""The kernel that writes each player's observation, in the order and units of `layout`."""

from typing import Final

import numpy as np

from riftrune.env import layout
from riftrune.env.actions import BUTTONS
from riftrune.env.layout import FOES, SHOTS, TILE_RADIUS, ZONES
from riftrune.sim import rows
from riftrune.sim.buttons import DOWN, LEFT, RIGHT, UP
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.kernels.status_bits import words_of
from riftrune.sim.rows import Body, Ints, Rows, Shot, Tile
from riftrune.sim.units import ONE, TILE

Floats = np.ndarray[tuple[int], np.dtype[np.float32]]
FloatRows = np.ndarray[tuple[int, int], np.dtype[np.float32]]

# The integers packed for a fighter: target, charge, the frames for which B is held, those left over
# an edge and until the next chance there, each spell slot's spell and frames, buttons, two strokes,
# and then the layout's fields. A charge or a spell is its place in the layout, or -1.
_TARGET, _CHARGE, _HEAVY, _EDGE, _SLOTS, _BITS, _STROKES, _SHOWN = 0, 1, 2, 3, 5, 11, 12, 14
FIGHTER_INTS: Final = _SHOWN + len(layout.FIGHTER)
# And for a zone: its caster, x, y, and then the fields of the layout.
_SHAPE: Final = 3
ZONE_INTS: Final = _SHAPE + len(layout.ZONE_SHAPE)

_LIMIT: Final = np.float32(layout.LIMIT)
_BUTTONS: Final = len(BUTTONS)
_FIGHTER_SIZE: Final = len(layout.BODY) + len(layout.FIGHTER)
_STATUS_WORDS: Final = 3 * len(layout.STATUSES)
_ELEMENTS: Final = len(layout.ELEMENTS)
_SURFACES: Final = len(layout.SURFACES)
_ELEMENTAL_SIZE: Final = len(layout.ELEMENTAL)
_FIRST_ELEMENTAL: Final = layout.FIRST_SIZE
_FIRST_COOLDOWN: Final = _FIRST_ELEMENTAL + (1 + FOES) * _ELEMENTAL_SIZE
_FIRST_CLOCK: Final = _FIRST_COOLDOWN + len(layout.SPELLS)
_FIRST_SURFACE: Final = _FIRST_CLOCK + len(layout.CLOCK)
_SHOT_SIZE: Final = len(layout.SHOT)
_ZONE_SIZE: Final = len(layout.ZONE)
_SIDE: Final = 2 * TILE_RADIUS + 1
_WALL_HEIGHT: Final = 4
NONE: Final = 1 << 62
SPAN: Final = 1 << 16  # over any row's number


@kernel
def write_observations(
    bodies: Rows[Body],
    shots: Rows[Shot],
    tiles: Rows[Tile],
    fighters: Ints,
    zones: Ints,
    statuses: Ints,
    surfaces: Ints,
    factors: Floats,
    width: int,
    first_player: int,
    centre_x: int,
    centre_y: int,
    clock: tuple[int, int, int],
    tick: int,
    body_count: int,
    shot_count: int,
    zone_count: int,
    observations: FloatRows,
) -> None:
    """Write the simulation's integers into the rows' zeros, and then scale all that is there.

    `statuses` has three words for each status field: the set of the statuses that count as it.
    `surfaces` has each surface's place in the layout, from 1.
    """
    for row in range(len(observations)):
        out, player = observations[row], first_player + row
        me, start = bodies[player], player * FIGHTER_INTS
        target = fighters[start + _TARGET]
        _put_fighter(out, 0, me, player, centre_x, centre_y, target >= 0, tick, statuses, fighters)
        under = _surface_of(tiles[me.y // TILE * width + me.x // TILE], surfaces)
        _put_elemental(out, _FIRST_ELEMENTAL, me, player, under, statuses, fighters)
        at, key = _FIGHTER_SIZE, -1
        for number in range(1, 1 + FOES):
            key = next_foe(bodies, body_count, me, key)
            if key < NONE:
                index = key % SPAN
                foe, is_locked = bodies[index], index == target
                _put_fighter(out, at, foe, index, me.x, me.y, is_locked, tick, statuses, fighters)
                under = _surface_of(tiles[foe.y // TILE * width + foe.x // TILE], surfaces)
                later = _FIRST_ELEMENTAL + number * _ELEMENTAL_SIZE
                _put_elemental(out, later, foe, index, under, statuses, fighters)
            at += _FIGHTER_SIZE
        at = _put_pad(out, at, fighters, start)
        at = _put_shots(out, at, shots, shot_count, me)
        at = _put_zones(out, at, zones, zone_count, me)
        _put_tiles(out, at, tiles, surfaces, width, me)
        for slot in range(start + _SLOTS, start + _BITS, 2):
            if fighters[slot] >= 0 and fighters[slot + 1]:
                out[_FIRST_COOLDOWN + fighters[slot]] = fighters[slot + 1]
        out[_FIRST_CLOCK], out[_FIRST_CLOCK + 1], out[_FIRST_CLOCK + 2] = clock
        _scale(out, factors)


@kernel
def _scale(out: Floats, factors: Floats) -> None:
    """Scaling the zeros too is faster than a branch that skips them."""
    for at in range(min(len(out), len(factors))):
        value = out[at] * factors[at]
        value = value if value < _LIMIT else _LIMIT
        out[at] = value if value > -_LIMIT else -_LIMIT


@kernel
def nearer(best: int, after: int, x: int, y: int, number: int) -> int:
    """Keys sort things by distance. Of `best` and this thing's key, the first that is `after`."""
    key = (x * x + y * y) * SPAN + number
    return key if after < key < best else best


@kernel
def next_foe(bodies: Rows[Body], count: int, me: Body, after: int) -> int:
    best = NONE
    if after == NONE:
        return best
    for index in range(count):
        body = bodies[index]
        if body.traits & (rows.ALIVE | rows.HIDDEN) == rows.ALIVE and body.team != me.team:
            best = nearer(best, after, body.x - me.x, body.y - me.y, index)
    return best


@kernel
def put_position(out: Floats, at: int, x: int, y: int) -> int:
    distance = int((x * x + y * y) ** 0.5)
    toward_x, toward_y = int(x * ONE / max(1, distance)), int(y * ONE / max(1, distance))
    for value in (1, x, y, distance, toward_x, toward_y):
        out[at] = value
        at += 1
    return at


@kernel
def _put_fighter(
    out: Floats,
    at: int,
    body: Body,
    index: int,
    from_x: int,
    from_y: int,
    is_locked: int,
    tick: int,
    statuses: Ints,
    fighters: Ints,
) -> None:
    at = put_position(out, at, body.x - from_x, body.y - from_y)
    is_over_edge = index == body.owner and fighters[index * FIGHTER_INTS + _EDGE] > 0
    for value in (
        body.moved_x,
        body.moved_y,
        body.face_x,
        body.face_y,
        body.hp,
        body.level,
        body.hitstun_frames,
        1 if body.invulnerable_until > tick else 0,
        1 if body.traits & rows.FALLING or is_over_edge else 0,
        is_locked,
    ):
        out[at] = value
        at += 1
    at = _put_statuses(out, at, body, statuses, 0, _STATUS_WORDS)
    if body.owner != rows.NOBODY:
        for offset in range(_SHOWN, FIGHTER_INTS):
            out[at] = fighters[body.owner * FIGHTER_INTS + offset]
            at += 1


@kernel
def _put_statuses(out: Floats, at: int, body: Body, statuses: Ints, start: int, end: int) -> int:
    first, second, third = words_of(body)
    for word in range(start, end, 3):
        held = first & statuses[word] | second & statuses[word + 1] | third & statuses[word + 2]
        out[at] = held != 0
        at += 1
    return at


@kernel
def _surface_of(tile: Tile, surfaces: Ints) -> int:
    return surfaces[tile.surface] if tile.surface_due else 0


@kernel
def _put_elemental(
    out: Floats, at: int, body: Body, index: int, surface: int, statuses: Ints, fighters: Ints
) -> None:
    if 0 < surface <= _SURFACES:
        out[at + _ELEMENTS + surface - 1] = 1
    rest = at + _ELEMENTS + _SURFACES
    rest = _put_statuses(out, rest, body, statuses, _STATUS_WORDS, len(statuses))
    if body.owner != rows.NOBODY:
        start = body.owner * FIGHTER_INTS
        if fighters[start + _CHARGE] >= 0:
            out[at + fighters[start + _CHARGE]] = 1
        out[rest], out[rest + 2] = fighters[start + _HEAVY], fighters[start + _EDGE + 1]
        out[rest + 1] = fighters[start + _EDGE] * (index == body.owner)


@kernel
def _put_pad(out: Floats, at: int, fighters: Ints, start: int) -> int:
    for button in range(_BUTTONS):
        out[at] = fighters[start + _BITS] >> button & 1
        at += 1
    for offset in range(_STROKES, _SHOWN):
        way = fighters[start + offset]
        out[at] = way // RIGHT % 2 - way // LEFT % 2
        out[at + 1] = way // DOWN % 2 - way // UP % 2
        at += 2
    return at


@kernel
def _put_shots(out: Floats, at: int, shots: Rows[Shot], count: int, me: Body) -> int:
    key = -1
    for slot in range(SHOTS):
        after, key = key, NONE
        for index in range(count):
            if shots[index].team != me.team:
                key = nearer(key, after, shots[index].x - me.x, shots[index].y - me.y, index)
        if key < NONE:
            shot = shots[key % SPAN]
            rest = put_position(out, at + slot * _SHOT_SIZE, shot.x - me.x, shot.y - me.y)
            out[rest], out[rest + 1] = shot.dx * shot.speed // ONE, shot.dy * shot.speed // ONE
            out[rest + 2] = shot.radius
    return at + SHOTS * _SHOT_SIZE


@kernel
def _put_zones(out: Floats, at: int, zones: Ints, count: int, me: Body) -> int:
    key = -1
    for slot in range(ZONES):
        after, key = key, NONE
        for index in range(count):
            start = index * ZONE_INTS
            key = nearer(key, after, zones[start + 1] - me.x, zones[start + 2] - me.y, index)
        if key < NONE:
            start = key % SPAN * ZONE_INTS
            x, y = zones[start + 1] - me.x, zones[start + 2] - me.y
            rest = put_position(out, at + slot * _ZONE_SIZE, x, y)
            for offset in range(_SHAPE, ZONE_INTS):
                out[rest] = zones[start + offset]
                rest += 1
            out[rest] = zones[start] == me.owner
    return at + ZONES * _ZONE_SIZE


@kernel
def _put_tiles(
    out: Floats, at: int, tiles: Rows[Tile], surfaces: Ints, width: int, me: Body
) -> None:
    """Beyond the grid, its edge goes on."""
    height, to_surface = len(tiles) // width, _FIRST_SURFACE - at
    for y in range(-TILE_RADIUS, TILE_RADIUS + 1):
        row = max(0, min(me.y // TILE + y, height - 1))
        for x in range(-TILE_RADIUS, TILE_RADIUS + 1):
            tile = tiles[row * width + max(0, min(me.x // TILE + x, width - 1))]
            rise = 0
            if tile.flags & rows.WALL:
                rise = _WALL_HEIGHT
            elif tile.flags & rows.FOOTING:
                out[at] = tile.flags & rows.CRUMBLING != 0
                rise = min(
                    2 * (tile.level - me.level) + (tile.flags & rows.RAMP != 0), _WALL_HEIGHT
                )
            else:
                out[at] = 2
            out[at + _SIDE * _SIDE] = rise
            out[at + to_surface] = _surface_of(tile, surfaces)
            at += 1
