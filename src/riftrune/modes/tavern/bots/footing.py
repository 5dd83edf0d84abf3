"""Minding the ground in a fight: chasms, and traps."""

from typing import Any, Final

from riftrune.modes.coop.bots.dangers import MARGIN, MARK_WEIGHT, WAYS, Paths, lengths
from riftrune.modes.coop.bots.fight_ai import HOP_LENGTH
from riftrune.modes.coop.bots.sight import Sight
from riftrune.modes.tavern.rules import traps
from riftrune.modes.tavern.rules.state import Dungeon
from riftrune.sim import buttons, spatial
from riftrune.sim.geometry import BY_BUTTONS, length
from riftrune.sim.kernels import routes
from riftrune.sim.rows import FOOTING, WALL, Body, new_ints
from riftrune.sim.units import TILE, scale
from riftrune.sim.world import World

BRINK: Final = TILE // 2
TRAP_RANGE: Final = 4 * TILE
TREAD_FRAMES: Final = 5, 10, 16


def of_traps(sight: Sight, paths: Paths, dungeon: Dungeon) -> Any:
    """For each way, the danger of treading on a trap, or of being by one that will spring."""
    danger = new_ints(len(WAYS))
    for trap in dungeon.traps:
        x, y = spatial.centre_of(sight.world, trap.tile)
        if trap.frames > traps.WARNING_FRAMES or length(x - paths.x, y - paths.y) > TRAP_RANGE:
            continue
        reach = traps.RADIUS + MARGIN if trap.frames else TILE
        for frames in TREAD_FRAMES:
            at_x, at_y = paths.after(frames)
            danger += (reach - lengths(at_x[:, 0] - x, at_y[:, 0] - y)).clip(0) * MARK_WEIGHT // 2
    return danger


def is_safe_hop(world: World, body: Body, way: int) -> bool:
    line = body.x, body.y, *BY_BUTTONS[way], HOP_LENGTH + TILE
    return not routes.sound_run(world.tiles.array, world.width, line, 0)[1]


def without_missteps(world: World, body: Body, bits: int) -> int:
    """A step into a chasm becomes one along its edge, or none."""
    way = bits & buttons.DIRECTIONS
    for part in (way, way & buttons.HORIZONTAL, way & buttons.VERTICAL):
        if part in BY_BUTTONS:
            dx, dy = BY_BUTTONS[part]
            ahead = spatial.tile_at(world, body.x + scale(dx, BRINK), body.y + scale(dy, BRINK))
            if world.tiles.at[ahead].flags & (FOOTING | WALL):
                return bits & ~way | part
    return bits & ~way
