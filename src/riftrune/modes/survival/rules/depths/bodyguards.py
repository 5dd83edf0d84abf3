"""A boss calls elites as its health falls, and is guarded until they are slain."""

from riftrune.modes.survival.rules.depths.definitions import Bodyguards
from riftrune.modes.survival.rules.depths.state import BODYGUARD, BossExposed, BossGuarded
from riftrune.modes.survival.rules.enemies import elites
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim.combat import statuses
from riftrune.sim.units import scale
from riftrune.sim.world import World


def act(world: World, state: SurvivalState, rule: str, bodyguards: Bodyguards) -> None:
    depth, living = state.depth, [one for one in state.director.elites if one.tag == BODYGUARD]
    if state.phase != "boss" or not state.fight.bosses:
        depth.calls, depth.boss_guard = 0, ""
        for elite in living:
            elites.dismiss(world, state, elite)
        return
    row = state.fight.bosses[0].body
    boss = world.bodies.at[row]
    if living:
        return
    if depth.boss_guard:
        drop_guard(world, state)
        statuses.apply(world, row, bodyguards.stagger, row)
        world.emit(BossExposed(rule, (boss.x, boss.y)))
    is_due = depth.calls < sum(boss.hp < scale(boss.max_hp, share) for share in bodyguards.below)
    if is_due and (guard := elites.spawn(world, state, tag=BODYGUARD)):
        body = world.bodies.at[guard.body]
        body.hp = body.max_hp = max(1, scale(body.max_hp, bodyguards.hp_factor))
        depth.calls, depth.boss_guard = depth.calls + 1, bodyguards.status
        statuses.apply(world, row, bodyguards.status, row)
        world.emit(BossGuarded(rule, (boss.x, boss.y)))


def drop_guard(world: World, state: SurvivalState) -> None:
    status, state.depth.boss_guard = state.depth.boss_guard, ""
    for boss in state.fight.bosses if status in world.catalog.status_number else ():
        statuses.cure(world, boss.body, status)
