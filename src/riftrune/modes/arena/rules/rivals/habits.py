"""When a rival's habit begins and ends. Their bot acts it out, and the view shows it."""

from msgspec.structs import replace

from riftrune.modes.arena.rules.rivals.definition import Habit
from riftrune.modes.arena.rules.rivals.state import RivalActed, RivalState
from riftrune.modes.arena.rules.state import state_of
from riftrune.modes.arena.rules.variants.behaviour import standing
from riftrune.sim import events
from riftrune.sim.combat import health
from riftrune.sim.geometry import gap_between
from riftrune.sim.rows import ALIVE, HELPLESS, HIDDEN, NOBODY, Body
from riftrune.sim.units import ONE, scale
from riftrune.sim.world import World


def nearest_foe(world: World, player: int) -> Body | None:
    body = world.bodies.at[player]
    foes = (one for _, one in standing(world) if one.team != body.team and not one.traits & HIDDEN)
    return min(foes, key=lambda foe: gap_between(foe, body), default=None)


def advance(world: World, player: int, habit: Habit, memory: RivalState, is_busy: bool) -> None:
    """After the frame is played. While the rival `is_busy`, a habit that is due waits."""
    tick = world.state.tick
    if memory.habit_tick:
        hits = [n for n, event in enumerate(world.events) if _is_hit(world, event, player)]
        if hits:
            _catch(world, player, habit, hits[0])
        if hits or tick >= memory.habit_tick + habit.frames:
            end(world, habit, memory)
    elif tick >= memory.ready_tick:
        if (is_so := _condition(world, player, habit)) is not None:
            memory.triggers = habit.times * is_so
        elif world.events and _has_happened(world, player, habit):
            memory.triggers = min(habit.times, memory.triggers + 1)
        if memory.triggers == habit.times and not is_busy and _is_free(world, player):
            memory.habit_tick = tick
            world.emit(RivalActed(player, "habit"))


def end(world: World, habit: Habit, memory: RivalState) -> None:
    memory.triggers = memory.habit_tick = 0
    memory.ready_tick = world.state.tick + habit.rest_frames


def _catch(world: World, player: int, habit: Habit, event_index: int) -> None:
    """Any other hit than a heavy attack only ends the habit, so that chance earns little."""
    hit = world.events[event_index]
    assert type(hit) is events.Hit
    if world.catalog.moves[world.catalog.move_number[hit.move]].kind != "heavy":
        return
    world.emit(RivalActed(player, "caught"))
    if world.bodies.at[player].traits & ALIVE:
        more = scale(hit.damage, habit.damage_factor - ONE)
        # As nobody's, it is outside the limit of a string.
        more = health.apply_damage(world, player, more, NOBODY, lingering=True)
        world.bodies.at[player].attacker = hit.player
        world.events[event_index] = replace(hit, damage=hit.damage + more)
        if player in world.dying:  # the frame's deaths are over, and that list is in no snapshot
            world.dying.remove(player)
            health.kill(world, player)


def _is_free(world: World, player: int) -> bool:
    fighter, body = world.state.fighters[player], world.bodies.at[player]
    is_moving = fighter.action or fighter.dodge_frames or fighter.edge_frames
    return not (is_moving or body.hitstun_frames or body.traits & HELPLESS)


def _is_foe(world: World, player: int, other: int) -> bool:
    bodies = world.bodies.at
    return bool(world.fighter_of(other)) and bodies[other].team != bodies[player].team


def _is_hit(world: World, event: events.Event, player: int) -> bool:
    if type(event) is not events.Hit or event.target != player:
        return False
    return bool(event.damage) and _is_foe(world, player, event.player)


def _condition(world: World, player: int, habit: Habit) -> bool | None:
    """Whether a trigger that lasts is there. None for one that is an event."""
    body = world.bodies.at[player]
    match habit.when:
        case "timer":
            return True
        case "hurt":
            return 100 * body.hp < habit.below_percent * body.max_hp
        case "chest":
            chests = state_of(world).chests
            return bool(chests and chests.chest)
        case "foe_far":
            foe = nearest_foe(world, player)
            return bool(foe and gap_between(foe, body) > habit.range)
    return None


def _has_happened(world: World, player: int, habit: Habit) -> bool:
    bodies, moves = world.bodies.at, world.catalog.moves
    has_hit = has_swung = False
    for event in world.events:
        foe = None
        match event:
            case events.Hit(attacker, target) if attacker == player:
                has_hit |= _is_foe(world, player, target)
            case events.Released(user, move) if user == player:
                has_swung |= moves[world.catalog.move_number[move]].is_swing
            case events.ModeEntered(other) if habit.when == "foe_casts":
                foe = other
            case events.ElementCharged(other, element) if habit.when == "foe_charges":
                foe = other if element and habit.element in (None, element) else None
            case RivalActed(boss, "volley") if habit.when == "volley" and boss == player:
                return True
        is_foe = foe is not None and _is_foe(world, player, foe)
        if is_foe and gap_between(bodies[foe or 0], bodies[player]) <= habit.range:
            return True
    happened = {"hit": has_hit, "swing": has_swung, "miss": has_swung and not has_hit}
    return happened.get(habit.when, False)
