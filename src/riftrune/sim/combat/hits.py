"""Resolves a hit: guards, the mode's rolls, damage, hitstun, knockback, statuses and chains."""

from enum import Enum, auto
from typing import Any, Final

import numpy as np
from msgspec.structs import replace

from riftrune.sim import events, spatial
from riftrune.sim.combat import health, knockback, reports, stat_sources, statuses
from riftrune.sim.crowd import ai_states
from riftrune.sim.crowd import update as crowd_update
from riftrune.sim.definitions.moves import HITSTUN_FRAMES, Ability, HitDef, Move
from riftrune.sim.elements import charges, on_bodies
from riftrune.sim.fighter import actions, cancels, magic, triggers
from riftrune.sim.geometry import BY_DEGREE, Vector, direction, dot, length
from riftrune.sim.kernels.crowd.hits import list_singles
from riftrune.sim.rows import FIRST_OF_CROWD, GUARDED, HIDDEN, NOBODY, STEADY, Body
from riftrune.sim.state import Fighter, MoveInstance
from riftrune.sim.units import ONE, TILE, scale
from riftrune.sim.world import Attack, World

PAUSE_FRAMES: Final = {"light": 2, "heavy": 4, "spell": 6}
KILL_PAUSE_FRAMES: Final = 12
PERFECT_BONUS: Final = ONE * 6 // 5
PERFECT_DAMAGE_LIMIT: Final = 50 * ONE
COMBO_LENGTH: Final = 3
COMBO_SLACK_FRAMES: Final = 30
FINISHER_PUSH: Final = 2 * TILE
# Shorter than any weapon's cycle, so that a chain of light hits ends even at a wall.
FINISHER_HITSTUN_FRAMES: Final = 16
COUNTER_HITSTUN_FRAMES: Final = 10
CHAIN_RANGE: Final = 4 * TILE
MOST_CHAIN_CANDIDATES: Final = 8
_KIND_STATS: Final = {"spell": ("damage", "spell_damage"), "ability": ("damage", "skill_damage")}
_BEHIND: Final = ONE // 2  # within 60 degrees of straight behind


class Outcome(Enum):
    MISSED = auto()
    BLOCKED = auto()
    REFLECTED = auto()
    HIT = auto()


def strike(world: World, attack: Attack, target: int) -> Outcome:
    """Resolve an attack against one body."""
    body = world.bodies.at[target]
    is_cleared = attack.hit.low and body.airborne_until >= world.state.tick
    if is_cleared or not health.is_exposed(world, body):
        return Outcome.MISSED
    if body.traits & GUARDED:
        return _meet_guard(world, attack, target)
    if target < FIRST_OF_CROWD and _creature_blocks(world, attack, target):
        return Outcome.BLOCKED
    if world.ruleset:
        if not (verdict := world.ruleset.judge(world, attack, target)):
            return Outcome.MISSED
        attack = attack._replace(verdict=verdict)
    if target >= FIRST_OF_CROWD:
        return _strike_crowd(world, attack, np.array([target], np.int64))
    attack = _connect(world, attack, target)
    _land(world, attack, target, ONE)
    _chain(world, attack.source, attack.hit, target)
    return Outcome.HIT


def strike_all(world: World, attack: Attack, targets: Any) -> None:
    """Resolve an attack against an array of bodies. The unguarded crowd is struck in one call.

    With a ruleset each is struck singly: how a hit lands decides which powers and chains draw
    random numbers, before the next target's roll.
    """
    if world.ruleset or not (world.state.crowd_count and len(targets)):
        few = targets.tolist()
    else:
        count = list_singles(world.bodies.array, targets, world.found)
        if len(few := world.found[:count].tolist()) < len(targets):
            _strike_crowd(world, attack, targets[~np.isin(targets, few)] if few else targets)
    for target in few:
        strike(world, attack, target)


