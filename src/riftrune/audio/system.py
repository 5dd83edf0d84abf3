"""The game's handle on sound. No call here waits for the sound card or for the synthesiser."""

import contextlib
import subprocess
import threading
from pathlib import Path
from queue import SimpleQueue
from typing import IO

import msgspec

from riftrune.audio.commands import Command, Mood, Speaker, Volumes
from riftrune.paths import cache_dir
from riftrune.processes import python_module

# Only a playback process that hangs falls this many frames behind. It is given up as lost.
_MAX_BACKLOG = 600


class AudioSystem(Speaker):
    """Call `start` once, `update` at the end of each frame, and `close` at the end.

    Without `start`, or without a device, every call is harmless and silent.
    """

    def __init__(self, cache_folder: Path | None = None) -> None:
        self._cache_folder = cache_folder or cache_dir()
        self._process: subprocess.Popen[bytes] | None = None
        self._pending: list[Command] = []
        self._settings: dict[type, Command] = {}
        self._outbox: SimpleQueue[bytes] = SimpleQueue()
        self._notice_due = False

    def start(self) -> None:
        if self._process:
            return
        try:
            self._process = subprocess.Popen(
                [*python_module("riftrune.audio.playback"), str(self._cache_folder)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                # With no device, the system's sound libraries print pages of complaints.
                stderr=subprocess.DEVNULL,
            )
        except OSError:
            self._notice_due = True
            return
        self._pending = list(self._settings.values())
        self._outbox = SimpleQueue()
        pipe = self._process.stdin
        threading.Thread(target=_deliver, args=(self._outbox, pipe), daemon=True).start()

    def send(self, command: Command) -> None:
        if isinstance(command, Mood | Volumes):
            if self._settings.get(type(command)) == command:
                return
            self._settings[type(command)] = command
        if self._process:
            self._pending.append(command)

    def update(self) -> None:
        """Pass this frame's commands on, and look whether the device is still there."""
        if not self._process:
            return
        if self._outbox.qsize() > _MAX_BACKLOG:
            self._process.kill()
        if self._process.poll() is not None:
            self._notice_due = True
            self.close()
        elif self._pending:
            self._outbox.put(msgspec.json.Encoder().encode_lines(self._pending))
            self._pending.clear()

    def take_no_device_notice(self) -> bool:
        """True once, after the device turned out to be missing or went away."""
        due, self._notice_due = self._notice_due, False
        return due

    def close(self) -> None:
        process, self._process = self._process, None
        if not process:
            return
        self._outbox.put(b"")
        try:
            process.wait(0.5)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def _deliver(outbox: SimpleQueue[bytes], pipe: IO[bytes]) -> None:
    """Write to the pipe from a thread, because a full pipe blocks. An empty message closes it."""
    with contextlib.suppress(OSError), pipe:
        while message := outbox.get():
            pipe.write(message)
            pipe.flush()
