"""Path finding: a flow field to a goal, and how much sound ground lies in a direction."""

from typing import Final

from riftrune.sim.kernels.arithmetic import muldiv
from riftrune.sim.kernels.ground import RAY_STEP, level_reached, tile_at
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import CRUMBLING, FOOTING, WALL, Ints, Rows, Tile
from riftrune.sim.units import ONE, TILE

UNREACHED: Final = 1 << 30
_NEIGHBOURS: Final = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1))


@kernel
def is_sound(tile: Tile, noticed_tick: int) -> bool:
    """Whether a tile seems safe to someone who has noticed all cracks up to a tick."""
    cracked = tile.flags & CRUMBLING != 0 and tile.changed_tick <= noticed_tick
    return tile.flags & (FOOTING | WALL) == FOOTING and not cracked


@kernel
def fill_flow(
    tiles: Rows[Tile], width: int, goal: int, noticed_tick: int, steps: Ints, queue: Ints
) -> None:
    """Set `steps` to each tile's walking distance from the goal, or UNREACHED."""
    for index in range(len(tiles)):
        steps[index] = UNREACHED
    steps[goal], queue[0] = 0, goal
    head, tail = 0, 1
    while head < tail:
        here = queue[head]
        head += 1
        for there in (here + 1, here - 1, here + width, here - width):
            if 0 <= there < len(tiles) and steps[there] == UNREACHED:
                tile = tiles[there]
                if is_sound(tile, noticed_tick) and level_reached(tile) >= tiles[here].level:
                    steps[there], queue[tail] = steps[here] + 1, there
                    tail += 1


@kernel
def downhill(tiles: Rows[Tile], width: int, steps: Ints, here: int) -> int:
    """The neighbour that leads on toward the flow's goal, or `here`. It cuts no corners."""
    best, level = here, level_reached(tiles[here])
    for across, down in _NEIGHBOURS:
        there = here + down * width + across
        is_open = True
        for passed in (there, here + across, here + down * width):
            if passed != here and (steps[passed] == UNREACHED or tiles[passed].level > level):
                is_open = False
        if is_open and steps[there] < steps[best]:
            best = there
    return best


@kernel
def sound_run(
    tiles: Rows[Tile], width: int, line: tuple[int, int, int, int, int], noticed_tick: int
) -> tuple[int, bool]:
    """How far (x, y, dx, dy, length) runs over sound ground, and whether a drop ends it."""
    x, y, dx, dy, length = line
    level = level_reached(tiles[tile_at(tiles, width, x, y)])
    for travelled in range(RAY_STEP, length, RAY_STEP):
        at_x, at_y = x + muldiv(dx, travelled, ONE), y + muldiv(dy, travelled, ONE)
        tile = tiles[tile_at(tiles, width, at_x, at_y)]
        if tile.flags & WALL or tile.level > level:
            return travelled, False
        if not is_sound(tile, noticed_tick):
            return travelled, True
        level = level_reached(tile)
    return length, False


@kernel
def nearest_sound(tiles: Rows[Tile], width: int, x: int, y: int, level: int, noticed: int) -> int:
    """The nearest sound tile no higher than `level`, or -1."""
    best, best_gap = -1, 0
    for index in range(len(tiles)):
        if tiles[index].level <= level and is_sound(tiles[index], noticed):
            off_x = index % width * TILE + TILE // 2 - x
            off_y = index // width * TILE + TILE // 2 - y
            if best < 0 or off_x * off_x + off_y * off_y < best_gap:
                best, best_gap = index, off_x * off_x + off_y * off_y
    return best
