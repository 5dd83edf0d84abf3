"""Fields that move, and strike the enemies in them on each pulse."""

from typing import Annotated, Final, Literal

import numpy as np
from msgspec import field
from msgspec.structs import replace

from riftrune.engine.files.schema import Number
from riftrune.sim import spatial
from riftrune.sim.combat import hits, projectiles, zones
from riftrune.sim.combat.effect_hooks import EffectHooks
from riftrune.sim.definitions.moves import Effect, HitDef, RunOrder
from riftrune.sim.definitions.tiles import SurfaceId
from riftrune.sim.effects import placement
from riftrune.sim.effects.doubles import decoy_zone_of
from riftrune.sim.effects.rifts import BreakFrames, open_floor
from riftrune.sim.elements import on_floor, surfaces
from riftrune.sim.geometry import BY_DEGREE, Shape, Vector, along, degrees, direction, length
from riftrune.sim.state import MoveInstance, Zone
from riftrune.sim.units import ONE, TILE, Degrees, Frames, Length, Speed, scale
from riftrune.sim.world import Attack, World

_PulseFrames = Annotated[int, Number(4, 600)]

HUNTING_RANGE: Final = 10 * TILE
LONGEST_TETHER: Final = 24 * TILE
_FAR: Final = 40 * TILE  # from there, a push has nearly the same direction for all


