"""The crowd's part of a frame. Kernels do the work; Python handles only the few that attack."""

from collections.abc import Sequence
from typing import Any, Final

import numpy as np

from riftrune.sim import events, spatial
from riftrune.sim.combat import health, stat_sources, zones
from riftrune.sim.crowd import aggro
from riftrune.sim.crowd.aggro import aim_attack, clearance, target_of, wind_up
from riftrune.sim.crowd.spawns import free_place
from riftrune.sim.crowd.working_memory import fill_strike
from riftrune.sim.definitions.creatures import Enemy
from riftrune.sim.definitions.elements import TRIGGERS
from riftrune.sim.elements import charges
from riftrune.sim.fighter import triggers
from riftrune.sim.geometry import Shape
from riftrune.sim.kernels.crowd import falls, lifecycle, motion, senses, steering, surfaces, tables
from riftrune.sim.kernels.crowd import hits as crowd_hits
from riftrune.sim.kernels.crowd.tables import Strike
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, HUNTING, NOBODY, SLIDING, WALKING
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import TILE
from riftrune.sim.world import Attack, DueReaction, World

RETURN_RANGE: Final = 8 * TILE, 11 * TILE  # of one that strayed out of view
LOST_AIM_FRAMES: Final = 20
FALL: Final = "fall"  # the move that a fall counts as, if no other caused it
GREAT_CROWD: Final = 1500  # beyond which every second band of it coasts
VAST_CROWD: Final = 4000  # and two in three
_COASTING: Final = {
    turns: [
        sum(1 << band for band in range(motion.BANDS) if band % turns != turn)
        for turn in range(turns)
    ]
    for turns in (1, 2, 3)
}
MOST_PLUNGES: Final = 16  # that are reported of one bridge


def dismiss(world: World) -> None:
    """Kill the whole crowd, without giving anyone the kills."""
    alive = world.bodies.array[FIRST_OF_CROWD : world.state.body_count]
    for _ in world.catalog.enemies:  # what splits must go too
        alive["hp"], alive["attacker"] = 0, -(alive["traits"] & ALIVE)
        _remove_dead(world)
        alive = world.bodies.array[FIRST_OF_CROWD : world.state.body_count]


def decide(world: World, chosen_targets: Sequence[tuple[int, int]] = ()) -> list[MoveInstance]:
    """Let everyone choose a step or an attack. Returns the attacks whose start-up ends."""
    memory, state = world.crowd, world.state
    aggro.update_targets(world)
    deciders = _list_deciders(world)
    active_floors = _think(world, chosen_targets) if world.capacity.ai_rows else 0
    noted = steering.steer(
        world.bodies.array,
        world.ai_rows.array,
        deciders,
        memory.enemy_defs.array,
        memory.targets.array,
        memory.target_count,
        memory.steps,
        world.width,
        world.capacity.height,
        state.tick,
        memory.has_holes,
        state.crowd_count > GREAT_CROWD,
        memory.places,
        world.found,
    )
    released = _follow_notes(world, noted) if noted else []
    if active_floors:
        _roam(world, active_floors)
    return released


def move(world: World) -> None:
    memory, bodies, width = world.crowd, world.bodies.array, world.width
    if world.state.body_count <= FIRST_OF_CROWD and not memory.starts[-1]:
        return  # nobody is there or still lined up
    count, spots = world.state.body_count, memory.spots.array
    status_rows = world.status_rows.array
    status_defs = memory.status_defs.array
    tick, turn = world.state.tick, _turn(world)
    rows, memory.lined_rows = max(count, memory.lined_rows), count
    lined_up, marked = motion.line_up(
        bodies, rows, width, turn, memory.starts, memory.cells, spots, world.found
    )
    crowd_hits.tick_statuses(
        bodies, world.found, marked, status_rows, status_defs, tick, memory.tallies, memory.accounts
    )
    motion.separate(spots, lined_up, width, turn, memory.starts, memory.pairs)
    motion.give_way(
        spots, lined_up, turn, memory.targets.array, memory.target_count, memory.strides
    )
    grids = world.tiles.array, clearance(world), memory.airspace
    if memory.has_holes:
        numbers = count, width, tick, world.throng
        falls.feel_press(bodies, memory.enemy_defs.array, memory.starts, memory.slope, numbers)
    can_slide = world.crowd_falls and tick < world.state.surfaces_until
    conditions = count, width, tick, int(can_slide), int(memory.has_holes)
    if fallers := motion.march(bodies, memory.strides, *grids, conditions, world.found):
        _drop(world, fallers)


