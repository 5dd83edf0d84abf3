"""Opens a replay file, and reads its blocks and keyframes on demand."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, BinaryIO, Final, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, msgpack

from riftrune.engine.errors import BadInputError, UserError
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.match.snapshots import inflate
from riftrune.replay.files import chunks
from riftrune.replay.files.chunks import Chunk, Header, Kind, RefusedError, sanitize_name
from riftrune.replay.track.blocks import MAX_FRAMES, Block, TimelineMark

T = TypeVar("T")

MAX_HEADER_BYTES: Final = 16 << 20  # with the mods
MAX_BLOCK_BYTES: Final = 32 << 20
_MAX_MARK_BYTES: Final = 1 << 13
_MOST_MARKS: Final = 2000
_QUICK_SCAN_BYTES: Final = 1 << 20


class Span(NamedTuple):
    """The range of recorded frames that a block covers."""

    first: int
    end: int
    is_given: bool  # its first state does not follow from the block before


class BadReplayError(BadInputError):
    """`reason` is that of a `RefusedError`."""

    def __init__(self, path: Path, reason: str, text: str) -> None:
        super().__init__(f"{path}: {text}")
        self.reason = reason


class Replay:
    """A replay up to its last intact block. `quick_scan` checks only its start on opening."""

    def __init__(self, path: Path, quick_scan: bool = False) -> None:
        self.path = path
        self.spans: list[Span] = []
        self.is_complete = False  # not cut short by a crash or a full disk
        self._blocks: list[Chunk] = []
        self._states: dict[int, Chunk] = {}
        self._marks: list[Chunk] = []
        with self._opened() as file:
            chunks.check_signature(file)
            length = path.stat().st_size
            found = chunks.scan(file, length, _QUICK_SCAN_BYTES if quick_scan else length)
            self._index(list(found), file)
        self.schema = self.header.schema
        self.names = [sanitize_name(name) for name in self.header.names]

    @property
    def frames(self) -> int:
        return self.spans[-1].end

    def block(self, index: int) -> Block:
        with self._opened() as file:
            block = _decoded(file, self._blocks[index], Block, MAX_BLOCK_BYTES)
            if len(block.deltas) - 1 != self._blocks[index].frames:
                raise chunks.damage(self._blocks[index].offset, "a block has the wrong length")
        return block

    def keyframe(self, index: int) -> bytes | None:
        """The packed state at the start of a block, if there is one."""
        if index not in self._states:
            return None
        with self._opened() as file:
            return chunks.payload_of(file, self._states[index])

    def marks(self) -> list[TimelineMark]:
        marks: list[TimelineMark] = []
        kind: Any = Annotated[list[TimelineMark], Meta(max_length=4 * MAX_FRAMES)]
        with self._opened() as file:
            for chunk in self._marks[:_MOST_MARKS]:
                found: list[TimelineMark] = _decoded(file, chunk, kind, _MAX_MARK_BYTES)
                marks += (TimelineMark(chunk.first + frame, player) for frame, player in found)
        players = range(-1, len(self.names))
        shown = (one for one in marks if 0 <= one.frame <= self.frames and one.player in players)
        return sorted(shown)[:_MOST_MARKS]

    @contextmanager
    def errors_as_damage(self) -> Iterator[None]:
        """Reports any error in the block as damage to this replay, whose values are untrusted.

        Validation cannot foresee every value on which drawing or sound would fail.
        """
        try:
            yield
        except (UserError, MemoryError):
            raise
        except Exception as error:
            cause = sanitize_name(type(error).__name__) + f": {str(error)[:200]!r}"
            raise BadReplayError(self.path, "damaged", f"is damaged: {cause}") from error

    def _index(self, found: list[Chunk], file: BinaryIO) -> None:
        frames, is_given = 0, False
        for chunk in found[1:]:
            if chunk.first != frames or chunk.frames > MAX_FRAMES:
                raise chunks.damage(chunk.offset, "a chunk is missing or out of place")
            if chunk.kind in (Kind.GIVEN_STATE, Kind.KEYFRAME):
                self._states[len(self._blocks)] = chunk
                is_given = chunk.kind == Kind.GIVEN_STATE
            elif chunk.kind == Kind.MARKS:
                self._marks.append(chunk)
            elif chunk.kind == Kind.BLOCK:
                self._blocks.append(chunk)
                self.spans.append(Span(frames, frames + chunk.frames, is_given))
                frames, is_given = frames + chunk.frames, False
        if not self.spans:
            raise RefusedError("empty", "ends before its first frame")
        if found[0].kind != Kind.HEADER or not self.spans[0].is_given:
            raise chunks.damage(found[0].offset, "its header or its first state is missing")
        last = self._blocks[-1]
        self.end = chunks.End(last.offset + last.size, found.index(last) + 1, frames)
        self.is_complete = found[-1].kind == Kind.END
        self.header = _decoded(file, found[0], Header, MAX_HEADER_BYTES)
        if (mode := self.header.schema.mode) not in MODE_SPECS:
            raise RefusedError("newer", f"is of a mode that this version lacks: {mode!r}")

    @contextmanager
    def _opened(self) -> Iterator[BinaryIO]:
        """Opened anew each time, so that the file can be moved or deleted in between."""
        try:
            if not stat.S_ISREG(self.path.stat().st_mode):
                raise RefusedError("foreign", "is not a file")
            with self.path.open("rb") as file:
                yield file
        except OSError as error:
            text = f"cannot be read: {error.strerror}"
            raise BadReplayError(self.path, "unreadable", text) from None
        except RefusedError as error:
            raise BadReplayError(self.path, error.reason, str(error)) from None


def _decoded(file: BinaryIO, chunk: Chunk, kind: type[T], limit: int) -> T:
    payload = chunks.payload_of(file, chunk)
    try:
        return msgpack.decode(inflate(payload, limit), type=kind)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise chunks.damage(chunk.offset, repr(str(error)[:200])) from None
