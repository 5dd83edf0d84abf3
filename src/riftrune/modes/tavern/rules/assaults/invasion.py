"""The invasion: when a wave's time runs out, the red dungeon's enemies attack the tavern."""

from typing import Final

from riftrune.modes.tavern.rules import floors, garrison
from riftrune.modes.tavern.rules.events import InvasionBegan
from riftrune.modes.tavern.rules.portals import lifecycle
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.sim.combat import health, statuses
from riftrune.sim.crowd import ai_states
from riftrune.sim.rows import ALIVE, HUNTING, NOBODY, WALKING
from riftrune.sim.world import World

ROADS: Final = (1, 0), (0, 1), (-1, 0), (0, -1)
RANK: Final = 31  # abreast, a tile apart
RANKS: Final = 3
BOSS_TILES: Final = 3  # from the edge
BARRICADE: Final = "barricaded"


def begin(world: World, state: TavernState, is_last: bool = False) -> None:
    """The last invasion of a campaign is led by the lord of the rift."""
    portal = state.portals[floors.RED - 1]
    lifecycle.remove_body(world, portal)
    lifecycle.shut(world, state, portal)
    state.invader = portal.dungeon.boss if portal.dungeon else None
    portal.stage, portal.dungeon = "gone", None
    (x, y), rows = world.state.rng.pick(ROADS), ai_states.creatures_on(world, floors.RED).tolist()
    for number, row in enumerate(rows):
        body, ai = world.bodies.at[row], world.ai_rows.at[row]
        rank, file = divmod(number, RANK)
        out, aside = floors.SIDE_TILES // 2 - 1 - rank % RANKS, (file + 1) // 2 * (-1) ** file
        if state.invader and row == state.invader.body:
            garrison.wake_boss(world, state.invader)
            state.invader.take_stance("ground")
            state.invader.action, out = None, out - BOSS_TILES
        offset = x * out - y * aside, y * out + x * aside
        health.place(world, body, floors.from_tavern(world, offset))
        ai.floor = floors.LAND
        ai.behaviour = HUNTING
        ai.target = NOBODY
        ai.attacks_structures = True
        body.act = WALKING
    statuses.apply(world, state.tavern, BARRICADE)
    world.emit(InvasionBegan(len(rows)))


def left(world: World) -> int:
    """How many invaders are alive."""
    count = world.state.body_count
    is_alive = world.bodies.array["traits"][:count] & ALIVE
    return int((is_alive & world.ai_rows.array["attacks_structures"][:count]).sum())


def is_beaten(world: World, state: TavernState) -> bool:
    land = world.state.floors[floors.LAND]
    if state.invader and garrison.is_boss_beaten(world, state.invader, land):
        state.invader = None
    return not left(world)