def aim_strike(world: World, attack: Attack, damage: int, fills_area: bool) -> Strike:
    """Fill in `world.crowd.strike` for a kernel."""
    use, hit, origin = attack[:3]
    memory, player = world.crowd, health.player_of(world, use.body)
    strike = memory.strike.at[0]
    if hit != memory.strike_filled:
        fill_strike(world.catalog, hit, strike)
        memory.strike_filled = hit
    strike.damage, strike.attacker, strike.passes_guards = damage, use.body, fills_area
    strike.potency = stat_sources.potency_of(world, use.body)
    account = player * memory.accounts + len(world.catalog.statuses) + use.move
    strike.account = NOBODY if player == NOBODY else account
    (strike.x, strike.y), strike.dx, strike.dy = origin, use.dx, use.dy
    trigger = "" if attack.is_reaction else charges.trigger_of(world, use)
    strike.move, strike.trigger, strike.reacted = use.move, TRIGGERS.index(trigger), 0
    return strike


def land(world: World, attack: Attack, damage: int, fills_area: bool, victims: Any) -> int:
    """Apply a hit to an array of the crowd. Returns how many did not block it."""
    memory, strike = world.crowd, aim_strike(world, attack, damage, fills_area)
    landed = crowd_hits.land_all(
        memory.strike.array,
        world.bodies.array,
        victims,
        memory.enemy_defs.array,
        world.status_rows.array,
        memory.status_defs.array,
        memory.reaction_defs.array,
        world.tiles.array,
        (world.width, world.state.tick),
        memory.tallies,
    )
    if strike.reacted:
        take_reactions(world, attack.source)
    return landed


def meet_shots(world: World) -> None:
    """Let piercing shots hit the enemies that they pass through on this frame."""
    memory, shots, count = world.crowd, world.shots.array, world.state.shot_count
    crowd_hits.pierce(
        shots,
        count,
        memory.shot_strikes.array,
        world.bodies.array,
        memory.enemy_defs.array,
        world.status_rows.array,
        memory.status_defs.array,
        memory.reaction_defs.array,
        world.tiles.array,
        memory.spots.array,
        memory.starts,
        memory.strides,
        memory.tallies,
        (world.width, world.state.tick, memory.accounts),
    )
    take_reactions(world, None)


def meet_surfaces(world: World) -> None:
    memory, state = world.crowd, world.state
    count = surfaces.act_on_crowd(
        world.bodies.array,
        world.tiles.array,
        memory.surface_defs.array,
        world.status_rows.array,
        memory.status_defs.array,
        (state.body_count, world.width, state.tick, memory.accounts, int(world.crowd_falls)),
        memory.tallies,
        world.found,
    )
    _report_plunges(world, min(count, MOST_PLUNGES))


def end_frame(world: World) -> None:
    """Report the frame's damage, and take away the dead."""
    if np.count_nonzero(world.crowd.tallies):
        _report_hits(world)
    _remove_dead(world)


def _report_hits(world: World) -> None:
    memory, catalog = world.crowd, world.catalog
    for account in memory.tallies[::2].nonzero()[0].tolist():
        player, number = divmod(account, memory.accounts)
        moved = number - len(catalog.statuses)
        source = catalog.statuses[number].id if moved < 0 else catalog.moves[moved].id
        hits, damage = memory.tallies[2 * account : 2 * account + 2].tolist()
        world.emit(events.CrowdHit(player, source, hits, damage))
    memory.tallies.fill(0)


def _turn(world: World) -> int:
    """A bit for each band of the crowd that coasts on this frame."""
    count = world.state.crowd_count
    turns = 1 + (count > GREAT_CROWD) + (count > VAST_CROWD)
    return _COASTING[turns][world.state.tick % turns]


def _think(world: World, chosen_targets: Sequence[tuple[int, int]]) -> int:
    """Run the AI. Returns a bit for each active floor: the first, and those with a fighter."""
    state, memory, active_floors = world.state, world.crowd, 1
    for fighter in state.fighters:
        if world.bodies.at[fighter.index].traits & ALIVE:
            active_floors |= 1 << world.ai_rows.at[fighter.index].floor
    senses.think(
        world.bodies.array,
        world.ai_rows.array,
        state.body_count,
        memory.targets.array,
        memory.target_count,
        world.tiles.array,
        (world.width, state.tick, active_floors),
    )
    for row, target in chosen_targets:
        ai = world.ai_rows.at[row]
        if ai.behaviour == HUNTING and ai.floor == world.ai_rows.at[target].floor:
            ai.target = target
    return active_floors


