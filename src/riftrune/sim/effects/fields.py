"""Effects that stay on the floor for a while, such as clouds, walls, decoys and traps."""

from functools import lru_cache
from typing import Annotated, Final

from msgspec import field
from msgspec.structs import replace

from riftrune.engine.files.schema import Number
from riftrune.sim import spatial, terrain
from riftrune.sim.combat import health, hits, targeting, zones
from riftrune.sim.combat.effect_hooks import EffectHooks
from riftrune.sim.crowd import spawns
from riftrune.sim.definitions.moves import Effect, HitDef, RunOrder
from riftrune.sim.definitions.tiles import SurfaceId, TileId
from riftrune.sim.effects import placement
from riftrune.sim.effects.aid import heal_crowd
from riftrune.sim.elements import on_floor, surfaces
from riftrune.sim.geometry import Shape, along
from riftrune.sim.kernels.bodies import PULSE_FRAMES
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, FOOTING, NOBODY, WALL
from riftrune.sim.state import MoveInstance, Zone
from riftrune.sim.units import FPS, ONE, PX, TILE, Amount, Degrees, Frames, Length, scale
from riftrune.sim.world import Attack, World

# Half a tile's diagonal: a line this thick has no gap at any angle.
_TIGHT: Final = TILE * 71 // 100
TRAP_CHECK_FRAMES: Final = 4


class Cloud(Effect, EffectHooks, frozen=True, kw_only=True, tag="cloud"):
    """Blocks sight and locks."""

    order = RunOrder.FIELD

    radius: Length
    range: Length
    frames: Frames

    def shape(self, world: World, use: MoveInstance) -> Shape:
        at = placement.toward_target(use, self.range, self.range)
        return Shape(*at, placement.radius_of(world, use, self.radius))

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        if use.body < FIRST_OF_CROWD or zones.has_room(world, use.body):
            zones.open_field(world, self, use, shape, self.frames).opaque = True
            placement.show(world, use, shape)


class Coat(Effect, EffectHooks, frozen=True, kw_only=True, tag="coat"):
    """Covers a circle of floor with a surface."""

    order = RunOrder.FIELD

    surface: SurfaceId
    radius: Annotated[int, Number(0, 8, TILE)]
    range: Length = 0

    def shape(self, world: World, use: MoveInstance) -> Shape:
        at = placement.toward_target(use, self.range, self.range)
        return Shape(*at, placement.radius_of(world, use, self.radius))

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        surfaces.lay(world, spatial.tiles_in(world, shape), self.surface, use.body)
        if len(world.catalog.moves[use.move].effects) == 1:  # or another shows the move
            placement.show(world, use, shape)


class HealField(Effect, EffectHooks, frozen=True, kw_only=True, tag="heal_field"):
    """Heals the user's team until the user makes another. A creature's ends with its death."""

    order = RunOrder.FIELD

    radius: Length
    hp_per_second: Amount
    pause_frames: Frames  # after being hurt

    def shape(self, world: World, use: MoveInstance) -> Shape:
        return Shape(use.x, use.y, placement.radius_of(world, use, self.radius))

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        number = world.catalog.effect_number(self)
        for zone in world.state.zones:
            if zone.effect == number and zone.source.body == use.body:
                zone.until = world.state.tick
        if use.body < FIRST_OF_CROWD or zones.has_room(world, use.body):
            zones.open_field(world, self, use, shape, zones.FOREVER)
            placement.show(world, use, shape)

    def tick(self, world: World, zone: Zone) -> None:
        tick = world.state.tick
        if not (world.fighter_of(zone.source.body) or zones.has_user(world, zone)):
            zone.until = tick
            return
        if (tick - zone.born) % PULSE_FRAMES or tick == zone.born:
            return
        team = world.bodies.at[zone.source.body].team
        inside = spatial.rows_in(world, zone.shape)
        pulse = scale(self.hp_per_second, PULSE_FRAMES, FPS)
        for index in inside[inside < FIRST_OF_CROWD].tolist():
            body = world.bodies.at[index]
            if body.team == team and tick - body.hurt_tick > self.pause_frames:
                health.heal(world, index, pulse, zone.source.body)
        if health.player_of(world, zone.source.body) == NOBODY:
            crowd = inside[inside >= FIRST_OF_CROWD]
            hurt_ticks = world.bodies.array["hurt_tick"][crowd]
            heal_crowd(world, crowd[tick - hurt_ticks > self.pause_frames], pulse)


