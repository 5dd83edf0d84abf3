"""Maze waves: a maze is made from a seed, and its gnomes must be caught before time runs out."""

from functools import lru_cache
from typing import Final

from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.survival.rules import boss_fight, party, rooms
from riftrune.modes.survival.rules.rooms import BLOCK, GROUND
from riftrune.modes.survival.rules.setup import survival_config_of
from riftrune.modes.survival.rules.state import (
    GnomeCaught,
    Maze,
    MazeBegan,
    MazeSolved,
    MazeTicked,
    MazeTimedOut,
    SurvivalState,
)
from riftrune.sim import spatial
from riftrune.sim.crowd import spawns
from riftrune.sim.definitions.tiles import Layout
from riftrune.sim.geometry import Vector, direction
from riftrune.sim.rng import Rng
from riftrune.sim.rows import Body
from riftrune.sim.units import FPS, TILE, scale
from riftrune.sim.world import World

MAZE: Final = "maze"
SIDE: Final = 11  # in cells, which are numbered row by row
CELLS: Final = SIDE * SIDE
CORRIDOR_TILES: Final = 3
PITCH_TILES: Final = CORRIDOR_TILES + 1
START: Final = CELLS - SIDE  # at the bottom left

Passages = tuple[tuple[int, ...], ...]  # for each cell, those that it opens into
FIRST_WAVE: Final = 5
MAZE_EVERY: Final = 10
FIRST_SECONDS: Final = 75
SECONDS_LESS: Final = 5  # for each later maze
FEWEST_SECONDS: Final = 50
WARNING_SECONDS: Final = 10
MAX_SEED: Final = (1 << 32) - 1
GUARDED_PERCENT: Final = 25  # of the cells
GUARD_FREE_STEPS: Final = 3  # from the start
MOST_GUARDS: Final = 4  # in one cell


@lru_cache(maxsize=4)
def passages_of(seed: int) -> Passages:
    """Randomised Prim: a wall between the maze so far and a cell outside it is broken through."""
    rng, links = Rng(seed), dict[int, list[int]]({START: []})
    walls = [(START, other) for other in _neighbours(START)]
    while walls:
        inside, cell = walls.pop(rng.draw() % len(walls))
        if cell not in links:
            links[inside].append(cell)
            links[cell] = [inside]
            walls += [(cell, other) for other in _neighbours(cell) if other not in links]
    return tuple(tuple(links[cell]) for cell in range(CELLS))


@lru_cache(maxsize=16)
def distances(seed: int, goals: tuple[int, ...]) -> tuple[int, ...]:
    """For each cell, the steps to the nearest goal."""
    passages, steps, queue = passages_of(seed), dict.fromkeys(goals, 0), list(goals)
    for cell in queue:
        for other in passages[cell]:
            if other not in steps:
                steps[other] = steps[cell] + 1
                queue.append(other)
    return tuple(steps[cell] for cell in range(CELLS))


def hiding_places(seed: int, count: int) -> list[int]:
    """Cells that are as far as possible from the start and from each other."""
    taken = [START]
    for _ in range(count):
        steps = distances(seed, tuple(taken))
        taken.append(steps.index(max(steps)))
    return taken[1:]


def layout_of(seed: int) -> Layout:
    """The maze's tiles, without the outer wall that every floor gets."""
    side = SIDE * PITCH_TILES - 1
    grid = [[BLOCK] * side for _ in range(side)]
    for cell, others in enumerate(passages_of(seed)):
        for other in others:
            (top, left), (bottom, right) = (divmod(one, SIDE) for one in sorted((cell, other)))
            for row in range(top * PITCH_TILES, bottom * PITCH_TILES + CORRIDOR_TILES):
                for column in range(left * PITCH_TILES, right * PITCH_TILES + CORRIDOR_TILES):
                    grid[row][column] = GROUND
    return Layout(id=MAZE, grid="\n".join(map("".join, grid)), spawns=())


def _neighbours(cell: int) -> list[int]:
    row, column = divmod(cell, SIDE)
    beside = (row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)
    return [y * SIDE + x for y, x in beside if 0 <= y < SIDE and 0 <= x < SIDE]


def is_due(wave: int) -> bool:
    return wave % MAZE_EVERY == FIRST_WAVE


