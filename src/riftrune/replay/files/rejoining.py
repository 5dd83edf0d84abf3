"""Gives an online match one replay, however often this machine leaves and joins it."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final

from filelock import FileLock
from msgspec import msgpack

from riftrune.engine.files.rotation import Report
from riftrune.match.setup import Setup
from riftrune.replay.files import chunks, library
from riftrune.replay.files.reader import BadReplayError, Replay
from riftrune.replay.files.recorder import Recorder
from riftrune.replay.track.schema import schema_of
from riftrune.sim.world import World

_RECENT_REPLAYS: Final = 10  # other matches may have been played in between


class OnlineRecorder(Recorder):
    """Continues this match's replay if it has one, and starts one otherwise."""

    def __init__(
        self,
        home_folder: Path,
        setup: Setup,
        world: World,
        names: Sequence[str],
        people: Collection[int],
        report: Report,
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
