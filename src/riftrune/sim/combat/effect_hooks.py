"""The methods by which the frame carries out an effect. `sim/effects/` overrides them.

They are apart from `Effect` because the world holds the definitions, so these cannot import it.
"""

from riftrune.sim.definitions.moves import Effect
from riftrune.sim.geometry import Shape
from riftrune.sim.rows import Impact, Shot
from riftrune.sim.state import MoveInstance, Zone
from riftrune.sim.world import World


class EffectHooks:
    __slots__ = ()

    def shape(self, world: World, use: MoveInstance) -> Shape:
        """Where the effect lands."""
        return Shape(use.x, use.y, 0, use.dx, use.dy)

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        """Called once, when the effect lands."""
        raise NotImplementedError

    def tick(self, world: World, zone: Zone) -> None:
        """Called each frame while a zone of this effect lasts."""

    def decide(self, world: World, zone: Zone) -> MoveInstance | None:
        """Called before anything moves, if the zone has a body. Returns the move that it makes."""
        return None

    def end(self, world: World, zone: Zone) -> None:
        """Called when a zone of this effect ends."""

    def impact(self, world: World, shot: Shot, impact: Impact) -> bool:
        """Called when a shot of this effect is stopped. True lets it fly on."""
        return False


def hooks_of(effect: Effect) -> EffectHooks:
    assert isinstance(effect, EffectHooks)
    return effect
