"""A block: a few seconds of a match, stored as its first state and each frame's changes."""

from collections.abc import Sequence
from typing import Annotated, Any, Final, NamedTuple

import numpy as np
from msgspec import Meta, Struct, msgpack, structs

from riftrune.match.report import describe
from riftrune.replay.track import crowds
from riftrune.replay.track.columns import MAX_CELLS, Strip, pack_ints
from riftrune.replay.track.patches import patch_between
from riftrune.replay.track.schema import event_kinds
from riftrune.sim.events import Death, Event
from riftrune.sim.rows import NOBODY
from riftrune.sim.world import World

MAX_FRAMES: Final = 240
MAX_MOMENT_BYTES: Final = 4 << 20  # of all moments of a block
MAX_EVENTS: Final = 1000  # of one frame
CHECK_BYTES: Final = 2

_encode: Final = msgpack.Encoder(enc_hook=lambda number: number.tolist()).encode


class Block(Struct, frozen=True):
    last_tick: Annotated[int, Meta(ge=0)]
    checksum: Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]  # after the last frame
    checks: bytes  # the first bytes of the checksum after each frame
    inputs: Annotated[list[bytes], Meta(max_length=16)]  # for each player, XOR the frame before
    # The start, then each frame: patches of the state and of the mode's state, and the events.
    moments: Annotated[list[bytes], Meta(min_length=1, max_length=MAX_FRAMES + 1)]
    strips: Annotated[list[Strip], Meta(max_length=32)]


class Mark(NamedTuple):
    """A point of interest on the timeline: a player's death, or the end of a round or a boss."""

    frame: int
    player: int  # who died, or NOBODY


class BlockWriter:
    """Begins with the world as it is. Only `finish` may be called from another thread."""

    def __init__(self, world: World, frames_wanted: int = MAX_FRAMES) -> None:
        self.frames = 0
        self.marks: list[Mark] = []
        self._frames_wanted = frames_wanted
        self._kind_numbers = {kind: number for number, kind in enumerate(event_kinds())}
        self._structs: list[Any] = [None, None]
        self._moments: list[bytes] = []
        self._moment_bytes = 0
        self._inputs: list[tuple[int, ...]] = [(0,) * len(world.state.fighters)]
        self._checks = bytearray()
        self._strips = crowds.writers_for(world)
        self._note(world, ())

    @property
    def is_full(self) -> bool:
        return (
            self.frames >= self._frames_wanted
            or self._moment_bytes > MAX_MOMENT_BYTES // 2
            or sum(strip.cells for strip in self._strips) > MAX_CELLS // 2
        )

    def add(self, world: World, inputs: Sequence[int], events: Sequence[Event]) -> None:
        self.frames += 1
        self._inputs.append(tuple(inputs))
        self._note(world, events)
        self._checks += check_of(self._checksum)
        for event in events:
            if isinstance(event, Death):
                if world.fighter_of(event.body):
                    self.marks.append(Mark(self.frames, event.body))
                elif world.bodies.at[event.body].owner == NOBODY:
                    self.marks.append(Mark(self.frames, NOBODY))
            elif event.is_final:
                self.marks.append(Mark(self.frames, NOBODY))

    def finish(self) -> Block:
        inputs = np.array(self._inputs, np.int64).T
        return Block(
            self.last_tick,
            self._checksum,
            bytes(self._checks),
            [pack_ints(own[1:] ^ own[:-1]) for own in inputs],
            self._moments,
            [strip.finish() for strip in self._strips],
        )

    def _note(self, world: World, events: Sequence[Event]) -> None:
        self.last_tick, self._checksum = world.state.tick, world.checksum()
        now = msgpack.decode(_encode((world.state, world.mode.state)))
        listed = [
            (self._kind_numbers[type(event)], *structs.astuple(event))
            for event in _within_limit(world, events)
        ]
        moment = _encode((*map(patch_between, self._structs, now), listed))
        self._structs = now
        self._moments.append(moment)
        self._moment_bytes += len(moment)
        for strip in self._strips:
            strip.follow(self.frames, world, self.frames == self._frames_wanted)


def _within_limit(world: World, events: Sequence[Event]) -> Sequence[Event]:
    """Drops hits on a crowd and the like before any event that `replay --json` lists."""
    if len(events) <= MAX_EVENTS:
        return events
    ranked = sorted(range(len(events)), key=lambda index: not describe(world, events[index]))
    return [events[index] for index in sorted(ranked[:MAX_EVENTS])]


def check_of(checksum: str) -> bytes:
    return bytes.fromhex(checksum)[:CHECK_BYTES]
