"""A boss comes, and takes turns through its moves."""

from typing import Final

from riftrune.modes.coop.rules.bosses import conditions, travel, volleys
from riftrune.modes.coop.rules.bosses.definitions import BOSSES, Boss, BossMove
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.sim import events, spatial
from riftrune.sim.combat import health, zones
from riftrune.sim.crowd import aggro
from riftrune.sim.geometry import BY_DEGREE, Vector, degrees, length
from riftrune.sim.rows import AFRAID, BLIND, HELPLESS, NOBODY, ROOTED, Body
from riftrune.sim.state import Action, MoveInstance
from riftrune.sim.units import FPS
from riftrune.sim.world import World

HP_PERCENT_PER_PLAYER: Final = 60
ENTRANCE_FRAMES: Final = 2 * FPS


def bring(world: World, boss: Boss, at: Vector, hp: int, players: int) -> BossState:
    """`hp` is for one player."""
    hp = hp * (100 + HP_PERCENT_PER_PLAYER * max(0, players - 1)) // 100
    body = health.spawn_creature(world, boss.id, at, max(1, hp))
    foe = BossState(boss.id, body, rest_frames=ENTRANCE_FRAMES)
    conditions.put_on_armour(world, foe, boss)
    return foe


def act(world: World, foe: BossState) -> MoveInstance | None:
    """One frame. Returns the move whose start-up ends on it."""
    body, boss = world.bodies.at[foe.body], world.catalog[BOSSES][foe.boss_id]
    body.step_x = body.step_y = 0
    foe.cooldowns = {attack: left - 1 for attack, left in foe.cooldowns.items() if left > 1}
    conditions.advance(world, foe, boss)
    released = None
    if not body.traits & HELPLESS:
        released = _carry_on(world, foe, boss, foe.action) if foe.action else None
        if (target := aggro.target_of(world, foe.body)) != NOBODY:
            _choose_move(world, foe, boss, world.bodies.at[target])
    elif foe.action:
        _hold_up(world, foe)
    travel.keep_height(world, foe)
    return released


def _choose_move(world: World, foe: BossState, boss: Boss, target: Body) -> None:
    body = world.bodies.at[foe.body]
    if not foe.action:
        foe.rest_frames = max(0, foe.rest_frames - 1)
        is_willing = not (foe.rest_frames or body.traits & (BLIND | AFRAID))
        if is_willing and (ready := _ready(world, foe, boss, target)):
            _wind_up(world, foe, world.state.rng.pick(ready))
    if body.traits & ROOTED or (foe.action and not _is_on_the_wing(world, foe, boss)):
        return
    move = travel.flee if body.traits & AFRAID else travel.pursue
    move(world, foe, boss, target)


def _hold_up(world: World, foe: BossState) -> None:
    """A stun only delays its move: if it broke the move off, few would ever land."""
    for mark in world.state.telegraphs:
        if mark.use.body == foe.body:
            mark.born, mark.until = mark.born + 1, mark.until + 1


def _is_on_the_wing(world: World, foe: BossState, boss: Boss) -> bool:
    """Whether its move is one that it makes in passing."""
    move = foe.action and boss.move_of(world.catalog.moves[foe.action.use.move].id)
    return bool(move and move.stance == "air" and move.travel == "none")


def _ready(world: World, foe: BossState, boss: Boss, target: Body) -> list[BossMove]:
    body = world.bodies.at[foe.body]
    if boss.needs_sight and not spatial.can_see(world, body, target):
        return []
    x, y = target.x - body.x, target.y - body.y
    aside = abs(travel.turn_between(foe.heading, degrees(x, y)))
    ready = [
        move
        for move in boss.moves
        if move.attack not in foe.cooldowns
        and move.stance == foe.stance
        and move.due_frames <= foe.stance_frames
        and move.range[0] <= length(x, y) <= move.range[1]
        and 2 * aside <= move.facing_degrees
    ]
    return [move for move in ready if move.due_frames] or ready


def _wind_up(world: World, foe: BossState, move: BossMove, is_repeat: bool = False) -> None:
    body, attack = world.bodies.at[foe.body], world.catalog.attacks[move.attack]
    use = travel.aimed(world, foe, move)
    foe.action, foe.is_repeat = Action(use, world.state.tick), is_repeat
    foe.cooldowns[attack.id], foe.heading = attack.cooldown_frames, degrees(use.dx, use.dy)
    body.face_x, body.face_y = BY_DEGREE[foe.heading]
    world.emit(events.WoundUp(foe.body, attack.id, (body.x, body.y)))
    zones.telegraph_move(world, use)


def _carry_on(world: World, foe: BossState, boss: Boss, action: Action) -> MoveInstance | None:
    attack = world.catalog.moves[action.use.move]
    move = boss.move_of(attack.id)
    action.frame += 1
    arrival = travel.advance(world, foe, move, action)
    busy = arrival
    if volley := move.volley:
        volleys.fire(world, foe, volley, volley.attack or attack.id, action.frame - arrival)
        busy += volley.span_frames
    goes_again = foe.is_enraged and move.enraged_again_frames and not foe.is_repeat
    if goes_again and action.frame >= max(busy + 1, move.enraged_again_frames):
        _wind_up(world, foe, move, is_repeat=True)
    elif action.frame >= max(busy, attack.startup_frames + attack.recovery_frames):
        rest = boss.rage.rest_frames if boss.rage and foe.is_enraged else boss.rest_frames
        foe.action, foe.rest_frames = None, rest
    is_all_volley = volley and not volley.attack
    return action.use if action.frame == attack.startup_frames and not is_all_volley else None
