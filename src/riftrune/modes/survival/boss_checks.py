"""Checks a boss fight or a maze when it comes from outside."""

from typing import Final

from riftrune.modes.survival import maze
from riftrune.modes.survival.boss_state import Foe, Maze
from riftrune.modes.survival.maze_plan import PITCH_TILES, SIDE
from riftrune.modes.survival.setup import check_ids, check_range
from riftrune.modes.survival.state import SurvivalState
from riftrune.sim.rows import FIRST_OF_CROWD
from riftrune.sim.units import FPS, ONE, TILE
from riftrune.sim.validity import LARGEST, LAST_TICK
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
    check_range("bosses", len(fight.foes), 0, MOST_FOES)
    if len({foe.body for foe in fight.foes}) < len(fight.foes):
        raise ValueError("two bosses share a body")
    for foe in fight.foes:
        _check_foe(world, foe)
    if fight.maze:
        _check_maze(fight.maze)
    elif state.phase == "maze":
        raise ValueError("the maze is missing")


def _check_foe(world: World, foe: Foe) -> None:
    catalog, own = world.catalog, world.state
    check_ids("boss", [foe.boss], catalog.bosses)
    last_row = min(FIRST_OF_CROWD, own.body_count) - 1
    check_range("the boss's body", foe.body, len(own.fighters), last_row)
    body, kind = world.bodies.at[foe.body], catalog.creature_number[foe.boss]
    check_range("the boss's kind", body.kind, kind, kind)
    if own.floors[0].clamp((body.x, body.y), TILE // 16) != (body.x, body.y):
        raise ValueError("the boss is outside its room")
    check_range("heading", foe.heading, 0, 359)
    check_range("altitude", foe.altitude, 0, ONE)
    check_range("armour", foe.armour, 0, ONE)
    check_range("armoured_hp", foe.armoured_hp, 0, LARGEST)
    for frames in (foe.rest_frames, foe.stance_frames, foe.regrow_frames, *foe.cooldowns.values()):
        check_range("the boss's timer", frames, 0, LAST_TICK)
    attacks = [move.attack for move in catalog.bosses[foe.boss].moves]
    check_ids("move of the boss", foe.cooldowns, attacks)
    if action := foe.action:
        check_range("the boss's move", action.use.move, 0, len(catalog.moves) - 1)
        check_ids("move of the boss", [catalog.moves[action.use.move].id], attacks)
        check_range("the user of the boss's move", action.use.body, foe.body, foe.body)
        check_range("the frame of the boss's move", action.frame, 0, LAST_TICK)


def _check_maze(one: Maze) -> None:
    check_range("the maze's seed", one.seed, 0, maze.MAX_SEED)
    check_range("the maze's attempt", one.attempt, 1, LAST_TICK)
    check_range("the maze's limit", one.limit_frames, 1, maze.FIRST_SECONDS * FPS)
    check_range("the maze's time", one.frames_left, 1, one.limit_frames)
