"""A Tavern bot: it breaks a portal, fights its way to the boss, and comes home to an invasion."""

from typing import Final

from riftrune.bots.levels import BotLevel
from riftrune.bots.tavern.ways import Ways
from riftrune.modes.tavern import floors, land
from riftrune.modes.tavern.rules import tavern_of
from riftrune.modes.tavern.state import TavernState
from riftrune.sim import buttons, space
from riftrune.sim.geometry import Vector, length
from riftrune.sim.rows import ALIVE, NOBODY, Body
from riftrune.sim.units import TILE
from riftrune.sim.world import World

FIGHT_RANGE: Final = 7 * TILE
LEAD_FOR_RED: Final = 4  # levels


class TavernBot:
    def __init__(self, player: int, level: BotLevel, seed: int) -> None:
        self.player = player
        self.level = level
        self._ways: Ways | None = None

    def __call__(self, world: World) -> int:
        state, body = tavern_of(world).state, world.bodies.at[self.player]
        if not body.traits & ALIVE or state.phase not in ("wave", "invasion"):
            return 0
        self._ways = self._ways or Ways(world)
        goal, room = self._quarry(world, state, body) or (self._errand(world, state), TILE // 2)
        is_there = length(goal[0] - body.x, goal[1] - body.y) <= room
        return buttons.AUTO_LOCK | (0 if is_there else self._ways.toward(world, body, goal))

    def _quarry(self, world: World, state: TavernState, body: Body) -> tuple[Vector, int] | None:
        """Where the locked creature is, and how near to go. The weapon strikes by itself."""
        if (target := world.state.fighters[self.player].target) == NOBODY:
            return None
        foe = world.bodies.at[target]
        is_near = length(foe.x - body.x, foe.y - body.y) < FIGHT_RANGE
        is_creature = world.minds.at[target].mood and foe.invulnerable_until < world.state.tick
        if is_near and is_creature and space.can_see(world, body, foe):
            return (foe.x, foe.y), foe.radius + TILE
        return None

    def _errand(self, world: World, state: TavernState) -> Vector:
        floor = floors.of(world, self.player)
        if floor != floors.LAND and (dungeon := state.portals[floor - 1].dungeon):
            if state.phase == "invasion" or not dungeon.foe:
                return dungeon.stairs
            boss = world.bodies.at[dungeon.foe.body]
            return boss.x, boss.y
        if state.phase == "invasion":
            return land.doorstep(world, self.player)
        red = state.portals[floors.RED - 1]
        return (red if state.level >= red.level + LEAD_FOR_RED else state.portals[0]).at
