"""Connects the game's `World` and button bits to the engine's rollback."""

from collections.abc import Callable, Hashable
from typing import Final

from riftrune.engine.rollback.packets import PacketCodec
from riftrune.engine.rollback.simulation import InputFormat
from riftrune.match import snapshots
from riftrune.online.desync_reports import differences
from riftrune.sim import buttons
from riftrune.sim.events import Event, TileEvent
from riftrune.sim.world import World, step

# Shift and mask of: pad and face buttons, the other buttons, the aim, and all that is rare.
PACKETS: Final = PacketCodec(
    ((0, 0xFF), (8, 0x7F), (buttons.AIM_SHIFT, 0xFF), (23, buttons.INPUT_BITS >> 23))
)

_ACTOR_FIELDS: Final = ("player", "target", "body")


def event_key(event: Event) -> Hashable:
    """What happened and to whom. Exactly where, when and how hard may change in a rollback."""
    fields = ((name, getattr(event, name)) for name in event.__struct_fields__)
    names = (value for name, value in fields if name in _ACTOR_FIELDS or isinstance(value, str))
    return type(event), *names, event.at if isinstance(event, TileEvent) else None


class WorldSimulation:
    """Implements `engine.rollback.simulation.Simulation`."""

    input_format = InputFormat(
        player_bits=buttons.PLAYER_BITS,
        tap_bits=buttons.A | buttons.B | buttons.X | buttons.Y,
    )
    step = staticmethod(step)
    snapshot = staticmethod(World.snapshot)
    restore = staticmethod(World.restore)
    restore_packed = staticmethod(snapshots.unpack)
    checksum = staticmethod(World.checksum)
    differences = staticmethod(differences)
    event_key = staticmethod(event_key)

    def __init__(self, is_over: Callable[[World], bool]) -> None:
        self.is_over = is_over

    def seat_count(self, world: World) -> int:
        return len(world.state.fighters)

    def tick_of(self, world: World) -> int:
        return world.state.tick

    def is_final(self, event: Event) -> bool:
        return event.is_final