class Wall(Effect, EffectHooks, frozen=True, kw_only=True, tag="wall"):
    """Raises a row of blocks across the aim, on the free ground there."""

    order = RunOrder.FIELD

    block: TileId
    length: Length
    offset: Length

    def shape(self, world: World, use: MoveInstance) -> Shape:
        dx, dy = -use.dy, use.dx
        # Spawns lie on the corners of tiles: a nudge picks the same tile seen from either side.
        x, y = placement.ahead(use, self.offset + PX)
        x, y = spatial.centre_of(world, spatial.tile_at(world, *along((x, y), (dx, dy), PX)))
        span = max(0, placement.grown(world, use, self.length) - TILE)
        back = span // (2 * TILE) * TILE
        return Shape(x - scale(dx, back), y - scale(dy, back), _TIGHT, dx, dy, span)

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        free = [
            tile
            for tile in spatial.tiles_in(world, shape)
            if world.tiles.at[tile].flags & (FOOTING | WALL) == FOOTING
            and not spatial.bodies_in(world, Shape(*spatial.centre_of(world, tile), TILE // 2))
        ]
        terrain.raise_blocks(world, free, self.block)
        placement.show(world, use, shape)


class Decoy(Effect, EffectHooks, frozen=True, kw_only=True, tag="decoy"):
    """A double that mirrors the user's steps and takes over every lock on them.

    Its `hp` counts against creatures only: any damage from a fighter ends it.
    """

    order = RunOrder.FIELD
    needs_user = True

    hp: Amount
    offset: Length
    frames: Frames

    def shape(self, world: World, use: MoveInstance) -> Shape:
        radius = world.bodies.at[use.body].radius
        distance = max(0, placement.until_wall(world, use, self.offset + radius) - radius)
        return Shape(*placement.ahead(use, distance), radius, use.dx, use.dy)

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        kind = world.bodies.at[use.body].kind
        double = spawns.spawn_in_field(world, use.body, shape, max(1, self.hp), kind)
        if double == NOBODY:
            return
        frames = placement.with_perfect_bonus(world, use, self.frames)
        zones.open_field(world, self, use, shape, frames).body = double
        placement.show(world, use, shape)
        for fighter in world.state.fighters:
            if fighter.target == use.body:
                targeting.lock(world, fighter, double)

    def tick(self, world: World, zone: Zone) -> None:
        user, double = world.bodies.at[zone.source.body], world.bodies.at[zone.body]
        is_struck = double.hp < double.max_hp and world.fighter_of(double.attacker)
        is_gone = is_struck or zone.body in world.dying or not double.traits & ALIVE
        if is_gone or not zones.has_user(world, zone):
            zone.until = world.state.tick
            return
        dx, dy = zone.source.dx, zone.source.dy
        double.step_x, double.step_y = _mirror(dx, dy, user.step_x, user.step_y)
        double.face_x, double.face_y = _mirror_facing(dx, dy, user.face_x, user.face_y)

    def end(self, world: World, zone: Zone) -> None:
        health.kill(world, zone.body)


@lru_cache(maxsize=256)
def _mirror(dx: int, dy: int, x: int, y: int) -> tuple[int, int]:
    """Reflect a vector in the line along which the spell was aimed."""
    along = 2 * (x * dx + y * dy)
    return scale(dx, along, ONE * ONE) - x, scale(dy, along, ONE * ONE) - y


@lru_cache(maxsize=256)
def _mirror_facing(dx: int, dy: int, x: int, y: int) -> tuple[int, int]:
    """A facing in the crowd is only roughly a unit long, so a part of its image can be longer."""
    x, y = _mirror(dx, dy, x, y)
    return min(max(x, -ONE), ONE), min(max(y, -ONE), ONE)


class Hazard(Effect, EffectHooks, frozen=True, kw_only=True, tag="hazard"):
    """A field that strikes the enemies in it again and again."""

    order = RunOrder.FIELD

    hit: HitDef = field(name="blow")
    radius: Length
    frames: Frames
    pulse_frames: Frames = 30
    cone_degrees: Degrees = 360
    offset: Length = 0
    range: Length = 0
    follows: bool = False  # its user

    def __post_init__(self) -> None:
        if not self.pulse_frames:
            raise ValueError("pulse_frames: must be 1 or more")

    def shape(self, world: World, use: MoveInstance) -> Shape:
        at = placement.toward_target(use, self.range, self.offset)
        return Shape(
            *at, placement.radius_of(world, use, self.radius), use.dx, use.dy, 0, self.cone_degrees
        )

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        if zones.has_room(world, use.body) or (self.follows and use.body < FIRST_OF_CROWD):
            zones.open_field(world, self, use, shape, self.frames)

    def tick(self, world: World, zone: Zone) -> None:
        user = world.bodies.at[zone.source.body]
        if self.follows and zones.has_user(world, zone):
            zone.shape = replace(zone.shape, x=user.x, y=user.y)
        if (world.state.tick - zone.born) % self.pulse_frames == 0:
            attack = Attack(zone.source, self.hit, (zone.shape.x, zone.shape.y), ranged=True)
            hits.strike_all(world, attack, spatial.rows_in(world, zone.shape, user.team))
            on_floor.touch(world, zone.source, zone.shape)


class ProximityTrap(Effect, EffectHooks, frozen=True, kw_only=True, tag="trap"):
    """Waits until an enemy comes within `trigger_radius`, and then strikes all within `radius`."""

    order = RunOrder.FIELD

    hit: HitDef = field(name="blow")
    radius: Length
    trigger_radius: Length
    frames: Frames

    def shape(self, world: World, use: MoveInstance) -> Shape:
        return Shape(use.x, use.y, self.trigger_radius)

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        if zones.has_room(world, use.body):
            zones.open_field(world, self, use, shape, self.frames)

    def tick(self, world: World, zone: Zone) -> None:
        use, team = zone.source, world.bodies.at[zone.source.body].team
        if world.state.tick % TRAP_CHECK_FRAMES or not spatial.bodies_in(world, zone.shape, team):
            return
        zone.until = world.state.tick
        shape = replace(zone.shape, radius=placement.radius_of(world, use, self.radius))
        placement.show(world, use, shape)
        attack = Attack(use, self.hit, (shape.x, shape.y), ranged=True)
        hits.strike_all(world, attack, spatial.rows_in(world, shape, team))
        on_floor.touch(world, use, shape)
