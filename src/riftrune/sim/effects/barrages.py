"""Fields that strike one spot after another: by a pattern, or wherever an enemy has died."""

from typing import Annotated, Any, Final, Literal

from msgspec import field
from msgspec.structs import replace

from riftrune.engine.files.schema import Number
from riftrune.sim import spatial
from riftrune.sim.combat import health, hits, reports, zones
from riftrune.sim.combat.effect_hooks import EffectHooks
from riftrune.sim.combat.stat_sources import growth_of
from riftrune.sim.definitions.moves import Effect, HitDef, RunOrder
from riftrune.sim.definitions.tiles import SurfaceId
from riftrune.sim.effects import placement
from riftrune.sim.effects.rifts import BreakFrames, open_floor
from riftrune.sim.elements import on_floor, surfaces
from riftrune.sim.geometry import BY_DEGREE, Shape, Vector, along, degrees, direction, length
from riftrune.sim.rows import FIRST_OF_CROWD
from riftrune.sim.state import MoveInstance, Zone
from riftrune.sim.units import ONE, TILE, Amount, Frames, Length, Share
from riftrune.sim.world import Attack, World

LETHAL: Final = 1_000_000 * ONE
TRAIL_GAP: Final = TILE  # behind the user
STRONGEST: Final = 4  # enemies, who are struck in turn
HARVEST_PULSE_FRAMES: Final = 10
MOST_CORPSES: Final = 16  # that a harvest looks at on one pulse


