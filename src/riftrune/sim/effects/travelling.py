"""Effects that travel over the floor, and strike each enemy at most once on their way."""

from typing import Annotated, Any, Final

import numpy as np
from msgspec import field
from msgspec.structs import replace

from riftrune.engine.files.schema import Number
from riftrune.sim import events, geometry, spatial, terrain
from riftrune.sim.combat import health, hits, statuses, zones
from riftrune.sim.combat.effect_hooks import EffectHooks
from riftrune.sim.definitions.moves import Effect, HitDef, RunOrder
from riftrune.sim.definitions.statuses import StatusId
from riftrune.sim.definitions.tiles import TileId
from riftrune.sim.effects.attacks import ALL_BLOCK_HP
from riftrune.sim.effects.placement import ahead, clear_run, reach_of
from riftrune.sim.elements import on_floor
from riftrune.sim.geometry import Shape, Vector, degrees, direction, dot, length
from riftrune.sim.rows import DOOR, FALLING, NOBODY, STEADY, WALL
from riftrune.sim.state import MoveInstance, Zone
from riftrune.sim.units import TILE, Degrees, Length, Speed
from riftrune.sim.world import Attack, World

SWEEP_LEAD_DEGREES: Final = 90  # it starts so far before its target, who sees it coming
_PROBE: Final = TILE // 4
_OFF_LANE: Final = 4 * TILE  # a user who is so far from where a rush left them was taken away


