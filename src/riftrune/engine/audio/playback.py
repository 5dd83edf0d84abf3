"""The process that owns the sound card. It mixes whatever `AudioSystem` writes to its input.

A Python audio callback needs the interpreter lock, and must win it back after nearly every NumPy
call. Beside a busy game thread each try costs 5 ms, which means gaps. Here nobody else wants it.

The process ends when its input closes, so it cannot outlive the game, or when the device fails.
"""

import faulthandler
import os
import signal
import sys
import threading
import time
from collections import deque
from pathlib import Path
from queue import SimpleQueue

import msgspec
import numpy as np
import pygame
from pygame._sdl2 import audio as sdl_audio
from pygame._sdl2 import sdl2

from riftrune.engine.audio.bank import SoundBank, load_clips, render_missing, unload
from riftrune.engine.audio.commands import Command, Cue, Play, SoundSet, Volumes
from riftrune.engine.audio.mixer import Mixer
from riftrune.engine.audio.pcm import RATE, Clip
from riftrune.engine.audio.pieces import HeldPieces
from riftrune.engine.system import stop_signals

BUFFER_FRAMES = 512
_TIMEOUT_SECONDS = 10.0
_POLL_SECONDS = 0.2
_PIECE_POLL_SECONDS = 0.05
_FADE_OUT_SECONDS = 0.06


def _open_device(mixer: Mixer, commands: deque[Command]) -> sdl_audio.AudioDevice:
    def fill(_device: sdl_audio.AudioDevice, buffer: memoryview) -> None:
        while commands:
            mixer.send(commands.popleft())
        interleaved = np.frombuffer(buffer, np.float32).reshape(-1, 2)
        interleaved[:] = mixer.render(len(interleaved)).T

    # pygame hands out SDL's events, a lost device among them, only while video is running.
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.init()
    sdl2.init_subsystem(sdl2.INIT_AUDIO)
    return sdl_audio.AudioDevice(
        devicename=None,
        iscapture=False,
        frequency=RATE,
        audioformat=sdl_audio.AUDIO_F32,
        numchannels=2,
        chunksize=BUFFER_FRAMES,
        allowed_changes=0,
        callback=fill,
    )


def _read_commands(bank: SoundBank, commands: deque[Command], sets: SimpleQueue[SoundSet]) -> None:
    decoder = msgspec.json.Decoder(Play | Cue | Volumes | SoundSet | bank.mix_type)
    for line in sys.stdin.buffer:
        commands.append(command := decoder.decode(line))
        if isinstance(command, SoundSet):
            sets.put(command)


def _load(
    bank: SoundBank,
    clips: dict[str, Clip],
    cache_folder: Path,
    sets: SimpleQueue[SoundSet],
    then: threading.Thread,
) -> None:
    """Load the bank's clips, and then keep those of the latest set beside them."""
    # On a first start, the kernels that are compiling meanwhile are more urgent.
    for name, clip in load_clips(bank, cache_folder, in_background=True):
        clips[name] = clip
    then.start()
    of_bank = set(clips)
    while True:
        latest = sets.get()
        if not sets.empty():
            continue
        for key in clips.keys() - of_bank - latest.recipes.keys():
            del clips[key]
        for key, clip in render_missing(bank, latest, clips):
            clips[key] = clip
            if not sets.empty():
                break


def _hold_pieces(pieces: HeldPieces, mixer: Mixer) -> None:
    while True:
        pieces.update(mixer.wanted_pieces)
        time.sleep(_PIECE_POLL_SECONDS)


def _is_device_removed() -> bool:
    """SDL reports every device that goes. `which` is 0 for all but the one that is open."""
    return any(
        event.type == pygame.QUIT or (event.type == pygame.AUDIODEVICEREMOVED and event.which)
        for event in pygame.event.get()
    )


def _watch(listener: threading.Thread, mixer: Mixer, timeout_seconds: float) -> None:
    """Return when the game has gone, or the device was unplugged or no longer asks for sound."""
    # Polls are counted, since the clock runs on while the game is suspended.
    idle_polls = 0
    while listener.is_alive() and idle_polls * _POLL_SECONDS < timeout_seconds:
        if _is_device_removed():
            return
        unload()  # or all the music would end up in memory
        before = mixer.frame
        listener.join(_POLL_SECONDS)
        idle_polls = idle_polls + 1 if mixer.frame == before else 0


def main(bank: SoundBank, cache_folder: Path, timeout_seconds: float = _TIMEOUT_SECONDS) -> None:
    # A terminal's signals reach the whole process group. The game decides when sound ends.
    for number in set(stop_signals.SIGNALS) - {signal.SIGTERM}:
        signal.signal(number, signal.SIG_IGN)
    clips: dict[str, Clip] = {}
    commands: deque[Command] = deque()
    sets: SimpleQueue[SoundSet] = SimpleQueue()
    pieces = HeldPieces(bank, cache_folder)
    mixer = Mixer(bank, clips, pieces.get)
    # A device that never opens keeps the interpreter lock. This timer does not need it.
    faulthandler.dump_traceback_later(timeout_seconds, exit=True)
    device = _open_device(mixer, commands)
    faulthandler.cancel_dump_traceback_later()
    listener = threading.Thread(target=_read_commands, args=(bank, commands, sets), daemon=True)
    listener.start()
    # It waits for the bank, so that a first start runs one synthesiser at a time.
    holder = threading.Thread(target=_hold_pieces, args=(pieces, mixer), daemon=True)
    threading.Thread(
        target=_load, args=(bank, clips, cache_folder, sets, holder), daemon=True
    ).start()
    device.pause(0)

    _watch(listener, mixer, timeout_seconds)
    commands.append(Volumes(master=0.0))
    time.sleep(_FADE_OUT_SECONDS)
    # Closing the device holds the interpreter lock while it waits for the callback, which may
    # be waiting for that lock. The system closes it safely.
    os._exit(0)
