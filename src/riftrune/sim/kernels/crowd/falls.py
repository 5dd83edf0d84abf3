"""The crowd and holes, in a world with `crowd_falls`.

A walker goes round a hole and stops at its edge, unless knockback carries it over, it slides, or it
is in a throng. A throng cannot see the floor: it takes the way that fliers take, and pours in.
Near a chasm that a player has torn, it also spills sideways, since that is where there is room.
"""

from typing import Final

from riftrune.sim import rows
from riftrune.sim.kernels.arithmetic import heading, times
from riftrune.sim.kernels.crowd.flow import CLOSED
from riftrune.sim.kernels.crowd.tables import EnemyDef, FallTally
from riftrune.sim.kernels.damage import MOST_DAMAGE
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import FIRST_OF_CROWD, NOBODY, Body, Ints, Rows, Tile
from riftrune.sim.units import ONE, PX, TILE

NEVER_FALLS: Final = rows.FLYING | rows.PHASING | rows.STEADY
TOPPLING_PUSH: Final = TILE // 4  # of knockback still to travel
PRESS_CHECK_FRAMES: Final = 8
PRESS_FRAMES: Final = 60
SPILL_PUSH: Final = 24 * PX  # on each check
SMALL_RADIUS: Final = TILE * 27 // 100


@kernel
def feel_press(
    bodies: Rows[Body],
    enemy_defs: Rows[EnemyDef],
    starts: Ints,
    slope: Ints,
    numbers: tuple[int, int, int, int],
) -> None:
    """Mark those in a throng, and shove them toward a chasm nearby.

    `throng` counts small bodies. The larger need fewer around them, and the heavy up to twice that.
    """
    count, width, tick, throng = numbers
    for index in range(FIRST_OF_CROWD + tick % PRESS_CHECK_FRAMES, count, PRESS_CHECK_FRAMES):
        body = bodies[index]
        push_taken = enemy_defs[body.kind].push_taken
        if body.traits & (rows.ALIVE | NEVER_FALLS) != rows.ALIVE or not push_taken:
            continue
        cell, around = body.y // TILE * width + body.x // TILE, 0
        for middle in (cell - width, cell, cell + width):
            around += starts[middle + 2] - starts[middle - 1]
        if around * body.radius * (ONE + push_taken) >= throng * SMALL_RADIUS * 2 * ONE:
            body.pressed_until = tick + PRESS_FRAMES
        is_thrown = abs(body.push_x) + abs(body.push_y) > TOPPLING_PUSH
        if slope[cell] and body.pressed_until > tick and not is_thrown:
            across = slope[cell + 1] - slope[cell - 1]
            dx, dy = heading(across, slope[cell + width] - slope[cell - width])
            body.push_x, body.push_y = times(SPILL_PUSH, dx), times(SPILL_PUSH, dy)
            body.pusher = NOBODY


@kernel
def chart_spill(
    tiles: Rows[Tile],
    clearance: Ints,
    airspace: Ints,
    numbers: tuple[int, int],
    slope: Ints,
    queue: Ints,
) -> None:
    """Fill `slope`, which rises from 0 to `reach` toward each hole of a player amid other holes."""
    (width, reach), head, tail = numbers, 0, 0
    for cell in range(len(slope)):
        slope[cell] = 0
        if clearance[cell] == CLOSED and airspace[cell] != CLOSED and tiles[cell].breaker != NOBODY:
            sides = clearance[cell - 1] & clearance[cell + 1]
            if sides & clearance[cell - width] & clearance[cell + width] & CLOSED:
                slope[cell], queue[tail], tail = reach, cell, tail + 1
    while head < tail:
        here, head = queue[head], head + 1
        for there in (here + 1, here - 1, here + width, here - width):
            if slope[here] > 1 and slope[there] == 0 and airspace[there] != CLOSED:
                slope[there], queue[tail], tail = slope[here] - 1, there, tail + 1


@kernel
def drop(
    bodies: Rows[Body],
    tiles: Rows[Tile],
    fallers: Ints,
    numbers: tuple[int, int],
    tallies: Rows[FallTally],
) -> int:
    """Kill the listed fallers, and tally them by their cause. Returns the number of tallies.

    The cause is the blow that threw one over the edge, or else the move that broke the tile.
    """
    (count, width), listed = numbers, 0
    for entry in range(count):
        body = bodies[fallers[entry]]
        tile = tiles[body.y // TILE * width + body.x // TILE]
        cause, move = tile.breaker, tile.break_move
        push = abs(body.push_x) + abs(body.push_y)
        is_thrown = push > (0 if cause == NOBODY else TOPPLING_PUSH // 2)
        if is_thrown and body.pusher != NOBODY and bodies[body.pusher].owner != NOBODY:
            cause, move = body.pusher, body.push_move
        player = bodies[cause].owner if 0 <= cause < FIRST_OF_CROWD else NOBODY
        place = 0
        while place < listed and (tallies[place].player != player or tallies[place].move != move):
            place += 1
        tally = tallies[min(place, len(tallies) - 1)]
        if place == listed < len(tallies):
            tally.player, tally.move, listed = player, move, listed + 1
            tally.number = tally.damage = tally.x = tally.y = 0
        tally.number, tally.damage = tally.number + 1, min(tally.damage + body.hp, MOST_DAMAGE)
        tally.x, tally.y = tally.x + body.x, tally.y + body.y
        body.hp, body.attacker, body.traits = 0, player, body.traits | rows.FALLING
        body.push_x, body.push_y = body.moved_x, body.moved_y
    return listed