def limit_frames(wave: int) -> int:
    return max(FEWEST_SECONDS, FIRST_SECONDS - SECONDS_LESS * (wave // MAZE_EVERY)) * FPS


def begin(world: World, state: SurvivalState, attempt: int = 1) -> None:
    seed, limit = world.state.rng.between(0, MAX_SEED), limit_frames(state.wave)
    state.fight.maze = Maze(seed, attempt, limit, limit)
    rooms.enter(world, layout_of(seed))
    rooms.bring_in(world, state, centre_of(world, START))
    config = survival_config_of(world.catalog)
    earlier, gnome = state.wave // MAZE_EVERY, world.catalog[BOSSES][config.maze_boss]
    hideouts = hiding_places(seed, 2 if earlier else 1)
    for cell in hideouts:
        boss_fight.add_boss(world, state, gnome, centre_of(world, cell), gnome.hp * (1 + earlier))
    guards = min(MOST_GUARDS, 1 + (earlier + len(party.present(state))) // 2)
    for cell, steps in enumerate(distances(seed, (START,))):
        is_post = steps > GUARD_FREE_STEPS and cell not in hideouts
        if is_post and world.state.rng.chance(GUARDED_PERCENT):
            spawns.spawn(
                world, config.maze_guard, centre_of(world, cell), guards, TILE * (guards > 1)
            )
    world.emit(MazeBegan(attempt, len(hideouts)))


def settle(world: World, state: SurvivalState) -> bool:
    """Whether every gnome is caught. When the time is up, it all begins again in a new maze."""
    maze = state.fight.maze
    for _ in boss_fight.take_dead(world, state):
        world.emit(GnomeCaught(len(state.fight.bosses)))
    if not (maze and state.fight.bosses):
        boss_fight.clear_fight(world, state)
        state.fight.maze, state.mazes_solved = None, state.mazes_solved + 1
        world.emit(MazeSolved())
        return True
    maze.frames_left -= 1
    if maze.frames_left <= 0:
        world.emit(MazeTimedOut())
        boss_fight.clear_fight(world, state)
        begin(world, state, maze.attempt + 1)
    elif maze.frames_left % FPS == 0 and maze.frames_left <= WARNING_SECONDS * FPS:
        world.emit(MazeTicked(maze.frames_left // FPS))
    return False


def route(world: World, state: SurvivalState, player: int) -> list[Vector]:
    """The centres of the cells from the player's to the nearest gnome's. Empty outside a maze."""
    maze, bodies = state.fight.maze, world.bodies.at
    if not (maze and state.fight.bosses):
        return []
    goals = tuple(_cell_of(world, bodies[boss.body]) for boss in state.fight.bosses)
    passages, steps = passages_of(maze.seed), distances(maze.seed, goals)
    cells = [_cell_of(world, bodies[player])]
    while steps[cells[-1]]:
        cells.append(min(passages[cells[-1]], key=steps.__getitem__))
    return [centre_of(world, cell) for cell in cells]


def way(world: World, state: SurvivalState, player: int) -> Vector | None:
    """Where the arrow points: the farthest of the next few cells that a straight walk reaches."""
    body, points = world.bodies.at[player], route(world, state, player)[:3]
    reached = (at for at in reversed(points) if _is_walkable(world, body, at))
    return next(reached, points[0]) if points else None


def centre_of(world: World, cell: int) -> Vector:
    floor, (row, column) = world.state.floors[0], divmod(cell, SIDE)
    x, y = floor.left + column * PITCH_TILES, floor.top + row * PITCH_TILES
    return x * TILE + CORRIDOR_TILES * TILE // 2, y * TILE + CORRIDOR_TILES * TILE // 2


def _cell_of(world: World, body: Body) -> int:
    """The cell that a body is in. A doorway is split between its two cells."""
    floor = world.state.floors[0]
    column, row = (
        min(max((at - edge * TILE + TILE // 2) // (PITCH_TILES * TILE), 0), SIDE - 1)
        for at, edge in ((body.x, floor.left), (body.y, floor.top))
    )
    return row * SIDE + column


def _is_walkable(world: World, body: Body, to: Vector) -> bool:
    """Whether a body can walk straight to a point without catching on a corner."""
    dx, dy = direction(to[0] - body.x, to[1] - body.y)
    for side in (-body.radius * 3 // 4, body.radius * 3 // 4):
        x, y = scale(-dy, side), scale(dx, side)
        start, end = (body.x + x, body.y + y), (to[0] + x, to[1] + y)
        if not spatial.is_clear(world, start, end):
            return False
    return True