class Drift(Effect, EffectHooks, frozen=True, kw_only=True, tag="drift"):
    """Circles, or bars that lie across their way, which travel over the floor."""

    order = RunOrder.FIELD

    hit: HitDef = field(name="blow")
    radius: Length
    frames: Frames
    pulse_frames: _PulseFrames = 12
    stops_shots: bool = False
    surface: SurfaceId | None = None
    speed: Speed = 0
    course: Literal["ahead", "back_again", "hunt"] = "ahead"
    width: Length = 0  # of a bar
    offset: Length = 0
    count: placement.Copies = 1
    fan_degrees: Degrees = 0
    swells: Annotated[int, Number(1, 4, ONE)] = ONE  # its radius at the end, as a factor
    shoves: bool = False  # it pushes the way that it travels, and not from its middle
    splash: Length = 0  # it waits for an enemy, strikes all so near, and ends
    break_frames: BreakFrames = 0  # it opens the floor, and bonuses do not widen it

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        for dx, dy in placement.fan(world, use, self.count, self.fan_degrees):
            x, y = _inside(world, use, along((use.x, use.y), (dx, dy), self.offset))
            copy = replace(use, x=x, y=y, dx=dx, dy=dy)
            _open(self, world, copy, self._shape_at(world, copy, 0))

    def tick(self, world: World, zone: Zone) -> None:
        """Its zone's `source` is where it is now, and the way that it travels."""
        use, age = zone.source, world.state.tick - zone.born
        is_pulse = _is_pulse(self, world, zone)
        if self.speed:
            dx, dy = self._way(world, zone, is_pulse)
            x, y = _inside(world, use, along((use.x, use.y), (dx, dy), self.speed))
            use = zone.source = replace(use, x=x, y=y, dx=dx, dy=dy)
            zone.shape = self._shape_at(world, use, age)
        _stop_shots(self, world, zone)
        if not is_pulse or (self.splash and not self._bursts(world, zone)):
            return
        _strike(self, world, zone, placement.ahead(use, -_FAR if self.shoves else 0))
        if self.break_frames:
            open_floor(world, use, zone.shape, self.break_frames)

    def _way(self, world: World, zone: Zone, is_pulse: bool) -> Vector:
        use, user = zone.source, world.bodies.at[zone.source.body]
        way = use.dx, use.dy
        if self.course == "back_again" and 2 * (world.state.tick - zone.born) > self.frames:
            if length(user.x - use.x, user.y - use.y) < TILE:
                zone.until = world.state.tick
            return direction(user.x - use.x, user.y - use.y, way)
        if self.course == "hunt" and is_pulse and world.state.tick > zone.born:
            # It looks ahead, so that it neither circles on the spot nor joins its copies.
            ahead = _inside(world, use, placement.ahead(use, 2 * TILE))
            for enemy in spatial.nearest_enemies(world, ahead, HUNTING_RANGE, user.team, 1):
                body = world.bodies.at[enemy]
                return direction(body.x - use.x, body.y - use.y, way)
        return way

    def _bursts(self, world: World, zone: Zone) -> bool:
        use = zone.source
        if not len(spatial.rows_in(world, zone.shape, world.bodies.at[use.body].team)):
            return False
        zone.until = world.state.tick
        zone.shape = replace(zone.shape, radius=placement.radius_of(world, use, self.splash))
        placement.show(world, use, zone.shape)
        return True

    def _shape_at(self, world: World, use: MoveInstance, age: int) -> Shape:
        radius = scale(self.radius, ONE + (self.swells - ONE) * age // max(1, self.frames))
        if not self.width:
            radius = radius if self.break_frames else placement.radius_of(world, use, radius)
            return Shape(use.x, use.y, radius, use.dx, use.dy)
        across, width = (-use.dy, use.dx), placement.radius_of(world, use, self.width)
        return Shape(*along((use.x, use.y), across, -width // 2), radius, *across, width)


class Rotor(Effect, EffectHooks, frozen=True, kw_only=True, tag="rotor"):
    """Evenly spaced arms, or circles without a `length`, that turn about a pivot."""

    order = RunOrder.FIELD

    hit: HitDef = field(name="blow")
    radius: Length
    frames: Frames
    pulse_frames: _PulseFrames = 12
    stops_shots: bool = False
    surface: SurfaceId | None = None
    length: Length = 0
    gap: Length = 0  # from the pivot
    count: placement.Copies = 1
    frame_degrees: Annotated[int, Number(0, 20)] = 0
    pivot: Literal["place", "user", "facing"] = "place"  # "facing" also turns as its user does
    offset: Length = 0

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        x, y = _inside(world, use, placement.ahead(use, self.offset))
        for dx, dy in placement.fan(world, use, self.count, 360):
            copy = replace(use, x=x, y=y, dx=dx, dy=dy)
            _open(self, world, copy, self._arm(world, copy))

    def tick(self, world: World, zone: Zone) -> None:
        use, user = zone.source, world.bodies.at[zone.source.body]
        angle, turn = degrees(use.dx, use.dy), self.frame_degrees
        if self.pivot == "facing":
            wanted = (degrees(user.face_x, user.face_y) - angle + 180) % 360 - 180
            turn = min(max(wanted, -turn), turn)
        dx, dy = BY_DEGREE[(angle + turn) % 360] if turn else (use.dx, use.dy)
        x, y = (use.x, use.y) if self.pivot == "place" else (user.x, user.y)
        zone.source = replace(use, x=x, y=y, dx=dx, dy=dy)
        zone.shape = self._arm(world, zone.source)
        _stop_shots(self, world, zone)
        if _is_pulse(self, world, zone):
            _strike(self, world, zone, (x, y))

    def _arm(self, world: World, use: MoveInstance) -> Shape:
        radius = placement.radius_of(world, use, self.radius)
        span = placement.radius_of(world, use, self.length)
        return Shape(*placement.ahead(use, self.gap), radius, use.dx, use.dy, span)


class Tether(Effect, EffectHooks, frozen=True, kw_only=True, tag="tether"):
    """A line from a place, or from the user's decoy, to wherever the user goes."""

    order = RunOrder.FIELD

    hit: HitDef = field(name="blow")
    radius: Length
    frames: Frames
    pulse_frames: _PulseFrames = 12
    stops_shots: bool = False
    surface: SurfaceId | None = None
    anchor: Literal["place", "decoy"] = "place"
    offset: Length = 0

    def shape(self, world: World, use: MoveInstance) -> Shape:
        at = _inside(world, use, placement.ahead(use, self.offset))
        return Shape(*at, placement.radius_of(world, use, self.radius), use.dx, use.dy)

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        _open(self, world, use, shape)

    def tick(self, world: World, zone: Zone) -> None:
        user, x, y = world.bodies.at[zone.source.body], zone.shape.x, zone.shape.y
        if self.anchor == "decoy" and (decoy := decoy_zone_of(world, zone.source.body)):
            x, y = world.bodies.at[decoy.body].x, world.bodies.at[decoy.body].y
        span = length(user.x - x, user.y - y)
        if span > LONGEST_TETHER or not zones.has_user(world, zone):
            zone.until = world.state.tick
            return
        zone.shape = Shape(x, y, zone.shape.radius, *direction(user.x - x, user.y - y), span)
        _stop_shots(self, world, zone)
        if _is_pulse(self, world, zone):
            _strike(self, world, zone, (user.x, user.y))


def _inside(world: World, use: MoveInstance, at: Vector) -> Vector:
    return spatial.floor_of(world, use.x, use.y).clamp(at, TILE // 2)


_Field = Drift | Rotor | Tether


def _open(effect: _Field, world: World, use: MoveInstance, shape: Shape) -> None:
    if zones.has_room(world, use.body):
        zones.open_field(world, effect, use, shape, effect.frames)


def _is_pulse(effect: _Field, world: World, zone: Zone) -> bool:
    return (world.state.tick - zone.born) % effect.pulse_frames == 0


def _strike(effect: _Field, world: World, zone: Zone, origin: Vector) -> None:
    use, shape = zone.source, zone.shape
    enemies = spatial.rows_in(world, shape, world.bodies.at[use.body].team)
    hits.strike_all(world, Attack(use, effect.hit, origin, ranged=True), enemies)
    on_floor.touch(world, use, shape)
    if effect.surface:
        surfaces.lay(world, spatial.tiles_in(world, shape), effect.surface, use.body)


def _stop_shots(effect: _Field, world: World, zone: Zone) -> None:
    if not (effect.stops_shots and world.state.shot_count):
        return
    shots, shape = world.shots.array[: world.state.shot_count], zone.shape
    is_hostile = shots["team"] != world.bodies.at[zone.source.body].team
    if not np.count_nonzero(is_hostile):
        return
    x, y = shots["x"] - shape.x, shots["y"] - shape.y
    ahead = np.minimum(np.maximum((x * shape.dx + y * shape.dy) // ONE, 0), shape.length)
    x, y = x - shape.dx * ahead // ONE, y - shape.dy * ahead // ONE
    is_inside = x * x + y * y <= (shape.radius + shots["radius"]) ** 2
    projectiles.remove(world, (is_inside & is_hostile).nonzero()[0].tolist())
