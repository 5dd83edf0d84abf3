"""Further pieces of music. Each is rendered when it is first due, and cached in a file of its own.

A piece stays compressed in memory too, and only while it plays or is about to.
"""

import contextlib
import os
import re
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
import xxhash

from riftrune.engine.audio.bank import SoundBank
from riftrune.engine.audio.music import Piece
from riftrune.engine.audio.pcm import Clip
from riftrune.engine.files.guards import read_head
from riftrune.engine.system.processes import NO_CONSOLE, python_module

MAX_PIECE_BYTES = 32 << 20

_FORMAT = Path(__file__), Path(__file__).with_name("vorbis.py")
_CACHE_NAME = re.compile(r"\w+\.([0-9a-f]{16})\.(piece|[0-9]+\.part)")
_DIGEST_BYTES = xxhash.xxh3_128().digest_size


class _Packed(msgspec.Struct):
    bar_frames: int
    bars: int
    layers: dict[str, bytes]


def pack(bar_frames: int, layers: Iterable[tuple[str, Clip]]) -> bytes:
    """A piece as it is piped and cached: its digest, and then its compressed layers."""
    from riftrune.engine.audio.vorbis import encode  # late: the game's process needs no codec

    packed = _Packed(bar_frames, 0, {})
    for name, clip in layers:
        packed.bars, packed.layers[name] = clip.shape[1] // bar_frames, encode(clip)
    body = msgspec.msgpack.encode(packed)
    return xxhash.xxh3_128_digest(body) + body


def unpack(data: bytes) -> Piece | None:
    """None if it is damaged."""
    from riftrune.engine.audio.vorbis import VorbisLoop

    body = memoryview(data)[_DIGEST_BYTES:]
    if xxhash.xxh3_128_digest(body) != data[:_DIGEST_BYTES]:
        return None
    packed = msgspec.msgpack.decode(body, type=_Packed)
    layers = {name: VorbisLoop(layer) for name, layer in packed.layers.items()}
    return Piece(packed.bar_frames, packed.bars, layers)


def piece_file(bank: SoundBank, cache_folder: Path, name: str) -> Path:
    key = xxhash.xxh3_64()
    for source in (*(file.read_bytes() for file in _FORMAT), *bank.piece_sources()):
        key.update(source)
    return cache_folder / "music" / f"{name}.{key.hexdigest()}.piece"


def load_piece(bank: SoundBank, cache_folder: Path, name: str) -> Piece | None:
    """From the cache, or else from the synthesiser, which takes seconds. None if both fail."""
    path = piece_file(bank, cache_folder, name)
    with contextlib.suppress(OSError):
        if piece := unpack(read_head(path, MAX_PIECE_BYTES)):
            return piece
    command = [*python_module(bank.synthesiser_module), "--piece", name]
    with (
        contextlib.suppress(OSError),
        # Its input stays open, since it gives up when that closes.
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, creationflags=NO_CONSOLE
        ) as synthesiser,
    ):
        assert synthesiser.stdout
        if piece := unpack(data := synthesiser.stdout.read()):
            _write_cache(path, data)
            return piece
    return None


def _write_cache(path: Path, data: bytes) -> None:
    """In one step. It also removes the pieces of other scores."""
    temporary = path.with_suffix(f".{os.getpid()}.part")
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            temporary.write_bytes(data)
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)
        for file in path.parent.iterdir():
            if (named := _CACHE_NAME.fullmatch(file.name)) and named[1] not in path.name:
                file.unlink()


class HeldPieces:
    """The pieces in memory. One thread updates them, and `get` never waits for it."""

    def __init__(self, bank: SoundBank, cache_folder: Path) -> None:
        self._bank, self._cache_folder = bank, cache_folder
        self._held: dict[str, Piece | None] = {}  # None has failed, and is not tried again at once

    def get(self, name: str) -> Piece | None:
        return self._held.get(name)

    def update(self, wanted: Sequence[str]) -> None:
        """Let go of all others, and load the first that is missing."""
        for name in self._held.keys() - set(wanted):
            del self._held[name]
        if missing := [name for name in wanted if name not in self._held]:
            self._held[missing[0]] = load_piece(self._bank, self._cache_folder, missing[0])
