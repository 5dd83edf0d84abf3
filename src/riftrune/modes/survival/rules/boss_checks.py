"""Checks a boss fight or a maze when it comes from outside."""

from typing import Final

from riftrune.modes.coop.rules.bosses.checks import check_foe
from riftrune.modes.survival.rules import maze
from riftrune.modes.survival.rules.boss_state import Maze
from riftrune.modes.survival.rules.maze_plan import PITCH_TILES, SIDE
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim.units import FPS
from riftrune.sim.validation.ranges import LAST_TICK, check_range
from riftrune.sim.world import World

SMALLEST_ROOM_TILES: Final = 16
MOST_FOES: Final = 2


def check_fight(world: World, state: SurvivalState) -> None:
    fight, floor = state.fight, world.state.floors[0]
    smallest = SIDE * PITCH_TILES - 1 if fight.maze else SMALLEST_ROOM_TILES
    for start, size, most in (
        (floor.left, floor.width, world.width),
        (floor.top, floor.height, world.capacity.height),
    ):
        check_range("the room's size", size, smallest, most - 2)
        check_range("the room's place", start, 1, most - 1 - size)
    check_range("bosses", len(fight.bosses), 0, MOST_FOES)
    if len({foe.body for foe in fight.bosses}) < len(fight.bosses):
        raise ValueError("two bosses share a body")
    for foe in fight.bosses:
        check_foe(world, foe, floor)
    if fight.maze:
        _check_maze(fight.maze)
    elif state.phase == "maze":
        raise ValueError("the maze is missing")


def _check_maze(one: Maze) -> None:
    check_range("the maze's seed", one.seed, 0, maze.MAX_SEED)
    check_range("the maze's attempt", one.attempt, 1, LAST_TICK)
    check_range("the maze's limit", one.limit_frames, 1, maze.FIRST_SECONDS * FPS)
    check_range("the maze's time", one.frames_left, 1, one.limit_frames)
