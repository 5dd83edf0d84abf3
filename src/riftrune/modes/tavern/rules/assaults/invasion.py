"""The invasion: when a wave's time runs out, the red garrison marches on the tavern in stages.

Those of later stages wait on the red floor, where nothing stirs. The boss waits at a road's end.
"""

from typing import Final

from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.modes.tavern.rules import campaign, floors, garrison, levels
from riftrune.modes.tavern.rules.assaults import marching, roads
from riftrune.modes.tavern.rules.assaults.definitions import config_of
from riftrune.modes.tavern.rules.assaults.state import Column, StageAnnounced, StageBegan
from riftrune.modes.tavern.rules.events import InvasionBegan
from riftrune.modes.tavern.rules.foes.definitions import is_mortar
from riftrune.modes.tavern.rules.garrison import Strength
from riftrune.modes.tavern.rules.portals import lifecycle
from riftrune.modes.tavern.rules.state import Portal, TavernState
from riftrune.sim.combat import health, statuses
from riftrune.sim.crowd import ai_states
from riftrune.sim.rows import ASLEEP, FIRST_OF_CROWD, NOBODY, SLEEPING
from riftrune.sim.validation.ranges import LAST_TICK
from riftrune.sim.world import World

BOSS_TILES: Final = roads.END_TILES - 3  # from the tavern
BOSS_ASIDE_TILES: Final = 3  # so that a column can pass it
LORD_TILES: Final = 14
STRAGGLERS: Final = 2  # with no more on the land, the next stage is called
MOST_INVADERS: Final = 400
CHECK_FRAMES: Final = 15
BARRICADE: Final = "barricaded"


def plan(world: World, state: TavernState) -> None:
    """Draw the roads of every stage. A lone hero faces no more than two at once."""
    if state.assaults.stages:
        return
    rng, most = world.state.rng, max(1, len(state.present)) + 1
    for count in config_of(world.catalog).stage_roads:
        free = list(roads.ROADS)
        drawn = [free.pop(rng.between(0, len(free) - 1)) for _ in range(min(count, most))]
        state.assaults.stages.append(sorted(drawn))
    world.emit(StageAnnounced(tuple(state.assaults.stages[0]), False))


def begin(world: World, state: TavernState, is_last: bool = False) -> None:
    """The last invasion of a campaign ends with the lord of the rift."""
    assaults, portal = state.assaults, state.portals[floors.RED - 1]
    plan(world, state)
    state.invader = portal.dungeon.boss if portal.dungeon else None
    if portal.stage != "gone":
        lifecycle.remove_body(world, portal)
        lifecycle.shut(world, state, portal)
    lifecycle.mark_gone(portal)
    if state.invader:
        _post_boss(world, state.invader, assaults.stages[-1][0])
    _gather_invaders(world, state, portal)
    assaults.stage, assaults.has_lord = 0, is_last
    if is_last:
        assaults.stages.append([world.state.rng.pick(roads.ROADS)])
    if not state.campaign:  # where the red garrison has its whole tenfold strength
        statuses.apply(world, state.tavern, BARRICADE)
    world.emit(InvasionBegan(left(world)))
    _begin_stage(world, state)


def _post_boss(world: World, boss: BossState, road: int) -> None:
    body, ai = world.bodies.at[boss.body], world.ai_rows.at[boss.body]
    boss.take_stance("ground")
    boss.action = None
    health.place(world, body, roads.point(world, road, BOSS_TILES, BOSS_ASIDE_TILES))
    body.act, body.invulnerable_until, body.step_x, body.step_y = ASLEEP, LAST_TICK, 0, 0
    ai.floor, ai.behaviour, ai.target, ai.attacks_structures = floors.LAND, SLEEPING, NOBODY, True


