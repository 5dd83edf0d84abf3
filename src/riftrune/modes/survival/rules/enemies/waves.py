"""Survival's waves: their size, difficulty and XP, and where their enemies spawn."""

from math import isqrt
from typing import Final

from riftrune.modes.coop.rules.loadout import repeated
from riftrune.modes.survival.rules import party
from riftrune.modes.survival.rules.definitions import BOSS_EVERY, last_wave_of
from riftrune.modes.survival.rules.depths.definitions import DEPTHS
from riftrune.modes.survival.rules.setup import FIELD_TILES, survival_config_of
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim import spatial
from riftrune.sim.combat import health, stat_sources
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.crowd import spawns
from riftrune.sim.crowd import update as crowd_update
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.creatures import Enemy
from riftrune.sim.geometry import Vector, gap_between, length
from riftrune.sim.kernels.crowd import flow
from riftrune.sim.kernels.crowd.steering import VIEW
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, UNSETTLED
from riftrune.sim.units import ONE, TILE
from riftrune.sim.world import World

SPAWN_RANGE: Final = 10 * TILE, 24 * TILE
SPAWNING_PERCENT: Final = 75  # of a wave's time
PACK_SPREAD: Final = 2 * TILE
ENEMIES_PER_PACK_STEP: Final = 700  # larger waves come in larger packs, not in more of them
MOST_COUNTED_BOSSES: Final = 20  # factors compound, and health must fit its column
MOST_OVERTIME_STEPS: Final = 24
XP_RATE_ONE: Final = 1_000_000
_SLACK: Final = PACK_SPREAD * 3 // 2  # from a pack's centre to its corners


def size_of(catalog: Catalog, wave: int, players: int) -> int:
    config = survival_config_of(catalog)
    first, linear, square = config.enemies
    wave = min(wave, 2 * last_wave_of(catalog))
    alone = first + (linear * wave + square * wave * wave) // ONE
    return alone * (100 + config.percent_per_player * max(0, players - 1)) // 100


def roster(catalog: Catalog, bosses_beaten: int) -> list[Enemy]:
    return [e for e in catalog.enemies.values() if e.share and e.after_bosses <= bosses_beaten]


def first_wave_of(enemy: Enemy) -> int:
    return enemy.after_bosses * BOSS_EVERY + enemy.after_waves + 1