class Barrage(Effect, EffectHooks, frozen=True, kw_only=True, tag="barrage"):
    """Strikes `count` spots, one after another."""

    order = RunOrder.FIELD

    hit: HitDef = field(name="blow")
    radius: Length  # of each strike
    reach: Length  # of the field
    offset: Length = 0
    range: Length = 0
    follows: bool = False  # its user
    surface: SurfaceId | None = None
    pattern: Literal["line", "ring", "trail", "enemies", "strongest", "farthest"]
    count: Annotated[int, Number(1, 64)]
    every_frames: Annotated[int, Number(2, 600)]
    beam: bool = False  # each strike is a line, from the field's centre to the spot
    break_frames: BreakFrames = 0  # each opens the floor in half its radius
    executes: Share = 0  # each kills those of the crowd whom it leaves with less of their health

    def shape(self, world: World, use: MoveInstance) -> Shape:
        return _field(self, world, use)

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        if zones.has_room(world, use.body):
            frames = self._count(world, use) * self.every_frames
            zones.open_field(world, self, use, shape, frames)

    def tick(self, world: World, zone: Zone) -> None:
        _follow(self, world, zone)
        number, rest = divmod(world.state.tick - zone.born, self.every_frames)
        if rest or not (spot := self._spot(world, zone, number)):
            return
        use, x, y = zone.source, zone.shape.x, zone.shape.y
        way = direction(spot[0] - x, spot[1] - y, (use.dx, use.dy))
        shape = Shape(*spot, placement.radius_of(world, use, self.radius), *way)
        if self.beam:
            shape = replace(shape, x=x, y=y, length=length(spot[0] - x, spot[1] - y))
        enemies = _strike(self, world, use, shape)
        if self.break_frames:
            open_floor(world, use, replace(shape, radius=shape.radius // 2), self.break_frames)
        if self.executes:
            crowd, bodies = enemies[enemies >= FIRST_OF_CROWD], world.bodies.array
            weak = crowd[bodies["hp"][crowd] < bodies["max_hp"][crowd] // ONE * self.executes]
            hits.strike_all(world, Attack(use, HitDef(damage=LETHAL), spot, ranged=True), weak)

    def _count(self, world: World, use: MoveInstance) -> int:
        return self.count + growth_of(world, use, "count")

    def _spot(self, world: World, zone: Zone, number: int) -> Vector | None:
        use, area, user = zone.source, zone.shape, world.bodies.at[zone.source.body]
        centre, count = (area.x, area.y), self._count(world, use)
        if self.pattern == "line":
            return along(centre, (use.dx, use.dy), area.radius * (number + 1) // count)
        if self.pattern == "ring":
            angle = degrees(use.dx, use.dy) + 360 * number // count
            return along(centre, BY_DEGREE[angle % 360], area.radius)
        if self.pattern == "trail":
            return along(
                (user.x, user.y), direction(user.moved_x, user.moved_y, (0, 0)), -TRAIL_GAP
            )
        enemies = spatial.rows_in(world, area, user.team)
        enemies = enemies[world.bodies.array["hp"][enemies] > 0]
        if not len(enemies):
            return None
        if self.pattern == "strongest":
            healths = world.bodies.array["hp"][enemies]
            ranked = (-healths).argsort(kind="stable")[:STRONGEST]
            ranked = ranked[healths[ranked] >= healths[ranked[0]] // 2]
            chosen = ranked[number % len(ranked)]
        else:
            first = len(enemies) * 3 // 4 if self.pattern == "farthest" else 0
            chosen = world.state.rng.between(first, len(enemies) - 1)
        body = world.bodies.at[int(enemies[chosen])]
        return body.x, body.y


class Harvest(Effect, EffectHooks, frozen=True, kw_only=True, tag="harvest"):
    """Strikes where the crowd has just died in it, at most `count` times on each pulse."""

    order = RunOrder.FIELD

    hit: HitDef = field(name="blow")
    radius: Length  # of each strike
    reach: Length  # of the field
    offset: Length = 0
    range: Length = 0
    follows: bool = False  # its user
    surface: SurfaceId | None = None
    frames: Frames
    count: Annotated[int, Number(1, 8)]
    heals: Amount = 0  # its user, for each strike

    def shape(self, world: World, use: MoveInstance) -> Shape:
        return _field(self, world, use)

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        if world.capacity.corpses and zones.has_room(world, use.body):
            zones.open_field(world, self, use, shape, self.frames)

    def tick(self, world: World, zone: Zone) -> None:
        _follow(self, world, zone)
        use, area, tick = zone.source, zone.shape, world.state.tick
        if (tick - zone.born + 1) % HARVEST_PULSE_FRAMES:
            return
        corpses = world.corpses.array[: world.state.death_count]
        corpses = corpses[corpses["tick"] >= tick - HARVEST_PULSE_FRAMES]
        x, y = corpses["x"] - area.x, corpses["y"] - area.y
        spots = corpses[x * x + y * y <= area.radius**2]
        most, count = self.count + growth_of(world, use, "count"), 0
        radius, team = placement.radius_of(world, use, self.radius), world.bodies.at[use.body].team
        for spot in spots[:: len(spots) // MOST_CORPSES + 1]:
            shape = Shape(int(spot["x"]), int(spot["y"]), radius, use.dx, use.dy)
            # A strike that meets nobody would end the chain.
            if count < most and len(reports.living(world, spatial.rows_in(world, shape, team))):
                _strike(self, world, use, shape)
                count += 1
        if count and self.heals:
            health.heal(world, use.body, self.heals * count, use.body)


def _field(effect: Barrage | Harvest, world: World, use: MoveInstance) -> Shape:
    at = placement.toward_target(use, effect.range, effect.offset)
    return Shape(*at, placement.radius_of(world, use, effect.reach), use.dx, use.dy)


def _follow(effect: Barrage | Harvest, world: World, zone: Zone) -> None:
    if effect.follows and zones.has_user(world, zone):
        user = world.bodies.at[zone.source.body]
        zone.shape = replace(zone.shape, x=user.x, y=user.y)


def _strike(effect: Barrage | Harvest, world: World, use: MoveInstance, shape: Shape) -> Any:
    """Returns the enemies in the shape."""
    placement.show(world, use, shape)
    enemies = spatial.rows_in(world, shape, world.bodies.at[use.body].team)
    hits.strike_all(world, Attack(use, effect.hit, (shape.x, shape.y), ranged=True), enemies)
    on_floor.touch(world, use, shape)
    if effect.surface:
        surfaces.lay(world, spatial.tiles_in(world, shape), effect.surface, use.body)
    return enemies
