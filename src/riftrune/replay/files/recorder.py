"""Writes a match to a file while it is played."""

import time
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Final

from riftrune.match.setup import Setup
from riftrune.replay.files.chunks import End, Kind
from riftrune.replay.files.header import Header, sanitize_name
from riftrune.replay.files.writer import ChunkWriter
from riftrune.replay.track.blocks import MAX_FRAMES, BlockWriter
from riftrune.replay.track.schema import schema_of
from riftrune.sim.events import Event
from riftrune.sim.units import FPS
from riftrune.sim.world import World

# A keyframe grows with the crowd, so the time to the next one does too.
_KEYFRAME_FRAMES: Final = 15 * FPS
_KEYFRAME_FRAMES_PER_BODY: Final = 1


class Recorder:
    """Starts from the world as it is. `people` are the players at this screen.

    With `append_at`, it continues a file that has the same schema.
    """

    def __init__(
        self,
        path: Path,
        setup: Setup,
        world: World,
        names: Sequence[str],
        *,
        people: Collection[int] = (),
        online: bool = False,
        append_at: End | None = None,
    ) -> None:
        self.path = path
        self._writer = ChunkWriter(path, append_at)
        self._frames = append_at.frames if append_at else 0  # before the open block
        self._keyframe_due = 0
        self._is_open = True
        header = Header(
            int(time.time()),
            world.state.floors[0].layout,
            [sanitize_name(name) for name in names],
            sorted(people),
            online,
            schema_of(setup, world),
        )
        if not append_at:
            self._writer.add(Kind.HEADER, 0, 0, lambda: header)
        self._begin_block(world, Kind.GIVEN_STATE)

    @property
    def failure(self) -> str:
        """The file and the cause, once something could not be written."""
        return self._writer.failure

    def record(self, world: World, inputs: Sequence[int], events: Sequence[Event]) -> None:
        """Call after each confirmed tick, with the world as that tick left it."""
        if world.state.tick != self._block.last_tick + 1:
            self.jump(world)
        elif self._is_running:
            self._is_open = False  # if this frame fails, its half-made block is never written
            self._block.add(world, inputs, events)
            if self._block.is_full:
                self._end_block()
                is_due = self._frames >= self._keyframe_due
                self._begin_block(world, Kind.KEYFRAME if is_due else None)
            self._is_open = True

    def jump(self, world: World) -> None:
        """Call when a snapshot has replaced the world."""
        if self._is_running:
            self._end_block()
            self._begin_block(world, Kind.GIVEN_STATE)

    def close(self) -> None:
        if self._is_running:
            self._end_block()
            self._writer.add(Kind.END, self._frames, 0, lambda: None)
        self._is_open = False
        self._writer.close()

    @property
    def _is_running(self) -> bool:
        return self._is_open and not self.failure

    def _begin_block(self, world: World, state_kind: Kind | None) -> None:
        if state_kind:
            snapshot = world.snapshot()
            self._writer.add(state_kind, self._frames, 0, lambda: snapshot)
            gap = _KEYFRAME_FRAMES + _KEYFRAME_FRAMES_PER_BODY * world.state.body_count
            self._keyframe_due = self._frames + gap
        # The first blocks are short, so that an early crash leaves something to see.
        self._block = BlockWriter(world, min(MAX_FRAMES, max(FPS // 2, self._frames)))

    def _end_block(self) -> None:
        block = self._block
        if block.marks:
            self._writer.add(Kind.MARKS, self._frames, 0, lambda: block.marks)
        self._writer.add(Kind.BLOCK, self._frames, block.frames, block.finish)
        self._frames += block.frames
