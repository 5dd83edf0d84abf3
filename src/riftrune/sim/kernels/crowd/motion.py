"""Moving the crowd. Whoever runs into a neighbour brakes, so it queues and does not pile up.

A great crowd is cut into bands of rows, which take turns. Those in a band that coasts repeat their
last stride, and so need no neighbours. `turn` has a bit for each such band.
"""

from typing import Final

from riftrune.sim.kernels.arithmetic import muldiv, rough_length
from riftrune.sim.kernels.bodies import PUSH_SHARE, SLOWEST_PUSH
from riftrune.sim.kernels.crowd.falls import NEVER_FALLS, TOPPLING_PUSH
from riftrune.sim.kernels.crowd.flow import BESIDE_WALL, CLOSED, OPEN
from riftrune.sim.kernels.crowd.tables import Spot, Target
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import (
    ALIVE,
    FIRST_OF_CROWD,
    FOOTING,
    LEAPING,
    MARCHING,
    PHASING,
    ROOTED,
    SLIDING,
    WALL,
    Body,
    Ints,
    Rows,
    Tile,
)
from riftrune.sim.units import PX, TILE

MOST_CANDIDATES: Final = 16  # in each of two rows of cells: a heap must not cost its square
# Cells are searched for neighbours of this size. A larger one is met once it is a little nearer.
USUAL_RADIUS: Final = TILE // 3
MOVE_COST: Final = 8  # the cells that a body passes on a frame, about
LONGEST_STEP: Final = TILE * 3 // 4
PAIR_SHIFT: Final = 24
PAIR_MASK: Final = (1 << PAIR_SHIFT) - 1
STRONGEST_NUDGE: Final = 3 * PX
SLIDE_FRAMES: Final = 24  # that one on ice takes to change its course
BAND_BITS: Final = 3  # a band has 8 rows
BANDS: Final = 32  # after which they repeat
BRAKE_BITS: Final = 10
# The overlap with those ahead, about 4 px, at which a body stands.
FULL_BRAKE: Final = 1 << BRAKE_BITS


