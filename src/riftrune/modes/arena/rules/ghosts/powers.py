"""A ghost's two powers. Neither hurts, and neither can take a fighter's life by itself."""

from typing import Final

from riftrune.modes.arena.rules.ghosts.state import Ghost, GhostCracked, GustBlew
from riftrune.sim import spatial, terrain
from riftrune.sim.combat import health, knockback
from riftrune.sim.geometry import Shape, Vector, along, direction, dot, length
from riftrune.sim.kernels.ground import FOOTHOLD
from riftrune.sim.rows import ABYSS, FIRST_OF_CROWD, FOOTING, NOBODY, STEADY, Body
from riftrune.sim.units import FPS, ONE, PX, TILE, scale
from riftrune.sim.world import World

CRACK_FRAMES: Final = 3 * FPS // 2  # until the tiles fall
CRACK_COOLDOWN_FRAMES: Final = 7 * FPS
GUST_WINDUP_FRAMES: Final = 24
GUST_COOLDOWN_FRAMES: Final = 3 * FPS
GUST_LENGTH: Final = 5 * TILE
GUST_RADIUS: Final = TILE * 3 // 2
GUST_PUSH: Final = 2 * TILE
# How far past an edge a gust carries a fighter who may still get back. A dodge covers more.
OVERHANG: Final = FOOTHOLD + 8 * PX
_PROBE: Final = 4 * PX
_ASSIST_COSINE: Final = ONE // 2  # 60 degrees to either side


def corner_under(ghost: Ghost) -> Vector:
    """A fighter strides over a hole of one tile, so a crack takes the four at a corner."""
    return (ghost.x + TILE // 2) // TILE * TILE, (ghost.y + TILE // 2) // TILE * TILE


def breakable_tiles(world: World, corner: Vector) -> list[int]:
    x, y = corner
    around = (spatial.tile_at(world, x + dx, y + dy) for dy in (-1, 0) for dx in (-1, 0))
    tiles, kinds = world.tiles.at, world.catalog.tiles
    return [n for n in around if kinds[tiles[n].ground].breaks_into and tiles[n].block == NOBODY]


def crack(world: World, player: int, ghost: Ghost) -> bool:
    """False if nothing there can break. Nobody gets materials or a kill for the hole."""
    corner = corner_under(ghost)
    tiles = breakable_tiles(world, corner)
    for index in tiles:
        terrain.break_ground_in(world, index, NOBODY, CRACK_FRAMES)
    if tiles:
        ghost.crack_at = corner
        world.emit(GhostCracked(player, corner))
    return bool(tiles)


def gust_shape(at: Vector, way: Vector) -> Shape:
    return Shape(*at, GUST_RADIUS, *way, GUST_LENGTH - GUST_RADIUS, 180)


def assist_aim(world: World, player: int, ghost: Ghost) -> None:
    """If the gust would miss everyone, turn it to the nearest foe ahead who can be seen."""
    team = world.bodies.at[player].team
    if len(spatial.rows_in(world, gust_shape(ghost.at, ghost.facing), team)):
        return
    for index in spatial.rows_in(world, Shape(*ghost.at, GUST_LENGTH), team).tolist():
        body = world.bodies.at[index]
        way = direction(body.x - ghost.x, body.y - ghost.y, ghost.facing)
        if dot(way, ghost.facing) >= _ASSIST_COSINE and not spatial.is_concealed(world, body, body):
            ghost.facing = way
            return


def blow(world: World, player: int, ghost: Ghost) -> None:
    """It spares the ghost's team, and whoever is dodging, over an edge or flying from a hit."""
    lane, pushed = gust_shape(ghost.at, ghost.facing), []
    touched = spatial.rows_in(world, lane, world.bodies.at[player].team)
    for index in touched[touched < FIRST_OF_CROWD].tolist():
        body, fighter = world.bodies.at[index], world.fighter_of(index)
        is_busy = length(body.push_x, body.push_y) > TILE // 2 or (fighter and fighter.edge_frames)
        if is_busy or body.traits & STEADY or not health.is_exposed(world, body):
            continue
        distance = knockback.slide_of(world, body, GUST_PUSH)
        if fighter:
            distance = _survivable(world, body, ghost.facing, distance, not fighter.edge_cooldown)
        body.push_x, body.push_y = (scale(part, distance) for part in ghost.facing)
        pushed.append(index)
    ghost.gusted = tuple(index for index in pushed if world.fighter_of(index))
    world.emit(GustBlew(player, ghost.at, ghost.facing, tuple(pushed)))


def _survivable(world: World, body: Body, way: Vector, distance: int, can_get_back: bool) -> int:
    """The push, cut short at a drop, or just beyond it for one who has the chance to get back."""
    for run in range(0, distance + _PROBE, _PROBE):
        flags = spatial.flags_at(world, *along((body.x, body.y), way, run))
        if not flags & FOOTING:
            may_hang = can_get_back and run and not flags & ABYSS
            return min(distance, run - _PROBE + OVERHANG if may_hang else max(0, run - 2 * _PROBE))
    return distance
