"""The walled rooms that take the field's place for a boss or a maze."""

from functools import lru_cache
from typing import Final

from riftrune.modes.coop.rules.bosses.definitions import Lair
from riftrune.modes.survival.rules import field, party
from riftrune.modes.survival.rules.boss_state import FloorChanged
from riftrune.modes.survival.rules.setup import FIELD_TILES
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim import spatial, terrain
from riftrune.sim.combat import health, projectiles
from riftrune.sim.definitions.tiles import Layout
from riftrune.sim.geometry import Shape, Vector, length
from riftrune.sim.rows import FOOTING, WALL
from riftrune.sim.units import TILE
from riftrune.sim.world import World

LAIR: Final = "lair"
GROUND: Final = "o"
BLOCK: Final = "W"
_SEARCH: Final = 4 * TILE  # no ruin is thicker
# With no footing outside a room, no teleport leads out of it.
_VOID: Final = Layout(id="void", grid="\n".join(["~" * FIELD_TILES] * FIELD_TILES), spawns=())


@lru_cache(maxsize=8)
def layout_of(lair: Lair) -> Layout:
    grid = [[GROUND] * lair.width for _ in range(lair.height)]
    for x, y in lair.pillars:
        for row in (lair.height // 2 + y - 1, lair.height // 2 - y - 1):
            for column in (lair.width // 2 + x - 1, lair.width // 2 - x - 1):
                grid[row][column : column + 2] = grid[row + 1][column : column + 2] = [BLOCK] * 2
    return Layout(id=LAIR, grid="\n".join(map("".join, grid)), spawns=())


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
    """Line up the players and their drops. With `clear_of_centre`, who is in the room may stay."""
    floor = world.state.floors[0]
    for number, player in enumerate(party.present(state)):
        body = world.bodies.at[player]
        here = body.x, body.y
        is_inside = floor.clamp(here, TILE) == here and _is_free(
            world, spatial.tile_at(world, *here)
        )
        if not (clear_of_centre and is_inside and _off_centre(world, here) >= clear_of_centre):
            health.place(
                world, body, (at[0] + (0, TILE, -TILE, 0)[number], at[1] + number // 3 * TILE)
            )
            body.push_x = body.push_y = 0
    drops = world.drops.array[: world.state.drop_count]
    drops["x"], drops["y"] = at


def leave(world: World, state: SurvivalState, seed: int) -> None:
    """Bring the field back, and move whoever would stand in one of its ruins."""
    if world.state.floors[0].layout == field.FIELD:
        return
    field.lay(world, seed)
    for player in party.present(state):
        body = world.bodies.at[player]
        if not _is_free(world, spatial.tile_at(world, body.x, body.y)):
            near = spatial.tiles_in(world, Shape(body.x, body.y, _SEARCH))
            spots = [spatial.centre_of(world, tile) for tile in near if _is_free(world, tile)]
            nearest = min(spots, key=lambda at: length(at[0] - body.x, at[1] - body.y))
            health.place(world, body, nearest)
    world.emit(FloorChanged(field.FIELD))


def _is_free(world: World, tile: int) -> bool:
    return world.tiles.at[tile].flags & (FOOTING | WALL) == FOOTING


def _off_centre(world: World, at: Vector) -> int:
    x, y = world.state.floors[0].centre
    return length(at[0] - x, at[1] - y)