def damage_of(world: World, use: MoveInstance, hit: HitDef) -> int:
    """A hit's damage with the attacker's bonuses, before the target's defences."""
    move, base = world.catalog.moves[use.move], hit.damage
    if use.perfect and move.perfect == "damage":
        base = max(base, min(scale(base, PERFECT_BONUS), PERFECT_DAMAGE_LIMIT))
    base = scale(base, 100 + stat_sources.growth_of(world, use, "damage"), 100)
    base = scale(base, ai_states.damage_factor_of(world, use.body))
    if move.kind == "attack" and (player := health.player_of(world, use.body)) != NOBODY:
        # A summon shares its player's bonus.
        base = stat_sources.sheet_of(world, player).value("damage", base)
    element = charges.element_of(world, use)
    stat = f"{element}_damage" if element else "weapon_damage"
    kind = "spell" if move.has_spell_bonuses else move.kind
    if kind == "ability" and not element:
        stat = "skill_damage"
    elif kind != move.kind and not element:
        stat = "spell_damage"
    also: tuple[str, ...] = _KIND_STATS.get(kind, ("damage",))
    if element and move.is_swing:
        also = (*also, "weapon_damage")
    return stat_sources.sheet_of(world, use.body).value(stat, base, also)


def is_behind(body: Body, way: Vector) -> bool:
    """Whether a hit that travels this way strikes the body's back."""
    return dot(way, (body.face_x, body.face_y)) > _BEHIND


def _connect(world: World, attack: Attack, target: int) -> Attack:
    """Apply what a hit does for the attacker. Returns the attack, stronger if it ends a combo."""
    if attack.is_reaction:
        return attack
    if attack.source.charge:
        attack = charges.charged(world, attack)
    use, hit = attack.source, attack.hit
    move = world.catalog.moves[use.move]
    attacker = world.fighter_of(use.body)
    if attacker and world.bodies.at[use.body].traits & HIDDEN and world.fighter_of(target):
        statuses.unhide(world, use.body)  # or a player could stay unseen through a whole fight
    if attacker and (move.is_swing or move.kind == "spell"):
        world.trigger_nodes(use.body, "hit" if move.is_swing else "spell_hit", target)
    if attacker and move.is_swing:
        magic.reward_weapon_hit(world, attacker)
        cancels.allow(attacker, target)
        if attacker.ability_slots:
            victim = world.bodies.at[target]
            triggers.note(world, use.body, "hit", (victim.x, victim.y))
        if move.kind == "light" and _ends_combo(world, attacker, move):
            chains = stat_sources.sheet_of(world, use.body).value("finisher_chains")
            frames = FINISHER_HITSTUN_FRAMES
            finisher = replace(hit, push=FINISHER_PUSH, chains=chains, hitstun_frames=frames)
            attack = attack._replace(hit=finisher)
    if not attack.ranged and use.body < FIRST_OF_CROWD:
        _pause(world, use.body, hit)
    return attack


def _strike_crowd(world: World, attack: Attack, targets: Any) -> Outcome:
    attack = _connect(world, attack, int(targets[0]))
    if not _land_on_crowd(world, attack, targets, ONE):
        return Outcome.BLOCKED
    _chain(world, attack.source, attack.hit, int(targets[0]))
    return Outcome.HIT


def _land_on_crowd(world: World, attack: Attack, targets: Any, share: int) -> int:
    damage = _damage_at(world, attack, share)
    is_reported = not attack.is_reaction and reports.is_wanted(world, attack.source)
    lived = reports.living(world, targets) if is_reported else None
    landed = crowd_update.land(world, attack, damage, fills_area(attack), targets)
    if lived is not None:
        reports.note_crowd(world, attack.source, lived)
    if landed and attack.verdict and world.ruleset:
        world.ruleset.landed(world, attack, int(targets[0]))
    return landed


def _damage_at(world: World, attack: Attack, share: int) -> int:
    verdict = attack.verdict
    return scale(verdict.damage if verdict else damage_of(world, attack.source, attack.hit), share)


def fills_area(attack: Attack) -> bool:
    return attack.hit.weight == "spell" and not attack.is_shot


