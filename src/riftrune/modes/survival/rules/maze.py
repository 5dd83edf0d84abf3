"""A maze wave: find the gnomes, past sleeping guards, before the time runs out."""

from typing import Final

from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.survival.rules import foes, maze_plan, party, rooms
from riftrune.modes.survival.rules.boss_state import (
    GnomeCaught,
    Maze,
    MazeBegan,
    MazeSolved,
    MazeTicked,
    MazeTimedOut,
)
from riftrune.modes.survival.rules.maze_plan import CORRIDOR_TILES, PITCH_TILES, SIDE, START
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim import spatial
from riftrune.sim.crowd import spawns
from riftrune.sim.geometry import Vector, direction
from riftrune.sim.rows import Body
from riftrune.sim.units import FPS, TILE, scale
from riftrune.sim.world import World

FIRST_WAVE: Final = 5
MAZE_EVERY: Final = 10
FIRST_SECONDS: Final = 75
SECONDS_LESS: Final = 5  # for each later maze
FEWEST_SECONDS: Final = 50
WARNING_SECONDS: Final = 10
MAX_SEED: Final = (1 << 32) - 1
GNOME: Final = "gnome"
GUARD: Final = "maze_guard"
GUARDED_PERCENT: Final = 25  # of the cells
GUARD_FREE_STEPS: Final = 3  # from the start
MOST_GUARDS: Final = 4  # in one cell


def is_due(wave: int) -> bool:
    return wave % MAZE_EVERY == FIRST_WAVE


def limit_frames(wave: int) -> int:
    return max(FEWEST_SECONDS, FIRST_SECONDS - SECONDS_LESS * (wave // MAZE_EVERY)) * FPS


def begin(world: World, state: SurvivalState, attempt: int = 1) -> None:
    seed, limit = world.state.rng.between(0, MAX_SEED), limit_frames(state.wave)
    state.fight.maze = Maze(seed, attempt, limit, limit)
    rooms.enter(world, maze_plan.layout_of(seed))
    rooms.bring_in(world, state, centre_of(world, START))
    earlier, gnome = state.wave // MAZE_EVERY, world.catalog[BOSSES][GNOME]
    hideouts = maze_plan.hideouts(seed, 2 if earlier else 1)
    for cell in hideouts:
        foes.add(world, state, gnome, centre_of(world, cell), gnome.hp * (1 + earlier))
    guards = min(MOST_GUARDS, 1 + (earlier + len(party.present(state))) // 2)
    for cell, steps in enumerate(maze_plan.distances(seed, (START,))):
        is_post = steps > GUARD_FREE_STEPS and cell not in hideouts
        if is_post and world.state.rng.chance(GUARDED_PERCENT):
            spawns.spawn(world, GUARD, centre_of(world, cell), guards, TILE * (guards > 1))
    world.emit(MazeBegan(attempt, len(hideouts)))


def settle(world: World, state: SurvivalState) -> bool:
    """Whether every gnome is caught. When the time is up, it all begins again in a new maze."""
    maze = state.fight.maze
    for _ in foes.take_dead(world, state):
        world.emit(GnomeCaught(len(state.fight.bosses)))
    if not (maze and state.fight.bosses):
        foes.clear(world, state)
        state.fight.maze, state.mazes_solved = None, state.mazes_solved + 1
        world.emit(MazeSolved())
        return True
    maze.frames_left -= 1
    if maze.frames_left <= 0:
        world.emit(MazeTimedOut())
        foes.clear(world, state)
        begin(world, state, maze.attempt + 1)
    elif maze.frames_left % FPS == 0 and maze.frames_left <= WARNING_SECONDS * FPS:
        world.emit(MazeTicked(maze.frames_left // FPS))
    return False


def route(world: World, state: SurvivalState, player: int) -> list[Vector]:
    """The centres of the cells from the player's to the nearest gnome's. Empty outside a maze."""
    maze, bodies = state.fight.maze, world.bodies.at
    if not (maze and state.fight.bosses):
        return []
    goals = tuple(_cell_of(world, bodies[foe.body]) for foe in state.fight.bosses)
    passages, steps = maze_plan.passages_of(maze.seed), maze_plan.distances(maze.seed, goals)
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
    """A doorway is shared between the cells on its two sides."""
    floor = world.state.floors[0]
    column, row = (
        min(max((at - edge * TILE + TILE // 2) // (PITCH_TILES * TILE), 0), SIDE - 1)
        for at, edge in ((body.x, floor.left), (body.y, floor.top))
    )
    return row * SIDE + column


def _is_walkable(world: World, body: Body, to: Vector) -> bool:
    """Both shoulders must get past the corners."""
    dx, dy = direction(to[0] - body.x, to[1] - body.y)
    for side in (-body.radius * 3 // 4, body.radius * 3 // 4):
        x, y = scale(-dy, side), scale(dx, side)
        start, end = (body.x + x, body.y + y), (to[0] + x, to[1] + y)
        if not spatial.is_clear(world, start, end):
            return False
    return True
