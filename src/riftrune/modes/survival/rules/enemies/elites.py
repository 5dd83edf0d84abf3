"""Elites: large enemies with traits, their guards and their falls."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from riftrune.match.setup import setup_of
from riftrune.modes.coop.rules.bosses import boss_ai
from riftrune.modes.coop.rules.bosses.definitions import Boss, BossMove
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.modes.survival.rules import party
from riftrune.modes.survival.rules.enemies import thieves
from riftrune.modes.survival.rules.enemies.director_state import (
    Elite,
    EliteAppeared,
    EliteClimbedOut,
    EliteExposed,
    EliteGuarded,
    EliteSlain,
)
from riftrune.modes.survival.rules.enemies.elite_definitions import TRAITS, EliteGuard, Trait
from riftrune.modes.survival.rules.enemies.event_definitions import Schedule, schedule_of
from riftrune.modes.survival.rules.floor import falls
from riftrune.modes.survival.rules.setup import SurvivalSetup
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim import events, spatial
from riftrune.sim.combat import health, hits, stat_sources, statuses, zones
from riftrune.sim.crowd import spawns
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.creatures import Enemy
from riftrune.sim.elements import surfaces
from riftrune.sim.geometry import Vector, degrees, gap_between
from riftrune.sim.kernels.crowd.steering import VIEW
from riftrune.sim.rng import Rng
from riftrune.sim.rows import ALIVE, FALLING, FLYING, FOOTING, NOBODY
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import FPS, ONE, TILE, scale
from riftrune.sim.world import World

MOST_ELITES: Final = 8
RADIUS: Final = TILE * 7 // 10
ARRIVAL_RANGE: Final = 8 * TILE, 10 * TILE
ENTRANCE_FRAMES: Final = FPS
REST_FRAMES: Final = 50  # between two moves
LEASH_FRAMES: Final = 6 * FPS  # out of view, after which it is brought near
TRAIL_FRAMES: Final = 10
REGROWTH_FRAMES: Final = 30


def schedule_in(world: World) -> Schedule:
    setup = setup_of(world)
    assert isinstance(setup, SurvivalSetup)
    return schedule_of(world.catalog, setup.depth)


def traits_of(catalog: Catalog, elite: Elite) -> list[Trait]:
    return [catalog[TRAITS][name] for name in elite.traits]


def guard_of(catalog: Catalog, elite: Elite) -> EliteGuard | None:
    return next((trait.guard for trait in traits_of(catalog, elite) if trait.guard), None)


def hosts(catalog: Catalog, bosses_beaten: int) -> list[Enemy]:
    """The enemies of the waves that can be elites: those that walk and bite."""
    known = (e for e in catalog.enemies.values() if e.share and e.after_bosses <= bosses_beaten)
    return [enemy for enemy in known if enemy.speed and enemy.contact and not enemy.traits]


def draw_traits(world: World, state: SurvivalState, rng: Rng) -> list[str]:
    """As many as the wave allows, with at most one guard. None repeats until all have come."""
    known, seen = world.catalog[TRAITS].values(), state.director.seen_traits
    wanted = max(1, sum(state.wave >= wave for wave in schedule_in(world).traits_from_waves))
    drawn: list[Trait] = []
    for _ in range(wanted):
        has_guard = any(trait.guard for trait in drawn)
        fitting = [t for t in known if t not in drawn and not (has_guard and t.guard)]
        options = [(t.id, t.weight) for t in fitting if t.weight and t.from_wave <= state.wave]
        if name := draw_unseen(rng, options, seen):
            drawn.append(world.catalog[TRAITS][name])
    return [trait.id for trait in drawn]


def draw_unseen(rng: Rng, options: Sequence[tuple[str, int]], seen: list[str]) -> str | None:
    """One that is not in `seen`, or else of the half seen longest ago. It goes to its end."""
    fresh = [option for option in options if option[0] not in seen]
    if not fresh:
        fresh = sorted(options, key=lambda option: seen.index(option[0]))[: (len(options) + 1) // 2]
    if name := rng.pick_weighted(fresh):
        seen[:] = [*(other for other in seen if other != name), name]
    return name


def spawn(
    world: World,
    state: SurvivalState,
    at: Vector | None = None,
    traits: Sequence[str] = (),
    enemy: str = "",
    tag: str = "",
    rng: Rng | None = None,
) -> Elite | None:
    """Bring an elite. What is not given is drawn. None if there is no room for one."""
    catalog, rng = world.catalog, rng or world.state.rng
    players, kinds = party.standing(world), hosts(catalog, state.bosses_beaten)
    if len(state.director.elites) >= MOST_ELITES or not players or not (enemy or kinds):
        return None
    enemy, traits = enemy or rng.pick(kinds).id, traits or draw_traits(world, state, rng)
    first, linear, square = schedule_in(world).elite_hp
    hp = first * ONE + linear * state.wave + square * state.wave**2
    hp = hp * (100 + boss_ai.HP_PERCENT_PER_PLAYER * (len(party.present(state)) - 1)) // 100
    for name in traits:
        hp = scale(hp, catalog[TRAITS][name].hp_factor)
    near = world.bodies.at[world.state.rng.pick(players)]
    at = _ground_near(world, at or _arrival(world, (near.x, near.y)))
    if not traits or (row := health.spawn_creature(world, enemy, at, max(1, hp))) == NOBODY:
        return None
    world.bodies.at[row].radius = RADIUS
    heading = degrees(near.x - at[0], near.y - at[1])
    elite = Elite(
        BossState(enemy, row, rest_frames=ENTRANCE_FRAMES, heading=heading), [*traits], tag
    )
    state.director.elites.append(elite)
    if guard := guard_of(catalog, elite):
        statuses.apply(world, row, guard.status, row)
    world.emit(EliteAppeared(*_subject(world, elite)))
    return elite


def dismiss(world: World, state: SurvivalState, elite: Elite) -> None:
    """Take an elite away without a death."""
    state.director.elites.remove(elite)
    zones.cancel_telegraphs(world, elite.body, 0)
    health.remove(world, elite.body)
    world.bodies.at[elite.body].hp = 0
    for fighter in world.state.fighters:
        if fighter.target == elite.body:
            fighter.target = NOBODY


def definition_of(world: World, elite: Elite) -> Boss:
    return _as_boss(world.catalog, schedule_in(world).id, elite.ai.boss_id, tuple(elite.traits))


def decide(world: World, state: SurvivalState) -> list[MoveInstance]:
    """Advance every elite. Returns the moves whose start-up ends on this frame."""
    released = []
    for elite in state.director.elites:
        body, traits = world.bodies.at[elite.body], traits_of(world.catalog, elite)
        if body.traits & FALLING or not body.traits & ALIVE:
            continue
        speed = schedule_in(world).elite_speed
        for trait in traits:
            speed = scale(speed, trait.speed_factor)
        body.speed = max(0, stat_sources.sheet_of(world, elite.body).value("move_speed", speed))
        if use := boss_ai.act(world, elite.ai, definition_of(world, elite)):
            released.append(use)
        if any(trait.theft for trait in traits):
            thieves.steer(world, elite)
        _keep_off_holes(world, elite)
    return released


def settle(world: World, state: SurvivalState) -> None:
    """After a frame: deaths, falls, guards, and what traits do by themselves."""
    for elite in list(state.director.elites):
        body = world.bodies.at[elite.body]
        if not body.traits & ALIVE:
            _remove_dead(world, state, elite)
            continue
        fell = bool(body.traits & FALLING and body.fall_frames == 1 and _climb_out(world, elite))
        _update_guard(world, elite, fell)
        _keep_near(world, elite)
        for trait in traits_of(world.catalog, elite):
            _run_trait(world, elite, trait)
            if trait.theft and thieves.settle(world, state, elite, trait.theft):
                dismiss(world, state, elite)
                break


def _ground_near(world: World, at: Vector) -> Vector:
    return falls.firm_ground_near(world, world.state.floors[0].clamp(at, TILE))


@lru_cache(maxsize=64)
def _as_boss(catalog: Catalog, schedule: str, enemy_id: str, names: tuple[str, ...]) -> Boss:
    enemy, traits = catalog.enemies[enemy_id], [catalog[TRAITS][name] for name in names]
    moves = [*catalog.entries["schedule"][schedule].elite_moves]
    if enemy.attack:
        moves.append(BossMove(attack=enemy.attack, range=(0, enemy.reach)))
    moves = [] if any(trait.theft for trait in traits) else moves
    by_attack = {move.attack: move for move in (*moves, *(m for t in traits for m in t.moves))}
    return Boss(
        id=enemy_id,
        hp=enemy.hp,
        radius=RADIUS,
        moves=tuple(by_attack.values()),
        rest_frames=REST_FRAMES,
        turn_degrees=min(trait.turn_degrees for trait in traits),
        distance=max(trait.distance for trait in traits),
    )


def _subject(world: World, elite: Elite) -> tuple[str, tuple[str, ...], int, Vector]:
    body = world.bodies.at[elite.body]
    return elite.ai.boss_id, tuple(elite.traits), elite.body, (body.x, body.y)


def _arrival(world: World, near: Vector) -> Vector:
    return spawns.free_place(world, near, *ARRIVAL_RANGE) or (near[0], near[1] - ARRIVAL_RANGE[0])


def _keep_off_holes(world: World, elite: Elite) -> None:
    """It never walks into a hole, and falls if the floor goes from under it."""
    body = world.bodies.at[elite.body]
    if body.traits & FLYING or elite.ai.stance == "air":
        return
    if not spatial.flags_at(world, body.x, body.y) & FOOTING:
        body.step_x = body.step_x or 1  # only what moves can lose its footing
    elif not spatial.flags_at(world, body.x + 2 * body.step_x, body.y + 2 * body.step_y) & FOOTING:
        body.step_x = body.step_y = 0


def _climb_out(world: World, elite: Elite) -> bool:
    """A fall costs a share of its health. With no more than that left, the fall goes on."""
    body, traits = world.bodies.at[elite.body], traits_of(world.catalog, elite)
    cost = scale(body.max_hp, max(trait.fall_share for trait in traits))
    if body.hp <= cost:
        return False
    body.hp, body.traits, body.fall_frames = body.hp - cost, body.traits & ~FALLING, 0
    body.push_x = body.push_y = 0
    health.place(world, body, _ground_near(world, (body.x, body.y)))
    statuses.apply(world, elite.body, schedule_in(world).fall_stagger, elite.body)
    world.emit(EliteClimbedOut(*_subject(world, elite)))
    return True


def _update_guard(world: World, elite: Elite, fell: bool) -> None:
    if not (guard := guard_of(world.catalog, elite)):
        return
    if elite.exposed_frames:
        elite.exposed_frames -= 1
        if not elite.exposed_frames:
            statuses.apply(world, elite.body, guard.status, elite.body)
            world.emit(EliteGuarded(*_subject(world, elite)))
    elif answered := _answer_to(world, elite, guard, fell):
        elite.exposed_frames = max(1, guard.regrow_frames)
        statuses.cure(world, elite.body, guard.status)
        statuses.apply(world, elite.body, guard.stagger, elite.body)
        world.emit(EliteExposed(*_subject(world, elite), *answered))


def _answer_to(world: World, elite: Elite, guard: EliteGuard, fell: bool) -> tuple[str, int] | None:
    """What breaks the guard on this frame, and whose doing it is."""
    body, catalog = world.bodies.at[elite.body], world.catalog
    if fell and "fall" in guard.broken_by:
        return "fall", health.player_of(world, body.attacker)
    for name in guard.broken_by_statuses:
        if statuses.has(world, elite.body, name):
            source = statuses.instance_of(world, elite.body, name).source
            return name, health.player_of(world, source)
    for hit in world.events if body.hurt_tick == world.state.tick else ():
        if isinstance(hit, events.Hit) and hit.target == elite.body and hit.player != NOBODY:
            move = catalog.moves[catalog.move_number[hit.move]]
            is_by_hand = move.kind == "spell" or move.is_swing
            back = "back" if is_by_hand and hits.is_behind(body, hit.direction) else ""
            for answer in (hit.charge or move.element, move.kind, back):
                if answer and answer in guard.broken_by:
                    return answer, hit.player
    return None


def _keep_near(world: World, elite: Elite) -> None:
    body, players = world.bodies.at[elite.body], [world.bodies.at[p] for p in party.standing(world)]
    is_far = players and all(gap_between(body, player) > VIEW for player in players)
    is_held = elite.fled_frames or elite.ai.action or body.traits & FALLING
    elite.far_frames = elite.far_frames + 1 if is_far else 0
    if elite.far_frames >= LEASH_FRAMES and not is_held:
        near = world.state.rng.pick(players)
        health.place(world, body, _ground_near(world, _arrival(world, (near.x, near.y))))
        elite.far_frames = 0


def _run_trait(world: World, elite: Elite, trait: Trait) -> None:
    body, frame = world.bodies.at[elite.body], elite.ai.stance_frames
    is_walking = elite.ai.stance == "ground" and not body.traits & FALLING
    if trait.trail and is_walking and not elite.exposed_frames and frame % TRAIL_FRAMES == 0:
        # Behind it, so that it does not stand in its own trail.
        behind = body.x - scale(body.face_x, 2 * RADIUS), body.y - scale(body.face_y, 2 * RADIUS)
        surfaces.lay(world, [spatial.tile_at(world, *behind)], trait.trail, elite.body)
    if trait.regrowth and frame % REGROWTH_FRAMES == 0 and is_regrowing(world, elite, trait):
        per_second = scale(body.max_hp, trait.regrowth.share_per_second)
        body.hp = min(body.max_hp, body.hp + per_second * REGROWTH_FRAMES // FPS)


def is_regrowing(world: World, elite: Elite, trait: Trait) -> bool:
    stoppers = trait.regrowth.stopped_by if trait.regrowth else ()
    return bool(trait.regrowth) and not any(statuses.has(world, elite.body, s) for s in stoppers)


def _remove_dead(world: World, state: SurvivalState, elite: Elite) -> None:
    state.director.elites.remove(elite)
    zones.cancel_telegraphs(world, elite.body, 0)
    deaths = (e for e in world.events if isinstance(e, events.Death) and e.body == elite.body)
    if not (death := next(deaths, None)):
        return
    subject = *_subject(world, elite)[:3], _ground_near(world, death.at)
    state.kills[elite.ai.boss_id] = state.kills.get(elite.ai.boss_id, 0) + 1
    if theft := next((t.theft for t in traits_of(world.catalog, elite) if t.theft), None):
        thieves.pay(world, state, elite, theft, subject[3], death.killer)
    else:
        world.emit(EliteSlain(*subject, death.killer, death.fell, elite.tag))
