"""The part of a frame that belongs to raids, invasions and the Tavern's own foes."""

from typing import Final

from riftrune.modes.tavern.rules.assaults import invasion, marching, orders, raids
from riftrune.modes.tavern.rules.foes import behaviours, phases
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.sim.units import FPS
from riftrune.sim.world import World

FORESIGHT_FRAMES: Final = 30 * FPS  # before an invasion, its first roads are known


def after_play(world: World, state: TavernState, deaths: int) -> None:
    """`deaths` is the count of the crowd's deaths before this frame."""
    behaviours.advance(world, state, deaths)
    if state.foes.fights or state.frames % 4 == 0:
        phases.advance(world, state)
    raids.advance(world, state)
    if state.phase == "invasion":
        invasion.advance(world, state)
    elif state.frames_left <= FORESIGHT_FRAMES:
        invasion.plan(world, state)
    elif state.assaults.stages:  # the red dungeon was cleared at the last moment
        state.assaults.stages = []
    if state.assaults.raid or state.phase == "invasion":
        marching.advance(world, state)
    if state.frames % FPS == 2:
        orders.post_bell(world, state)
