"""Effects that travel over the floor, and strike each player at most once on their way."""

from typing import Annotated, Final

from msgspec.structs import replace

from riftrune.content.effects.attacks import ALL_BLOCK_HP
from riftrune.content.effects.placing import ahead
from riftrune.sim import blows, events, health, space, statuses, terrain, zones
from riftrune.sim.blows import Attack
from riftrune.sim.definitions import Blow, Effect, StatusId, TileId, Turn
from riftrune.sim.geometry import BY_DEGREE, Shape, Vector, degrees, direction, dot, length
from riftrune.sim.rows import FIRST_OF_CROWD, NOBODY, WALL
from riftrune.sim.state import Use, Zone
from riftrune.sim.units import TILE, Degrees, Length, Number, Speed
from riftrune.sim.world import World

SWEEP_LEAD_DEGREES: Final = 90  # it starts so far before its target, who sees it coming
_PROBE: Final = TILE // 4


class Ring(Effect, frozen=True, kw_only=True, tag="ring"):
    """A wave that runs outward. Its zone's radius is where it is now."""

    turn = Turn.FIELD

    blow: Blow
    radius: Length
    speed: Speed
    cone_degrees: Degrees = 360

    def __post_init__(self) -> None:
        if not self.speed:
            raise ValueError("speed: a ring must move")

    def shape(self, world: World, use: Use) -> Shape:
        return Shape(use.x, use.y, self.radius, use.dx, use.dy, 0, self.cone_degrees)

    def run(self, world: World, use: Use, shape: Shape) -> None:
        zones.open_field(world, self, use, replace(shape, radius=0), self.radius // self.speed)

    def tick(self, world: World, zone: Zone) -> None:
        radius = min(self.radius, zone.shape.radius + self.speed)
        shape = zone.shape = replace(zone.shape, radius=radius)
        way, cosine = (shape.dx, shape.dy), BY_DEGREE[self.cone_degrees // 2][0]
        for fighter in world.state.fighters:
            body = world.bodies.at[fighter.index]
            x, y = body.x - shape.x, body.y - shape.y
            if length(x, y) > radius:
                continue
            if self.cone_degrees == 360 or dot(direction(x, y, way), way) >= cosine:
                _strike_once(world, zone, self.blow, (shape.x, shape.y), fighter.index)
            zone.struck |= 1 << fighter.index  # behind the wave, the floor is safe


class Sweep(Effect, frozen=True, kw_only=True, tag="sweep"):
    """An arm that goes once round its user, clockwise."""

    turn = Turn.FIELD

    blow: Blow
    length: Length
    radius: Length
    frame_degrees: Annotated[int, Number(1, 10)]

    def shape(self, world: World, use: Use) -> Shape:
        return self._arm(use, 0)

    def run(self, world: World, use: Use, shape: Shape) -> None:
        zones.open_field(world, self, use, shape, 360 // self.frame_degrees)

    def tick(self, world: World, zone: Zone) -> None:
        use = zone.use
        zone.shape = self._arm(use, (world.state.tick - zone.born) * self.frame_degrees)
        for index in space.foes_in(world, zone.shape, world.bodies.at[use.body].team):
            _strike_once(world, zone, self.blow, (use.x, use.y), index)

    def _arm(self, use: Use, turned: int) -> Shape:
        way = BY_DEGREE[(degrees(use.dx, use.dy) - SWEEP_LEAD_DEGREES + turned) % 360]
        return Shape(use.x, use.y, self.radius, *way, self.length)


class Rush(Effect, frozen=True, kw_only=True, tag="rush"):
    """The user runs down a lane, of which its zone is the rest. A wall ends that with a crash."""

    turn = Turn.FIELD

    blow: Blow
    length: Length
    overshoot: Length  # past its target
    speed: Speed
    crash: StatusId
    cracks_into: TileId

    def __post_init__(self) -> None:
        if not self.speed:
            raise ValueError("speed: a rush must move")

    def shape(self, world: World, use: Use) -> Shape:
        radius, free = world.bodies.at[use.body].radius, 0
        # It runs along a wall that its target hugs, and not into it.
        x, y = space.room_of(world, use.x, use.y).clamp(ahead(use, use.distance), radius)
        dx, dy = direction(x - use.x, y - use.y, (use.dx, use.dy))
        use, wanted = replace(use, dx=dx, dy=dy), min(self.length, use.distance + self.overshoot)
        while free < wanted and not _walls_at(world, ahead(use, free + _PROBE), radius):
            free += _PROBE
        return Shape(use.x, use.y, radius, use.dx, use.dy, min(free, wanted))

    def run(self, world: World, use: Use, shape: Shape) -> None:
        zones.open_field(world, self, use, shape, shape.length // self.speed + 1)

    def tick(self, world: World, zone: Zone) -> None:
        lane, user = zone.shape, world.bodies.at[zone.use.body]
        stride = min(self.speed, lane.length)
        room = space.room_of(world, lane.x, lane.y)
        x, y = at = room.clamp(replace(lane, length=stride).end, TILE // 2)
        health.place(world, user, at)
        zone.shape = replace(lane, x=x, y=y, length=lane.length - stride)
        for index in space.foes_in(world, Shape(x, y, lane.radius), user.team):
            _strike_once(world, zone, self.blow, at, index)

    def end(self, world: World, zone: Zone) -> None:
        use, nose = zone.use, replace(zone.shape, length=2 * _PROBE).end
        if walls := _walls_at(world, nose, zone.shape.radius):
            lasting = [tile for tile in walls if not world.tiles.at[tile].block_hp]
            terrain.damage_blocks(world, walls, ALL_BLOCK_HP, NOBODY)
            terrain.raise_blocks(world, lasting, self.cracks_into)
            for tile in lasting:
                at = space.centre_of(world, tile)
                world.emit(events.BlockHit(NOBODY, at, self.cracks_into, broke=False))
            statuses.afflict(world, use.body, self.crash, use.body)


def _walls_at(world: World, at: Vector, radius: int) -> list[int]:
    """Those that a body there would run into. One that it only brushes does not count."""
    touched = space.tiles_in(world, Shape(*at, radius), TILE // 3)
    return [tile for tile in touched if world.tiles.at[tile].flags & WALL]


def _strike_once(world: World, zone: Zone, blow: Blow, origin: Vector, index: int) -> None:
    """A blow that is hopped counts as made: nobody lands on what they have just cleared."""
    if index < FIRST_OF_CROWD and not zone.struck >> index & 1:
        zone.struck |= 1 << index
        blows.strike(world, Attack(zone.use, blow, origin, ranged=True), index)
