"""The traps of a dungeon."""

from typing import Final

from riftrune.modes.tavern.rules.dungeons.doors import rows_on
from riftrune.modes.tavern.rules.events import TrapSprang, TrapTripped
from riftrune.modes.tavern.rules.garrison import doubled
from riftrune.modes.tavern.rules.state import Dungeon
from riftrune.sim import events, spatial
from riftrune.sim.combat import health, statuses
from riftrune.sim.geometry import Shape, Vector
from riftrune.sim.rows import FLYING, NOBODY
from riftrune.sim.units import ONE, TILE
from riftrune.sim.world import World

TRAP_WARNING_FRAMES: Final = 24
TRAP_REST_FRAMES: Final = 150
TRAP_RADIUS: Final = 3 * TILE // 2
# By the kind of tile: its damage at the first level, and the status that it gives.
TRAP_EFFECTS: Final = {
    "spike_trap": (20 * ONE, None),
    "flame_trap": (10 * ONE, "burn"),
    "venom_trap": (6 * ONE, "poison"),
}


def advance(
    world: World, dungeon: Dungeon, tiles: list[int], stood_on: set[int], frames: int
) -> None:
    """A moment after a trap is stepped on, it strikes everyone around it.

    `tiles` has the tile under each living body.
    """
    for trap in dungeon.traps:
        if not (trap.frames or (trap.tile in stood_on and _is_trodden(world, tiles, trap.tile))):
            continue
        at = spatial.centre_of(world, trap.tile)
        kind = world.catalog.tiles[world.tiles.at[trap.tile].ground].id
        if not trap.frames:
            world.emit(TrapTripped(at, kind))
        elif trap.frames <= TRAP_WARNING_FRAMES < trap.frames + frames and kind in TRAP_EFFECTS:
            _spring(world, at, kind, dungeon.level)
        trap.frames = trap.frames + frames if trap.frames < TRAP_REST_FRAMES else 0


def _is_trodden(world: World, tiles: list[int], tile: int) -> bool:
    bodies = (world.bodies.at[row] for row in rows_on(tiles, [tile]))
    return any(not one.traits & FLYING and one.airborne_until < world.state.tick for one in bodies)


def _spring(world: World, at: Vector, kind: str, level: int) -> None:
    damage, status = TRAP_EFFECTS[kind]
    world.emit(TrapSprang(at, kind))
    for index in spatial.exposed_in(world, Shape(*at, TRAP_RADIUS), NOBODY, level=0).tolist():
        body = world.bodies.at[index]
        if body.traits & FLYING or body.airborne_until >= world.state.tick:
            continue
        dealt = health.apply_damage(world, index, doubled(damage, level), NOBODY, lingering=True)
        world.emit(events.Hurt(NOBODY, index, dealt, kind))
        if status:
            statuses.apply(world, index, status)
            if statuses.has(world, index, status):
                statuses.instance_of(world, index, status).potency = doubled(ONE, level)