def shares_of(catalog: Catalog, state: SurvivalState) -> list[tuple[Enemy, int]]:
    """The kinds of this wave with their shares, in hundredths. A new one begins with few."""
    steps, shares = survival_config_of(catalog).phase_in_waves, []
    for enemy in roster(catalog, state.bosses_beaten):
        first = first_wave_of(enemy)
        is_new = first > 1 and enemy.after_bosses == state.bosses_beaten
        percent = min(100, 100 * (state.wave - first + 1) // max(1, steps)) if is_new else 100
        if percent > 0:
            shares.append((enemy, enemy.share * percent))
    return shares


def xp_of(catalog: Catalog, wave: int) -> int:
    """The most XP that a wave gives."""
    first, linear = survival_config_of(catalog).most_xp
    return first * ONE + linear * wave


def difficulty_modifiers(catalog: Catalog, state: SurvivalState) -> tuple[Modifier, ...]:
    config = survival_config_of(catalog)
    endless = repeated(config.per_endless_wave, max(0, state.wave - last_wave_of(catalog)))
    grown = repeated(config.per_wave, min(state.wave, last_wave_of(catalog)) - 1)
    deep = tuple(one for name in state.depth.entries for one in catalog[DEPTHS][name].modifiers)
    bosses = min(state.bosses_beaten, MOST_COUNTED_BOSSES)
    overtime = repeated(config.per_overtime_step, overtime_steps(catalog, state))
    return repeated(config.per_boss, bosses) + grown + endless + deep + overtime


def overtime_steps(catalog: Catalog, state: SurvivalState) -> int:
    """How often a long fight with a boss has been made deadlier for both sides."""
    config = survival_config_of(catalog)
    late = state.phase_frames - config.overtime_after_frames
    if late < 0 or state.phase != "boss" or not (state.fight.bosses and config.per_overtime_step):
        return 0
    return min(MOST_OVERTIME_STEPS, 1 + late // config.overtime_step_frames)


def apply_difficulty(world: World, state: SurvivalState) -> None:
    world.state.horde_modifiers = difficulty_modifiers(world.catalog, state)
    bodies = world.bodies.array[FIRST_OF_CROWD : world.state.body_count]
    bodies["traits"] |= (bodies["traits"] & ALIVE) * UNSETTLED


def plan(world: World, state: SurvivalState) -> None:
    """Set the size of the wave, and the XP for damage, which falls as waves grow."""
    catalog, config = world.catalog, survival_config_of(world.catalog)
    apply_difficulty(world, state)
    state.wave_size, state.spawned = size_of(catalog, state.wave, len(party.present(state))), 0
    kinds, sheet = shares_of(catalog, state), stat_sources.horde_sheet(world)
    shares = sum(share for _, share in kinds)
    total_hp = sum(share * sheet.value("max_hp", enemy.hp) for enemy, share in kinds)
    mean_hp = total_hp // max(1, shares)
    worth = xp_of(catalog, state.wave)
    state.xp_left += worth
    thinned = worth * XP_RATE_ONE // max(1, state.wave_size * mean_hp)
    state.xp_rate = min(XP_RATE_ONE // config.damage_per_xp, thinned)


def pay_by_health(world: World, state: SurvivalState, hp: int) -> None:
    """Give the wave's XP for so much damage, so that levels also come during a boss's fight."""
    state.xp_rate = xp_of(world.catalog, state.wave) * XP_RATE_ONE // max(1, hp)


def spawn(world: World, state: SurvivalState) -> None:
    """Spawn the next pack, if one is due. When the field is full, the pack is skipped."""
    config, rng = survival_config_of(world.catalog), world.state.rng
    frames = config.wave_frames * SPAWNING_PERCENT // 100
    if state.spawned >= min(state.wave_size, 1 + state.wave_size * state.phase_frames // frames):
        return
    if not (at := _far_from_all(world)):
        return
    kinds = shares_of(world.catalog, state)
    if _is_cut_off(world, at):
        kinds = [(enemy, share) for enemy, share in kinds if _crosses_holes(enemy)] or kinds
    if not (enemy := rng.pick_weighted([(one, share * 10 // one.pack) for one, share in kinds])):
        state.spawned = state.wave_size
        return
    pack = enemy.pack * (1 + state.wave_size // ENEMIES_PER_PACK_STEP)
    pack = min(pack, state.wave_size - state.spawned)
    state.spawned += pack
    room = max(0, config.most_alive - world.state.crowd_count)
    spawns.spawn(world, enemy.id, at, min(pack, room), PACK_SPREAD)


def _crosses_holes(enemy: Enemy) -> bool:
    return "flying" in enemy.traits or "phasing" in enemy.traits or enemy.gait == "leap"


def _is_cut_off(world: World, at: Vector) -> bool:
    """Whether no path on foot leads from there to anyone."""
    return bool(world.crowd.steps[spatial.tile_at(world, *at)] == flow.UNREACHED)


def fetch_straggler(world: World) -> None:
    """Bring one straggler into view: nobody should have to search for the last of a wave."""
    alive = world.bodies.array["traits"][FIRST_OF_CROWD : world.state.body_count].nonzero()[0]
    if not len(alive):
        return
    body = world.bodies.at[FIRST_OF_CROWD + int(alive[world.state.rng.draw() % len(alive)])]
    players = [world.bodies.at[player] for player in party.standing(world)]
    if players and all(gap_between(body, p) > VIEW for p in players):
        near = world.state.rng.pick(players)
        if at := spawns.free_place(world, (near.x, near.y), *crowd_update.RETURN_RANGE):
            health.place(world, body, at)
            body.born = world.state.tick


def set_scene(world: World, scene: dict[str, int]) -> None:
    """Scatter enemies around the centre, about as thickly as they can stand."""
    x, y = world.state.floors[0].centre
    total, nearest = sum(scene.values()), 5 * TILE
    farthest = min(isqrt(nearest**2 + total * TILE**2 // 6), FIELD_TILES * TILE * 7 // 10)
    for enemy, count in scene.items():
        left = count
        for _ in range(4 * count):
            distance = isqrt(world.state.rng.between(nearest**2, farthest**2))
            if left and (at := spawns.free_place(world, (x, y), distance, distance)):
                left -= spawns.spawn(world, enemy, at, min(left, 1 + total // 1000), TILE)


def _far_from_all(world: World) -> Vector | None:
    players = [world.bodies.at[player] for player in party.standing(world)]
    if not players:
        return None
    near, nearest = world.state.rng.pick(players), SPAWN_RANGE[0] + _SLACK
    at = spawns.free_place(world, (near.x, near.y), nearest, SPAWN_RANGE[1] - _SLACK)
    is_far = at and all(length(at[0] - p.x, at[1] - p.y) >= nearest - TILE // 8 for p in players)
    return at if is_far else None
