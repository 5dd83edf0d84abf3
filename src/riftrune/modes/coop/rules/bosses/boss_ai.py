"""A boss's AI: choosing and carrying out its moves, and its rage, armour and daze."""

from typing import Final

from riftrune.modes.coop.rules.bosses import travel, volleys
from riftrune.modes.coop.rules.bosses.definitions import BOSSES, Armour, Boss, BossMove
from riftrune.modes.coop.rules.bosses.state import (
    ArmourBroke,
    ArmourGrew,
    BossDazed,
    BossEnraged,
    BossState,
)
from riftrune.sim import events, spatial
from riftrune.sim.combat import health, statuses, zones
from riftrune.sim.crowd import aggro
from riftrune.sim.geometry import BY_DEGREE, Vector, degrees, length
from riftrune.sim.rows import AFRAID, BLIND, HELPLESS, NOBODY, ROOTED, Body
from riftrune.sim.state import Action, MoveInstance
from riftrune.sim.units import FPS, ONE, scale
from riftrune.sim.world import World

HP_PERCENT_PER_PLAYER: Final = 60
ENTRANCE_FRAMES: Final = 2 * FPS


def spawn(world: World, boss_def: Boss, at: Vector, hp: int, players: int) -> BossState:
    """Put a boss on the floor. `hp` is for one player, and grows with each further one."""
    hp = hp * (100 + HP_PERCENT_PER_PLAYER * max(0, players - 1)) // 100
    body = health.spawn_creature(world, boss_def.id, at, max(1, hp))
    boss = BossState(boss_def.id, body, rest_frames=ENTRANCE_FRAMES)
    _put_on_armour(world, boss, boss_def)
    return boss


def act(world: World, boss: BossState, boss_def: Boss | None = None) -> MoveInstance | None:
    """Advance a boss by one frame. Returns the move whose start-up ends on it.

    `boss_def` is for a creature that only borrows this AI, and is not among the bosses.
    """
    body, boss_def = world.bodies.at[boss.body], boss_def or world.catalog[BOSSES][boss.boss_id]
    body.step_x = body.step_y = 0
    boss.cooldowns = {attack: left - 1 for attack, left in boss.cooldowns.items() if left > 1}
    _update_conditions(world, boss, boss_def)
    released = None
    if not body.traits & HELPLESS:
        released = _continue_move(world, boss, boss_def, boss.action) if boss.action else None
        if (target := aggro.target_of(world, boss.body)) != NOBODY:
            _choose_move(world, boss, boss_def, world.bodies.at[target])
    elif boss.action:
        _delay_telegraphs(world, boss)
    travel.keep_height(world, boss)
    return released


def _choose_move(world: World, boss: BossState, boss_def: Boss, target: Body) -> None:
    body = world.bodies.at[boss.body]
    if not boss.action:
        boss.rest_frames = max(0, boss.rest_frames - 1)
        is_willing = not (boss.rest_frames or body.traits & (BLIND | AFRAID))
        if is_willing and (ready := _ready_moves(world, boss, boss_def, target)):
            _wind_up(world, boss, world.state.rng.pick(ready))
    if body.traits & ROOTED or (boss.action and not _is_flyby(world, boss, boss_def)):
        return
    move = travel.flee if body.traits & AFRAID else travel.pursue
    move(world, boss, boss_def, target)


def _delay_telegraphs(world: World, boss: BossState) -> None:
    """A stun only delays its move: if it broke the move off, few would ever land."""
    for mark in world.state.telegraphs:
        if mark.source.body == boss.body:
            mark.born, mark.until = mark.born + 1, mark.until + 1


def _is_flyby(world: World, boss: BossState, boss_def: Boss) -> bool:
    """Whether its move is one that it makes while it flies on."""
    move = boss.action and boss_def.move_of(world.catalog.moves[boss.action.instance.move].id)
    return bool(move and move.stance == "air" and move.travel == "none")


def _ready_moves(world: World, boss: BossState, boss_def: Boss, target: Body) -> list[BossMove]:
    body = world.bodies.at[boss.body]
    if boss_def.needs_sight and not spatial.can_see(world, body, target):
        return []
    x, y = target.x - body.x, target.y - body.y
    aside = abs(travel.turn_between(boss.heading, degrees(x, y)))
    ready = [
        move
        for move in boss_def.moves
        if move.attack not in boss.cooldowns
        and move.stance == boss.stance
        and move.due_frames <= boss.stance_frames
        and move.range[0] <= length(x, y) <= move.range[1]
        and 2 * aside <= move.facing_degrees
    ]
    return [move for move in ready if move.due_frames] or ready


