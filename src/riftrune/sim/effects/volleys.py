"""The shots of one ability that end on one frame in a crowd, and whose splashes land together.

Singly, a few of them cost as much as moving thousands of enemies.
"""

from typing import Any, Final

import numpy as np
from msgspec.structs import replace

from riftrune.sim import events, spatial
from riftrune.sim.combat import health, hits, projectiles, reports
from riftrune.sim.crowd import update as crowd_update
from riftrune.sim.definitions.moves import HitDef
from riftrune.sim.elements import on_floor
from riftrune.sim.geometry import Shape, along
from riftrune.sim.kernels.crowd import splashes
from riftrune.sim.kernels.crowd.tables import Splash
from riftrune.sim.kernels.shots import LONGEST_HOP
from riftrune.sim.rows import NOBODY, Impact, Shot, dtype_of
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import TILE
from riftrune.sim.world import Attack, World

PATCH_RADIUS: Final = TILE  # of the floor that the end of a shot touches


def is_plain(world: World, use: MoveInstance, hit: HitDef) -> bool:
    """Whether a move's hits do nothing that the crowd's kernels do not know of."""
    move = world.catalog.moves[use.move]
    is_special = hit.chains or move.leaves_surface
    return move.kind == "ability" and not (is_special or reports.is_wanted(world, use))


class Volley:
    def __init__(self, world: World, shot: Shot, hit: HitDef, radius: int) -> None:
        self._use, self._hit, self._radius = projectiles.use_of(shot), hit, radius
        self._team, self._element, self._shown = shot.team, shot.element, max(radius, shot.radius)
        self._named = health.player_of(world, shot.owner), world.catalog.moves[shot.move].id
        self._ends: list[tuple[int, ...]] = []

    def add(self, world: World, shot: Shot, impact: Impact) -> None:
        at, way = (shot.x, shot.y), (shot.dx, shot.dy)
        floor = at if impact.tile == NOBODY else along(at, way, -LONGEST_HOP)
        self._ends.append((*at, *way, impact.body, shot.struck, *floor, shot.reacted))
        world.emit(events.Burst(*self._named, Shape(*at, self._shown, *way)))

    def land(self, world: World) -> None:
        if not self._ends:
            return
        ends, memory, use = np.array(self._ends, dtype_of(Splash)), world.crowd, self._use
        attack = Attack(use, self._hit, (use.x, use.y), ranged=True)
        damage = hits.damage_of(world, use, self._hit)
        strike = crowd_update.aim_strike(world, attack, damage, hits.fills_area(attack))
        spatial.refresh_grid(world)
        singles = splashes.land_splashes(
            ends,
            memory.strike.array,
            world.bodies.array,
            world.cell_heads,
            world.cell_links,
            memory.enemy_defs.array,
            world.status_rows.array,
            memory.status_defs.array,
            memory.reaction_defs.array,
            world.tiles.array,
            (world.width, world.state.tick, self._radius, self._team),
            memory.tallies,
            world.found,
        )
        if strike.reacted:
            crowd_update.take_reactions(world, use)
        for entry in world.found[:singles].tolist() if singles else ():
            number, body = divmod(entry, 1 << splashes.SPLASH_SHIFT)
            x, y, *_ = self._ends[number]
            hits.strike(world, attack._replace(origin=(x, y)), body)
        if self._element:
            self._touch_floor(world, ends)

    def _touch_floor(self, world: World, ends: Any) -> None:
        radius = max(self._shown, PATCH_RADIUS)
        numbers = world.width, radius, on_floor.MARGIN, 1 << self._element
        tiles, triggers = world.tiles.array, world.surface_triggers
        count = splashes.list_reacting(
            ends, tiles, triggers, numbers, world.crowd.queue, world.found
        )
        for number in world.found[:count].tolist() if count else ():
            _, _, dx, dy, _, _, x, y, reacted = self._ends[number]
            use = replace(self._use, x=x, y=y, dx=dx, dy=dy)
            on_floor.touch(world, use, Shape(x, y, radius, dx, dy), known=reacted)
