"""Maze waves: the gnomes must be caught before time runs out, and treasure lies off the way."""

from functools import lru_cache
from typing import Final

from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.survival.rules import boss_fight, maze_plans, party, rooms
from riftrune.modes.survival.rules.maze_plans import CELLS, SIDE, START, WALLS, Passages, Plan, Wall
from riftrune.modes.survival.rules.rooms import BLOCK
from riftrune.modes.survival.rules.setup import survival_config_of
from riftrune.modes.survival.rules.sites import chests, payment, placement
from riftrune.modes.survival.rules.sites.definitions import SITES, Origin, SiteDef
from riftrune.modes.survival.rules.state import (
    MOST_MAZE_FRAMES,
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
from riftrune.sim.rows import WALL, Body
from riftrune.sim.state import Floor
from riftrune.sim.units import FPS, TILE, scale
from riftrune.sim.world import World

MAZE: Final = "maze"
GROUND: Final = "o"
CORRIDOR_TILES: Final = 3
PITCH_TILES: Final = CORRIDOR_TILES + 1

FIRST_WAVE: Final = 5
MAZE_EVERY: Final = 10
STEP_FRAMES: Final = 36  # on the clock, for each cell of the plain way; running one takes 31
GNOME_SECONDS: Final = 5
SPARE_SECONDS: Final = 30
SECONDS_LESS: Final = 3  # for each later maze
FEWEST_SPARE_SECONDS: Final = 15
WARNING_SECONDS: Final = 10
ARROW_SECONDS: Final = 15
TIME_OUT_PERCENT: Final = 50  # of each player's health
MAX_SEED: Final = (1 << 32) - 1
GUARDED_PERCENT: Final = 12  # of the cells
GUARD_FREE_STEPS: Final = 3  # from the start
MOST_GUARDS: Final = 4  # in one cell


def layout_of(passages: Passages) -> Layout:
    """The maze's tiles, without the outer wall that every floor gets."""
    side = SIDE * PITCH_TILES - 1
    grid = [[BLOCK] * side for _ in range(side)]
    for cell, others in enumerate(passages):
        for other in (cell, *others):
            (top, left), (bottom, right) = (divmod(one, SIDE) for one in sorted((cell, other)))
            for row in range(top * PITCH_TILES, bottom * PITCH_TILES + CORRIDOR_TILES):
                for column in range(left * PITCH_TILES, right * PITCH_TILES + CORRIDOR_TILES):
                    grid[row][column] = GROUND
    return Layout(id=MAZE, grid="\n".join(map("".join, grid)), spawns=())


def is_due(wave: int) -> bool:
    return wave % MAZE_EVERY == FIRST_WAVE


def limit_frames(wave: int, plan: Plan) -> int:
    """Enough for the plain way and the gnomes, and some seconds to spend on treasure."""
    spare = max(FEWEST_SPARE_SECONDS, SPARE_SECONDS - SECONDS_LESS * (wave // MAZE_EVERY))
    seconds = len(plan.way) * STEP_FRAMES // FPS + GNOME_SECONDS * len(plan.hideouts) + spare
    return min(MOST_MAZE_FRAMES, seconds * FPS)


def begin(world: World, state: SurvivalState, attempt: int = 1) -> None:
    config, rng = survival_config_of(world.catalog), world.state.rng
    earlier, gnome = state.wave // MAZE_EVERY, world.catalog[BOSSES][config.maze_boss]
    seed = rng.between(0, MAX_SEED)
    plan = maze_plans.plan_of(seed, 2 if earlier else 1)
    limit = limit_frames(state.wave, plan)
    state.fight.maze = Maze(seed, attempt, limit, limit)
    rooms.enter(world, layout_of(plan.passages))
    rooms.bring_in(world, state, centre_of(world, START))
    for cell in plan.hideouts:
        boss_fight.add_boss(world, state, gnome, centre_of(world, cell), gnome.hp * (1 + earlier))
    _furnish(world, state, plan, has_treasure=attempt == 1)
    guards = min(MOST_GUARDS, 1 + (earlier + len(party.present(state))) // 2)
    for cell, steps in enumerate(maze_plans.distances(plan.passages, [START])):
        is_post = GUARD_FREE_STEPS < steps < maze_plans.UNREACHED and cell not in plan.hideouts
        if is_post and (cell in plan.treasures or rng.chance(GUARDED_PERCENT)):
            spawns.spawn(world, config.maze_guard, centre_of(world, cell), guards, TILE)
    world.emit(MazeBegan(attempt, len(plan.hideouts)))


def _furnish(world: World, state: SurvivalState, plan: Plan, has_treasure: bool) -> None:
    """Put the treasure in its cells, and a seal of an element of its own on each marked wall."""
    rng = world.state.rng

    def draw(origin: Origin, count: int) -> list[SiteDef]:
        return placement.draw(rng, placement.deck_of(world, state, origin), count)

    behind = [inside for _, inside in plan.vaults]
    hoards: tuple[tuple[Origin, list[int]], ...] = ("maze", plan.treasures), ("vault", behind)
    elements = rng.shuffled([*world.catalog.elements])
    for origin, cells in hoards if has_treasure else ():
        for cell, site_def in zip(cells, draw(origin, len(cells)), strict=False):
            placement.place(world, state, site_def, centre_of(world, cell), rng.pick(elements))
    walls = plan.shortcuts + plan.vaults * has_treasure
    for wall, element in zip(walls, elements, strict=False):
        for site_def in draw("wall", 1):
            tiles = _doorway(world.state.floors[0], world.width, wall)
            at = spatial.centre_of(world, tiles[len(tiles) // 2])
            placement.place(world, state, site_def, at, element).tiles = tiles


def settle(world: World, state: SurvivalState) -> bool:
    """Whether every gnome is caught. When the time is up, it all begins again in a new maze."""
    maze = state.fight.maze
    for _ in boss_fight.take_dead(world, state):
        world.emit(GnomeCaught(len(state.fight.bosses)))
    if not (maze and state.fight.bosses):
        _clear(world, state)
        state.fight.maze, state.mazes_solved = None, state.mazes_solved + 1
        world.emit(MazeSolved())
        return True
    maze.frames_left -= 1
    if maze.frames_left <= 0:
        world.emit(MazeTimedOut())
        chests.lose_haul(world, state)
        for player in party.standing(world):
            payment.take_health(world, player, TIME_OUT_PERCENT)
        _clear(world, state)
        begin(world, state, maze.attempt + 1)
    elif maze.frames_left % FPS == 0 and maze.frames_left <= WARNING_SECONDS * FPS:
        world.emit(MazeTicked(maze.frames_left // FPS))
    return False


def _clear(world: World, state: SurvivalState) -> None:
    boss_fight.clear_fight(world, state)
    known, sites = world.catalog[SITES], state.sites
    sites.placed = [site for site in sites.placed if known[site.id].origin == "field"]


def passages_in(world: World) -> Passages:
    """The maze as it stands, read from its tiles."""
    doorways = _doorway_middles(world.state.floors[0], world.width)
    return _passages((world.tiles.array["flags"][doorways] & WALL == 0).tobytes())


@lru_cache(maxsize=4)
def _passages(is_open: bytes) -> Passages:
    passages = [list[int]() for _ in range(CELLS)]
    for (cell, other), opens in zip(WALLS, is_open, strict=True):
        if opens:
            passages[cell].append(other)
            passages[other].append(cell)
    return tuple(map(tuple, passages))


@lru_cache(maxsize=2)
def _doorway_middles(floor: Floor, width: int) -> list[int]:
    return [_doorway(floor, width, wall)[CORRIDOR_TILES // 2] for wall in WALLS]


def _doorway(floor: Floor, width: int, wall: Wall) -> tuple[int, ...]:
    """The tiles between two cells."""
    row, column = divmod(min(wall), SIDE)
    corner = (floor.top + row * PITCH_TILES) * width + floor.left + column * PITCH_TILES
    across, along = (1, width) if max(wall) - min(wall) == 1 else (width, 1)
    return tuple(corner + CORRIDOR_TILES * across + n * along for n in range(CORRIDOR_TILES))


def shows_way(maze: Maze) -> bool:
    """Whether the players get the arrow: when time is short, and after it has run out once."""
    return maze.attempt > 1 or maze.frames_left <= ARROW_SECONDS * FPS


def gnome_cells(world: World, state: SurvivalState) -> list[int]:
    bodies = (world.bodies.at[boss.body] for boss in state.fight.bosses)
    return [cell_at(world, (body.x, body.y)) for body in bodies]


def way(world: World, state: SurvivalState, player: int) -> Vector | None:
    """Where the arrow points. None outside a maze, and without a way to a gnome."""
    return way_to(world, player, gnome_cells(world, state)) if state.fight.maze else None


def way_to(world: World, player: int, goals: list[int]) -> Vector | None:
    """The farthest of the next few cells toward the nearest goal that a straight walk reaches."""
    body = world.bodies.at[player]
    cells = maze_plans.path(passages_in(world), cell_at(world, (body.x, body.y)), goals)
    points = [centre_of(world, cell) for cell in cells[:3]]
    reached = (at for at in reversed(points) if _is_walkable(world, body, at))
    return next(reached, points[0]) if points else None


def centre_of(world: World, cell: int) -> Vector:
    floor, (row, column) = world.state.floors[0], divmod(cell, SIDE)
    x, y = floor.left + column * PITCH_TILES, floor.top + row * PITCH_TILES
    return x * TILE + CORRIDOR_TILES * TILE // 2, y * TILE + CORRIDOR_TILES * TILE // 2


def cell_at(world: World, point: Vector) -> int:
    """The cell that a point is in. A doorway is split between its two cells."""
    floor = world.state.floors[0]
    column, row = (
        min(max((at - edge * TILE + TILE // 2) // (PITCH_TILES * TILE), 0), SIDE - 1)
        for at, edge in zip(point, (floor.left, floor.top), strict=True)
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
