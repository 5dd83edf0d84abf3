"""The shells of mortars. Each hits the tavern, and nothing else, after a fixed flight."""

from typing import Final

from riftrune.modes.tavern.rules import campaign
from riftrune.modes.tavern.rules.foes.definitions import BEHAVIOURS, Behaviour
from riftrune.modes.tavern.rules.foes.state import EnemyActed, Shell
from riftrune.modes.tavern.rules.garrison import Strength, damage_factor
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.modes.tavern.rules.town import house
from riftrune.sim.rows import NOBODY, Body
from riftrune.sim.units import scale
from riftrune.sim.world import World

SET_UP_FRAMES: Final = 60  # until the first shot
FLIGHT_FRAMES: Final = 90
MOST_IN_FLIGHT: Final = 32


def frames_loaded(world: World, body: Body, behaviour: Behaviour) -> int:
    """Since a mortar last fired. It arrives nearly loaded."""
    return (world.state.tick - body.born - SET_UP_FRAMES) % behaviour.frames


def factor_of(world: World, state: TavernState) -> int:
    percent = campaign.rules_of(world.catalog, state).shell_percent
    return damage_factor(world, Strength(state.assault_level, percent=percent))


def fire(world: World, state: TavernState, body: Body, behaviour: Behaviour) -> None:
    if len(state.foes.shells) < MOST_IN_FLIGHT:
        state.foes.shells.append(Shell(behaviour.id, (body.x, body.y), FLIGHT_FRAMES))
        world.emit(EnemyActed(behaviour.id, "shell", (body.x, body.y), NOBODY))


def advance(world: World, state: TavernState) -> None:
    tavern, factor = house.body_of(world), factor_of(world, state)
    for shell in state.foes.shells:
        shell.frames_left -= 1
        if not shell.frames_left:
            world.emit(EnemyActed(shell.enemy, "shell_hit", (tavern.x, tavern.y), NOBODY))
            house.hurt(world, state, scale(world.catalog[BEHAVIOURS][shell.enemy].damage, factor))
    state.foes.shells = [shell for shell in state.foes.shells if shell.frames_left]
