"""Describes a set of sounds, and loads their clips from the cache or from the synthesiser."""

import contextlib
import hashlib
import mmap
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from weakref import WeakSet

from riftrune.engine.audio.commands import MusicMix
from riftrune.engine.audio.pcm import Clip, clips_in, read_clips, write_clip
from riftrune.engine.files.guards import open_file
from riftrune.engine.system.processes import python_module

MAX_CACHE_BYTES = 256 << 20

_PCM = Path(__file__).with_name("pcm.py")
_CACHE_NAME = re.compile(r"[0-9a-f]{16}\.(pcm|[0-9]+\.part)")
_DIGEST_BYTES = hashlib.sha256().digest_size
_MAPPED: WeakSet[mmap.mmap] = WeakSet()


@dataclass(frozen=True)
class Sound:
    """How the mixer treats one sound effect."""

    level_db: float
    """Effects are stored equally loud, so this alone ranks them. The music is near 0."""
    wobble_semitones: float = 0.8
    """How far the pitch strays from one play to the next. Tunes stay in the music's key."""
    gap_seconds: float = 0.045
    """A repeat that comes sooner is dropped."""
    ducks_music: bool = False
    queue: str = ""
    """Sounds of one queue take turns, as far apart as `SoundBank.queue_seconds` says."""


@dataclass(frozen=True)
class SoundBank:
    """All that the engine needs to know of a game's sounds and music."""

    sounds: Mapping[str, Sound]
    queue_seconds: Mapping[str, float]
    mix_type: type[MusicMix]
    synthesiser_module: str
    """Run as a process. It writes every clip to standard output with `write_clip`."""
    synthesiser_folder: Path
    playback_module: str
    """Run as a process, given the cache folder. It calls `playback.main` with this bank."""


def cache_file(bank: SoundBank, cache_folder: Path) -> Path:
    """Named after the synthesiser's sources, so that editing the score renders it anew."""
    key = hashlib.sha256()
    for source in [_PCM, *sorted(bank.synthesiser_folder.glob("*.py"))]:
        key.update(source.read_bytes())
    return cache_folder / "sounds" / f"{key.hexdigest()[:16]}.pcm"


def load_clips(bank: SoundBank, cache_folder: Path) -> Iterator[tuple[str, Clip]]:
    """Yield each clip as soon as it is ready."""
    path = cache_file(bank, cache_folder)
    if clips := read_cache(path):
        yield from clips.items()
        return
    # A process of its own takes SciPy and the working memory with it when it ends. It gives
    # up when its input closes, which happens however this process dies.
    command = python_module(bank.synthesiser_module)
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as synthesiser:
        assert synthesiser.stdout
        for name, clip in read_clips(synthesiser.stdout):
            clips[name] = clip
            yield name, clip
    if synthesiser.returncode == 0:
        write_cache(path, clips)
        yield from read_cache(path).items()  # the same again, but these need not stay in memory


def unload() -> None:
    """Hand back the memory of cached clips. What is played next is read again, as if streamed."""
    if sys.platform != "win32":  # Windows trims a mapped file by itself
        for mapped in list(_MAPPED):
            mapped.madvise(mmap.MADV_DONTNEED)


def _digest(stream: IO[bytes]) -> bytes:
    """The hash of all that follows the digest at the head of a cache file."""
    stream.seek(_DIGEST_BYTES)
    digest = hashlib.sha256()
    while chunk := stream.read(1 << 20):
        digest.update(chunk)
    stream.seek(0)
    return digest.digest()


def read_cache(path: Path) -> dict[str, Clip]:
    """The cached clips, or none if the file is missing or damaged."""
    with contextlib.suppress(OSError), open_file(path) as stream:
        if path.stat().st_size <= MAX_CACHE_BYTES and _digest(stream) == stream.read(_DIGEST_BYTES):
            # Mapped, so that only what is played takes up memory.
            mapped = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
            _MAPPED.add(mapped)
            return dict(clips_in(memoryview(mapped)[_DIGEST_BYTES:]))
    return {}


def write_cache(path: Path, clips: Mapping[str, Clip]) -> None:
    """Replace the cache in one step. If that fails, the next start renders again."""
    temporary = path.with_suffix(f".{os.getpid()}.part")
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with temporary.open("w+b") as stream:
                stream.write(bytes(_DIGEST_BYTES))
                for name, clip in clips.items():
                    write_clip(stream, name, clip)
                stream.write(_digest(stream))
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)
        for outdated in set(path.parent.iterdir()) - {path}:
            if _CACHE_NAME.fullmatch(outdated.name):  # the folder may be shared with other files
                outdated.unlink()
