"""Survival's floors: the open field, and the walled rooms that replace it for a boss or a maze."""

from functools import lru_cache
from typing import Final

from riftrune.modes.coop.rules.bosses.definitions import Lair
from riftrune.modes.survival.rules import party
from riftrune.modes.survival.rules.setup import FIELD_TILES
from riftrune.modes.survival.rules.state import FloorChanged, SurvivalState
from riftrune.sim import spatial, terrain
from riftrune.sim.combat import health, projectiles
from riftrune.sim.definitions.tiles import Cell, Layout
from riftrune.sim.geometry import Shape, Vector, distance_between
from riftrune.sim.rng import Rng
from riftrune.sim.units import TILE
from riftrune.sim.world import World

FIELD: Final = "field"
PLOT_TILES: Final = 10  # each plot holds at most one ruin, well inside it, so all ground connects
RUIN_PERCENT: Final = 70
CLEARING_TILES: Final = 12  # around the centre, for the start and the bosses
_RUINS: Final = (
    "WW WW",
    "WWWW",
    "W W W W",
    "WWW Woo Woo",
    "ooW ooW WWW",
    "oWo WWW oWo",
    "P",
    "PooP oooo oooo PooP",
    "PoP",
    "WWP",
)
LAIR: Final = "lair"
GROUND: Final = "o"
SOIL: Final = Cell(char=",", ground="field")  # breaks, and grows back
BLOCK: Final = "W"
_SEARCH: Final = 4 * TILE  # no ruin is thicker
# With no footing outside a room, no teleport leads out of it.
_VOID: Final = Layout(id="void", grid="\n".join(["~" * FIELD_TILES] * FIELD_TILES), spawns=())


def lay_field(world: World, seed: int) -> None:
    world.state.floors = [terrain.lay_floor(world, field_layout(seed))]


@lru_cache(maxsize=4)
def field_layout(seed: int) -> Layout:
    """Open ground with scattered ruins, the same for the same seed."""
    rng = Rng(Rng(seed).draw())
    grid = [[SOIL.char] * FIELD_TILES for _ in range(FIELD_TILES)]
    corners = range(FIELD_TILES % PLOT_TILES // 2, FIELD_TILES - PLOT_TILES + 1, PLOT_TILES)
    for top in corners:
        for left in corners:
            x, y = left + rng.between(1, PLOT_TILES - 6), top + rng.between(1, PLOT_TILES - 6)
            offset = max(abs(x + 2 - FIELD_TILES // 2), abs(y + 2 - FIELD_TILES // 2))
            if rng.chance(RUIN_PERCENT) and offset > CLEARING_TILES + 2:
                for row, line in enumerate(rng.pick(_RUINS).split(), start=y):
                    grid[row][x : x + len(line)] = line.replace(GROUND, SOIL.char)
    return Layout(id=FIELD, grid="\n".join(map("".join, grid)), spawns=(), legend=(SOIL,))


@lru_cache(maxsize=8)
def lair_layout(lair: Lair) -> Layout:
    grid = [[SOIL.char] * lair.width for _ in range(lair.height)]
    for x, y in lair.pillars:
        for row in (lair.height // 2 + y - 1, lair.height // 2 - y - 1):
            for column in (lair.width // 2 + x - 1, lair.width // 2 - x - 1):
                grid[row][column : column + 2] = grid[row + 1][column : column + 2] = [BLOCK] * 2
    return Layout(id=LAIR, grid="\n".join(map("".join, grid)), spawns=(), legend=(SOIL,))


def enter(world: World, layout: Layout) -> None:
    """Lay a room in the field's middle. The players are still to be brought in."""
    left, top = ((FIELD_TILES - side) // 2 + 1 for side in (layout.width, layout.height))
    terrain.lay_floor(world, _VOID)
    world.state.floors = [terrain.lay_floor(world, layout, left, top)]
    projectiles.clear(world)
    for zone in world.state.zones:
        zone.until = max(zone.born, world.state.tick)
    world.emit(FloorChanged(layout.id))


def bring_in(world: World, state: SurvivalState, at: Vector, clear_of_centre: int = 0) -> None:
    """Move the players and drops to a point. With `clear_of_centre`, those inside may stay."""
    floor = world.state.floors[0]
    for number, player in enumerate(party.present(state)):
        body = world.bodies.at[player]
        here = body.x, body.y
        is_inside = floor.clamp(here, TILE) == here and spatial.is_walkable(world, *here)
        is_clear = distance_between(here, floor.centre) >= clear_of_centre
        if not (clear_of_centre and is_inside and is_clear):
            spot = at[0] + (0, TILE, -TILE, 0)[number], at[1] + number // 3 * TILE
            health.place(world, body, spot)
            body.push_x = body.push_y = 0
    drops = world.drops.array[: world.state.drop_count]
    drops["x"], drops["y"] = at


def leave(world: World, state: SurvivalState, seed: int) -> None:
    """Bring the field back, and move whoever would stand in one of its ruins."""
    if world.state.floors[0].layout == FIELD:
        return
    lay_field(world, seed)
    for player in party.present(state):
        body = world.bodies.at[player]
        if not spatial.is_walkable(world, body.x, body.y):
            near = spatial.tiles_in(world, Shape(body.x, body.y, _SEARCH))
            spots = [spatial.centre_of(world, tile) for tile in near]
            spots = [at for at in spots if spatial.is_walkable(world, *at)]
            nearest = min(spots, key=lambda at: distance_between(at, (body.x, body.y)))
            health.place(world, body, nearest)
    world.emit(FloorChanged(FIELD))
