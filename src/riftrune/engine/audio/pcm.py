"""The sample format of all audio, and the stream format in which clips are piped and cached."""

import math
import struct
from collections.abc import Iterator
from typing import IO

import numpy as np
from numpy.typing import NDArray

RATE = 48_000
FULL_SCALE = 32_767

Clip = NDArray[np.int16]
"""A finished sound, shaped (2, frames)."""

Block = NDArray[np.float32]
"""Sound on its way through the mixer, shaped (2, frames), with full scale at 1."""

_HEADER = struct.Struct("<32sI")
_SAMPLE = np.dtype("<i2")


def frames(seconds: float) -> int:
    return round(seconds * RATE)


def amplitude(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def side_gains(pan: float) -> Block:
    """Left and right gain at equal power, as a column. Both are 1 in the middle."""
    angle = (pan + 1) * math.pi / 4
    return np.array([[math.cos(angle)], [math.sin(angle)]], np.float32) * math.sqrt(2)


def write_clip(stream: IO[bytes], name: str, clip: Clip) -> None:
    stream.write(_HEADER.pack(name.encode(), clip.shape[1]))
    stream.write(np.ascontiguousarray(clip, _SAMPLE).data)
    stream.flush()


def split_clip(written: memoryview) -> tuple[str, Clip, int]:
    """The first clip of a stream, without copying it, and the bytes that it takes there."""
    name, length = _HEADER.unpack_from(written)
    samples = np.frombuffer(written, _SAMPLE, 2 * length, _HEADER.size)
    return name.rstrip(b"\0").decode(), samples.reshape(2, length), _HEADER.size + samples.nbytes


def read_clips(stream: IO[bytes]) -> Iterator[tuple[str, Clip]]:
    """Yield each clip as it arrives. One that is cut short ends the stream."""
    while len(header := stream.read(_HEADER.size)) == _HEADER.size:
        name, length = _HEADER.unpack(header)
        size = 2 * length * _SAMPLE.itemsize
        if len(samples := stream.read(size)) < size:
            return
        yield name.rstrip(b"\0").decode(), np.frombuffer(samples, _SAMPLE).reshape(2, length)
