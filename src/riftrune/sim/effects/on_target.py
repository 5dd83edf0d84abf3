"""Effects that are put down on the target: a grab, a snare, and summoned creatures."""

from typing import Any

from msgspec import field
from msgspec.structs import replace

from riftrune.sim import spatial, status_sets
from riftrune.sim.combat import health, hits, summons, zones
from riftrune.sim.combat.effect_hooks import EffectHooks
from riftrune.sim.combat.hits import Outcome
from riftrune.sim.combat.stat_sources import growth_of
from riftrune.sim.crowd import spawns
from riftrune.sim.definitions.creatures import EnemyId
from riftrune.sim.definitions.moves import Effect, HitDef, RunOrder
from riftrune.sim.effects.placement import ahead, radius_of, show, until_wall
from riftrune.sim.geometry import Shape, gap_between
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, NOBODY
from riftrune.sim.state import MoveInstance, Zone
from riftrune.sim.units import TILE, Count, Frames, Length
from riftrune.sim.world import Attack, World


class Grab(Effect, EffectHooks, frozen=True, kw_only=True, tag="grab"):
    """Drags the enemies on its mark to within a tile of the user."""

    needs_user = True

    hit: HitDef = field(name="blow")
    radius: Length

    def shape(self, world: World, use: MoveInstance) -> Shape:
        return _mark(world, use, self.radius)

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        show(world, use, shape)
        user = world.bodies.at[use.body]
        enemies = _not_yet_held(world, use, shape, self.hit)
        if len(crowd := enemies[enemies >= FIRST_OF_CROWD]):
            # One hit serves them all, since a pull ends at its origin.
            hit = replace(self.hit, pull=use.distance + 2 * shape.radius + TILE)
            hits.strike_all(world, Attack(use, hit, (user.x, user.y), ranged=True), crowd)
        for index in enemies[enemies < FIRST_OF_CROWD].tolist():
            body = world.bodies.at[index]
            gap = gap_between(body, user) - user.radius - body.radius
            hit = replace(self.hit, pull=max(0, gap - TILE))
            hits.strike(world, Attack(use, hit, (user.x, user.y), ranged=True), index)


class Snare(Effect, EffectHooks, frozen=True, kw_only=True, tag="snare"):
    """Lies on its mark until it has caught someone."""

    order = RunOrder.FIELD

    hit: HitDef = field(name="blow")
    radius: Length
    frames: Frames

    def shape(self, world: World, use: MoveInstance) -> Shape:
        return _mark(world, use, self.radius)

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        if use.body < FIRST_OF_CROWD or zones.has_room(world, use.body):
            zones.open_field(world, self, use, shape, self.frames)

    def tick(self, world: World, zone: Zone) -> None:
        attack = Attack(zone.source, self.hit, (zone.shape.x, zone.shape.y), ranged=True)
        for index in spatial.bodies_in(world, zone.shape, world.bodies.at[zone.source.body].team):
            if hits.strike(world, attack, index) is not Outcome.MISSED:
                zone.until = world.state.tick
        if zone.until == world.state.tick:
            show(world, zone.source, zone.shape)


class Summon(Effect, EffectHooks, frozen=True, kw_only=True, tag="summon"):
    """Calls creatures of its user's side to its mark, unless `most` are alive.

    Each of those that fight for a player is the body of a zone, and goes when its user does.
    """

    order = RunOrder.FIELD

    enemy: EnemyId
    count: Count
    most: Count
    radius: Length

    def shape(self, world: World, use: MoveInstance) -> Shape:
        return _mark(world, use, self.radius)

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        show(world, use, shape)
        count = self.count + growth_of(world, use, "count")
        if health.player_of(world, use.body) == NOBODY:
            spawns.summon(world, use.body, self.enemy, shape, count, self.most)
            return
        number = world.catalog.effect_number(self)
        alive = sum(z.effect == number and z.source.body == use.body for z in world.state.zones)
        for _ in range(min(count, self.most - alive)):
            row = summons.call(world, use.body, world.catalog.enemies[self.enemy], shape)
            if row == NOBODY:
                break
            zones.open_field(world, self, use, shape, zones.FOREVER).body = row

    def decide(self, world: World, zone: Zone) -> MoveInstance | None:
        return summons.act(world, zone.body, world.catalog.enemies[self.enemy])

    def tick(self, world: World, zone: Zone) -> None:
        if not (zones.has_user(world, zone) and world.bodies.at[zone.body].traits & ALIVE):
            zone.until = world.state.tick

    def end(self, world: World, zone: Zone) -> None:
        health.kill(world, zone.body)
        summons.break_off(world, zone.body)


def _mark(world: World, use: MoveInstance, radius: int) -> Shape:
    """On the target. Without one, it lies just ahead of the user."""
    radius = radius_of(world, use, radius)
    distance = use.distance or max(0, until_wall(world, use, radius + 2 * TILE) - TILE)
    return Shape(*ahead(use, distance), radius, use.dx, use.dy)


def _not_yet_held(world: World, use: MoveInstance, shape: Shape, hit: HitDef) -> Any:
    """Where marks overlap, only the first takes hold."""
    catalog = world.catalog
    given = (catalog.statuses[catalog.status_number[name]] for name in hit.statuses)
    held = catalog.status_bits(status.id for status in given if "helpless" in status.traits)
    enemies = spatial.rows_in(world, shape, world.bodies.at[use.body].team)
    return enemies[~status_sets.holders(world.bodies.array[enemies], held)]
