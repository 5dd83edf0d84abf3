"""A boss wave: the boss walks toward its quarry, and takes turns through its moves."""

from typing import Final

from riftrune.modes.survival import party
from riftrune.modes.survival.boss_state import BossAppeared, BossBeaten, Foe
from riftrune.modes.survival.state import SurvivalState
from riftrune.sim import crowd, health, projectiles
from riftrune.sim.bosses import Boss
from riftrune.sim.catalog import Catalog
from riftrune.sim.geometry import direction, length
from riftrune.sim.kernels.crowd import flow
from riftrune.sim.rows import ALIVE, HORDE, NOBODY, Body
from riftrune.sim.state import Action, Use
from riftrune.sim.units import FPS, TILE, scale
from riftrune.sim.world import World

BOSS_EVERY: Final = 10
HP_PERCENT_PER_PLAYER: Final = 60
ENTRANCE_FRAMES: Final = 2 * FPS


def is_due(wave: int) -> bool:
    return wave % BOSS_EVERY == 0


def boss_of(catalog: Catalog, wave: int) -> Boss:
    """After the last boss, they come round again."""
    bosses = sorted((boss for boss in catalog.bosses.values() if boss.wave), key=lambda b: b.wave)
    return bosses[(wave // BOSS_EVERY - 1) % len(bosses)]


def begin(world: World, state: SurvivalState) -> None:
    boss, friends = boss_of(world.catalog, state.wave), len(party.present(state)) - 1
    hp = boss.hp * state.wave // boss.wave * (100 + HP_PERCENT_PER_PLAYER * friends) // 100
    near = party.place_near_party(world)
    at = crowd.free_place(world, near, 7 * TILE, 9 * TILE) or world.state.floors[0].centre
    body = health.spawn_creature(world, boss.id, at, hp)
    state.fight.foes = [Foe(boss.id, body, rest_frames=ENTRANCE_FRAMES)]
    world.emit(BossAppeared(boss.id, body))


def decide(world: World, state: SurvivalState) -> list[Use]:
    """The moves whose start-up ends on this frame."""
    return [use for foe in state.fight.foes if (use := _act(world, foe))]


def settle(world: World, state: SurvivalState) -> bool:
    """Whether the fight is won. Whatever the boss made goes with it."""
    foes = state.fight.foes
    if any(world.bodies.at[foe.body].traits & ALIVE for foe in foes):
        return False
    crowd.dismiss(world)
    projectiles.clear(world)
    bodies, own = world.bodies.at, world.state
    own.zones = [zone for zone in own.zones if bodies[zone.use.body].team != HORDE]
    own.telegraphs = [zone for zone in own.telegraphs if bodies[zone.use.body].team != HORDE]
    for foe in foes:
        world.emit(BossBeaten(foe.boss))
    state.fight.foes, state.bosses_beaten = [], state.bosses_beaten + 1
    return True


def _act(world: World, foe: Foe) -> Use | None:
    body = world.bodies.at[foe.body]
    body.step_x = body.step_y = 0
    foe.cooldowns = {attack: left - 1 for attack, left in foe.cooldowns.items() if left > 1}
    if action := foe.action:
        move = world.catalog.moves[action.use.move]
        action.frame += 1
        if action.frame >= move.startup_frames + move.recovery_frames:
            foe.action, foe.rest_frames = None, world.catalog.bosses[foe.boss].rest_frames
        return (
            crowd.aimed(world, foe.body, move.id) if action.frame == move.startup_frames else None
        )
    foe.rest_frames = max(0, foe.rest_frames - 1)
    if (target := crowd.nearest_quarry(world, body)) != NOBODY:
        _pursue(world, foe, body, world.bodies.at[target])
    return None


def _pursue(world: World, foe: Foe, body: Body, target: Body) -> None:
    gap = length(target.x - body.x, target.y - body.y)
    ready = [
        move.attack
        for move in world.catalog.bosses[foe.boss].moves
        if move.attack not in foe.cooldowns and move.range[0] <= gap <= move.range[1]
    ]
    if ready and not foe.rest_frames:
        attack = world.state.rng.pick(ready)
        foe.action = Action(crowd.wind_up(world, foe.body, attack), world.state.tick)
        foe.cooldowns[attack] = world.catalog.attacks[attack].cooldown_frames
        return
    way = flow.way_to(crowd.steps(world), world.width, body.x, body.y, target.x, target.y)
    body.face_x, body.face_y = direction(*way, (body.face_x, body.face_y))
    body.step_x, body.step_y = scale(body.face_x, body.speed), scale(body.face_y, body.speed)