@kernel
def is_coasting(y: int, turn: int) -> bool:
    return turn >> (max(0, y) // TILE >> BAND_BITS & BANDS - 1) & 1 != 0


@kernel
def find_cells(
    bodies: Rows[Body], count: int, width: int, cells: Ints, starts: Ints, marked: Ints
) -> tuple[int, int]:
    """Write each body's cell into `cells`, and list those with status rows in `marked`.

    `starts` counts the entries of `cells` that lie before each cell. On a large grid with few
    moves it is quicker to correct than to count anew, so it is corrected until that is no longer
    so. Returns 1 if it is correct, and the length of `marked`.
    """
    listed, nowhere, work_left = 0, len(starts) - 1, len(starts) - count * MOVE_COST
    for index in range(FIRST_OF_CROWD, count):
        body, cell = bodies[index], nowhere
        if body.traits & ALIVE:
            cell = max(0, max(0, body.y) // TILE * width + max(0, body.x) // TILE)
            marked[max(0, listed)] = index
            listed += body.marks != 0
        before, cells[index] = cells[index], cell
        work_left -= abs(cell - before)
        if work_left >= 0:
            for passed in range(min(cell, before), max(cell, before)):
                starts[passed + 1] += 1 if cell < before else -1
    return int(work_left >= 0), listed


@kernel
def line_up(
    bodies: Rows[Body],
    count: int,
    width: int,
    turn: int,
    starts: Ints,
    cells: Ints,
    spots: Rows[Spot],
    marked: Ints,
) -> tuple[int, int]:
    """Sort the crowd into `spots` by cell. A cell's spots begin at `starts[cell]`.

    `count` includes the rows that were in use at the last call. Returns the number of spots, and
    that of the bodies with status rows, which are listed in `marked`.
    """
    is_correct, listed = find_cells(bodies, count, width, cells, starts, marked)
    nowhere, total = len(starts) - 1, 0
    for cell in range(0 if is_correct else len(starts)):
        starts[cell] = 0
    # Each entry becomes the end of its cell's spots, and is counted down to their start below.
    for index in range(FIRST_OF_CROWD, count):
        starts[max(0, cells[index])] += cells[index] != nowhere
    for cell in range(0 if is_correct else len(starts)):
        total += starts[cell]
        starts[cell] = total
    for index in range(FIRST_OF_CROWD, count):
        body = bodies[index]
        if body.traits & ALIVE:
            cell = max(0, cells[index])
            starts[cell] = place = max(0, starts[cell] - 1)
            spot = spots[place]
            spot.body, spot.x, spot.y, spot.radius = index, body.x, body.y, body.radius
            # Knockback is added anew, so a stride that holds some is not repeated.
            is_free = (body.push_x | body.push_y == 0) & (body.step_x | body.step_y != 0)
            repeats = is_coasting(body.y, turn) & is_free
            spot.step_x = body.step_x + repeats * (body.moved_x - body.step_x)
            spot.step_y = body.step_y + repeats * (body.moved_y - body.step_y)
            spot.nudge_x = spot.nudge_y = spot.brake = 0
    return starts[nowhere], listed


@kernel
def separate(
    spots: Rows[Spot], count: int, width: int, turn: int, starts: Ints, pairs: Ints
) -> None:
    """Meet each overlapping pair once: in the same cell, to the right, or in the row below.

    Pairs are gathered in batches and without a branch, since nobody can predict which overlap.
    """
    first = 0
    while first < count:
        listed = 0
        while first < count and listed + 2 * MOST_CANDIDATES < len(pairs):
            one = spots[first]
            at_x, at_y, radius = max(0, one.x), max(0, one.y), one.radius
            if is_coasting(at_y, turn) and is_coasting(at_y + TILE, turn):
                first = max(first + 1, starts[(at_y // TILE + 1) * width])
                continue
            cell, reach = at_y // TILE * width + at_x // TILE, radius + USUAL_RADIUS
            left, right = cell - (at_x % TILE < reach), cell + 1 + (at_x % TILE + reach > TILE)
            last = min(starts[right] - 1, first + MOST_CANDIDATES)
            below = starts[left + width]
            lower = min(starts[right + width] - below, MOST_CANDIDATES)
            for number in range(first + 1, last + 1 + lower * (at_y % TILE + reach > TILE)):
                second = number + (below - last - 1) * (number > last) & PAIR_MASK
                other = spots[second]
                x, y, room = at_x - other.x, at_y - other.y, radius + other.radius
                pairs[listed] = first << PAIR_SHIFT | second
                listed += x * x + y * y < room * room
            first += 1
        for entry in range(listed):
            pair = pairs[entry]
            one, other = spots[pair >> PAIR_SHIFT], spots[pair & PAIR_MASK]
            x, y = one.x - other.x, one.y - other.y
            if x == 0 and y == 0:
                x, y = pair % 7 * 2 - 7, pair % 5 * 2 - 5
            apart = rough_length(x, y)
            overlap = max(0, one.radius + other.radius - apart)
            share = (overlap << 10) // (3 * apart)
            one.nudge_x += x * share >> 10
            one.nudge_y += y * share >> 10
            other.nudge_x -= x * share >> 10
            other.nudge_y -= y * share >> 10
            one.brake += overlap * (one.step_x * x + one.step_y * y < 0)
            other.brake += overlap * (other.step_x * x + other.step_y * y > 0)


@kernel
def slide(clearance: Ints, cell: int, stride: int, inside: int, step: int, radius: int) -> int:
    """A step along one axis from `inside` a cell, cut short by the walls on either side."""
    room = min(radius, TILE // 2)
    if clearance[cell - stride] == CLOSED:
        step = max(step, min(room - inside, STRONGEST_NUDGE))
    if clearance[cell + stride] == CLOSED:
        step = min(step, max(TILE - room - inside, -STRONGEST_NUDGE))
    return step


@kernel
def give_way(
    spots: Rows[Spot],
    count: int,
    turn: int,
    targets: Rows[Target],
    target_count: int,
    strides: Ints,
) -> None:
    """Write what neighbours and targets leave of each step into `strides`: x and y by body.

    Looking spots up from the bodies would miss the cache for each of a large crowd.
    """
    halved = int(turn != 0)  # a nudge then lasts for several frames
    for place in range(count):
        spot = spots[place]
        dx, dy = spot.step_x, spot.step_y
        if not is_coasting(spot.y, turn):
            pace = max(0, FULL_BRAKE - spot.brake)
            dx, dy = dx * pace >> BRAKE_BITS, dy * pace >> BRAKE_BITS
            dx += min(max(spot.nudge_x >> halved, -STRONGEST_NUDGE), STRONGEST_NUDGE)
            dy += min(max(spot.nudge_y >> halved, -STRONGEST_NUDGE), STRONGEST_NUDGE)
        for number in range(target_count):
            target = targets[number]
            off_x, off_y = spot.x + dx - target.x, spot.y + dy - target.y
            room = spot.radius + target.radius
            if off_x * off_x + off_y * off_y < room * room:
                apart = max(1, rough_length(off_x, off_y))
                dx += off_x * (room - apart) // (2 * apart)
                dy += off_y * (room - apart) // (2 * apart)
        entry = 2 * (spot.body & PAIR_MASK)
        strides[entry], strides[entry + 1] = dx, dy


@kernel
def march(
    bodies: Rows[Body],
    strides: Ints,
    tiles: Rows[Tile],
    clearance: Ints,
    airspace: Ints,
    numbers: tuple[int, int, int, int, int],
    fallers: Ints,
) -> int:
    """Add knockback, stop at walls, and leave in `strides` what was really taken.

    `airspace` is the clearance with the holes open. Returns how many `fallers` it has listed.
    """
    (count, width, tick, can_slide, can_fall), listed = numbers, 0
    right, bottom = (width - 1) * TILE - 1, (len(clearance) // width - 1) * TILE - 1
    for index in range(FIRST_OF_CROWD, count):
        body = bodies[index]
        traits = body.traits
        if not traits & ALIVE:
            continue
        x, y, dx, dy = max(0, body.x), max(0, body.y), strides[2 * index], strides[2 * index + 1]
        push_x, push_y = body.push_x, body.push_y
        push = abs(push_x) + abs(push_y)
        if push > SLOWEST_PUSH:
            push_x, push_y = push_x // PUSH_SHARE, push_y // PUSH_SHARE
        body.push_x, body.push_y = body.push_x - push_x, body.push_y - push_y
        dx, dy = dx + push_x, dy + push_y
        body.hitstun_frames = max(body.hitstun_frames - 1, 0)

        cell = max(0, y // TILE * width + x // TILE)  # which spares the test for a negative index
        is_sliding = can_slide != 0 and traits & SLIDING != 0
        if is_sliding and not (push or traits & (NEVER_FALLS | ROOTED)):
            dx = body.moved_x + muldiv(dx - body.moved_x, 1, SLIDE_FRAMES)
            dy = body.moved_y + muldiv(dy - body.moved_y, 1, SLIDE_FRAMES)
        dx = min(max(dx, -LONGEST_STEP), LONGEST_STEP)
        dy = min(max(dy, -LONGEST_STEP), LONGEST_STEP)
        is_at_edge = clearance[cell] != OPEN and not traits & PHASING
        if is_at_edge:
            is_aloft = traits & NEVER_FALLS != 0 or body.act == LEAPING
            is_carried = is_sliding or push > TOPPLING_PUSH or body.pressed_until > tick
            is_carried |= body.act == MARCHING
            grid = airspace if can_fall and (is_aloft or is_carried) else clearance
            if grid[cell] == BESIDE_WALL:
                dx = slide(grid, cell, 1, x % TILE, dx, body.radius)
                cell += (x % TILE + dx) // TILE
                dy = slide(grid, cell, width, y % TILE, dy, body.radius)
            is_at_edge = can_fall != 0 and not is_aloft
        body.x, body.y = min(max(x + dx, TILE), right), min(max(y + dy, TILE), bottom)
        body.moved_x, body.moved_y = body.x - x, body.y - y
        strides[2 * index], strides[2 * index + 1] = body.moved_x, body.moved_y
        if is_at_edge and body.hp:
            flags = tiles[body.y // TILE * width + body.x // TILE].flags
            fallers[listed] = index
            listed += flags & (FOOTING | WALL) == 0
    return listed
