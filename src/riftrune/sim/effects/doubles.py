"""What a fighter's decoy can be made to do."""

from typing import Annotated, Final

from msgspec import field
from msgspec.structs import replace

from riftrune.engine.files.schema import Number
from riftrune.sim import events, spatial
from riftrune.sim.combat import hits, zones
from riftrune.sim.combat.effect_hooks import EffectHooks
from riftrune.sim.combat.stat_sources import growth_of
from riftrune.sim.definitions.moves import Effect, HitDef, RunOrder
from riftrune.sim.effects import placement
from riftrune.sim.effects.fields import Decoy
from riftrune.sim.geometry import Shape, Vector, direction, length
from riftrune.sim.state import MoveInstance, Zone
from riftrune.sim.units import TILE, Frames, Length
from riftrune.sim.world import Attack, World

SIGHT: Final = 12 * TILE
REPEAT_FRAMES: Final = 14  # before each repeat of a spell
CANDIDATES: Final = 24  # the nearest enemies, of which a repeat aims at one


def decoy_zone_of(world: World, user: int) -> Zone | None:
    """That of the user's latest decoy."""
    effects = world.catalog.effects
    own = (zone for zone in reversed(world.state.zones) if zone.source.body == user)
    return next((zone for zone in own if isinstance(effects[zone.effect], Decoy)), None)


class Double(Effect, EffectHooks, frozen=True, kw_only=True, tag="double"):
    """Keeps the user's decoy whole for `frames`. It may repeat their spells, and burst at last."""

    order = RunOrder.ATTACK  # after the decoy has been made

    frames: Frames
    repeats: Annotated[int, Number(0, 4)] = 0  # of each spell that attacks
    hit: HitDef | None = field(default=None, name="blow")
    radius: Length = 0

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        if (decoy := decoy_zone_of(world, use.body)) and zones.has_room(world, use.body):
            decoy.until = max(decoy.until, world.state.tick + self.frames)
            world.bodies.at[decoy.body].invulnerable_until = world.state.tick + self.frames
            shape = Shape(use.x, use.y, placement.radius_of(world, use, self.radius))
            self.tick(world, zones.open_field(world, self, use, shape, self.frames))

    def tick(self, world: World, zone: Zone) -> None:
        if not (decoy := decoy_zone_of(world, zone.source.body)):
            zone.until = world.state.tick
            return
        body = world.bodies.at[decoy.body]
        zone.shape = replace(zone.shape, x=body.x, y=body.y)
        for event in world.events if self.repeats and world.state.tick > zone.born else ():
            if isinstance(event, events.Released) and event.player == zone.source.body:
                self._repeat(world, zone, event)

    def end(self, world: World, zone: Zone) -> None:
        if self.hit:
            use, shape = zone.source, zone.shape
            placement.show(world, use, shape)
            enemies = spatial.rows_in(world, shape, world.bodies.at[use.body].team)
            hits.strike_all(world, Attack(use, self.hit, (shape.x, shape.y), ranged=True), enemies)

    def _repeat(self, world: World, zone: Zone, cast: events.Released) -> None:
        x, y, number = zone.shape.x, zone.shape.y, world.catalog.move_number[cast.move]
        spell = world.catalog.spells.get(cast.move)
        if not (attacks := [effect for effect in spell.effects if effect.hit_def] if spell else []):
            return
        placement.show(world, zone.source, zone.shape)
        for repeat in range(self.repeats + growth_of(world, zone.source, "count")):
            (dx, dy), distance = _aim(world, zone)
            use = replace(zone.source, move=number, x=x, y=y, dx=dx, dy=dy, distance=distance)
            for effect in attacks:
                frames = REPEAT_FRAMES * (repeat + 1) + effect.delay_frames
                zones.telegraph(world, effect, replace(use, charge=cast.charge), frames)


def _aim(world: World, zone: Zone) -> tuple[Vector, int]:
    at, use = (zone.shape.x, zone.shape.y), zone.source
    enemies = spatial.nearest_enemies(world, at, SIGHT, world.bodies.at[use.body].team, CANDIDATES)
    if not enemies:
        return (use.dx, use.dy), 0
    body = world.bodies.at[world.state.rng.pick(enemies)]
    x, y = body.x - at[0], body.y - at[1]
    return direction(x, y, (use.dx, use.dy)), length(x, y)
