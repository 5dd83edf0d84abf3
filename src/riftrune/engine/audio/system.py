"""Controls the playback process. No call here waits for the sound card or for the synthesiser."""

import contextlib
import subprocess
import threading
from pathlib import Path
from queue import SimpleQueue
from typing import IO

import msgspec

from riftrune.engine.audio.bank import SoundBank
from riftrune.engine.audio.commands import Command, MusicMix, SoundSet, Speaker, Volumes
from riftrune.engine.system.paths import cache_dir
from riftrune.engine.system.processes import python_module

# Only a playback process that hangs falls this many frames behind. It is given up as lost.
_MAX_BACKLOG = 600
# A lost device is looked for again, ever less often, since each try starts a process.
_FIRST_RETRY_FRAMES = 120
_MAX_RETRY_FRAMES = 1920
_RECOVERY_FRAMES = 1800  # of playing, after which a loss is a new one


class AudioSystem(Speaker):
    """Call `start` once, `update` at the end of each frame, and `close` at the end.

    Without `start`, or without a device, every call is harmless and silent.
    """

    def __init__(self, bank: SoundBank, cache_folder: Path | None = None) -> None:
        super().__init__(bank.sound_names)
        self._playback_module = bank.playback_module
        self._cache_folder = cache_folder or cache_dir()
        self._process: subprocess.Popen[bytes] | None = None
        self._pending: list[Command] = []
        self._settings: dict[type, Command] = {}
        self._outbox: SimpleQueue[bytes] = SimpleQueue()
        self._notice_due = False
        self._frames = 0  # since playback began or ended
        self._retry_frames = 0  # until the next try; 0 unless the device is lost

    def start(self) -> None:
        if self._process:
            return
        self._frames = 0
        try:
            self._process = subprocess.Popen(
                [*python_module(self._playback_module), str(self._cache_folder)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                # With no device, the system's sound libraries print pages of complaints.
                stderr=subprocess.DEVNULL,
            )
        except OSError:
            self._on_device_lost()
            return
        self._pending = list(self._settings.values())
        self._outbox = SimpleQueue()
        pipe = self._process.stdin
        threading.Thread(target=_write_commands, args=(self._outbox, pipe), daemon=True).start()

    def send(self, command: Command) -> None:
        if isinstance(command, MusicMix | Volumes | SoundSet):
            if self._settings.get(type(command)) == command:
                return
            self._settings[type(command)] = command
        if self._process:
            self._pending.append(command)

    def update(self) -> None:
        """Pass this frame's commands on, and look whether the device is still there."""
        self._frames += 1
        if not self._process:
            if self._frames == self._retry_frames:
                self.start()
            return
        if self._frames == _RECOVERY_FRAMES:
            self._retry_frames = 0
        if self._outbox.qsize() > _MAX_BACKLOG:
            self._process.kill()
        if self._process.poll() is not None:
            self._on_device_lost()
        elif self._pending:
            self._outbox.put(msgspec.json.Encoder().encode_lines(self._pending))
            self._pending.clear()

    def take_no_device_notice(self) -> bool:
        """True once, after the device turned out to be missing or went away."""
        due, self._notice_due = self._notice_due, False
        return due

    def close(self) -> None:
        self._retry_frames = 0
        process, self._process = self._process, None
        if not process:
            return
        self._outbox.put(b"")
        try:
            process.wait(0.5)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()

    def _on_device_lost(self) -> None:
        last_retry = self._retry_frames
        self.close()
        self._notice_due |= not last_retry
        self._frames = 0
        self._retry_frames = min(2 * last_retry, _MAX_RETRY_FRAMES) or _FIRST_RETRY_FRAMES


def _write_commands(outbox: SimpleQueue[bytes], pipe: IO[bytes]) -> None:
    """Write to the pipe from a thread, because a full pipe blocks. An empty message closes it."""
    with contextlib.suppress(OSError), pipe:
        while message := outbox.get():
            pipe.write(message)
            pipe.flush()
