"""Path finding for bots: the way to a goal, and how much safe ground lies in a direction.

`noticed` is a tick: tiles that cracked after it still count as safe.
"""

from typing import Final

from riftrune.sim.kernels.arithmetic import hypot, muldiv
from riftrune.sim.kernels.ground import RAY_STEP, level_reached, next_crossing, tile_at
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import CRUMBLING, FOOTING, LASTING_DUE, WALL, Ints, Rows, Tile
from riftrune.sim.units import ONE, PX, TILE

Endpoints = tuple[int, int, int, int]  # from (x, y) to (x, y)

UNREACHED: Final = 1 << 30
LANE_MARGIN: Final = 8 * PX
SHORTCUT_STEPS: Final = 8
SURFACE_PROBES: Final = (TILE // 2, 60), (TILE, 25), (2 * TILE, 15)  # each with its percent


@kernel
def is_safe(tile: Tile, noticed: int) -> bool:
    cracked = tile.flags & CRUMBLING != 0 and tile.changed_tick <= noticed
    return tile.flags & (FOOTING | WALL) == FOOTING and not cracked


@kernel
def is_safe_at(tiles: Rows[Tile], width: int, x: int, y: int, noticed: int) -> bool:
    """For calls from Python, where passing a single row to a kernel is slow."""
    return is_safe(tiles[tile_at(tiles, width, x, y)], noticed)


@kernel
def can_step(here: Tile, there: Tile, noticed: int) -> bool:
    """Cracked ground is crossed only on the way off it."""
    if there.flags & (FOOTING | WALL) != FOOTING or there.level > level_reached(here):
        return False
    return is_safe(there, noticed) or not is_safe(here, noticed)


@kernel
def safe_run(
    tiles: Rows[Tile], width: int, line: tuple[int, int, int, int, int], noticed: int
) -> tuple[int, bool]:
    """How far (x, y, dx, dy, length) can be walked, and whether a drop ends it."""
    x, y, dx, dy, length = line
    here, travelled = tile_at(tiles, width, x, y), RAY_STEP
    while travelled < length:
        at_x, at_y = x + muldiv(dx, travelled, ONE), y + muldiv(dy, travelled, ONE)
        there = tile_at(tiles, width, at_x, at_y)
        if there != here and not can_step(tiles[here], tiles[there], noticed):
            is_wall = tiles[there].flags & WALL or tiles[there].level > level_reached(tiles[here])
            return travelled, not is_wall
        here, travelled = there, min(next_crossing(x, dx, at_x), next_crossing(y, dy, at_y))
    return length, False


@kernel
def survey(
    tiles: Rows[Tile],
    width: int,
    circle: tuple[int, int, int],
    noticed: int,
    ways: Ints,
    runs: Ints,
) -> None:
    """Set `runs` to the safe run along each (dx, dy) of `ways`, negative if it ends in a drop."""
    x, y, radius = circle
    for way in range(len(runs)):
        line = x, y, ways[2 * way], ways[2 * way + 1], radius
        run, drops = safe_run(tiles, width, line, noticed)
        runs[way] = -run if drops else run


@kernel
def is_open_lane(tiles: Rows[Tile], width: int, ends: Endpoints, noticed: int) -> bool:
    """Whether a trip can be walked in a straight line, with a little room on both sides."""
    x, y, goal_x, goal_y = ends
    length = max(1, hypot(goal_x - x, goal_y - y))
    dx, dy = muldiv(goal_x - x, ONE, length), muldiv(goal_y - y, ONE, length)
    for side in (0, LANE_MARGIN, -LANE_MARGIN):
        line = x - muldiv(dy, side, ONE), y + muldiv(dx, side, ONE), dx, dy, length
        if safe_run(tiles, width, line, noticed)[0] < length:
            return False
    return True


@kernel
def centre_gap(index: int, width: int, x: int, y: int) -> int:
    """The squared distance from a tile's centre to a point."""
    off_x, off_y = index % width * TILE + TILE // 2 - x, index // width * TILE + TILE // 2 - y
    return off_x * off_x + off_y * off_y


@kernel
def flood(
    tiles: Rows[Tile], width: int, ends: Endpoints, noticed: int, steps: Ints, queue: Ints
) -> int:
    """Count `steps` outward from a trip's start, and find the safe tile nearest to its goal."""
    x, y, goal_x, goal_y = ends
    for index in range(len(tiles)):
        steps[index] = UNREACHED
    best, goal = tile_at(tiles, width, x, y), tile_at(tiles, width, goal_x, goal_y)
    steps[best], queue[0] = 0, best
    head, tail, best_gap = 0, 1, -1
    while head < tail and not (best == goal and best_gap >= 0):
        here = queue[head]
        head += 1
        gap = centre_gap(here, width, goal_x, goal_y)
        if (best_gap < 0 or gap < best_gap) and is_safe(tiles[here], noticed):
            best, best_gap = here, gap
        for there in (here + 1, here - 1, here + width, here - width):
            if steps[there] == UNREACHED and can_step(tiles[here], tiles[there], noticed):
                steps[there], queue[tail] = steps[here] + 1, there
                tail += 1
    return best


@kernel
def waypoint(
    tiles: Rows[Tile], width: int, ends: Endpoints, noticed: int, steps: Ints, here: int
) -> int:
    """Follow a flood back from the tile `here`, to the first in a straight lane from its start."""
    x, y, _, _ = ends
    while steps[here] > 1:
        lane = x, y, here % width * TILE + TILE // 2, here // width * TILE + TILE // 2
        if steps[here] <= SHORTCUT_STEPS and is_open_lane(tiles, width, lane, noticed):
            break
        back = -1
        for there in (here + 1, here - 1, here + width, here - width):
            leads_here = steps[there] < steps[here] and can_step(tiles[there], tiles[here], noticed)
            if leads_here and (
                back < 0 or centre_gap(there, width, x, y) < centre_gap(back, width, x, y)
            ):
                back = there
        here = back
    return here


@kernel
def nearest_safe(tiles: Rows[Tile], width: int, x: int, y: int, level: int, noticed: int) -> int:
    """The nearest safe tile no higher than `level`, or -1."""
    best, best_gap = -1, 0
    for index in range(len(tiles)):
        if tiles[index].level <= level and is_safe(tiles[index], noticed):
            gap = centre_gap(index, width, x, y)
            if best < 0 or gap < best_gap:
                best, best_gap = index, gap
    return best


@kernel
def surface_cost(tile: Tile, costs: Ints, frames: Ints, noticed: int, foes: int) -> int:
    """What its surface costs, unless that was laid after `noticed`.

    `costs` has two for each surface. The second counts if its maker has a bit in `foes`.
    """
    is_known = tile.surface_due and tile.surface_due - frames[tile.surface] <= noticed
    if not (is_known or tile.surface_due >= LASTING_DUE):
        return 0
    is_hostile = foes >> tile.surface_owner & 1 if tile.surface_owner >= 0 else 0
    return costs[2 * tile.surface + is_hostile]


@kernel
def surface_costs(
    tiles: Rows[Tile],
    width: int,
    place: tuple[int, int, int, int],
    costs: Ints,
    frames: Ints,
    ways: Ints,
    found: Ints,
) -> int:
    """From (x, y, noticed, foes), the cost of the next steps along each way. Returns the sum."""
    x, y, noticed, foes = place
    total = 0
    for way in range(len(found)):
        found[way] = 0
        for distance, weight in SURFACE_PROBES:
            at_x = x + muldiv(ways[2 * way], distance, ONE)
            at_y = y + muldiv(ways[2 * way + 1], distance, ONE)
            tile = tiles[tile_at(tiles, width, at_x, at_y)]
            found[way] += surface_cost(tile, costs, frames, noticed, foes) * weight // 100
        total += found[way]
    return total
