"""Compresses chunks and appends them on a thread, so that no frame waits for the disk."""

import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Queue
from threading import Thread
from typing import Final, NamedTuple

from msgspec import msgpack

from riftrune.replay.files import chunks
from riftrune.replay.files.chunks import Kind

_MAX_QUEUED_CHUNKS: Final = 32


class _Job(NamedTuple):
    kind: Kind
    first: int
    frames: int
    content: Callable[[], object]


class ChunkWriter:
    """After the first failure it writes nothing more, which leaves a cut replay."""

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
            self._jobs.put(_Job(kind, first, frames, content))

    def close(self) -> None:
        if self._thread.is_alive():
            self._jobs.put(None)
            self._thread.join()

    def _work(self) -> None:
        if not self._earlier_chunks:
            self._append(chunks.SIGNATURE)
        for count, job in enumerate(iter(self._jobs.get, None), start=self._earlier_chunks + 1):
            if self.failure:
                continue
            try:
                payload = zlib.compress(msgpack.encode(job.content()))
            except Exception as error:  # if this thread died, `add` could wait for ever
                self._fail(repr(error))
                continue
            size = self._file.tell() + chunks.HEAD_BYTES + len(payload)
            is_full = count >= chunks.MAX_CHUNKS or size > chunks.MAX_FILE_BYTES
            if is_full or len(payload) > chunks.MAX_CHUNK_BYTES:
                self._fail("the replay has reached its size limit")
            else:
                self._append(chunks.framed(job.kind, job.first, job.frames, payload))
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
