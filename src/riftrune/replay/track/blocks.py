"""Writes and reads blocks: a few seconds of a match, as its first state and each frame's changes.

Reading one fills a world without running the simulation.
"""

from collections.abc import Sequence
from typing import Annotated, Any, Final, NamedTuple

import numpy as np
from msgspec import Meta, Struct, field, msgpack, structs

from riftrune.engine.inputs import Input, bits_of, commands_in, with_commands
from riftrune.match.report import describe
from riftrune.replay.track import crowds, limits
from riftrune.replay.track.columns import MAX_CELLS, TableReader, TableTrack, pack_ints, unpack_ints
from riftrune.replay.track.crowds import reader_for
from riftrune.replay.track.fields import StructConverter
from riftrune.replay.track.schema import ReplaySchema, event_kinds, event_readers
from riftrune.sim.events import Death, Event
from riftrune.sim.rows import NOBODY
from riftrune.sim.state import State
from riftrune.sim.world import World

MAX_FRAMES: Final = 240
MAX_DELTA_BYTES: Final = 4 << 20  # of all deltas of a block
MAX_EVENTS: Final = 1000  # of one frame
CHECK_BYTES: Final = 2

_encode: Final = msgpack.Encoder(enc_hook=lambda number: number.tolist()).encode
_DELTA: Final = msgpack.Decoder(
    tuple[Any, Any, Annotated[list[list[Any]], Meta(max_length=MAX_EVENTS)]]
)
_LARGEST_STEP: Final = 1 << 62
_Deltas = Annotated[list[bytes], Meta(min_length=1, max_length=MAX_FRAMES + 1)]


class Block(Struct, frozen=True):
    last_tick: Annotated[int, Meta(ge=0)]
    checksum: Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]  # after the last frame
    checks: bytes  # the first bytes of the checksum after each frame
    inputs: Annotated[list[bytes], Meta(max_length=16)]  # for each player, XOR the frame before
    # The start, then each frame: patches of the state and of the mode's state, and the events.
    deltas: _Deltas = field(name="moments")
    tables: Annotated[list[TableTrack], Meta(max_length=32)] = field(name="strips")
    # For each player, the commands by frame. Release 0.1.0 had none.
    commands: Annotated[list[dict[int, bytes]], Meta(max_length=16)] = []


class TimelineMark(NamedTuple):
    """A point of interest on the timeline: a player's death, or the end of a round or a boss."""

    frame: int
    player: int  # who died, or NOBODY


class BlockWriter:
    """Begins with the world as it is. Only `finish` may be called from another thread."""

    def __init__(self, world: World, frames_wanted: int = MAX_FRAMES) -> None:
        self.frames = 0
        self.marks: list[TimelineMark] = []
        self._frames_wanted = frames_wanted
        self._kind_numbers = {kind: number for number, kind in enumerate(event_kinds())}
        self._structs: list[Any] = [None, None]
        self._deltas: list[bytes] = []
        self._delta_bytes = 0
        self._inputs: list[tuple[Input, ...]] = [(0,) * len(world.state.fighters)]
        self._checks = bytearray()
        self._tables = crowds.writers_for(world)
        self._add_frame(world, ())

    @property
    def is_full(self) -> bool:
        return (
            self.frames >= self._frames_wanted
            or self._delta_bytes > MAX_DELTA_BYTES // 2
            or sum(rows.cells for rows in self._tables) > MAX_CELLS // 2
        )

    def add(self, world: World, inputs: Sequence[Input], events: Sequence[Event]) -> None:
        self.frames += 1
        self._inputs.append(tuple(inputs))
        self._add_frame(world, events)
        self._checks += check_of(self._checksum)
        for event in events:
            if isinstance(event, Death):
                if world.fighter_of(event.body):
                    self.marks.append(TimelineMark(self.frames, event.body))
                elif world.bodies.at[event.body].owner == NOBODY:
                    self.marks.append(TimelineMark(self.frames, NOBODY))
            elif event.is_final:
                self.marks.append(TimelineMark(self.frames, NOBODY))

    def finish(self) -> Block:
        by_player = list(zip(*self._inputs, strict=True))
        inputs = np.array([[*map(bits_of, own)] for own in by_player], np.int64)
        return Block(
            self.last_tick,
            self._checksum,
            bytes(self._checks),
            [pack_ints(own[1:] ^ own[:-1]) for own in inputs],
            self._deltas,
            [rows.finish() for rows in self._tables],
            [commands_in(own[1:]) for own in by_player],
        )

    def _add_frame(self, world: World, events: Sequence[Event]) -> None:
        self.last_tick, self._checksum = world.state.tick, world.checksum()
        now = msgpack.decode(_encode((world.state, world.mode.state)))
        listed = [
            (self._kind_numbers[type(event)], *structs.astuple(event))
            for event in _within_limit(world, events)
        ]
        delta = _encode((*map(patch_between, self._structs, now), listed))
        self._structs = now
        self._deltas.append(delta)
        self._delta_bytes += len(delta)
        for rows in self._tables:
            rows.record(self.frames, world, self.frames == self._frames_wanted)