def _creature_blocks(world: World, attack: Attack, target: int) -> bool:
    """Whether a creature's own defence stops the hit.

    A shot counts by its path, and any other attack by where the attacker stands.
    """
    body, user = world.bodies.at[target], world.bodies.at[attack.source.body]
    if body.kind == NOBODY or not (defence := world.catalog.creatures[body.kind].defence):
        return False
    (x, y), guard = attack.origin if attack.is_shot else (user.x, user.y), ""
    ahead = dot(direction(x - body.x, y - body.y), (body.face_x, body.face_y))
    if defence.front_degrees and ahead >= BY_DEGREE[defence.front_degrees // 2][0]:
        guard = "front"
    elif defence.needs_sight and not spatial.can_see(world, user, body):
        guard = "unseen"
    if guard:
        world.emit(events.Blocked(health.player_of(world, attack.source.body), target, guard))
    return bool(guard)


def _land(world: World, attack: Attack, target: int, share: int) -> None:
    """Apply a hit that was neither blocked nor missed, for a `share` of its damage."""
    if target >= FIRST_OF_CROWD:
        _land_on_crowd(world, attack, np.array([target], np.int64), share)
        return
    attack, factor = on_bodies.react(world, attack, target)
    use, hit, (x, y), *_ = attack
    body, move = world.bodies.at[target], world.catalog.moves[use.move]
    away = direction(body.x - x, body.y - y, (use.dx, use.dy))
    if body.traits & STEADY and isinstance(move, Ability) and not attack.is_reaction:
        factor = scale(factor, move.boss_factor)
    damage = _damage_at(world, attack, scale(share, factor))
    # Who is caught in a friend's reaction, or in their own, has no attacker.
    attacker = (
        NOBODY if world.bodies.at[use.body].team == body.team and attack.is_reaction else use.body
    )
    if attacker == NOBODY and world.crowd_falls:
        damage = min(damage, hit.damage)  # a build's bonuses outgrow any player's health
    if move.is_swing and not attack.verdict and is_behind(body, away):
        damage = stat_sources.sheet_of(world, use.body).value("backstab_damage", damage)
    hp_before = body.hp
    if hit.damage or hit.staggers:
        damage = health.apply_damage(world, target, damage, attacker, attacker == NOBODY)
        player, at = health.player_of(world, attacker), (body.x, body.y)
        charge = "" if attack.is_reaction else use.charge
        world.emit(events.Hit(player, target, damage, move.id, hit.weight, at, away, charge))
        world.trigger_nodes(target, "hurt", attacker)
        if world.has_crowd and not attack.is_reaction:
            reports.note_boss(world, use, target)
        if not (body.hp or attack.ranged) and world.fighter_of(target):
            _pause_killer(world, use.body)

    if not body.traits & STEADY and (hit.staggers or hit.push or hit.pull):
        room = max(0, length(body.x - x, body.y - y) - 2 * body.radius)
        pull = knockback.slide_of(world, body, min(hit.pull, room))
        shove = knockback.push_of(world, target, hit.push, hp_before) - pull
        body.push_x, body.push_y = scale(away[0], shove), scale(away[1], shove)
    if not body.traits & STEADY and hit.staggers:
        _pause(world, target, hit)
        _stagger(world, attack, target)
    for status_id in hit.statuses:
        statuses.apply(world, target, status_id, attacker)
    if attack.verdict and world.ruleset:
        world.ruleset.landed(world, attack, target)


def _stagger(world: World, attack: Attack, target: int) -> None:
    """Apply hitstun. A player's hit in a fighter's start-up is a counter-hit, and gives more."""
    body, hit = world.bodies.at[target], attack.hit
    frames = HITSTUN_FRAMES[hit.weight]
    if victim := world.fighter_of(target):
        frames, player = hit.hitstun_frames or frames, health.player_of(world, attack.source.body)
        is_blow = hit.damage and player != NOBODY and not attack.is_reaction
        if is_blow and actions.is_starting(world, victim):
            frames += COUNTER_HITSTUN_FRAMES
            world.emit(events.Countered(player, target, (body.x, body.y)))
        actions.flinch(world, victim, hit.weight == "heavy")
    body.hitstun_frames = max(body.hitstun_frames, frames)


def _land_judged(world: World, attack: Attack, target: int, share: int) -> None:
    """Roll and apply a chained or reflected hit, which does not pass through `strike`."""
    if not world.ruleset:
        _land(world, attack, target, share)
    elif verdict := world.ruleset.judge(world, attack, target):
        _land(world, attack._replace(verdict=verdict), target, share)


def _pause(world: World, index: int, hit: HitDef) -> None:
    """Start a hit-pause, unless the body had one too recently."""
    body, tick = world.bodies.at[index], world.state.tick
    interval = stat_sources.sheet_of(world, index).value("pause_interval")
    is_rested = tick - body.paused_tick >= interval
    if hit.staggers and is_rested and not body.traits & STEADY:
        body.pause_frames = max(body.pause_frames, PAUSE_FRAMES[hit.weight])
        body.paused_tick = tick


def _pause_killer(world: World, index: int) -> None:
    if world.fighter_of(index):
        world.bodies.at[index].pause_frames = KILL_PAUSE_FRAMES


def _ends_combo(world: World, attacker: Fighter, move: Move) -> bool:
    """Count a light hit. Every third in a row throws the victim clear, so no loop is endless."""
    tick = world.state.tick
    if tick > attacker.combo_until:
        attacker.combo_hits = 0
    if tick != attacker.combo_tick:
        attacker.combo_hits = attacker.combo_hits % COMBO_LENGTH + 1
    attacker.combo_tick = tick
    attacker.combo_until = tick + move.cooldown_frames + COMBO_SLACK_FRAMES
    return attacker.combo_hits == COMBO_LENGTH


def _chain(world: World, use: MoveInstance, hit: HitDef, first: int) -> None:
    """Jump on to other enemies nearby, for half the damage."""
    if not hit.chains:
        return
    struck, team = [first], world.bodies.at[use.body].team
    jumps = hit.chains + stat_sources.growth_of(world, use, "count")
    for _ in range(stat_sources.sheet_of(world, use.body).value("chain_jumps", jumps)):
        last = world.bodies.at[struck[-1]]
        start = last.x, last.y
        most = len(struck) + MOST_CHAIN_CANDIDATES
        for other in spatial.nearest_enemies(world, start, CHAIN_RANGE, team, most):
            body = world.bodies.at[other]
            is_new = other not in struck and health.is_exposed(world, body)
            if is_new and spatial.is_clear(world, start, (body.x, body.y)):
                break
        else:
            return
        struck.append(other)
        world.emit(events.Arc(health.player_of(world, use.body), start, (body.x, body.y)))
        jump = Attack(use, replace(hit, push=0), start, ranged=True)
        if body.traits & GUARDED:
            _meet_guard(world, jump, other)
        elif not _creature_blocks(world, jump, other):
            _land_judged(world, jump, other, ONE // 2)


def _meet_guard(world: World, attack: Attack, target: int) -> Outcome:
    """Let a status's guard block the attack, and punish or reflect it if the guard does that."""
    body, attacker = world.bodies.at[target], attack.source.body
    # A passing guard, such as a parry, goes first, so that it saves a lasting one.
    guards = [(s.id, s.guard) for s in world.catalog.statuses_of(body) if s.guard]
    status_id, guard = min(guards, key=lambda entry: entry[1].once)
    world.emit(events.Blocked(health.player_of(world, attacker), target, status_id))
    if guard.once:
        statuses.cure(world, target, status_id)
    if attack.is_reaction:
        return Outcome.BLOCKED
    world.trigger_nodes(target, "block", attacker)
    if guard.punish and (guard.punishes_shots or not attack.ranged):
        statuses.apply(world, attacker, guard.punish, target)
    if not (guard.reflect_stat and stat_sources.sheet_of(world, target).value(guard.reflect_stat)):
        return Outcome.BLOCKED
    if not attack.ranged and health.is_exposed(world, world.bodies.at[attacker]):
        returned = Attack(replace(attack.source, body=target), attack.hit, (body.x, body.y))
        _land_judged(world, returned, attacker, ONE)
    return Outcome.REFLECTED
