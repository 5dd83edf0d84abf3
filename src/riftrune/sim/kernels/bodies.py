"""Walking, knockback, jostling, walls, falling and status timers, for all but the crowd."""

from typing import Final

from riftrune.sim import rows
from riftrune.sim.kernels.areas import cell_span
from riftrune.sim.kernels.arithmetic import hypot, muldiv
from riftrune.sim.kernels.ground import has_foothold, level_reached
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.kernels.status_bits import contains, is_empty, words_of
from riftrune.sim.rows import Body, Ints, Rows, StatusInstance, Tile
from riftrune.sim.units import PX, TILE

FALL_FRAMES: Final = 18
PULSE_FRAMES: Final = 30
# Less than any radius, so that no centre ever ends up inside a wall.
LONGEST_STRIDE: Final = 6 * PX
# Knockback covers this share of what is left each frame: a shove that eases out.
PUSH_SHARE: Final = 5
SLOWEST_PUSH: Final = 2 * PX


@kernel
def jostle(bodies: Rows[Body], count: int, tick: int, nudges: Ints) -> None:
    """Find how overlapping bodies push each other apart. The invulnerable slip through."""
    for index in range(count):
        body = bodies[index]
        nudges[2 * index] = nudges[2 * index + 1] = 0
        if (
            body.traits & (rows.OWN_TRAITS | rows.STEADY) != rows.ALIVE
            or body.invulnerable_until >= tick
        ):
            continue
        for link in range(count):
            other = bodies[link]
            x, y, room = body.x - other.x, body.y - other.y, body.radius + other.radius
            solid = other.traits & rows.OWN_TRAITS == rows.ALIVE and other.invulnerable_until < tick
            if solid and link != index and x * x + y * y < room * room:
                if x == 0 and y == 0:
                    x = 1 if index > link else -1
                apart = hypot(x, y)
                nudges[2 * index] += muldiv(x, room - apart, 2 * apart)
                nudges[2 * index + 1] += muldiv(y, room - apart, 2 * apart)


@kernel
def stride(body: Body, tiles: Rows[Tile], width: int, dx: int, dy: int) -> None:
    """Take one short step, and slide out of walls and ground that is too high."""
    level = level_reached(tiles[body.y // TILE * width + body.x // TILE])
    # Someone placed right on an edge has no side to slide out to, so they may not step in.
    ahead = tiles[(body.y + dy) // TILE * width + (body.x + dx) // TILE]
    if not (ahead.flags & rows.WALL or ahead.level > level):
        body.x += dx
        body.y += dy
    left, right = cell_span(body.x - body.radius, body.x + body.radius, width)
    top, bottom = cell_span(body.y - body.radius, body.y + body.radius, len(tiles) // width)
    # Faces before corners: else the seam between two wall tiles would catch a sliding body.
    for corners in (False, True):
        for row in range(top, bottom):
            for column in range(left, right):
                tile = tiles[row * width + column]
                if tile.flags & rows.WALL or tile.level > level:
                    x = body.x - min(max(body.x, column * TILE), (column + 1) * TILE)
                    y = body.y - min(max(body.y, row * TILE), (row + 1) * TILE)
                    apart = hypot(x, y)
                    if 0 < apart < body.radius and corners == (x != 0 and y != 0):
                        body.x += muldiv(x, body.radius - apart, apart)
                        body.y += muldiv(y, body.radius - apart, apart)
    # Whatever the tiles say, nobody gets onto the grid's rim: every step looks one tile ahead.
    body.x = min(max(body.x, TILE), (width - 1) * TILE - 1)
    body.y = min(max(body.y, TILE), (len(tiles) // width - 1) * TILE - 1)


@kernel
def spend_push(body: Body) -> tuple[int, int]:
    left = hypot(body.push_x, body.push_y)
    if left == 0:
        return 0, 0
    now = min(left, max(left // PUSH_SHARE, SLOWEST_PUSH))
    x, y = muldiv(body.push_x, now, left), muldiv(body.push_y, now, left)
    body.push_x -= x
    body.push_y -= y
    return x, y


@kernel
def move_bodies(
    bodies: Rows[Body],
    count: int,
    tiles: Rows[Tile],
    width: int,
    tick: int,
    nudges: Ints,
    found: Ints,
) -> int:
    """Move everyone, and list the bodies whose fall begins or ends."""
    jostle(bodies, count, tick, nudges)
    listed = 0
    for index in range(count):
        body = bodies[index]
        body.moved_x = body.moved_y = 0
        if not body.traits & rows.ALIVE:
            continue
        if body.traits & rows.FALLING:
            body.fall_frames -= 1
            if body.fall_frames == 0:
                found[listed] = index
                listed += 1
            continue
        if body.pause_frames:
            body.pause_frames -= 1
            continue
        body.hitstun_frames = max(body.hitstun_frames - 1, 0)

        push_x, push_y = spend_push(body)
        dx = body.step_x + push_x + nudges[2 * index]
        dy = body.step_y + push_y + nudges[2 * index + 1]
        start_x, start_y = body.x, body.y
        strides = (abs(dx) + abs(dy) + LONGEST_STRIDE - 1) // LONGEST_STRIDE
        for taken in range(strides):
            part_x = muldiv(dx, taken + 1, strides) - muldiv(dx, taken, strides)
            part_y = muldiv(dy, taken + 1, strides) - muldiv(dy, taken, strides)
            stride(body, tiles, width, part_x, part_y)
        body.moved_x, body.moved_y = body.x - start_x, body.y - start_y

        under = tiles[body.y // TILE * width + body.x // TILE]
        body.level = level_reached(under)
        adrift = strides > 0 and not under.flags & rows.FOOTING
        if under.flags & rows.ABYSS or (adrift and not has_foothold(tiles, width, body.x, body.y)):
            body.traits |= rows.FALLING
            body.fall_frames = FALL_FRAMES
            found[listed] = index
            listed += 1
    return listed


@kernel
def age_statuses(
    bodies: Rows[Body], count: int, status_rows: Rows[StatusInstance], kinds: int, found: Ints
) -> int:
    """Count statuses down, and list the status rows that pulse or end on this frame."""
    listed = 0
    for index in range(count):
        body = bodies[index]
        statuses = words_of(body)
        if is_empty(statuses) or body.pause_frames:
            continue
        for kind in range(kinds):
            if contains(statuses, kind):
                instance = status_rows[index * kinds + kind]
                instance.frames_left -= 1
                if instance.frames_left % PULSE_FRAMES == 0:
                    found[listed] = index * kinds + kind
                    listed += 1
    return listed
