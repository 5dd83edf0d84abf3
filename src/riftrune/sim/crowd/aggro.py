"""Whom creatures attack: their targets, the flow fields that lead there, and aiming a move."""

from typing import Any

from riftrune.sim import events
from riftrune.sim.combat import health, targeting, zones
from riftrune.sim.geometry import direction, gap_between, length
from riftrune.sim.kernels.crowd import falls, flow, scans
from riftrune.sim.rows import ALIVE, FOOTING, HIDDEN, HORDE, NOBODY, OWN_TRAITS
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import TILE
from riftrune.sim.world import World


def clearance(world: World) -> Any:
    """For each tile, whether it is `flow.OPEN`, `BESIDE_WALL` or `CLOSED`."""
    memory = world.crowd
    if world.ground_is_stale:
        holes = flow.chart(world.tiles.array, world.width, FOOTING, memory.clearance)
        world.ground_is_stale, memory.flooded = False, None
        memory.target_cells.fill(NOBODY)
        memory.has_holes = world.crowd_falls and holes > 0
        if memory.has_holes and world.walls_are_stale:
            flow.chart(world.tiles.array, world.width, 0, memory.airspace)
            world.walls_are_stale, memory.air_flooded = False, None
        if memory.has_holes:
            grids, numbers = (memory.clearance, memory.airspace), (world.width, world.spill_tiles)
            falls.chart_spill(world.tiles.array, *grids, numbers, memory.slope, memory.queue)
    return memory.clearance


def visible_targets(world: World) -> list[int]:
    """The rows that enemies can go for: fighters, decoys, summons and friendly structures."""
    if world.capacity.ai_rows:  # structures count too
        listed = world.crowd.target_rows
        rows: list[int] = listed[: scans.visible_targets(world.bodies.array, listed)].tolist()
        return rows
    state, bodies = world.state, world.bodies.at
    doubles = [zone.body for zone in state.zones if zone.body != NOBODY]
    others = [*range(len(state.fighters)), *doubles]
    visible = (index for index in others if bodies[index].traits & (OWN_TRAITS | HIDDEN) == ALIVE)
    return [index for index in visible if bodies[index].team != HORDE]


def target_of(world: World, index: int) -> int:
    """The body that a creature goes for, or NOBODY."""
    if world.capacity.ai_rows:
        goal = world.ai_rows.at[index].target
        if 0 <= goal < len(world.state.fighters):  # who are always among the first
            hero = world.bodies.at[goal]
            return goal if hero.traits & (OWN_TRAITS | HIDDEN) == ALIVE else NOBODY
        return goal if goal in visible_targets(world) else NOBODY
    body, bodies = world.bodies.at[index], world.bodies.at
    targets = visible_targets(world)
    return min(targets, key=lambda other: gap_between(bodies[other], body), default=NOBODY)


def steps_for(world: World, index: int) -> Any:
    """For each tile, the steps to a boss's target. `flow.way_to` follows them."""
    update_targets(world)
    if world.capacity.ai_rows:
        return _field(world, visible_targets(world).index(target_of(world, index)))
    return _field(world, int(world.crowd.has_holes))


def update_targets(world: World) -> None:
    """Update the table of targets and the flow fields. With AI rows, each target has its own."""
    if world.capacity.ai_rows:
        _update_own_fields(world)
    else:
        _update_shared_fields(world)


def _update_own_fields(world: World) -> None:
    memory, bodies, free = world.crowd, world.bodies.array, clearance(world)
    table, listed = memory.targets.array, memory.target_rows
    count = memory.target_count = scans.visible_targets(bodies, listed)
    moved = flow.place_targets(bodies, listed, count, world.width, table, memory.target_cells)
    for number in range(moved.bit_length()):
        if moved >> number & 1:
            flow.spread(free, world.width, table[number:], 1, _field(world, number), world.found)


def _update_shared_fields(world: World) -> None:
    memory, cells, free = world.crowd, [], clearance(world)
    table = memory.targets.array
    for number, index in enumerate(visible_targets(world)):
        body = world.bodies.at[index]
        memory.targets.words[number] = index, body.x, body.y, body.radius, 0, 0, NOBODY
        cells.append((body.x // TILE, body.y // TILE))
    memory.target_count = len(cells)
    if cells != memory.flooded:
        flow.spread(free, world.width, table, len(cells), _field(world, 0), world.found)
        memory.flooded = cells
    if memory.has_holes and cells != memory.air_flooded:
        flow.spread(memory.airspace, world.width, table, len(cells), _field(world, 1), world.found)
        memory.air_flooded = cells


def _field(world: World, number: int) -> Any:
    cells = len(world.crowd.clearance)
    return world.crowd.steps[number * cells : (number + 1) * cells]


def any_target_of(world: World, index: int) -> int:
    """The target of a hostile creature, or of a player's fighter or summon, or NOBODY."""
    if health.player_of(world, index) == NOBODY:
        return target_of(world, index)
    return targeting.target_of(world, index)


def aim_attack(world: World, index: int, move_id: str) -> MoveInstance:
    """A creature's use of a move, at its target."""
    body = world.bodies.at[index]
    way, distance = (body.face_x, body.face_y), 0
    if (target := any_target_of(world, index)) != NOBODY:
        x, y = world.bodies.at[target].x - body.x, world.bodies.at[target].y - body.y
        way, distance = direction(x, y, way), max(1, length(x, y))
    number = world.catalog.move_number[move_id]
    return MoveInstance(index, number, body.x, body.y, *way, body.level, distance)


def wind_up(world: World, index: int, move_id: str) -> MoveInstance:
    """Begin a creature's attack, and place its telegraphs."""
    use, body = aim_attack(world, index, move_id), world.bodies.at[index]
    body.face_x, body.face_y = use.dx, use.dy
    world.emit(events.WoundUp(index, move_id, (body.x, body.y)))
    zones.telegraph_move(world, use)
    return use
