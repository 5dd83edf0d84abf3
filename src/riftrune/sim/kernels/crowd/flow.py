"""The flow field: for each tile, the number of steps to the nearest target."""

from typing import Final

from riftrune.sim.kernels.crowd.tables import Target
from riftrune.sim.kernels.jit import inlined, kernel
from riftrune.sim.rows import DOOR, FOOTING, NOBODY, WALL, Body, Ints, Rows, Tile
from riftrune.sim.units import TILE

# A tile's `clearance`
OPEN: Final = 0
BESIDE_WALL: Final = 1
CLOSED: Final = 2

UNREACHED: Final = 1 << 30
IMPASSABLE: Final = UNREACHED + 1


@kernel
def chart(tiles: Rows[Tile], width: int, needed: int, clearance: Ints) -> int:
    """Fill `clearance` for those who have `needed`: FOOTING or 0. Returns the number of holes."""
    cells, holes = len(tiles), 0
    for cell in range(cells):
        flags = tiles[cell].flags
        clearance[cell] = OPEN if flags & (needed | WALL) == needed or flags & DOOR else CLOSED
        holes += flags & (FOOTING | WALL) == 0
    # Whatever the tiles say, the grid's rim is closed: every search looks one tile ahead.
    for column in range(width):
        clearance[column] = clearance[cells - 1 - column] = CLOSED
    for cell in range(0, cells, width):
        clearance[cell] = clearance[cell + width - 1] = CLOSED
    left = middle = CLOSED  # each of the three columns around a cell
    for cell in range(width, cells - width - 1):
        right = clearance[cell + 1 - width] | clearance[cell + 1] | clearance[cell + 1 + width]
        if (left | middle | right) & CLOSED and clearance[cell] == OPEN:
            clearance[cell] = BESIDE_WALL
        left, middle = middle, right
    return holes


@kernel
def place_targets(
    bodies: Rows[Body], listed: Ints, count: int, width: int, targets: Rows[Target], cells: Ints
) -> int:
    """Fill `targets`. Returns a bit for each that has left the cell that `cells` had for it."""
    moved = 0
    for number in range(count):
        body, target = bodies[listed[number]], targets[number]
        target.body, target.x, target.y, target.radius = listed[number], body.x, body.y, body.radius
        target.ground_contact, target.air_contact, target.toucher = 0, 0, NOBODY
        cell = body.y // TILE * width + body.x // TILE
        moved |= (cell != cells[number]) << number
        cells[number] = cell
    return moved


@kernel
def spread(
    clearance: Ints, width: int, targets: Rows[Target], target_count: int, steps: Ints, queue: Ints
) -> None:
    for cell in range(len(steps)):
        steps[cell] = IMPASSABLE if clearance[cell] == CLOSED else UNREACHED
    head = tail = 0
    for number in range(target_count):
        cell = targets[number].y // TILE * width + targets[number].x // TILE
        if steps[cell] == UNREACHED:
            steps[cell], queue[tail] = 0, cell
            tail += 1
    while head < tail:
        here = queue[head]
        head += 1
        for there in (here + 1, here - 1, here + width, here - width):
            if steps[there] == UNREACHED:
                steps[there], queue[tail] = steps[here] + 1, there
                tail += 1


@inlined
@kernel
def way_to(steps: Ints, width: int, x: int, y: int, goal_x: int, goal_y: int) -> tuple[int, int]:
    """Straight at the goal while that leads downhill, else to the next tile that does."""
    column, row = max(0, x) // TILE, max(0, y) // TILE
    cell = row * width + column
    here = steps[cell]
    if here >= UNREACHED:
        return goal_x - x, goal_y - y
    across = min(max(goal_x // TILE - column, -1), 1)
    down = min(max(goal_y // TILE - row, -1), 1)
    if max(steps[cell + across] + abs(across), steps[cell + down * width] + abs(down)) <= here:
        return goal_x - x, goal_y - y
    for step_x, step_y in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        if steps[cell + step_y * width + step_x] < here:
            return (column + step_x) * TILE + TILE // 2 - x, (row + step_y) * TILE + TILE // 2 - y
    return goal_x - x, goal_y - y
