"""Puts the frames of a block into a world, without running the simulation."""

from typing import Annotated, Any, Final

import numpy as np
from msgspec import Meta, msgpack

from riftrune.replay.track import limits
from riftrune.replay.track.blocks import CHECK_BYTES, MAX_EVENTS, MAX_MOMENT_BYTES, Block
from riftrune.replay.track.columns import MAX_CELLS, StripReader, unpack_ints
from riftrune.replay.track.crowds import reader_for
from riftrune.replay.track.fields import StructConverter
from riftrune.replay.track.patches import patched
from riftrune.replay.track.schema import ReplaySchema, event_readers
from riftrune.sim.events import Event
from riftrune.sim.state import State
from riftrune.sim.world import World

_MOMENT: Final = msgpack.Decoder(
    tuple[Any, Any, Annotated[list[list[Any]], Meta(max_length=MAX_EVENTS)]]
)


class TrackReader:
    """`load` a block, `reach` a frame of it, and `show` that frame in the world."""

    def __init__(self, schema: ReplaySchema, world: World) -> None:
        self.world = world
        self._frame = 0
        self._structs: list[Any] = []
        self._players = len(world.state.fighters)
        self._state = StructConverter(schema.state, State)
        self._mode_state = StructConverter(schema.mode_state, type(world.mode.state))
        self._event_readers = event_readers(schema)

    def load(self, block: Block) -> None:
        frames = len(block.moments) - 1
        if len(block.inputs) != self._players or len(block.checks) != frames * CHECK_BYTES:
            raise ValueError("a block has the wrong number of inputs or checks")
        if sum(map(len, block.moments)) > MAX_MOMENT_BYTES:
            raise ValueError(f"a block has over {MAX_MOMENT_BYTES} bytes of changes")
        changes = np.array([unpack_ints(own, frames) for own in block.inputs])
        self.inputs: list[list[int]] = np.bitwise_xor.accumulate(changes, axis=1).T.tolist()
        self.block = block
        self.has_crowds = any(strip.motion != "none" for strip in block.strips)
        self._strips: list[StripReader] = []
        for strip in block.strips:
            if table := self.world.tables.get(strip.table):
                room = MAX_CELLS - sum(each.cells for each in self._strips)
                self._strips.append(reader_for(strip, table, room))
        self._rewind()

    def reach(self, frame: int) -> None:
        if frame < self._frame:
            self._rewind()
        while self._frame < frame:
            self._frame += 1
            *patches, self._events = _MOMENT.decode(self.block.moments[self._frame])
            self._structs = list(map(patched, self._structs, patches))

    def events(self) -> list[Event]:
        """Those of the frame that was reached, less the kinds that today's game lacks."""
        readers = self._event_readers
        events = [read(values) for kind, *values in self._events if (read := readers[kind])]
        for event in events:
            limits.cap(event)
        return events

    def show(self, anew: bool) -> None:
        """`anew` writes all rows, and not only the tables that changed since the last call."""
        world = self.world
        world.state = self._state(self._structs[0])
        world.mode.state = self._mode_state(self._structs[1])
        world.grid_is_stale = True
        limits.cap(world.state)
        limits.cap(world.mode.state)
        limits.check_floors(world)
        if len(world.state.fighters) != self._players:
            raise ValueError("the number of players has changed")
        for strip in self._strips:
            strip.show(self._frame, world, anew)

    def _rewind(self) -> None:
        self._frame = -1
        self._structs = [None, None]
        self.reach(0)
