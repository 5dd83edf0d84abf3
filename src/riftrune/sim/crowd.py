"""The crowd's part of a frame. Kernels do the work; only the few who attack come up to Python."""

from typing import Any, Final

from riftrune.sim import events, health, sources, space, zones
from riftrune.sim.creatures import Enemy
from riftrune.sim.crowd_memory import describe_blow
from riftrune.sim.definitions import Blow
from riftrune.sim.geometry import BY_DEGREE, Vector, direction, length
from riftrune.sim.kernels.crowd import flow, harm, life, motion, rows, steering, volleys
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, HIDDEN, HORDE, NOBODY, OWN_TRAITS, Body
from riftrune.sim.state import Use
from riftrune.sim.units import TILE, scale
from riftrune.sim.world import World

PLACING_TRIES: Final = 12
RETURN_RANGE: Final = 8 * TILE, 11 * TILE  # of one that strayed out of view


def spawn(world: World, enemy_id: str, at: Vector, count: int = 1, spread: int = 0) -> int:
    """Put enemies on free ground within `spread` of a point. Returns how many found room."""
    state, kind = world.state, world.catalog.creature_number[enemy_id]
    hp = max(1, sources.horde_sheet(world).value("max_hp", world.catalog.creatures[kind].hp))
    made, end = life.hatch(
        world.bodies.array,
        FIRST_OF_CROWD,
        world.crowd.breeds.array,
        (kind, count, hp, *at, spread),
        clearance(world),
        world.width,
        state.tick,
    )
    if made:
        state.body_count, state.crowd_count = max(state.body_count, end), state.crowd_count + made
        world.grid_is_stale = True
        world.emit(events.CrowdSpawned(enemy_id, made, at))
    return made


def dismiss(world: World) -> None:
    """The whole crowd dies, to nobody's credit."""
    alive = world.bodies.array[FIRST_OF_CROWD : world.state.body_count]
    for _ in world.catalog.enemies:  # what splits must go too
        alive["hp"], alive["attacker"] = 0, -(alive["traits"] & ALIVE)
        _reap(world)
        alive = world.bodies.array[FIRST_OF_CROWD : world.state.body_count]


def free_place(world: World, around: Vector, nearest: int, farthest: int) -> Vector | None:
    """A random place with room to stand, so far from a point."""
    rng, free = world.state.rng, clearance(world)
    for _ in range(PLACING_TRIES):
        (dx, dy), distance = rng.pick(BY_DEGREE), rng.between(nearest, farthest)
        at = around[0] + scale(dx, distance), around[1] + scale(dy, distance)
        if free[space.tile_at(world, *at)] == flow.OPEN:
            return at
    return None


def clearance(world: World) -> Any:
    """For each tile, whether it is `flow.OPEN`, `BESIDE_WALL` or `CLOSED`."""
    memory = world.crowd
    if world.ground_is_stale:
        flow.chart(world.tiles.array, world.width, memory.clearance)
        world.ground_is_stale, memory.flooded = False, None
    return memory.clearance


def steps(world: World) -> Any:
    """For each tile, the steps to the nearest quarry. `flow.way_to` follows them."""
    _find_quarries(world)
    return world.crowd.steps


def decide(world: World) -> list[Use]:
    """Let everyone choose a step or an attack. Returns the attacks whose start-up ends."""
    memory, state = world.crowd, world.state
    _settle(world)
    _find_quarries(world)
    noted = steering.steer(
        world.bodies.array,
        state.body_count,
        memory.breeds.array,
        memory.quarries.array,
        memory.hunted,
        memory.steps,
        world.width,
        state.tick,
        world.found,
    )
    return _follow_notes(world, noted) if noted else []


def move(world: World) -> None:
    memory, bodies, width = world.crowd, world.bodies.array, world.width
    count, spots, places = world.state.body_count, memory.spots.array, memory.places
    afflictions, rules, tick = world.afflictions.array, memory.rules.array, world.state.tick
    harm.fester(bodies, count, afflictions, rules, tick, memory.ledger, memory.accounts)
    lined_up = motion.line_up(bodies, count, width, memory.starts, places, spots)
    motion.separate(spots, lined_up, width, memory.starts, memory.pairs)
    quarries, free = memory.quarries.array, clearance(world)
    motion.march(bodies, count, spots, places, quarries, memory.hunted, free, width)


def land(
    world: World, use: Use, blow: Blow, damage: int, origin: Vector, fills_area: bool, victims: Any
) -> int:
    """The end of `blows.strike` for an array of the crowd. Returns how many did not block."""
    memory, player = world.crowd, health.player_of(world, use.body)
    strike = memory.strike.at[0]
    describe_blow(world.catalog, blow, strike)
    strike.damage, strike.attacker, strike.passes_guards = damage, use.body, fills_area
    strike.potency = sources.potency_of(world, use.body)
    account = player * memory.accounts + len(world.catalog.statuses) + use.move
    strike.account = NOBODY if player == NOBODY else account
    (strike.x, strike.y), strike.dx, strike.dy = origin, use.dx, use.dy
    return harm.land_all(
        memory.strike.array,
        world.bodies.array,
        victims,
        memory.breeds.array,
        world.afflictions.array,
        memory.rules.array,
        world.state.tick,
        memory.ledger,
    )


def meet_shots(world: World) -> None:
    memory, shots, count = world.crowd, world.shots.array, world.state.shot_count
    volleys.guide(shots, count, world.bodies.array)
    volleys.pierce(
        shots,
        count,
        memory.shot_strikes.array,
        world.bodies.array,
        memory.breeds.array,
        world.afflictions.array,
        memory.rules.array,
        memory.spots.array,
        memory.starts,
        memory.ledger,
        (world.width, world.state.tick, memory.accounts),
    )