def _within_limit(world: World, events: Sequence[Event]) -> Sequence[Event]:
    """Drops hits on a crowd and the like before any event that `replay --json` lists."""
    if len(events) <= MAX_EVENTS:
        return events
    ranked = sorted(range(len(events)), key=lambda index: not describe(world, events[index]))
    return [events[index] for index in sorted(ranked[:MAX_EVENTS])]


def check_of(checksum: str) -> bytes:
    return bytes.fromhex(checksum)[:CHECK_BYTES]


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
        frames = len(block.deltas) - 1
        commands = block.commands or [{}] * self._players
        counts = len(block.inputs), len(commands), len(block.checks)
        if counts != (self._players, self._players, frames * CHECK_BYTES):
            raise ValueError("a block has the wrong number of inputs or checks")
        if sum(map(len, block.deltas)) > MAX_DELTA_BYTES:
            raise ValueError(f"a block has over {MAX_DELTA_BYTES} bytes of changes")
        changes = np.array([unpack_ints(own, frames) for own in block.inputs])
        bits = np.bitwise_xor.accumulate(changes, axis=1).tolist()
        by_player = (with_commands(*own) for own in zip(bits, commands, strict=True))
        self.inputs: list[list[Input]] = [*map(list, zip(*by_player, strict=True))]
        self.block = block
        self.has_crowds = any(rows.motion != "none" for rows in block.tables)
        self._tables: list[TableReader] = []
        for rows in block.tables:
            if table := self.world.tables.get(rows.table):
                room = MAX_CELLS - sum(each.cells for each in self._tables)
                self._tables.append(reader_for(rows, table, room))
        self._rewind()

    def reach(self, frame: int) -> None:
        if frame < self._frame:
            self._rewind()
        while self._frame < frame:
            self._frame += 1
            *patches, self._events = _DELTA.decode(self.block.deltas[self._frame])
            self._structs = list(map(patched, self._structs, patches))

    def events(self) -> list[Event]:
        """Those of the frame that was reached, less the kinds that today's game lacks."""
        readers = self._event_readers
        events = [read(values) for kind, *values in self._events if (read := readers[kind])]
        for event in events:
            limits.clamp(event)
        return events

    def show(self, rewrite_all: bool) -> None:
        """`rewrite_all` writes all rows, not only the tables that changed since the last call."""
        world = self.world
        world.state = self._state(self._structs[0])
        world.mode.state = self._mode_state(self._structs[1])
        world.grid_is_stale = True
        limits.clamp(world.state)
        limits.clamp(world.mode.state)
        limits.check_floors(world)
        if len(world.state.fighters) != self._players:
            raise ValueError("the number of players has changed")
        for rows in self._tables:
            rows.show(self._frame, world, rewrite_all)

    def _rewind(self) -> None:
        self._frame = -1
        self._structs = [None, None]
        self.reach(0)


def patch_between(before: Any, after: Any) -> Any:
    """An integer to add, a dictionary of patches for some items, or `[value]` to replace it."""
    kind = type(after)
    if kind is type(before):
        if kind is int and abs(after - before) < _LARGEST_STEP:
            return after - before
        if kind is list and len(before) == len(after):
            return {
                index: patch_between(before[index], item)
                for index, item in enumerate(after)
                if item != before[index]
            }
        if kind is dict and list(before) == list(after):
            return {k: patch_between(before[k], v) for k, v in after.items() if v != before[k]}
    return [after]


def patched(value: Any, patch: Any) -> Any:
    """Changes lists and dictionaries in place. Raises ValueError for a patch of something else."""
    if type(patch) is int and type(value) is int:
        return value + patch
    if type(patch) is list and len(patch) == 1:
        return patch[0]
    try:
        for key, inner in patch.items():
            value[key] = patched(value[key], inner)
    except (LookupError, TypeError, AttributeError):
        raise ValueError("a change does not fit the state before it") from None
    return value
