"""Damaging fields and traps, and the effects that heal a team or kill their user."""

from typing import Final

from msgspec import field
from msgspec.structs import replace

from riftrune.sim import spatial
from riftrune.sim.combat import health, hits, zones
from riftrune.sim.combat.attack import Attack
from riftrune.sim.combat.effect_hooks import EffectHooks
from riftrune.sim.definitions.moves import Effect, HitDef, RunOrder
from riftrune.sim.effects.allies import allies_in, heal_crowd
from riftrune.sim.effects.placement import ahead, show, toward_target, wide
from riftrune.sim.geometry import Shape
from riftrune.sim.rows import FIRST_OF_CROWD, NOBODY
from riftrune.sim.state import MoveInstance, Zone
from riftrune.sim.units import ONE, Degrees, Frames, Length, Share, scale
from riftrune.sim.world import World

TRAP_CHECK_FRAMES: Final = 4


class Hazard(Effect, EffectHooks, frozen=True, kw_only=True, tag="hazard"):
    """A field that strikes the foes in it again and again."""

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
        at = toward_target(use, self.range, self.offset) if self.range else ahead(use, self.offset)
        return Shape(*at, wide(world, use, self.radius), use.dx, use.dy, 0, self.cone_degrees)

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        if zones.has_room(world, use.body) or (self.follows and use.body < FIRST_OF_CROWD):
            zones.open_field(world, self, use, shape, self.frames)

    def tick(self, world: World, zone: Zone) -> None:
        user = world.bodies.at[zone.use.body]
        if self.follows and zones.has_user(world, zone):
            zone.shape = replace(zone.shape, x=user.x, y=user.y)
        if (world.state.tick - zone.born) % self.pulse_frames == 0:
            attack = Attack(zone.use, self.hit, (zone.shape.x, zone.shape.y), ranged=True)
            hits.strike_all(world, attack, spatial.rows_in(world, zone.shape, user.team))


class Trap(Effect, EffectHooks, frozen=True, kw_only=True, tag="trap"):
    """Waits until a foe comes within `trigger_radius`, and then strikes all within `radius`."""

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
        use, team = zone.use, world.bodies.at[zone.use.body].team
        if world.state.tick % TRAP_CHECK_FRAMES or not spatial.foes_in(world, zone.shape, team):
            return
        zone.until = world.state.tick
        shape = replace(zone.shape, radius=wide(world, use, self.radius))
        show(world, use, shape)
        attack = Attack(use, self.hit, (shape.x, shape.y), ranged=True)
        hits.strike_all(world, attack, spatial.rows_in(world, shape, team))


class Mend(Effect, EffectHooks, frozen=True, kw_only=True, tag="mend"):
    """Gives back a share of their health to a player's team, or to the crowd around a creature."""

    order = RunOrder.FIELD

    radius: Length
    share: Share

    def shape(self, world: World, use: MoveInstance) -> Shape:
        return Shape(use.x, use.y, wide(world, use, self.radius))

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        show(world, use, shape)
        rows = allies_in(world, use.body, shape)
        if health.player_of(world, use.body) == NOBODY:
            rows = rows[(rows >= FIRST_OF_CROWD) & (rows != use.body)]
            heal_crowd(world, rows, world.bodies.array["max_hp"][rows] // ONE * self.share)
            return
        for index in rows.tolist():
            health.heal(world, index, scale(world.bodies.at[index].max_hp, self.share))


class Perish(Effect, EffectHooks, frozen=True, kw_only=True, tag="perish"):
    """Kills the user, without giving anyone the kill."""

    needs_user = True

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        body = world.bodies.at[use.body]
        body.hp, body.attacker = 0, NOBODY
        if use.body < FIRST_OF_CROWD:
            world.dying.append(use.body)
