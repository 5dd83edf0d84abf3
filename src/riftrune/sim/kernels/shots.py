"""The flight of every projectile."""

from typing import Final

from riftrune.sim import rows
from riftrune.sim.kernels.areas import cell_span
from riftrune.sim.kernels.arithmetic import heading, muldiv, rough_length, times
from riftrune.sim.kernels.ground import tile_at
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import FIRST_OF_CROWD, NOBODY, Body, Impact, Ints, Rows, Shot, Tile
from riftrune.sim.units import ONE, PX, TILE

LONGEST_HOP: Final = 8 * PX
# Shots that pass this near also clash, so that a person can aim for it.
CLASH_MARGIN: Final = 8 * PX
MOST_CLASHES: Final = 16  # in a frame


@kernel
def guide(shots: Rows[Shot], count: int, bodies: Rows[Body]) -> None:
    """Steer homing shots. One that chases its own thrower ends when it reaches them."""
    for index in range(count):
        shot = shots[index]
        if shot.chases == NOBODY or shot.age < shot.straight_frames:
            continue
        goal = bodies[shot.chases]
        if goal.traits & rows.ALIVE:
            x, y = goal.x - shot.x, goal.y - shot.y
            if shot.chases == shot.owner and rough_length(x, y) < goal.radius + 2 * shot.speed:
                shot.range_left = 0
            dx, dy = heading(x, y)
            if dx * shot.dx + dy * shot.dy < 0:
                side = 1 if shot.dx * dy - shot.dy * dx >= 0 else -1
                dx, dy = -side * shot.dy, side * shot.dx
            turn_x, turn_y = dx * shot.turn // ONE, dy * shot.turn // ONE
            shot.dx, shot.dy = heading(shot.dx + turn_x, shot.dy + turn_y)


@kernel
def will_meet(one: Shot, other: Shot) -> bool:
    """Whether two shots of one height touch at any moment of this frame's flight."""
    x, y = other.x - one.x, other.y - one.y
    room = one.radius + other.radius + CLASH_MARGIN
    if one.level != other.level or max(abs(x), abs(y)) > room + one.speed + other.speed:
        return False
    dx = times(other.speed, other.dx) - times(one.speed, one.dx)
    dy = times(other.speed, other.dy) - times(one.speed, one.dy)
    square = max(1, dx * dx + dy * dy)
    nearest = min(max(-(x * dx + y * dy), 0), square)
    x, y = x + muldiv(dx, nearest, square), y + muldiv(dy, nearest, square)
    return x * x + y * y <= room * room


@kernel
def find_clashes(shots: Rows[Shot], count: int, found: Ints) -> int:
    """List pairs of shots of different teams that meet. No shot is in two pairs."""
    listed = 0
    for first in range(count):
        one = shots[first]
        for second in range(count if one.rank and one.team != rows.HORDE else 0):
            other = shots[second]
            if other.rank and other.team != one.team and will_meet(one, other):
                is_free = listed < 2 * MOST_CLASHES
                for entry in range(listed):
                    is_free = is_free and found[entry] != first and found[entry] != second
                if is_free:
                    found[listed], found[listed + 1] = first, second
                    listed += 2
    return listed


@kernel
def over_surfaces(
    shots: Rows[Shot],
    count: int,
    tiles: Rows[Tile],
    width: int,
    has_surfaces: int,
    near: int,
    triggers: Ints,
    found: Ints,
) -> int:
    """List the shots that may change the floor: the charged, and those `near` a surface.

    `triggers` has a bit for each element that a surface reacts to. A large shot touches more tiles
    than are looked at here, so for that any surface counts.
    """
    listed, height = 0, len(tiles) // width
    for index in range(count):
        shot = shots[index]
        if not (shot.element and (has_surfaces or shot.is_charged)):
            continue
        if shot.age % max(1, TILE * 2 // 3 // max(1, shot.speed)) if near else shot.age & 3:
            continue
        is_near, wanted = shot.is_charged != 0, 1 << shot.element
        reach = min(TILE, max(near, shot.radius))
        left, right = cell_span(shot.x - reach, shot.x + reach, width)
        top, bottom = cell_span(shot.y - reach, shot.y + reach, height)
        for row in range(top, bottom):
            for cell in range(row * width + left, row * width + right):
                tile = tiles[cell]
                if tile.surface_due and (shot.radius > TILE or triggers[tile.surface] & wanted):
                    is_near = True
        if is_near:
            found[listed] = index
            listed += 1
    return listed


@kernel
def reaches(shot: Shot, body: Body, tick: int) -> bool:
    x, y, room = body.x - shot.x, body.y - shot.y, body.radius + shot.radius
    if x * x + y * y > room * room or body.traits & rows.OWN_TRAITS != rows.ALIVE:
        return False
    return body.team != shot.team and body.invulnerable_until < tick


@kernel
def crowd_struck(
    shot: Shot, bodies: Rows[Body], width: int, heads: Ints, links: Ints, tick: int
) -> int:
    cells = len(heads) - 1
    reach = shot.radius + heads[cells]
    left, right = cell_span(shot.x - reach, shot.x + reach, width)
    top, bottom = cell_span(shot.y - reach, shot.y + reach, cells // width)
    for row in range(top, bottom):
        for column in range(left, right):
            index = heads[row * width + column]
            # A cell's chain runs from the highest row down, so the crowd comes first.
            while index >= FIRST_OF_CROWD:
                if reaches(shot, bodies[index], tick):
                    return index
                index = links[index]
    return NOBODY


@kernel
def fly_shots(
    shots: Rows[Shot],
    count: int,
    bodies: Rows[Body],
    tiles: Rows[Tile],
    width: int,
    heads: Ints,
    links: Ints,
    tick: int,
    impacts: Rows[Impact],
) -> int:
    """Move every shot until a body, a wall or its range stops it, and list those stopped."""
    stopped, individuals, has_crowd = 0, 0, len(bodies) > FIRST_OF_CROWD
    for index in range(min(len(bodies), FIRST_OF_CROWD)):
        if bodies[index].traits:
            individuals = index + 1
    for index in range(count):
        shot = shots[index]
        left = min(shot.speed, shot.range_left)
        body = wall = NOBODY
        shot.age += 1
        while left > 0 and body == NOBODY and wall == NOBODY:
            hop = min(left, LONGEST_HOP)
            left -= hop
            shot.range_left -= hop
            shot.x += muldiv(shot.dx, hop, ONE)
            shot.y += muldiv(shot.dy, hop, ONE)
            under = tile_at(tiles, width, shot.x, shot.y)
            if tiles[under].flags & rows.WALL or tiles[under].level > shot.level:
                wall = under
                continue
            for other in range(individuals):
                if reaches(shot, bodies[other], tick) and not shot.struck >> other & 1:
                    body = other
            if has_crowd and body == NOBODY and shot.pierce == 0 and shot.team != rows.HORDE:
                body = crowd_struck(shot, bodies, width, heads, links, tick)
        if body != NOBODY or wall != NOBODY or shot.range_left <= 0:
            impact = impacts[stopped]
            impact.shot, impact.body, impact.tile = index, body, wall
            stopped += 1
    return stopped