def end_frame(world: World) -> None:
    """Report the frame's damage, and take away the dead."""
    memory, catalog = world.crowd, world.catalog
    for account in memory.ledger[::2].nonzero()[0].tolist():
        player, number = divmod(account, memory.accounts)
        moved = number - len(catalog.statuses)
        source = catalog.statuses[number].id if moved < 0 else catalog.moves[moved].id
        hits, damage = memory.ledger[2 * account : 2 * account + 2].tolist()
        world.emit(events.CrowdHit(player, source, hits, damage))
    memory.ledger.fill(0)
    _reap(world)


def nearest_quarry(world: World, body: Body) -> int:
    """The player or double that a creature goes for, or NOBODY."""
    bodies = world.bodies.at
    return min(
        _hunted(world),
        key=lambda other: length(bodies[other].x - body.x, bodies[other].y - body.y),
        default=NOBODY,
    )


def aimed(world: World, index: int, move_id: str) -> Use:
    """A creature's use of a move, at its nearest quarry."""
    body = world.bodies.at[index]
    way, distance = (body.face_x, body.face_y), 0
    if (target := nearest_quarry(world, body)) != NOBODY:
        x, y = world.bodies.at[target].x - body.x, world.bodies.at[target].y - body.y
        way, distance = direction(x, y, way), max(1, length(x, y))
    number = world.catalog.move_number[move_id]
    return Use(index, number, body.x, body.y, *way, body.level, distance)


def wind_up(world: World, index: int, move_id: str) -> Use:
    """Begin a creature's attack, and show on the floor what is to be shown."""
    use, body = aimed(world, index, move_id), world.bodies.at[index]
    move = world.catalog.moves[use.move]
    body.face_x, body.face_y = use.dx, use.dy
    world.emit(events.WoundUp(index, move_id, (body.x, body.y)))
    for effect in move.effects:
        if effect.telegraphed:
            zones.telegraph(world, effect, use, move.startup_frames + effect.delay_frames)
    return use


def _hunted(world: World) -> list[int]:
    """Those in plain sight. Doubles are all in fields, so no row of the crowd is looked at."""
    state, bodies = world.state, world.bodies.at
    doubles = [zone.body for zone in state.zones if zone.body != NOBODY]
    return [
        index
        for index in (*range(len(state.fighters)), *doubles)
        if bodies[index].traits & (OWN_TRAITS | HIDDEN) == ALIVE and bodies[index].team != HORDE
    ]


def _find_quarries(world: World) -> None:
    memory, cells, free = world.crowd, [], clearance(world)
    for number, index in enumerate(_hunted(world)):
        body = world.bodies.at[index]
        memory.quarries.words[number] = index, body.x, body.y, body.radius, 0, 0, NOBODY
        cells.append((body.x // TILE, body.y // TILE))
    memory.hunted = len(cells)
    if cells != memory.flooded:
        flow.spread(free, world.width, memory.quarries.array, len(cells), memory.steps, world.found)
        memory.flooded = cells


def _settle(world: World) -> None:
    """Stats come from the pipeline, once for each kind and set of statuses."""
    memory, state, bodies = world.crowd, world.state, world.bodies
    if memory.profiled != state.horde_modifiers:
        memory.profiles.flat.fill(0)
    memory.profiled, index, count = state.horde_modifiers, FIRST_OF_CROWD, state.body_count
    while (index := life.settle(bodies.array, index, count, memory.profiles.array)) < count:
        sources.refresh(world, index)
        body = bodies.at[index]
        slot = life.profile_slot(bodies.array[index], len(memory.profiles.words))
        known = body.kind, body.statuses, body.traits, body.speed, body.damage_taken
        memory.profiles.words[slot] = known


def _follow_notes(world: World, count: int) -> list[Use]:
    released = []
    for entry in world.found[:count].tolist():
        index, note = divmod(entry, rows.NOTE_KINDS)
        body = world.bodies.at[index]
        enemy = world.catalog.creatures[body.kind]
        attack = enemy.attack if isinstance(enemy, Enemy) else None
        if note == rows.BROKE_OFF:
            zones.cancel_telegraphs(world, index, 0)
        elif note == rows.STRAYED:
            quarry = world.bodies.at[nearest_quarry(world, body)]
            if at := free_place(world, (quarry.x, quarry.y), *RETURN_RANGE):
                health.place(world, body, at)
                body.born = world.state.tick
        elif note == rows.BEGAN and attack:
            wind_up(world, index, attack)
        elif attack:
            released.append(aimed(world, index, attack))
    return released


def _reap(world: World) -> None:
    memory, state = world.crowd, world.state
    if not state.crowd_count:
        return
    before = state.death_count
    state.body_count, state.death_count, born, noted = life.reap(
        world.bodies.array,
        world.bodies.flat,
        world.afflictions.flat,
        memory.breeds.array,
        world.remains.array,
        clearance(world),
        (state.body_count, before, len(world.catalog.statuses), world.width, state.tick),
        memory.kills,
        world.found,
    )
    if state.death_count == before:
        return
    state.crowd_count += born - (state.death_count - before)
    world.grid_is_stale = True
    _follow_notes(world, noted)
    for kind in memory.kills.nonzero()[0].tolist():
        world.emit(events.CrowdDied(world.catalog.creatures[kind].id, int(memory.kills[kind])))
    memory.kills.fill(0)
    for fighter in state.fighters:
        if fighter.target >= FIRST_OF_CROWD and not world.bodies.at[fighter.target].traits:
            fighter.target, fighter.target_chosen = NOBODY, False
