"""The kernel that writes what a player sees of a crowd, in the order and units of `layout`."""

import math
from typing import Final

from riftrune.env import layout
from riftrune.env.layout import ENEMIES, LARGE_ENEMIES, RING_TILES, SECTORS
from riftrune.env.observation_kernel import NONE, SPAN, Floats, next_foe, put_position
from riftrune.sim import rows
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import FIRST_OF_CROWD, Body, Rows
from riftrune.sim.units import ONE, TILE

_FIRST: Final = len(layout.FIELDS)
_ENEMY_SIZE: Final = len(layout.ENEMY)
_RINGS: Final = len(RING_TILES)


@kernel
def write_crowd(bodies: Rows[Body], count: int, player: int, out: Floats) -> None:
    me = bodies[player]
    at = _put_enemies(out, _FIRST, bodies, count, me, ENEMIES)
    at = _put_enemies(out, at, bodies, min(count, FIRST_OF_CROWD), me, LARGE_ENEMIES)
    for index in range(count):
        body = bodies[index]
        if body.traits & (rows.ALIVE | rows.HIDDEN) == rows.ALIVE and body.team != me.team:
            x, y = body.x - me.x, body.y - me.y
            for ring in range(_RINGS):
                if x * x + y * y < (RING_TILES[ring] * TILE) ** 2:
                    sector = math.floor(math.atan2(y, x) / math.tau * SECTORS + 0.5) % SECTORS
                    out[at + ring * SECTORS + sector] += 1
                    break


@kernel
def _put_enemies(out: Floats, at: int, bodies: Rows[Body], count: int, me: Body, slots: int) -> int:
    key = -1
    for slot in range(slots):
        key = next_foe(bodies, count, me, key)
        if key < NONE:
            body = bodies[key % SPAN]
            rest = put_position(out, at + slot * _ENEMY_SIZE, body.x - me.x, body.y - me.y)
            out[rest], out[rest + 1], out[rest + 2] = body.moved_x, body.moved_y, body.radius
            out[rest + 3] = body.hp / max(1, body.max_hp) * ONE
            out[rest + 4] = body.act == rows.WINDING_UP
            out[rest + 5] = body.traits & rows.FLYING != 0
    return at + slots * _ENEMY_SIZE
