"""The bosses of a fight: they come, take turns through their moves, and go with all they made."""

from typing import Final

from riftrune.modes.survival import boss_traits, boss_travel, boss_volleys, party
from riftrune.modes.survival.boss_state import Foe
from riftrune.modes.survival.state import SurvivalState
from riftrune.sim import crowd, events, health, projectiles, space, statuses, zones
from riftrune.sim.bosses import Boss, BossMove
from riftrune.sim.geometry import BY_DEGREE, Vector, degrees, length
from riftrune.sim.rows import ALIVE, HORDE, NOBODY, Body
from riftrune.sim.state import Action, Use
from riftrune.sim.units import FPS
from riftrune.sim.world import World

HP_PERCENT_PER_PLAYER: Final = 60
ENTRANCE_FRAMES: Final = 2 * FPS


def add(world: World, state: SurvivalState, boss: Boss, at: Vector, hp: int) -> Foe:
    """`hp` is for one player."""
    hp = hp * (100 + HP_PERCENT_PER_PLAYER * max(0, len(party.present(state)) - 1)) // 100
    body = health.spawn_creature(world, boss.id, at, max(1, hp))
    foe = Foe(boss.id, body, rest_frames=ENTRANCE_FRAMES)
    boss_traits.put_on_armour(world, foe, boss)
    state.fight.foes.append(foe)
    return foe


def decide(world: World, state: SurvivalState) -> list[Use]:
    """The moves whose start-up ends on this frame."""
    return [use for foe in state.fight.foes if (use := _act(world, foe))]


def take_dead(world: World, state: SurvivalState) -> list[Foe]:
    fight, bodies = state.fight, world.bodies.at
    dead = [foe for foe in fight.foes if not bodies[foe.body].traits & ALIVE]
    for foe in dead:
        fight.foes.remove(foe)
        zones.cancel_telegraphs(world, foe.body, 0)
    return dead


def clear(world: World, state: SurvivalState) -> None:
    """Take away the foes, their minions, shots and marks, and what they did to the players."""
    bodies, own = world.bodies.at, world.state
    for foe in state.fight.foes:
        body = bodies[foe.body]
        body.traits = body.statuses = body.hp = 0
    state.fight.foes, world.grid_is_stale = [], True
    crowd.dismiss(world)
    projectiles.clear(world)
    own.zones = [zone for zone in own.zones if bodies[zone.use.body].team != HORDE]
    own.telegraphs = [zone for zone in own.telegraphs if bodies[zone.use.body].team != HORDE]
    for player in party.standing(world):
        own.fighters[player].target = NOBODY
        for status in list(world.catalog.statuses_in(bodies[player].statuses)):
            source = statuses.affliction_of(world, player, status.id).source
            if source != NOBODY and bodies[source].team == HORDE:
                statuses.cure(world, player, status.id)


def _act(world: World, foe: Foe) -> Use | None:
    body, boss = world.bodies.at[foe.body], world.catalog.bosses[foe.boss]
    body.step_x = body.step_y = 0
    foe.cooldowns = {attack: left - 1 for attack, left in foe.cooldowns.items() if left > 1}
    boss_traits.advance(world, foe, boss)
    released = _carry_on(world, foe, boss, foe.action) if foe.action else None
    if foe.stance != "dazed" and (quarry := crowd.nearest_quarry(world, body)) != NOBODY:
        target = world.bodies.at[quarry]
        if not foe.action:
            foe.rest_frames = max(0, foe.rest_frames - 1)
            if not foe.rest_frames and (ready := _ready(world, foe, boss, target)):
                _wind_up(world, foe, world.state.rng.pick(ready))
        if not foe.action or _is_on_the_wing(world, foe, boss):
            boss_travel.pursue(world, foe, boss, target)
    boss_travel.keep_height(world, foe)
    return released


def _is_on_the_wing(world: World, foe: Foe, boss: Boss) -> bool:
    """Whether its move is one that it makes in passing."""
    move = foe.action and boss.move_of(world.catalog.moves[foe.action.use.move].id)
    return bool(move and move.stance == "air" and move.travel == "none")


def _ready(world: World, foe: Foe, boss: Boss, target: Body) -> list[BossMove]:
    body = world.bodies.at[foe.body]
    if boss.needs_sight and not space.can_see(world, body, target):
        return []
    x, y = target.x - body.x, target.y - body.y
    aside = abs(boss_travel.turn_between(foe.heading, degrees(x, y)))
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


def _wind_up(world: World, foe: Foe, move: BossMove, is_repeat: bool = False) -> None:
    body, attack = world.bodies.at[foe.body], world.catalog.attacks[move.attack]
    use = boss_travel.aimed(world, foe, move)
    foe.action, foe.is_repeat = Action(use, world.state.tick), is_repeat
    foe.cooldowns[attack.id], foe.heading = attack.cooldown_frames, degrees(use.dx, use.dy)
    body.face_x, body.face_y = BY_DEGREE[foe.heading]
    world.emit(events.WoundUp(foe.body, attack.id, (body.x, body.y)))
    for effect in attack.effects:
        if effect.telegraphed:
            zones.telegraph(world, effect, use, attack.startup_frames + effect.delay_frames)


def _carry_on(world: World, foe: Foe, boss: Boss, action: Action) -> Use | None:
    attack = world.catalog.moves[action.use.move]
    move = boss.move_of(attack.id)
    action.frame += 1
    arrival = boss_travel.advance(world, foe, move, action)
    busy = arrival
    if volley := move.volley:
        boss_volleys.fire(world, foe, volley, volley.attack or attack.id, action.frame - arrival)
        busy += volley.span_frames
    goes_again = foe.is_enraged and move.enraged_again_frames and not foe.is_repeat
    if goes_again and action.frame >= max(busy + 1, move.enraged_again_frames):
        _wind_up(world, foe, move, is_repeat=True)
    elif action.frame >= max(busy, attack.startup_frames + attack.recovery_frames):
        rest = boss.rage.rest_frames if boss.rage and foe.is_enraged else boss.rest_frames
        foe.action, foe.rest_frames = None, rest
    is_all_volley = volley and not volley.attack
    return action.use if action.frame == attack.startup_frames and not is_all_volley else None