def _wind_up(world: World, boss: BossState, move: BossMove, is_repeat: bool = False) -> None:
    body, attack = world.bodies.at[boss.body], world.catalog.attacks[move.attack]
    use = travel.aimed(world, boss, move)
    boss.action, boss.is_repeat = Action(use, world.state.tick), is_repeat
    boss.cooldowns[attack.id], boss.heading = attack.cooldown_frames, degrees(use.dx, use.dy)
    body.face_x, body.face_y = BY_DEGREE[boss.heading]
    world.emit(events.WoundUp(boss.body, attack.id, (body.x, body.y)))
    zones.telegraph_move(world, use)


def _continue_move(
    world: World, boss: BossState, boss_def: Boss, action: Action
) -> MoveInstance | None:
    attack = world.catalog.moves[action.instance.move]
    move = boss_def.move_of(attack.id)
    action.frame += 1
    arrival = travel.advance(world, boss, move, action)
    busy = arrival
    if volley := move.volley:
        volleys.fire(world, boss, volley, volley.attack or attack.id, action.frame - arrival)
        busy += volley.span_frames
    goes_again = boss.is_enraged and move.enraged_again_frames and not boss.is_repeat
    if goes_again and action.frame >= max(busy + 1, move.enraged_again_frames):
        _wind_up(world, boss, move, is_repeat=True)
    elif action.frame >= max(busy, attack.startup_frames + attack.recovery_frames):
        rage = boss_def.rage
        rest = rage.rest_frames if rage and boss.is_enraged else boss_def.rest_frames
        boss.action, boss.rest_frames = None, rest
    is_all_volley = volley and not volley.attack
    return action.instance if action.frame == attack.startup_frames and not is_all_volley else None


def _update_conditions(world: World, boss: BossState, boss_def: Boss) -> None:
    body = world.bodies.at[boss.body]
    boss.stance_frames += 1
    if boss_def.rage and not boss.is_enraged and body.hp < scale(body.max_hp, boss_def.rage.below):
        boss.is_enraged = True
        world.emit(BossEnraged(boss.boss_id, boss.body))
    if boss_def.armour:
        _update_armour(world, boss, boss_def, boss_def.armour)
    is_dazed = bool(body.traits & HELPLESS) and _has_dazed_itself(world, boss)
    if is_dazed and boss.stance != "dazed":
        _daze(world, boss)
    elif boss.stance == "dazed" and not is_dazed:
        boss.take_stance("ground")
        boss.rest_frames = boss_def.rest_frames


def _put_on_armour(world: World, boss: BossState, boss_def: Boss) -> None:
    if boss_def.armour:
        boss.armour, boss.armoured_hp = ONE, world.bodies.at[boss.body].hp
        statuses.apply(world, boss.body, boss_def.armour.status, boss.body)


def _update_armour(world: World, boss: BossState, boss_def: Boss, armour: Armour) -> None:
    body = world.bodies.at[boss.body]
    if not boss.armour:
        boss.regrow_frames = max(0, boss.regrow_frames - 1)
        if not boss.regrow_frames:
            _put_on_armour(world, boss, boss_def)
            world.emit(ArmourGrew(boss.boss_id, boss.body))
        return
    strength = max(1, scale(body.max_hp, armour.breaks_after))
    boss.armour = ONE - scale(min(max(0, boss.armoured_hp - body.hp), strength), ONE, strength)
    if not boss.armour:
        boss.regrow_frames = armour.regrow_frames
        statuses.cure(world, boss.body, armour.status)
        statuses.apply(world, boss.body, armour.stagger, boss.body)
        world.emit(ArmourBroke(boss.boss_id, boss.body))


def _has_dazed_itself(world: World, boss: BossState) -> bool:
    """Whether it is helpless from its own crash or broken armour."""
    return any(
        "helpless" in status.traits
        and statuses.instance_of(world, boss.body, status.id).source == boss.body
        for status in world.catalog.statuses_of(world.bodies.at[boss.body])
    )


def _daze(world: World, boss: BossState) -> None:
    """Cancel the boss's move and its telegraphs."""
    if boss.action:
        zones.cancel_telegraphs(world, boss.body, 0)
    boss.action = None
    boss.take_stance("dazed")
    world.emit(BossDazed(boss.boss_id, boss.body))
