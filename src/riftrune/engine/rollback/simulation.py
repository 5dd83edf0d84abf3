"""What rollback needs of a game."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from riftrune.engine.inputs import Input

World = TypeVar("World")
Snapshot = TypeVar("Snapshot")
Event = TypeVar("Event")
_World = TypeVar("_World", contravariant=True)  # the protocol only takes worlds in


class InputFormat(NamedTuple):
    """The layout of an input's bits."""

    player_bits: int  # all that a client may send; the other bits are the host's
    tap_bits: int  # buttons whose press still counts, on a later frame, if it arrives too late

    def of_player(self, value: Input) -> Input:
        """The input without the host's bits."""
        if isinstance(value, int):
            return value & self.player_bits
        return value._replace(bits=value.bits & self.player_bits)


class Difference(NamedTuple):
    """A field whose value on this machine differs from the host's."""

    field: str  # such as "bodies[1].hp"
    here: str
    host: str


class Simulation(Protocol[_World, Snapshot, Event]):
    """A deterministic game: equal inputs give equal worlds and events on every machine."""

    @property
    def input_format(self) -> InputFormat: ...

    def seat_count(self, world: _World, /) -> int: ...

    def tick_of(self, world: _World, /) -> int:
        """The number of frames that `world` has run."""

    def step(self, world: _World, inputs: Sequence[Input], /) -> list[Event]:
        """Run one frame with one input for each seat, and return what happened."""

    def is_over(self, world: _World, /) -> bool: ...

    def snapshot(self, world: _World, /) -> Snapshot: ...

    def restore(self, world: _World, snapshot: Snapshot, /) -> None: ...

    def restore_packed(self, world: _World, packed: bytes, /) -> None:
        """Load a snapshot from the network. Raises ValueError, and changes nothing, if bad."""

    def checksum(self, world: _World, /) -> str:
        """At least eight hexadecimal digits."""

    def differences(self, here: _World, host: _World, /) -> list[Difference]: ...

    def is_final(self, event: Event, /) -> bool:
        """Whether the event cannot be taken back, and so waits until its frame is confirmed."""

    def event_key(self, event: Event, /) -> Hashable:
        """Equal for an event and its repetition after a rollback."""


# Called after each confirmed frame, with the world, the frame's inputs and its events.
TickListener = Callable[[World, Sequence[Input], Sequence[Event]], object]
