"""Compresses a loop to Ogg Vorbis, and decodes it bit by bit as it plays."""

import io

import numpy as np
import soundfile

from riftrune.engine.audio.pcm import FULL_SCALE, RATE, Block, Clip

_COMPRESSION = 0.5  # about 160 kbit/s
_WRITE_FRAMES = 1 << 15  # libvorbis copies what it is given onto the stack
_CHUNK_FRAMES = 4096
_CHUNKS_HELD = 4  # a cue plays a loop at two places at once
# The codec's noise differs between a loop's end and its start. So the file runs on into the start
# again, and the two are crossfaded.
_SEAM_FRAMES = 256
# libsndfile 1.2 misses a place in the file's last page. Silence fills that page, at its longest.
_SILENT_FRAMES = 256 * 1024


def encode(loop: Clip) -> bytes:
    silence = np.zeros((2, _SILENT_FRAMES), np.int16)
    samples = np.concatenate([loop, loop[:, :_CHUNK_FRAMES], silence], axis=1).T
    data = io.BytesIO()
    with soundfile.SoundFile(
        data, "w", RATE, 2, "VORBIS", format="OGG", compression_level=_COMPRESSION
    ) as file:
        for start in range(0, len(samples), _WRITE_FRAMES):
            file.write(samples[start : start + _WRITE_FRAMES] * np.float32(1 / FULL_SCALE))
    return data.getvalue()


class VorbisLoop:
    def __init__(self, data: bytes) -> None:
        self._file = soundfile.SoundFile(io.BytesIO(data))
        self._frames: int = self._file.frames - _CHUNK_FRAMES - _SILENT_FRAMES
        self._chunks: dict[int, Block] = {}
        past_end = self._decode(self._frames)[:, :_SEAM_FRAMES]
        self._first = self._decode(0)
        seam = self._first[:, :_SEAM_FRAMES]
        seam += (past_end - seam) * np.linspace(1, 0, _SEAM_FRAMES, dtype=np.float32)

    def read(self, position: int, count: int) -> Block:
        block, done = np.empty((2, count), np.float32), 0
        while done < count:
            at = (position + done) % self._frames
            offset = at % _CHUNK_FRAMES
            size = min(count - done, _CHUNK_FRAMES - offset, self._frames - at)
            block[:, done : done + size] = self._chunk(at - offset)[:, offset : offset + size]
            done += size
        return block

    def _chunk(self, start: int) -> Block:
        if not start:
            return self._first
        if start not in self._chunks:
            if len(self._chunks) == _CHUNKS_HELD:
                del self._chunks[next(iter(self._chunks))]
            self._chunks[start] = self._decode(start)
        return self._chunks[start]

    def _decode(self, start: int) -> Block:
        if self._file.tell() != start:
            # libsndfile 1.2 misses a place under 2 s ahead, except from the start of the file.
            self._file.seek(0)
            self._file.seek(start)
        chunk: Block = self._file.read(_CHUNK_FRAMES, "float32").T
        return chunk
