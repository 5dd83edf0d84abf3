"""Searches for a world with several floors, whose few hundred bodies are quick to scan."""

from riftrune.sim.kernels.areas import INDEX_SPAN, insert
from riftrune.sim.kernels.arithmetic import hypot
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import (
    ALIVE,
    FIRST_OF_CROWD,
    HIDDEN,
    HORDE,
    OWN_TRAITS,
    AiState,
    Body,
    Ints,
    Rows,
)
from riftrune.sim.units import TILE

PackedFloor = tuple[int, int, int, int]


@kernel
def is_on(floor: PackedFloor, body: Body) -> bool:
    left, top, width, height = floor
    return 0 <= body.y // TILE - top < height and 0 <= body.x // TILE - left < width


@kernel
def keep_on_floor(bodies: Rows[Body], floor: PackedFloor, found: Ints) -> int:
    kept = 0
    for entry in range(len(found)):
        if is_on(floor, bodies[found[entry]]):
            found[kept] = found[entry]
            kept += 1
    return kept


@kernel
def nearest_on_floor(
    bodies: Rows[Body],
    count: int,
    circle: tuple[int, int, int],
    floor: PackedFloor,
    spared_team: int,
    most: int,
    found: Ints,
) -> int:
    """List the nearest that touch the circle (x, y, radius) and stand on the floor."""
    (x, y, radius), listed = circle, 0
    for index in range(count):
        body = bodies[index]
        if not is_on(floor, body):
            continue
        is_near = (body.x - x) ** 2 + (body.y - y) ** 2 <= (radius + body.radius) ** 2
        if is_near and body.traits & OWN_TRAITS == ALIVE and body.team != spared_team:
            key = hypot(body.x - x, body.y - y) * INDEX_SPAN + index
            listed = min(insert(found, listed, key), most)
    for place in range(listed):
        found[place] &= INDEX_SPAN - 1
    return listed


@kernel
def creatures_on(
    bodies: Rows[Body], ai_rows: Rows[AiState], count: int, floor: int, found: Ints
) -> int:
    listed = 0
    for index in range(count):
        ai = ai_rows[index]
        if ai.floor == floor and ai.behaviour and bodies[index].traits & ALIVE:
            found[listed] = index
            listed += 1
    return listed


@kernel
def visible_targets(bodies: Rows[Body], found: Ints) -> int:
    """List as many as fit of the bodies that enemies can go for."""
    listed = 0
    for index in range(FIRST_OF_CROWD):
        body = bodies[index]
        is_visible = body.traits & (OWN_TRAITS | HIDDEN) == ALIVE
        if is_visible and body.team != HORDE and listed < len(found):
            found[listed] = index
            listed += 1
    return listed


@kernel
def tiles_under(bodies: Rows[Body], count: int, width: int, found: Ints) -> None:
    """For each row, the tile under its living body, or -1."""
    for index in range(count):
        body = bodies[index]
        found[index] = body.y // TILE * width + body.x // TILE if body.traits & ALIVE else -1
