"""Puts fighters on the floor, at a round's start and after a lost life."""

from typing import Final

from riftrune.modes.versus.rules.setup import ArenaSetup, Entrant
from riftrune.sim import spatial
from riftrune.sim.combat import health
from riftrune.sim.combat.stat_sources import refresh
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.geometry import Vector, direction, length
from riftrune.sim.kernels import routes
from riftrune.sim.rows import ALIVE
from riftrune.sim.state import Fighter
from riftrune.sim.units import FPS
from riftrune.sim.world import World

PROTECTION_FRAMES: Final = 3 * FPS // 2


def new_fighter(player: int, entrant: Entrant) -> Fighter:
    nodes = {entrant.weapon: entrant.nodes} if entrant.nodes else {}
    return Fighter(player, entrant.weapon, nodes, entrant.materials)


def enter(world: World, setup: ArenaSetup, player: int) -> None:
    entrant = setup.entrants[player]
    offset = entrant.at or world.catalog.arenas[setup.arena].spawns[player]
    _spawn(world, setup, player, _from_centre(world, offset), entrant.facing)
    if entrant.hp is not None:
        body, fighter = world.bodies.at[player], world.state.fighters[player]
        if entrant.hp > body.max_hp:
            fighter.modifiers += (Modifier(("max_hp",), flat=entrant.hp - body.max_hp),)
            refresh(world, player)
        body.hp = entrant.hp


def return_to_play(world: World, setup: ArenaSetup, player: int) -> bool:
    """Respawn on sound ground, as far from the foes as a spawn allows. False if none is left."""
    bodies = [world.bodies.at[other] for other in range(len(setup.entrants))]
    foes = [body for body in bodies if body.traits & ALIVE and body.team != setup.teams[player]]
    spawns = [_from_centre(world, offset) for offset in world.catalog.arenas[setup.arena].spawns]
    at = max(
        spawns[player:] + spawns[:player],
        key=lambda spawn: min((length(spawn[0] - f.x, spawn[1] - f.y) for f in foes), default=0),
    )
    tiles, tick = world.tiles.array, world.state.tick
    if not routes.is_sound(tiles[spatial.tile_at(world, *at)], tick):
        nearest = routes.nearest_sound(tiles, world.width, *at, spatial.ABOVE_ALL, tick)
        if nearest < 0:
            return False
        at = spatial.centre_of(world, nearest)
    _spawn(world, setup, player, at, None)
    world.bodies.at[player].invulnerable_until = tick + PROTECTION_FRAMES
    return True


def _from_centre(world: World, offset: Vector) -> Vector:
    x, y = world.state.floors[0].centre
    return x + offset[0], y + offset[1]


def _spawn(world: World, setup: ArenaSetup, player: int, at: Vector, facing: Vector | None) -> None:
    x, y = world.state.floors[0].centre
    facing = facing or direction(x - at[0], y - at[1])
    health.spawn_fighter(world, player, setup.teams[player], at, facing)
