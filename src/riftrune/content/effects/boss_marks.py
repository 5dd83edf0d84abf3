"""Effects that a boss puts down where it aims: a grab, a snare, and its minions."""

from msgspec.structs import replace

from riftrune.content.effects.placing import ahead, show
from riftrune.sim import blows, space, spawns, zones
from riftrune.sim.blows import Attack, Outcome
from riftrune.sim.creatures import EnemyId
from riftrune.sim.definitions import Blow, Effect, Turn
from riftrune.sim.geometry import Shape, length
from riftrune.sim.state import Use, Zone
from riftrune.sim.units import TILE, Count, Frames, Length
from riftrune.sim.world import World


class Grab(Effect, frozen=True, kw_only=True, tag="grab"):
    """Drags the foes on its mark to within a tile of the user."""

    blow: Blow
    radius: Length

    def shape(self, world: World, use: Use) -> Shape:
        return _mark(use, self.radius)

    def run(self, world: World, use: Use, shape: Shape) -> None:
        show(world, use, shape)
        user = world.bodies.at[use.body]
        for index in _not_yet_held(world, use, shape, self.blow):
            body = world.bodies.at[index]
            gap = length(body.x - user.x, body.y - user.y) - user.radius - body.radius
            blow = replace(self.blow, pull=max(0, gap - TILE))
            blows.strike(world, Attack(use, blow, (user.x, user.y), ranged=True), index)


class Snare(Effect, frozen=True, kw_only=True, tag="snare"):
    """Lies on its mark until it has caught someone."""

    turn = Turn.FIELD

    blow: Blow
    radius: Length
    frames: Frames

    def shape(self, world: World, use: Use) -> Shape:
        return _mark(use, self.radius)

    def run(self, world: World, use: Use, shape: Shape) -> None:
        zones.open_field(world, self, use, shape, self.frames)

    def tick(self, world: World, zone: Zone) -> None:
        attack = Attack(zone.use, self.blow, (zone.shape.x, zone.shape.y), ranged=True)
        for index in space.foes_in(world, zone.shape, world.bodies.at[zone.use.body].team):
            if blows.strike(world, attack, index) is not Outcome.MISSED:
                zone.until = world.state.tick


class Summon(Effect, frozen=True, kw_only=True, tag="summon"):
    """Calls enemies to its mark, unless `most` are alive."""

    turn = Turn.FIELD

    enemy: EnemyId
    count: Count
    most: Count
    radius: Length

    def shape(self, world: World, use: Use) -> Shape:
        return _mark(use, self.radius)

    def run(self, world: World, use: Use, shape: Shape) -> None:
        show(world, use, shape)
        spawns.summon(world, use.body, self.enemy, shape, self.count, self.most)


def _mark(use: Use, radius: int) -> Shape:
    return Shape(*ahead(use, use.distance), radius, use.dx, use.dy)


def _not_yet_held(world: World, use: Use, shape: Shape, blow: Blow) -> list[int]:
    """Where marks overlap, only the first takes hold."""
    held, bodies = world.catalog.status_bits(blow.statuses), world.bodies.at
    foes = space.foes_in(world, shape, bodies[use.body].team)
    return [index for index in foes if not bodies[index].statuses & held]
