"""Boss waves: spawning the boss in its lair, running it, and clearing up after its death."""

from typing import Final

from riftrune.modes.coop.rules.bosses import boss_ai
from riftrune.modes.coop.rules.bosses.definitions import Boss
from riftrune.modes.coop.rules.bosses.state import BossAppeared, BossBeaten, BossState
from riftrune.modes.survival.rules import party, rooms
from riftrune.modes.survival.rules.definitions import BOSS_EVERY, bosses_by_wave
from riftrune.modes.survival.rules.enemies import waves
from riftrune.modes.survival.rules.setup import survival_config_of
from riftrune.modes.survival.rules.state import OvertimeRose, SurvivalState
from riftrune.sim import status_sets
from riftrune.sim.combat import projectiles, stat_sources, statuses, zones
from riftrune.sim.crowd import update as crowd_update
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import ALIVE, HORDE, NOBODY
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import TILE
from riftrune.sim.world import World

ENTRY_DISTANCE: Final = 7 * TILE
BOSS_MODE_HP_PERCENT: Final = 30


def is_due(wave: int) -> bool:
    return wave % BOSS_EVERY == 0


def boss_of(catalog: Catalog, wave: int) -> Boss:
    """A wave's boss. After the last boss, they come round again."""
    bosses = list(bosses_by_wave(catalog).values())
    return bosses[(wave // BOSS_EVERY - 1) % len(bosses)]


def theme_of(catalog: Catalog, state: SurvivalState) -> int:
    """Each boss has one for the waves that lead to it, and one more follows the last."""
    return state.bosses_beaten % (1 + len(bosses_by_wave(catalog)))


def begin(world: World, state: SurvivalState) -> None:
    boss_def = boss_of(world.catalog, state.wave)
    rooms.enter(world, rooms.lair_layout(boss_def.lair))
    floor = world.state.floors[0]
    x, y = floor.centre
    entry = floor.clamp((x, y + ENTRY_DISTANCE), 2 * TILE)
    rooms.bring_in(world, state, entry, clear_of_centre=boss_def.radius + TILE // 2)
    hp = (
        boss_def.hp * state.wave // boss_def.wave * health_percent(world.catalog, state.wave) // 100
    )
    boss = add_boss(world, state, boss_def, (x, y), hp)
    world.emit(BossAppeared(boss_def.id, boss.body))


def weaken(world: World, state: SurvivalState) -> None:
    """Lower the bosses' health for boss mode, whose players lack a whole run's levels."""
    for boss in state.fight.bosses:
        body = world.bodies.at[boss.body]
        hp = body.max_hp * BOSS_MODE_HP_PERCENT // health_percent(world.catalog, state.wave)
        body.hp = body.max_hp = max(1, hp)
        boss.armoured_hp = min(boss.armoured_hp, body.hp)


def health_percent(catalog: Catalog, wave: int) -> int:
    """A boss's own health is that of the Tavern, whose heroes have no boons."""
    percents = survival_config_of(catalog).boss_hp_percent
    return percents[min(wave // BOSS_EVERY, len(percents)) - 1] if percents else 100


def settle(world: World, state: SurvivalState) -> bool:
    """Remove dead bosses after a frame. Returns whether the fight is won."""
    for boss in take_dead(world, state):
        world.emit(BossBeaten(boss.boss_id))
    if state.fight.bosses:
        _advance_overtime(world, state)
        return False
    clear_fight(world, state)
    state.bosses_beaten += 1
    return True


def _advance_overtime(world: World, state: SurvivalState) -> None:
    config = survival_config_of(world.catalog)
    steps, late = divmod(
        state.phase_frames - config.overtime_after_frames, config.overtime_step_frames
    )
    if not late and 0 <= steps < waves.overtime_steps(world.catalog, state):
        waves.apply_difficulty(world, state)
        for boss in state.fight.bosses:
            stat_sources.refresh(world, boss.body)
        world.emit(OvertimeRose(steps + 1))


def add_boss(world: World, state: SurvivalState, boss_def: Boss, at: Vector, hp: int) -> BossState:
    """Spawn a boss for the present players. `hp` is for one."""
    boss = boss_ai.spawn(world, boss_def, at, hp, len(party.present(state)))
    state.fight.bosses.append(boss)
    return boss


def decide(world: World, state: SurvivalState) -> list[MoveInstance]:
    """Advance every boss. Returns the moves whose start-up ends on this frame."""
    return [use for boss in state.fight.bosses if (use := boss_ai.act(world, boss))]


def take_dead(world: World, state: SurvivalState) -> list[BossState]:
    fight, bodies = state.fight, world.bodies.at
    dead = [boss for boss in fight.bosses if not bodies[boss.body].traits & ALIVE]
    for boss in dead:
        fight.bosses.remove(boss)
        zones.cancel_telegraphs(world, boss.body, 0)
    return dead


def clear_fight(world: World, state: SurvivalState) -> None:
    """Remove the bosses, their minions, shots and zones, and the statuses that they gave."""
    bodies, own = world.bodies.at, world.state
    for boss in state.fight.bosses:
        body = bodies[boss.body]
        body.traits = body.hp = 0
        status_sets.store(body, 0)
    state.fight.bosses, world.grid_is_stale = [], True
    crowd_update.dismiss(world)
    projectiles.clear(world)
    # A double's field is left to end by itself, which takes the double away too.
    own.zones = [z for z in own.zones if bodies[z.source.body].team != HORDE or z.body != NOBODY]
    own.telegraphs = [zone for zone in own.telegraphs if bodies[zone.source.body].team != HORDE]
    for player in party.standing(world):
        own.fighters[player].target = NOBODY
        for status in world.catalog.statuses_of(bodies[player]):
            source = statuses.instance_of(world, player, status.id).source
            if source != NOBODY and bodies[source].team == HORDE:
                statuses.cure(world, player, status.id)
