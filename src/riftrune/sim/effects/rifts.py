"""Effects that open the floor, and that drag the crowd into it."""

from collections.abc import Iterable
from typing import Annotated, Any, Final

import numpy as np
from msgspec import field

from riftrune.engine.files.schema import Number
from riftrune.sim import spatial, terrain
from riftrune.sim.combat import health, hits, zones
from riftrune.sim.combat.effect_hooks import EffectHooks
from riftrune.sim.definitions.moves import Effect, HitDef, RunOrder
from riftrune.sim.effects import placement
from riftrune.sim.effects.attacks import RIPPLE_FRAMES
from riftrune.sim.geometry import Shape, distance_between
from riftrune.sim.rows import ALIVE, CRUMBLING, FIRST_OF_CROWD, FOOTING, WALL
from riftrune.sim.state import MoveInstance, Zone
from riftrune.sim.units import FPS, ONE, TILE, Degrees, Frames, Length
from riftrune.sim.world import Attack, World

BreakFrames = Annotated[int, Number(0, 10 * FPS)]

SPARED_GROUND: Final = TILE * 7 // 4  # around each fighter
MOST_TILES: Final = 240  # that one shape opens
MOST_HOLES: Final = 48  # that an undertow chooses from
UNDERTOW_PULSE_FRAMES: Final = 12


def open_floor(
    world: World, use: MoveInstance, shape: Shape, frames: int, tiles: Iterable[int] | None = None
) -> None:
    """Break the tiles of a shape in a ripple from its origin, but none near a fighter."""
    player, fighters = health.player_of(world, use.body), world.state.fighters
    bodies = [world.bodies.at[fighter.index] for fighter in fighters]
    spared = [(body.x, body.y) for body in bodies if body.traits & ALIVE]
    listed = spatial.tiles_in(world, shape) if tiles is None else tiles
    centres = {tile: spatial.centre_of(world, tile) for tile in listed}
    gaps = {tile: distance_between(at, (shape.x, shape.y)) for tile, at in centres.items()}
    for tile in sorted(gaps, key=gaps.__getitem__)[:MOST_TILES]:
        if all(distance_between(centres[tile], at) > SPARED_GROUND for at in spared):
            delay = gaps[tile] * RIPPLE_FRAMES // TILE
            terrain.break_ground_in(world, tile, player, frames + delay, use.move)


class Tear(Effect, EffectHooks, frozen=True, kw_only=True, tag="tear"):
    """Strikes and opens a circle, a cone, a line or a fan of lines. Bonuses widen no line."""

    hit: HitDef = field(name="blow")
    radius: Length
    rim: Length = 0  # only so much of a circle's or a cone's outer edge opens
    length: Length = 0
    cone_degrees: Degrees = 360
    offset: Length = 0
    count: placement.Copies = 1
    fan_degrees: Degrees = 0
    break_frames: BreakFrames = 20

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        x, y = placement.ahead(use, self.offset)
        radius = self.radius if self.length else placement.radius_of(world, use, self.radius)
        span = placement.radius_of(world, use, self.length)
        rim = placement.grown(world, use, self.rim)
        for way in placement.fan(world, use, self.count, self.fan_degrees):
            part = Shape(x, y, radius, *way, span, self.cone_degrees)
            placement.show(world, use, part)
            enemies = spatial.rows_in(world, part, world.bodies.at[use.body].team)
            hits.strike_all(world, Attack(use, self.hit, (x, y), ranged=True), enemies)
            tiles = spatial.tiles_in(world, part)
            if rim:
                inner = set(spatial.tiles_in(world, Shape(x, y, max(0, radius - rim))))
                tiles = [tile for tile in tiles if tile not in inner]
            open_floor(world, use, part, self.break_frames, tiles)


class Undertow(Effect, EffectHooks, frozen=True, kw_only=True, tag="undertow"):
    """A field that strikes the enemies in it, and drags the crowd to its nearest holes."""

    order = RunOrder.FIELD

    hit: HitDef = field(name="blow")
    radius: Length
    frames: Frames
    drag: Annotated[int, Number(0, 8, TILE)]  # on each pulse
    length: Length = 0
    offset: Length = 0

    def shape(self, world: World, use: MoveInstance) -> Shape:
        radius, span = (placement.radius_of(world, use, one) for one in (self.radius, self.length))
        return Shape(*placement.ahead(use, self.offset), radius, use.dx, use.dy, span)

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        if zones.has_room(world, use.body):
            zones.open_field(world, self, use, shape, self.frames)

    def tick(self, world: World, zone: Zone) -> None:
        if (world.state.tick - zone.born) % UNDERTOW_PULSE_FRAMES:
            return
        use, shape = zone.source, zone.shape
        enemies = spatial.rows_in(world, shape, world.bodies.at[use.body].team)
        hits.strike_all(world, Attack(use, self.hit, (shape.x, shape.y), ranged=True), enemies)
        crowd, holes = enemies[enemies >= FIRST_OF_CROWD], _holes_in(world, shape)
        if len(crowd) and len(holes):
            self._drag(world, use, crowd, holes)

    def _drag(self, world: World, use: MoveInstance, crowd: Any, holes: Any) -> None:
        bodies = world.bodies.array
        rows, columns = np.divmod(holes, world.width)
        x = columns * TILE + TILE // 2 - bodies["x"][crowd, None]
        y = rows * TILE + TILE // 2 - bodies["y"][crowd, None]
        nearest = np.arange(len(crowd)), (x * x + y * y).argmin(axis=1)
        x, y = x[nearest], y[nearest]
        gap = np.maximum(abs(x), abs(y)) + np.minimum(abs(x), abs(y)) * 3 // 8 + 1
        taken = world.crowd.enemy_defs.array["push_taken"][bodies["kind"][crowd]]
        slide = np.minimum(self.drag * taken // ONE, gap + TILE // 2)
        bodies["push_x"][crowd], bodies["push_y"][crowd] = x * slide // gap, y * slide // gap
        bodies["pusher"][crowd], bodies["push_move"][crowd] = use.body, use.move


def _holes_in(world: World, shape: Shape) -> Any:
    """Some of the tiles that are gone, or about to go."""
    tiles = np.array(spatial.tiles_in(world, shape), np.int64)
    flags = world.tiles.array["flags"][tiles]
    holes = tiles[(flags & (FOOTING | WALL) == 0) | (flags & CRUMBLING != 0)]
    return holes[:: len(holes) // MOST_HOLES + 1]
