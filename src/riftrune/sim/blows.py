"""The one path by which an attack becomes damage, hitstun, knockback and statuses."""

from enum import Enum, auto
from typing import Final, NamedTuple

from msgspec.structs import replace

from riftrune.sim import actions, events, health, magic, sources, space, statuses
from riftrune.sim.definitions import Blow, Move
from riftrune.sim.geometry import Shape, Vector, direction, dot, length
from riftrune.sim.rows import GUARDED, WALL, Body
from riftrune.sim.state import Fighter, Use
from riftrune.sim.units import ONE, TILE, scale
from riftrune.sim.world import World

HITSTUN_FRAMES: Final = {"light": 8, "heavy": 16, "spell": 14}
PAUSE_FRAMES: Final = {"light": 2, "heavy": 4, "spell": 6}
PERFECT_BONUS: Final = ONE * 6 // 5
PERFECT_DAMAGE_LIMIT: Final = 50 * ONE
COMBO_LENGTH: Final = 3
COMBO_SLACK_FRAMES: Final = 30
FINISHER_PUSH: Final = 2 * TILE
CHAIN_RANGE: Final = 4 * TILE
_BEHIND: Final = ONE // 2  # within 60 degrees of straight behind


class Outcome(Enum):
    MISSED = auto()
    BLOCKED = auto()
    REFLECTED = auto()
    HIT = auto()


class Attack(NamedTuple):
    """A blow on its way. It pushes away from `origin`; a `ranged` one spares the attacker."""

    use: Use
    blow: Blow
    origin: Vector
    ranged: bool = False


def strike(world: World, attack: Attack, target: int) -> Outcome:
    body = world.bodies.at[target]
    if not health.is_exposed(world, body):
        return Outcome.MISSED
    if body.traits & GUARDED:
        return _meet_guard(world, attack, target)

    use, blow = attack.use, attack.blow
    move = world.catalog.moves[use.move]
    attacker = world.fighter_of(use.body)
    if attacker and move.kind != "spell":
        magic.reward_weapon_hit(world, attacker)
        if move.kind == "light" and _ends_combo(world, attacker, move):
            chains = sources.sheet_of(world, use.body).value("finisher_chains")
            blow = replace(blow, push=FINISHER_PUSH, chains=chains)
    if not attack.ranged:
        _pause(world.bodies.at[use.body], blow)
    _land(world, attack._replace(blow=blow), target, ONE)
    _chain(world, use, blow, target)
    return Outcome.HIT


def damage_of(world: World, use: Use, blow: Blow) -> int:
    """A blow's damage with the attacker's bonuses, before anything about its victim."""
    move, base = world.catalog.moves[use.move], blow.damage
    if use.perfect and move.perfect == "damage":
        base = max(base, min(scale(base, PERFECT_BONUS), PERFECT_DAMAGE_LIMIT))
    stat = f"{move.element}_damage" if move.element else "weapon_damage"
    return sources.sheet_of(world, use.body).value(stat, base)


def _land(world: World, attack: Attack, target: int, share: int) -> None:
    use, blow, (x, y), _ = attack
    body, move = world.bodies.at[target], world.catalog.moves[use.move]
    away = direction(body.x - x, body.y - y, (use.dx, use.dy))
    damage = scale(damage_of(world, use, blow), share)
    if move.kind != "spell" and dot(away, (body.face_x, body.face_y)) > _BEHIND:
        damage = sources.sheet_of(world, use.body).value("backstab_damage", damage)
    damage = health.wound(world, target, damage, use.body)
    player = health.player_of(world, use.body)
    world.emit(events.Hit(player, target, damage, move.id, blow.weight, (body.x, body.y), away))

    _pause(body, blow)
    body.hitstun_frames = max(body.hitstun_frames, HITSTUN_FRAMES[blow.weight])
    room = max(0, length(body.x - x, body.y - y) - 2 * body.radius)
    shove = blow.push - min(blow.pull, room)
    body.push_x, body.push_y = scale(away[0], shove), scale(away[1], shove)
    if victim := world.fighter_of(target):
        actions.flinch(world, victim)
    for status_id in blow.statuses:
        statuses.afflict(world, target, status_id, use.body)


def _pause(body: Body, blow: Blow) -> None:
    body.pause_frames = max(body.pause_frames, PAUSE_FRAMES[blow.weight])


def _ends_combo(world: World, attacker: Fighter, move: Move) -> bool:
    """Count a light hit. Every third in a row throws the victim clear, so no loop is endless."""
    tick = world.state.tick
    if tick > attacker.combo_until:
        attacker.combo_hits = 0
    if tick != attacker.combo_tick:
        attacker.combo_hits = attacker.combo_hits % COMBO_LENGTH + 1
    attacker.combo_tick, attacker.combo_until = (
        tick,
        tick + move.cooldown_frames + COMBO_SLACK_FRAMES,
    )
    return attacker.combo_hits == COMBO_LENGTH


def _chain(world: World, use: Use, blow: Blow, first: int) -> None:
    """Jump on to other foes nearby, for half the damage."""
    struck, team = [first], world.bodies.at[use.body].team
    for _ in range(blow.chains):
        last = world.bodies.at[struck[-1]]
        start = last.x, last.y
        for other in space.foes_in(world, Shape(*start, CHAIN_RANGE), team):
            body = world.bodies.at[other]
            reachable = space.is_clear(world, start, (body.x, body.y), WALL, space.ABOVE_ALL)
            if other not in struck and reachable and health.is_exposed(world, body):
                break
        else:
            return
        struck.append(other)
        world.emit(events.Arc(health.player_of(world, use.body), start, (body.x, body.y)))
        jump = Attack(use, replace(blow, push=0), start, ranged=True)
        if body.traits & GUARDED:
            _meet_guard(world, jump, other)
        else:
            _land(world, jump, other, ONE // 2)


def _meet_guard(world: World, attack: Attack, target: int) -> Outcome:
    body, attacker = world.bodies.at[target], attack.use.body
    # A passing guard, such as a parry, goes first, so that it saves a lasting one.
    guards = [(s.id, s.guard) for s in world.catalog.statuses_in(body.statuses) if s.guard]
    status_id, guard = min(guards, key=lambda entry: entry[1].once)
    world.emit(events.Blocked(health.player_of(world, attacker), target, status_id))
    if guard.once:
        statuses.cure(world, target, status_id)
    if guard.punish and (guard.punishes_shots or not attack.ranged):
        statuses.afflict(world, attacker, guard.punish, target)
    if not (guard.reflect_stat and sources.sheet_of(world, target).value(guard.reflect_stat)):
        return Outcome.BLOCKED
    if not attack.ranged and health.is_exposed(world, world.bodies.at[attacker]):
        returned = Attack(replace(attack.use, body=target), attack.blow, (body.x, body.y))
        _land(world, returned, attacker, ONE)
    return Outcome.REFLECTED