def _gather_invaders(world: World, state: TavernState, portal: Portal) -> None:
    """Enlist those of the red floor who can walk, and in a campaign add escorts and others.

    Two of the garrison take the place of one of those others, up to half of them.
    """
    catalog, config, rng = world.catalog, config_of(world.catalog), world.state.rng
    rows = ai_states.creatures_on(world, floors.RED)
    for miniboss in rows[rows < FIRST_OF_CROWD].tolist():
        health.kill(world, miniboss)
    rows = rows[rows >= FIRST_OF_CROWD]
    can_walk = world.crowd.enemy_defs.array["speed"][world.bodies.array["kind"][rows]] > 0
    marching.dismiss(world, rows[~can_walk])
    world.ai_rows.array["attacks_structures"][rows[can_walk]] = True
    if not state.campaign:
        return
    count = config.invaders + config.invaders_per_hero * len(state.present)
    count = min(MOST_INVADERS, count * campaign.rules_of(catalog, state).invasion_percent // 100)
    count = max(count // 2, count - int(can_walk.sum()) // 2)
    added = marching.draw_enemies(world, portal.theme, count)
    escorts = [one.enemy for one in config.escorts if not is_mortar(catalog, one.enemy)]
    for _ in range(sum(map(len, state.assaults.stages)) if escorts else 0):
        added.insert(rng.between(0, len(added)), rng.pick(escorts))
    state.assaults.reinforcements = added


def is_lord_next(state: TavernState) -> bool:
    return state.assaults.has_lord and len(state.assaults.stages) == 1


def is_lord_out(state: TavernState) -> bool:
    return state.assaults.has_lord and not state.assaults.stages


def advance(world: World, state: TavernState) -> None:
    """Call the next stage when its time is up, or sooner if the land is nearly clear."""
    assaults, warning = state.assaults, config_of(world.catalog).stage_warning_frames
    if not assaults.stages:
        return
    if assaults.stage_frames <= warning:
        assaults.stage_frames = max(0, assaults.stage_frames - 1)
        if not assaults.stage_frames:
            _begin_stage(world, state)
        return
    assaults.stage_frames = max(warning + 1, assaults.stage_frames - 1)
    if state.frames % CHECK_FRAMES or assaults.columns:
        return
    is_clear = len(marching.attackers(world)) <= STRAGGLERS + bool(state.invader)
    is_late = assaults.stage_frames == warning + 1
    if (is_clear or is_late) and not (is_lord_next(state) and state.invader):
        assaults.stage_frames = warning
        world.emit(StageAnnounced(tuple(assaults.stages[0]), is_lord_next(state)))


def _begin_stage(world: World, state: TavernState) -> None:
    assaults, is_lord = state.assaults, is_lord_next(state)
    taken = assaults.stages.pop(0)
    assaults.stage += 1
    assaults.stage_frames = config_of(world.catalog).stage_frames
    later = assaults.stages[:-1] if assaults.has_lord else assaults.stages
    if is_lord:
        _bring_lord(world, state, taken[0])
    else:
        _form_columns(world, state, taken, sum(map(len, later)))
    if state.invader and not later:
        garrison.wake_boss(world, state.invader)
    total = assaults.stage + len(assaults.stages)
    world.emit(StageBegan(assaults.stage, total, tuple(taken), is_lord))


def _form_columns(world: World, state: TavernState, taken: list[int], later: int) -> None:
    """Each column, of this stage and of the `later` ones, gets an even share.

    In a campaign, every stage but the first also brings a mortar.
    """
    assaults, reserve = state.assaults, len(marching.attackers(world, floors.RED))
    for number, road in enumerate(taken):
        shares = later + len(taken) - number
        count, drawn = len(assaults.reinforcements) // shares, reserve // shares
        enemies, assaults.reinforcements[:count] = assaults.reinforcements[:count], []
        reserve -= drawn
        if state.campaign and assaults.stage > 1 and not number:
            enemies = _mortars(world)[:1] + enemies
        at = roads.point(world, road, roads.END_TILES)
        assaults.columns.append(Column(road, at, enemies, drawn))


def _mortars(world: World) -> list[str]:
    escorts = config_of(world.catalog).escorts
    return [escort.enemy for escort in escorts if is_mortar(world.catalog, escort.enemy)]


def _bring_lord(world: World, state: TavernState, road: int) -> None:
    """The invasion's XP is paid first, since nothing follows him."""
    levels.gain_xp(world, state, levels.invasion_xp(world.catalog, state))
    lord = world.catalog[BOSSES][config_of(world.catalog).lord]
    strength = Strength(state.assault_level, heroes=max(1, len(state.present)))
    at = roads.point(world, road, LORD_TILES)
    state.invader = garrison.spawn_boss(world, lord, lord.hp, at, floors.LAND, strength)
    world.ai_rows.at[state.invader.body].attacks_structures = True


def left(world: World) -> int:
    """How many invaders are alive or yet to come."""
    assaults = world.mode_state(TavernState).assaults
    waiting = len(assaults.reinforcements) + sum(len(one.enemies) for one in assaults.columns)
    return waiting + sum(len(marching.attackers(world, one)) for one in (floors.LAND, floors.RED))


def is_beaten(world: World, state: TavernState) -> bool:
    assaults, land = state.assaults, world.state.floors[floors.LAND]
    if state.invader and garrison.is_boss_beaten(world, state.invader, land):
        state.invader = None
    if assaults.stages or state.invader:
        return False
    if assaults.has_lord:
        assaults.columns = []
        marching.dismiss(world, marching.attackers(world))
    if assaults.columns or len(marching.attackers(world)):
        return False
    marching.dismiss(world, marching.attackers(world, floors.RED))
    assaults.has_lord, assaults.stage = False, 0
    return True