class Ring(Effect, EffectHooks, frozen=True, kw_only=True, tag="ring"):
    """A wave that runs outward. Its zone's radius is where it is now."""

    order = RunOrder.FIELD

    hit: HitDef = field(name="blow")
    radius: Length
    speed: Speed
    cone_degrees: Degrees = 360

    def __post_init__(self) -> None:
        if not self.speed:
            raise ValueError("speed: a ring must move")

    def shape(self, world: World, use: MoveInstance) -> Shape:
        radius = reach_of(world, use, self.radius)
        return Shape(use.x, use.y, radius, use.dx, use.dy, 0, self.cone_degrees)

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        frames = max(1, shape.radius // self.speed)
        zones.open_field(world, self, use, replace(shape, radius=0), frames)

    def tick(self, world: World, zone: Zone) -> None:
        radius = min(reach_of(world, zone.source, self.radius), zone.shape.radius + self.speed)
        shape = zone.shape = replace(zone.shape, radius=radius)
        team = world.bodies.at[zone.source.body].team
        near = spatial.rows_in(world, replace(shape, cone_degrees=360), team)
        # Behind the wave the floor is safe, so those beside its cone count as struck too.
        passed = zones.mark_struck(zone, near[self._has_reached(world, shape, near)])
        if len(passed) and self.cone_degrees < 360:
            passed = passed[self._is_in_cone(world, shape, passed)]
        _strike(world, zone, self.hit, (shape.x, shape.y), passed)

    def end(self, world: World, zone: Zone) -> None:
        on_floor.touch(world, zone.source, zone.shape)

    def _has_reached(self, world: World, wave: Shape, rows: Any) -> Any:
        """A hop is timed by a fighter's centre. All others are reached at their edge."""
        x, y = world.bodies.array["x"][rows] - wave.x, world.bodies.array["y"][rows] - wave.y
        return (rows >= len(world.state.fighters)) | (x * x + y * y < (wave.radius + 1) ** 2)

    def _is_in_cone(self, world: World, wave: Shape, rows: Any) -> Any:
        """Likewise, a fighter counts by their centre."""
        is_in, way = np.isin(rows, spatial.rows_in(world, wave)), (wave.dx, wave.dy)
        for place in (rows < len(world.state.fighters)).nonzero()[0].tolist():
            body = world.bodies.at[rows[place]]
            outward = direction(body.x - wave.x, body.y - wave.y, way)
            is_in[place] = dot(outward, way) >= geometry.BY_DEGREE[self.cone_degrees // 2][0]
        return is_in


class Sweep(Effect, EffectHooks, frozen=True, kw_only=True, tag="sweep"):
    """An arm that goes once round its user, clockwise."""

    order = RunOrder.FIELD

    hit: HitDef = field(name="blow")
    length: Length
    radius: Length
    frame_degrees: Annotated[int, Number(1, 10)]

    def shape(self, world: World, use: MoveInstance) -> Shape:
        return self._arm(world, use, 0)

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        zones.open_field(world, self, use, shape, 360 // self.frame_degrees)

    def tick(self, world: World, zone: Zone) -> None:
        use = zone.source
        zone.shape = self._arm(world, use, (world.state.tick - zone.born) * self.frame_degrees)
        enemies = spatial.rows_in(world, zone.shape, world.bodies.at[use.body].team)
        _strike(world, zone, self.hit, (use.x, use.y), zones.mark_struck(zone, enemies))

    def _arm(self, world: World, use: MoveInstance, turned: int) -> Shape:
        way = geometry.BY_DEGREE[(degrees(use.dx, use.dy) - SWEEP_LEAD_DEGREES + turned) % 360]
        return Shape(use.x, use.y, self.radius, *way, reach_of(world, use, self.length))


class Rush(Effect, EffectHooks, frozen=True, kw_only=True, tag="rush"):
    """The user charges down a lane, and crashes if it meets a wall. The zone is the lane ahead."""

    order = RunOrder.FIELD
    needs_user = True

    hit: HitDef = field(name="blow")
    length: Length
    overshoot: Length  # past its target
    speed: Speed
    crash: StatusId
    cracks_into: TileId

    def __post_init__(self) -> None:
        if not self.speed:
            raise ValueError("speed: a rush must move")

    def shape(self, world: World, use: MoveInstance) -> Shape:
        user, free = world.bodies.at[use.body], 0
        radius, wanted = user.radius, reach_of(world, use, self.length)
        if use.distance:
            # It runs along a wall that its target hugs, and not into it.
            x, y = spatial.room_of(world, use.x, use.y).clamp(ahead(use, use.distance), radius)
            dx, dy = direction(x - use.x, y - use.y, (use.dx, use.dy))
            use, wanted = replace(use, dx=dx, dy=dy), min(wanted, use.distance + self.overshoot)
        if not user.traits & STEADY:  # a boss strides over holes
            wanted = clear_run(world, use, wanted)
        while free < wanted and not _walls_at(world, ahead(use, free + _PROBE), radius):
            free += _PROBE
        return Shape(use.x, use.y, radius, use.dx, use.dy, min(free, wanted))

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        user = world.bodies.at[use.body]
        if (user.x, user.y) != (shape.x, shape.y) and not user.traits & STEADY:
            # They have walked on since the lane was marked.
            shape = self.shape(world, replace(use, x=user.x, y=user.y, level=user.level))
        zones.open_field(world, self, use, shape, shape.length // self.speed + 1)

    def tick(self, world: World, zone: Zone) -> None:
        lane, user = zone.shape, world.bodies.at[zone.source.body]
        if not _is_in_lane(world, zone):
            zone.until = world.state.tick
            return
        stride = min(self.speed, lane.length)
        room = spatial.room_of(world, lane.x, lane.y)
        x, y = at = room.clamp(replace(lane, length=stride).end, TILE // 2)
        health.place(world, user, at)
        zone.shape = replace(lane, x=x, y=y, length=lane.length - stride)
        # A stride that is longer than the user is wide must not jump over anyone.
        covered = replace(lane, length=stride) if stride > lane.radius else Shape(x, y, lane.radius)
        enemies = spatial.rows_in(world, covered, user.team)
        _strike(world, zone, self.hit, at, zones.mark_struck(zone, enemies))

    def end(self, world: World, zone: Zone) -> None:
        use, nose = zone.source, replace(zone.shape, length=2 * _PROBE).end
        if _is_in_lane(world, zone) and (walls := _walls_at(world, nose, zone.shape.radius)):
            tiles = world.tiles.at
            lasting = [n for n in walls if not (tiles[n].block_hp or tiles[n].flags & DOOR)]
            terrain.damage_blocks(world, walls, ALL_BLOCK_HP, NOBODY)
            terrain.raise_blocks(world, lasting, self.cracks_into)
            for tile in lasting:
                at = spatial.centre_of(world, tile)
                world.emit(events.BlockHit(NOBODY, at, self.cracks_into, broke=False))
            statuses.apply(world, use.body, self.crash, use.body)


def _is_in_lane(world: World, zone: Zone) -> bool:
    user, lane = world.bodies.at[zone.source.body], zone.shape
    is_near = length(user.x - lane.x, user.y - lane.y) < _OFF_LANE
    return is_near and zones.has_user(world, zone) and not user.traits & FALLING


def _walls_at(world: World, at: Vector, radius: int) -> list[int]:
    """Those that a body there would run into. One that it only brushes does not count."""
    touched = spatial.tiles_in(world, Shape(*at, radius), TILE // 3)
    return [tile for tile in touched if world.tiles.at[tile].flags & WALL]


def _strike(world: World, zone: Zone, hit: HitDef, origin: Vector, enemies: Any) -> None:
    """An enemy who hops over the hit still counts as struck, and so lands safely."""
    hits.strike_all(world, Attack(zone.source, hit, origin, ranged=True), enemies)
