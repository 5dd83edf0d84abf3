"""Describes a set of sounds, and loads their clips from the cache or from the synthesiser."""

import contextlib
import json
import mmap
import os
import re
import struct
import subprocess
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from weakref import WeakSet

import xxhash

from riftrune.engine.audio.commands import MusicMix, SoundSet
from riftrune.engine.audio.pcm import Clip, read_clips, split_clip, write_clip
from riftrune.engine.files.guards import open_file
from riftrune.engine.system.processes import NO_CONSOLE, python_module

MAX_CACHE_BYTES = 256 << 20

_PCM = Path(__file__).with_name("pcm.py")
_CACHE_NAME = re.compile(r"[0-9a-f]{16}\.(pcm|[0-9]+\.part)")
_DIGEST_BYTES = xxhash.xxh3_128().digest_size
_BACKGROUND_NICENESS = 10
_CHUNK_BYTES = 1 << 20
_SIZE = struct.Struct("<Q")  # of the whole file, at its head
_MAPPED: WeakSet[mmap.mmap] = WeakSet()


@dataclass(frozen=True)
class SoundBank:
    """All that the engine needs to know of a game's sounds and music."""

    sound_names: Callable[[], Collection[str]]
    sounds: Callable[[], SoundSet]
    """Those that can always be played. `Speaker.load` adds more."""
    queue_seconds: Mapping[str, float]
    mix_type: type[MusicMix]
    bar_frames: int
    bars: int
    """Of the music among the clips."""
    synthesiser_module: str
    """Run as a process. It writes every clip to standard output with `write_clip`.

    With `--recipes` it writes only those in the JSON object on the first line of its input.
    With `--piece NAME` it writes that piece of music, as `pieces.pack` gives it.
    """
    sources: Callable[[], Iterable[bytes]]
    """All that the clips are made from."""
    piece_sources: Callable[[], Iterable[bytes]]
    """All that the further pieces of music are made from."""
    playback_module: str
    """Run as a process, given the cache folder. It calls `playback.main` with this bank."""


def cache_file(bank: SoundBank, cache_folder: Path) -> Path:
    """Named after its sources, so that editing the score or a recipe renders it anew."""
    key = xxhash.xxh3_64()
    for source in (_PCM.read_bytes(), *bank.sources()):
        key.update(source)
    return cache_folder / "sounds" / f"{key.hexdigest()}.pcm"


def load_clips(
    bank: SoundBank, cache_folder: Path, in_background: bool = False
) -> Iterator[tuple[str, Clip]]:
    """Yield each clip as soon as it is ready.

    `in_background` lowers the synthesiser's priority from its first clip on.
    """
    path = cache_file(bank, cache_folder)
    with contextlib.suppress(OSError):
        yield from _cached_clips(path)
        return
    clips: dict[str, Clip] = {}
    # A process of its own takes SciPy and the working memory with it when it ends. It gives
    # up when its input closes, which happens however this process dies.
    command = python_module(bank.synthesiser_module)
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as synthesiser:
        assert synthesiser.stdout
        for name, clip in read_clips(synthesiser.stdout):
            if in_background and not clips:
                _lower_priority(synthesiser.pid)
            clips[name] = clip
            yield name, clip
    if synthesiser.returncode == 0:
        write_cache(path, clips)
        yield from read_cache(path).items()  # the same again, but these need not stay in memory


def _lower_priority(process_id: int) -> None:
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process_id, _BACKGROUND_NICENESS)


def render_missing(
    bank: SoundBank, sounds: SoundSet, at_hand: Collection[str]
) -> Iterator[tuple[str, Clip]]:
    """Yield each clip of a set that is not at hand, as soon as it is ready. None is cached."""
    missing = {key: recipe for key, recipe in sounds.recipes.items() if key not in at_hand}
    if not missing:
        return
    command = [*python_module(bank.synthesiser_module), "--recipes"]
    with (
        contextlib.suppress(OSError),  # the fallbacks play on
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, creationflags=NO_CONSOLE
        ) as synthesiser,
    ):
        assert synthesiser.stdin and synthesiser.stdout
        synthesiser.stdin.write(json.dumps(missing).encode() + b"\n")
        synthesiser.stdin.flush()
        yield from read_clips(synthesiser.stdout)


def unload() -> None:
    """Hand back the memory of cached clips. What is played next is read again, as if streamed."""
    if sys.platform != "win32":  # Windows trims a mapped file by itself
        for mapped in list(_MAPPED):
            mapped.madvise(mmap.MADV_DONTNEED)


def _digest(stream: IO[bytes], start: int, end: int) -> bytes:
    """Read from the file and not from its mapping, which would keep the pages in memory."""
    stream.seek(start)
    digest = xxhash.xxh3_128()
    for at in range(start, end, _CHUNK_BYTES):
        digest.update(stream.read(min(_CHUNK_BYTES, end - at)))
    return digest.digest()


def _cached_clips(path: Path) -> Iterator[tuple[str, Clip]]:
    """Each clip is followed by its digest, so the first plays before the last is checked.

    Raises OSError where the file is missing or damaged.
    """
    with open_file(path) as stream:
        size = path.stat().st_size
        if not _SIZE.size < size <= MAX_CACHE_BYTES or stream.read(_SIZE.size) != _SIZE.pack(size):
            raise OSError("the cache has the wrong size")
        # Mapped, so that only what is played takes up memory.
        mapped = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
        _MAPPED.add(mapped)
        start = _SIZE.size
        while start < size:
            try:
                name, clip, length = split_clip(memoryview(mapped)[start:])
            except (ValueError, struct.error):
                raise OSError("the cache has a damaged header") from None
            if _digest(stream, start, start + length) != stream.read(_DIGEST_BYTES):
                raise OSError("the cache has a damaged clip")
            yield name, clip
            start += length + _DIGEST_BYTES


def read_cache(path: Path) -> dict[str, Clip]:
    """The cached clips, or none if the file is missing or damaged."""
    with contextlib.suppress(OSError):
        return dict(_cached_clips(path))
    return {}


def write_cache(path: Path, clips: Mapping[str, Clip]) -> None:
    """Replace the cache in one step. If that fails, the next start renders again."""
    temporary = path.with_suffix(f".{os.getpid()}.part")
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with temporary.open("w+b") as stream:
                stream.write(_SIZE.pack(0))
                for name, clip in clips.items():
                    start = stream.tell()
                    write_clip(stream, name, clip)
                    stream.write(_digest(stream, start, stream.tell()))
                size = stream.tell()
                stream.seek(0)
                stream.write(_SIZE.pack(size))
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)
        for outdated in set(path.parent.iterdir()) - {path}:
            if _CACHE_NAME.fullmatch(outdated.name):  # the folder may be shared with other files
                outdated.unlink()
