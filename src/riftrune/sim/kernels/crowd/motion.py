"""Moving the crowd. Whoever runs into a neighbour brakes, so it queues and does not pile up."""

from typing import Final

from riftrune.sim.kernels.bodies import LONGEST_STRIDE, spend_push, stride
from riftrune.sim.kernels.crowd.flow import OPEN
from riftrune.sim.kernels.crowd.quick import rough_length
from riftrune.sim.kernels.crowd.rows import Quarry, Spot
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, PHASING, Body, Ints, Rows, Tile
from riftrune.sim.units import PX, TILE

MOST_CANDIDATES: Final = 20  # in each of two rows of cells: a heap must not cost its square
STRONGEST_NUDGE: Final = 3 * PX
FULL_BRAKE: Final = 1024  # the overlap with those ahead, about 4 px, at which a body stands


@kernel
def line_up(
    bodies: Rows[Body], count: int, width: int, starts: Ints, places: Ints, spots: Rows[Spot]
) -> int:
    """Sort the crowd into `spots` by cell. A cell's spots begin at `starts[cell]`."""
    for cell in range(len(starts)):
        starts[cell] = 0
    for index in range(FIRST_OF_CROWD, count):
        body = bodies[index]
        if body.traits & ALIVE:
            places[index] = body.y // TILE * width + body.x // TILE
            starts[places[index]] += 1
    total = 0
    for cell in range(len(starts)):
        total += starts[cell]
        starts[cell] = total
    for index in range(FIRST_OF_CROWD, count):
        body = bodies[index]
        if body.traits & ALIVE:
            starts[places[index]] -= 1
            places[index] = starts[places[index]]
            spot = spots[places[index]]
            spot.x, spot.y, spot.radius = body.x, body.y, body.radius
            spot.step_x, spot.step_y = body.step_x, body.step_y
            spot.nudge_x = spot.nudge_y = spot.brake = 0
    return total


@kernel
def separate(spots: Rows[Spot], count: int, width: int, starts: Ints) -> None:
    """Meet each overlapping pair once: in the same cell, to the right, or in the row below."""
    for first in range(count):
        one = spots[first]
        at_x, at_y, radius = one.x, one.y, one.radius
        cell = at_y // TILE * width + at_x // TILE
        low, high = first + 1, starts[cell + 2]
        for _ in range(2):
            for second in range(low, min(high, low + MOST_CANDIDATES)):
                other = spots[second]
                x, y, room = at_x - other.x, at_y - other.y, radius + other.radius
                if x * x + y * y >= room * room:
                    continue
                if x == 0 and y == 0:
                    x, y = first % 7 * 2 - 7, second % 7 * 2 - 7
                apart = rough_length(x, y)
                overlap = max(0, room - apart)
                share = (overlap << 10) // (3 * apart)
                one.nudge_x += x * share >> 10
                one.nudge_y += y * share >> 10
                other.nudge_x -= x * share >> 10
                other.nudge_y -= y * share >> 10
                one.brake += overlap if one.step_x * x + one.step_y * y < 0 else 0
                other.brake += overlap if other.step_x * x + other.step_y * y > 0 else 0
            low, high = starts[cell + width - 1], starts[cell + width + 2]


@kernel
def march(
    bodies: Rows[Body],
    count: int,
    spots: Rows[Spot],
    places: Ints,
    quarries: Rows[Quarry],
    hunted: int,
    tiles: Rows[Tile],
    clearance: Ints,
    width: int,
) -> None:
    right, bottom = (width - 1) * TILE - 1, (len(tiles) // width - 1) * TILE - 1
    for index in range(FIRST_OF_CROWD, count):
        body = bodies[index]
        if not body.traits & ALIVE:
            continue
        spot, x, y = spots[places[index]], body.x, body.y
        pace = max(0, FULL_BRAKE - spot.brake)
        dx = body.step_x * pace // FULL_BRAKE
        dy = body.step_y * pace // FULL_BRAKE
        dx += min(max(spot.nudge_x, -STRONGEST_NUDGE), STRONGEST_NUDGE)
        dy += min(max(spot.nudge_y, -STRONGEST_NUDGE), STRONGEST_NUDGE)
        for number in range(hunted):
            quarry = quarries[number]
            off_x, off_y, room = x + dx - quarry.x, y + dy - quarry.y, body.radius + quarry.radius
            if off_x * off_x + off_y * off_y < room * room:
                apart = max(1, rough_length(off_x, off_y))
                dx += off_x * (room - apart) // (2 * apart)
                dy += off_y * (room - apart) // (2 * apart)
        if body.push_x or body.push_y:
            push_x, push_y = spend_push(body)
            dx, dy = dx + push_x, dy + push_y
        body.hitstun_frames = max(body.hitstun_frames - 1, 0)

        distance = abs(dx) + abs(dy)
        is_open = clearance[y // TILE * width + x // TILE] == OPEN and distance < TILE // 3
        if is_open or body.traits & PHASING:
            body.x, body.y = min(max(x + dx, TILE), right), min(max(y + dy, TILE), bottom)
        else:
            strides = (distance + LONGEST_STRIDE - 1) // LONGEST_STRIDE
            for _ in range(strides):
                stride(body, tiles, width, dx // strides, dy // strides)
        body.moved_x, body.moved_y = body.x - x, body.y - y
