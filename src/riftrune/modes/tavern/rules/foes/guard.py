"""A boss's guard: a least health that sinks as the fight goes on, so that it shows its moves."""

from typing import Final

from riftrune.modes.tavern.rules.heroes.state import loot_config_of
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.sim.rows import ASLEEP
from riftrune.sim.units import ONE, scale
from riftrune.sim.validation.ranges import LAST_TICK
from riftrune.sim.world import World

STEP_FRAMES: Final = 4
FIRST_SHARE: Final = ONE * 3 // 4  # of its health; an opening blow can take the rest
HOLDING_PART: Final = 25  # of the health
MINIBOSS_DIVISOR: Final = 2  # of the time


def advance(world: World, state: TavernState) -> None:
    """Call it every `STEP_FRAMES`. A guard sinks while its boss fights, and never rises."""
    whole = loot_config_of(world.catalog).boss_guard_frames
    before, lesser = dict(state.foes.guards), [one.ai.body for one in state.foes.minibosses]
    state.foes.guards = []
    for boss in state.bosses if whole else ():
        body, share = world.bodies.at[boss.body], before.get(boss.body, FIRST_SHARE)
        if body.act != ASLEEP and body.invulnerable_until < LAST_TICK:
            speed = MINIBOSS_DIVISOR if boss.body in lesser else 1
            share -= FIRST_SHARE * STEP_FRAMES * speed // whole
        share = min(share, scale(body.hp, ONE, max(1, body.max_hp)))
        state.foes.guards.append((boss.body, max(0, share)))


def share_of(state: TavernState, body: int) -> int:
    """The share of a body's health that cannot be taken yet."""
    return next((share for row, share in state.foes.guards if row == body), 0)


def least_hp(world: World, state: TavernState, body: int) -> int:
    return scale(world.bodies.at[body].max_hp, share_of(state, body))


def is_holding(world: World, state: TavernState, body: int) -> bool:
    """Whether the health is down to the guard, or has been a moment ago."""
    least, row = least_hp(world, state, body), world.bodies.at[body]
    return least > 0 and row.hp <= least + row.max_hp // HOLDING_PART
