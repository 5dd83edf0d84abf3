"""The celebration after the lord's death: all come home, and the portals fall one by one."""

from typing import Final

from riftrune.modes.tavern.rules import events, floors
from riftrune.modes.tavern.rules.foes.state import Foes
from riftrune.modes.tavern.rules.heroes import inventory
from riftrune.modes.tavern.rules.portals import exits, lifecycle
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.sim.units import FPS
from riftrune.sim.world import World

FIRST_FALL_FRAMES: Final = 2 * FPS
FALL_FRAMES: Final = 2 * FPS // 3  # from one portal to the next


def begin(world: World, state: TavernState) -> None:
    world.emit(events.Victory())
    state.foes, state.assaults.raid = Foes(), None
    for player in state.present:
        inventory.close(world, player)
        if floors.of(world, player) != floors.LAND:
            exits.go_home(world, player)
    advance(world, state)


def advance(world: World, state: TavernState) -> None:
    for floor in (floors.LAND, *(each.floor for each in state.portals if not each.dungeon)):
        lifecycle.kill_creatures(world, floor)
    for row in (state.tavern, *state.present):
        world.bodies.at[row].invulnerable_until = world.state.tick + 2
    for number, portal in enumerate(state.portals):
        if (
            portal.stage != "gone"
            and state.phase_frames >= FIRST_FALL_FRAMES + number * FALL_FRAMES
        ):
            lifecycle.remove(world, state, portal)
