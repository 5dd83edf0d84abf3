"""The replay file format: a signature with the version, then chunks that each carry a checksum.

The first chunk is the `Header`. Chunks are only appended, so a crash leaves a playable file.
"""

import struct
import zlib
from collections.abc import Iterator
from enum import IntEnum
from typing import Annotated, BinaryIO, Final, NamedTuple

from msgspec import Meta, Struct, field

from riftrune.replay.highlight import Highlight
from riftrune.replay.track.schema import MAX_PLAYERS, Name, ReplaySchema

FORMAT_VERSION: Final = 1
MAGIC: Final = b"\x89RIFTREPLAY\r\n\x1a"
SIGNATURE: Final = MAGIC + FORMAT_VERSION.to_bytes(2, "little")

MAX_FILE_BYTES: Final = 1 << 30
MAX_CHUNK_BYTES: Final = 32 << 20
MAX_CHUNKS: Final = 50_000

_CHUNK_HEAD: Final = struct.Struct("<BIHII")
HEAD_BYTES: Final = _CHUNK_HEAD.size + 4
LONGEST_NAME: Final = 24
_YEAR_3000: Final = 32_503_680_000


class Kind(IntEnum):
    """A reader skips kinds that it does not know."""

    HEADER = 1
    GIVEN_STATE = 2  # the start, or a snapshot that replaced the world
    KEYFRAME = 3  # a state that follows from the inputs before it
    BLOCK = 4
    MARKS = 5
    END = 6


class Chunk(NamedTuple):
    kind: int
    first: int  # the number of frames before it
    frames: int
    size: int
    crc: int
    offset: int  # of its payload


class End(NamedTuple):
    """The point after a file's last whole block, from which a recording can go on."""

    offset: int
    chunks: int
    frames: int


class RefusedError(ValueError):
    """`reason` is "foreign", "newer", "large", "empty", "damaged" or "unreadable"."""

    def __init__(self, reason: str, text: str) -> None:
        super().__init__(text)
        self.reason = reason


def framed(kind: int, first: int, frames: int, payload: bytes) -> bytes:
    fields = _CHUNK_HEAD.pack(kind, first, frames, len(payload), zlib.crc32(payload))
    return fields + zlib.crc32(fields).to_bytes(4, "little") + payload


def check_signature(file: BinaryIO) -> None:
    start = file.read(len(SIGNATURE))
    if len(start) < len(SIGNATURE) and SIGNATURE.startswith(start):
        raise RefusedError("empty", "ends before its first frame")
    version = int.from_bytes(start[len(MAGIC) :], "little")
    if not start.startswith(MAGIC) or not version:
        raise RefusedError("foreign", "is not a Riftrune replay")
    if version > FORMAT_VERSION:
        formats = f"its format is {version}, and this version reads up to {FORMAT_VERSION}"
        raise RefusedError("newer", f"is from a newer version of Riftrune: {formats}")


def scan(file: BinaryIO, length: int, checked_bytes: int) -> Iterator[Chunk]:
    """The whole chunks of a file. Payloads are checked if they begin in its first bytes."""
    if length > MAX_FILE_BYTES:
        raise RefusedError("large", f"is larger than the limit of {MAX_FILE_BYTES >> 30} GiB")
    offset = len(SIGNATURE)
    for _ in range(MAX_CHUNKS):
        file.seek(offset)
        head = file.read(HEAD_BYTES)
        if len(head) < HEAD_BYTES:
            return
        if zlib.crc32(head[:-4]) != int.from_bytes(head[-4:], "little"):
            if _is_unwritten(file, offset + HEAD_BYTES - 1):
                return
            raise damage(offset, "a chunk's head fails its check")
        chunk = Chunk._make((*_CHUNK_HEAD.unpack(head[:-4]), offset + HEAD_BYTES))
        if chunk.size > MAX_CHUNK_BYTES:
            raise damage(offset, f"a chunk is over {MAX_CHUNK_BYTES >> 20} MiB")
        offset = chunk.offset + chunk.size
        if offset > length:
            return
        if chunk.offset < checked_bytes:
            try:
                payload_of(file, chunk)
            except RefusedError:
                if _is_unwritten(file, offset - 1):
                    return
                raise
        yield chunk
    raise RefusedError("large", f"has more than the limit of {MAX_CHUNKS} chunks")


def payload_of(file: BinaryIO, chunk: Chunk) -> bytes:
    file.seek(chunk.offset)
    payload = file.read(chunk.size)
    if zlib.crc32(payload) != chunk.crc:
        raise damage(chunk.offset, "a chunk fails its check")
    return payload


def damage(offset: int, cause: str) -> RefusedError:
    return RefusedError("damaged", f"is damaged at byte {offset}: {cause}")


def _is_unwritten(file: BinaryIO, offset: int) -> bool:
    """After a loss of power, a file can have its new length but zeros for its last bytes."""
    file.seek(offset)
    return not any(piece.strip(b"\0") for piece in iter(lambda: file.read(1 << 20), b""))


class Header(Struct, frozen=True):
    date: Annotated[int, Meta(ge=0, le=_YEAR_3000)]  # seconds since 1970, UTC
    place: Name  # the first floor's layout
    names: Annotated[list[Name], Meta(min_length=1, max_length=MAX_PLAYERS)]
    people: Annotated[list[int], Meta(max_length=MAX_PLAYERS)]  # who played at this screen
    online: bool
    schema: ReplaySchema = field(name="legend")
    highlight: Highlight | None = None  # of a clip


def sanitize_name(name: str) -> str:
    """The name without control characters, cut to the length limit."""
    return "".join(letter for letter in name if letter.isprintable())[:LONGEST_NAME]