def _roam(world: World, active_floors: int) -> None:
    bodies, tiles, state = world.bodies.array, world.tiles.array, world.state
    numbers, free = (world.width, state.tick, active_floors), clearance(world)
    count = senses.roam(
        bodies, world.ai_rows.array, state.body_count, tiles, free, numbers, world.found
    )
    if count:
        _report_plunges(world, count)


def take_reactions(world: World, use: MoveInstance | None) -> None:
    """Queue the reactions that a kernel noted. Without a use, they are of piercing shots."""
    noted = world.crowd.reaction_defs
    for place in noted.array["victim"].nonzero()[0].tolist():
        row = noted.at[place]
        victim, row.victim = row.victim, 0
        body = world.bodies.at[victim]
        at = Shape(body.x, body.y, body.radius)
        source = use or MoveInstance(row.attacker, row.move, at.x, at.y, at.dx, at.dy, body.level)
        reaction = world.catalog.reactions[row.number]
        world.due_reactions.append(DueReaction(reaction, source, at, victim=victim))


def _drop(world: World, fallers: int) -> None:
    tallies, numbers = world.crowd.falls, (fallers, world.width)
    listed = falls.drop(world.bodies.array, world.tiles.array, world.found, numbers, tallies.array)
    for player, move, count, damage, x, y in tallies.words[:listed].tolist():
        source = FALL if move == NOBODY else world.catalog.moves[move].id
        at = x // count, y // count
        world.emit(events.CrowdFell(player, source, count, at, damage))
        triggers.note(world, player, "fall", at, count)


def _report_plunges(world: World, count: int) -> None:
    for index in world.found[:count].tolist():
        body = world.bodies.at[index]
        world.emit(events.Plunged((body.x, body.y), world.catalog.creatures[body.kind].id))


def _list_deciders(world: World) -> int:
    """Also updates changed enemies' stats, worked out once for each kind and set of statuses."""
    memory, state, bodies = world.crowd, world.state, world.bodies
    if memory.profiled != state.horde_modifiers:
        memory.profiles.flat.fill(0)
    memory.profiled, index, count = state.horde_modifiers, FIRST_OF_CROWD, state.body_count
    known, listed = (bodies.array, memory.profiles.array), 0
    while True:
        numbers = index, count, listed, state.tick
        index, listed = steering.list_deciders(*known, numbers, memory.places)
        if index >= count:
            return listed
        body = bodies.at[index]
        sliding = body.traits & SLIDING  # which is no part of a profile
        stat_sources.refresh(world, index)
        slot = lifecycle.profile_slot(bodies.array[index], len(memory.profiles.words))
        stats = body.traits, body.speed, body.damage_taken, body.damage_added
        memory.profiles.words[slot] = (
            body.kind,
            body.statuses,
            body.statuses_2,
            body.statuses_3,
            *stats,
        )
        body.traits |= sliding


def _follow_notes(world: World, count: int) -> list[MoveInstance]:
    """Act on what a kernel listed in `world.found`. Returns the attacks that are released."""
    released = []
    for entry in world.found[:count].tolist():
        index, note = divmod(entry, tables.NOTE_KINDS)
        body = world.bodies.at[index]
        enemy = world.catalog.creatures[body.kind]
        attack = enemy.attack if isinstance(enemy, Enemy) else None
        if note == tables.BROKE_OFF:
            zones.cancel_telegraphs(world, index, 0)
        elif note == tables.STRAYED:
            target = world.bodies.at[target_of(world, index)]
            if at := free_place(world, (target.x, target.y), *RETURN_RANGE):
                health.place(world, body, at)
                body.born = world.state.tick
        elif note == tables.BEGAN and _has_lost_aim(world, index):
            body.act, body.rest_frames = WALKING, LOST_AIM_FRAMES
        elif note == tables.BEGAN and attack:
            wind_up(world, index, attack)
        elif attack:
            released.append(aim_attack(world, index, attack))
    return released


def _has_lost_aim(world: World, index: int) -> bool:
    """Whether a cloud hides a ranged enemy's target."""
    body = world.bodies.at[index]
    is_ranged = world.crowd.enemy_defs.at[body.kind].reach > steering.CLOSE_REACH
    if not (is_ranged and any(zone.opaque for zone in world.state.zones)):
        return False
    target = target_of(world, index)
    return target != NOBODY and spatial.is_concealed(world, body, world.bodies.at[target])


def _remove_dead(world: World) -> None:
    memory, state = world.crowd, world.state
    if not state.crowd_count:
        return
    before = state.death_count
    state.body_count, state.death_count, born, noted = lifecycle.remove_dead(
        world.bodies.array,
        world.ai_rows.array,
        world.bodies.flat,
        world.status_rows.flat,
        memory.enemy_defs.array,
        world.corpses.array,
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
