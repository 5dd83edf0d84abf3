"""Effects that only bosses use."""

from msgspec.structs import replace

from riftrune.sim import blows, zones
from riftrune.sim.blows import Attack
from riftrune.sim.definitions import Blow, Effect, Turn
from riftrune.sim.geometry import Shape, length
from riftrune.sim.state import Use, Zone
from riftrune.sim.units import Length, Speed
from riftrune.sim.world import World


class Ring(Effect, frozen=True, kw_only=True, tag="ring"):
    """A wave that runs outward. Its zone's radius is where it is now; it hits each player once."""

    turn = Turn.FIELD

    blow: Blow
    radius: Length
    speed: Speed

    def __post_init__(self) -> None:
        if not self.speed:
            raise ValueError("speed: a ring must move")

    def shape(self, world: World, use: Use) -> Shape:
        return Shape(use.x, use.y, self.radius)

    def run(self, world: World, use: Use, shape: Shape) -> None:
        zones.open_field(world, self, use, replace(shape, radius=0), self.radius // self.speed)

    def tick(self, world: World, zone: Zone) -> None:
        shape = zone.shape = replace(zone.shape, radius=zone.shape.radius + self.speed)
        for fighter in world.state.fighters:
            body, bit = world.bodies.at[fighter.index], 1 << fighter.index
            if not zone.struck & bit and length(body.x - shape.x, body.y - shape.y) <= shape.radius:
                zone.struck |= bit
                attack = Attack(zone.use, self.blow, (shape.x, shape.y), ranged=True)
                blows.strike(world, attack, fighter.index)
