"""Writes a match to a replay file while it is played."""

import os
import time
import zlib
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Queue
from threading import Thread
from typing import Final

from filelock import FileLock
from msgspec import msgpack

from riftrune.engine.files.safe_file import OnNotice
from riftrune.engine.inputs import Input
from riftrune.match.setup import Setup
from riftrune.replay.files import chunks, library
from riftrune.replay.files.chunks import End, Header, Kind, sanitize_name
from riftrune.replay.files.reader import BadReplayError, Replay
from riftrune.replay.highlight import Highlight
from riftrune.replay.track.blocks import MAX_FRAMES, BlockWriter
from riftrune.replay.track.schema import schema_of
from riftrune.sim.events import Event
from riftrune.sim.units import FPS
from riftrune.sim.world import World

_MAX_QUEUED_CHUNKS: Final = 32
# A keyframe grows with the crowd, so the time to the next one does too.
_KEYFRAME_FRAMES: Final = 15 * FPS
_KEYFRAME_FRAMES_PER_BODY: Final = 1
_RECENT_REPLAYS: Final = 10  # other matches may have been played in between

_Job = tuple[Kind, int, int, Callable[[], object]]  # the arguments of `ChunkWriter.add`


class ChunkWriter:
    """Compresses and appends chunks on a thread, so that no frame waits for the disk.

    After the first failure it writes nothing more, which leaves a cut replay.
    """

    def __init__(self, path: Path, append_at: chunks.End | None = None) -> None:
        self.failure = ""
        self._earlier_chunks = append_at.chunks if append_at else 0
        self._path = path
        self._jobs: Queue[_Job | None] = Queue(_MAX_QUEUED_CHUNKS)
        self._thread = Thread(target=self._work, name="replay writer", daemon=True)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._file = path.open("r+b" if append_at else "wb")
            if append_at:
                self._file.seek(append_at.offset)
                self._file.truncate()
        except OSError as error:
            self._fail(error.strerror or str(error))
        else:
            self._thread.start()

    def add(self, kind: Kind, first: int, frames: int, content: Callable[[], object]) -> None:
        """`content` is called on the thread."""
        if self._thread.is_alive():
            self._jobs.put((kind, first, frames, content))

    def close(self) -> None:
        if self._thread.is_alive():
            self._jobs.put(None)
            self._thread.join()

    def _work(self) -> None:
        if not self._earlier_chunks:
            self._append(chunks.SIGNATURE)
        for count, job in enumerate(iter(self._jobs.get, None), start=self._earlier_chunks + 1):
            kind, first, frames, content = job
            if self.failure:
                continue
            try:
                payload = zlib.compress(msgpack.encode(content()))
            except Exception as error:  # if this thread died, `add` could wait for ever
                self._fail(repr(error))
                continue
            size = self._file.tell() + chunks.HEAD_BYTES + len(payload)
            is_full = count >= chunks.MAX_CHUNKS or size > chunks.MAX_FILE_BYTES
            if is_full or len(payload) > chunks.MAX_CHUNK_BYTES:
                self._fail("the replay has reached its size limit")
            else:
                self._append(chunks.framed(kind, first, frames, payload))
        with suppress(OSError), self._file:
            os.fsync(self._file.fileno())

    def _append(self, data: bytes) -> None:
        try:
            self._file.write(data)
            self._file.flush()
        except OSError as error:
            self._fail(error.strerror or str(error))

    def _fail(self, cause: str) -> None:
        self.failure = f"{self._path}: {cause}"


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
        highlight: Highlight | None = None,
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
            highlight,
        )
        if not append_at:
            self._writer.add(Kind.HEADER, 0, 0, lambda: header)
        self._begin_block(world, Kind.GIVEN_STATE)

    @property
    def failure(self) -> str:
        """The file and the cause, once something could not be written."""
        return self._writer.failure

    def record(self, world: World, inputs: Sequence[Input], events: Sequence[Event]) -> None:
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


class OnlineRecorder(Recorder):
    """Gives an online match one replay, however often this machine leaves and rejoins it."""

    def __init__(
        self,
        home_folder: Path,
        setup: Setup,
        world: World,
        names: Sequence[str],
        people: Collection[int],
        report: OnNotice,
    ) -> None:
        # Another copy of the game may be in the same match, and must not write to the same file.
        self._lock = _WriterLock(home_folder / "locks")
        end = None
        for path in library.own_recordings(home_folder)[:_RECENT_REPLAYS]:
            if world.state.tick and self._lock.acquire(path):
                if end := _end_of_earlier_part(path, setup, world):
                    break
                self._lock.release()
        else:
            path = library.new_replay_path(home_folder, setup, report)
            self._lock.acquire(path)
        super().__init__(path, setup, world, names, people=people, online=True, append_at=end)

    def close(self) -> None:
        super().close()
        self._lock.release()


class _WriterLock:
    """On one replay at a time. The system releases it if the game is killed."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._held: FileLock | None = None

    def acquire(self, replay: Path) -> bool:
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            lock = FileLock(self._folder / f"{replay.stem}.lock", timeout=0, thread_local=False)
            lock.acquire()
            self._held = lock
        return self._held is not None

    def release(self) -> None:
        lock, self._held = self._held, None
        if lock:
            lock.release()
            with suppress(OSError):
                Path(lock.lock_file).unlink()


def _end_of_earlier_part(path: Path, setup: Setup, world: World) -> chunks.End | None:
    """Where to append, if the file holds this match up to an earlier tick, and has room."""
    with suppress(BadReplayError):
        replay = Replay(path, quick_scan=True)
        end = replay.end
        # The schema has the setup and its seed, and all else that the blocks are coded by.
        stored, own = (_round_trip(schema) for schema in (replay.schema, schema_of(setup, world)))
        has_room = end.offset < chunks.MAX_FILE_BYTES // 2 and end.chunks < chunks.MAX_CHUNKS // 2
        if replay.header.online and stored == own and has_room:
            last_tick = replay.block(len(replay.spans) - 1).last_tick
            return end if last_tick <= world.state.tick else None
    return None


def _round_trip(value: object) -> object:
    """With lists for tuples, as after a trip through a file."""
    return msgpack.decode(msgpack.encode(value))
