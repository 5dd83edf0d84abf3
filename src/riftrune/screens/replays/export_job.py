"""Runs `riftrune replay --export` for the menu, and follows its progress."""

import re
import subprocess
from pathlib import Path
from threading import Thread
from typing import Final

from riftrune.engine.system.processes import python_module
from riftrune.sim.units import FPS

_PROGRESS: Final = re.compile(r"exporting: (\d+)/(\d+)")


class ExportJob:
    """An export in a process of its own, which has its own OpenGL and leaves the menu smooth."""

    def __init__(self, replay: Path, output: Path, clip: range | None = None) -> None:
        self.output = output
        self.share = 0.0
        self.failure = ""
        self._is_cancelled = False
        flags = [f"--clip={clip.start / FPS:.3f}-{clip.stop / FPS:.3f}"] if clip else []
        arguments = ["replay", f"--export={output}", *flags, "--", str(replay)]
        self._thread = Thread(target=self._follow, args=(arguments,), daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def cancel(self) -> None:
        """The process tidies up and ends once its pipe is closed, as it does if the game quits."""
        self._is_cancelled = True

    def _follow(self, arguments: list[str]) -> None:
        last_line = ""
        try:
            self.output.parent.mkdir(parents=True, exist_ok=True)
            with subprocess.Popen(
                [*python_module("riftrune"), *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                errors="replace",
            ) as process:
                for line in process.stderr or ():
                    if self._is_cancelled:
                        return
                    if found := _PROGRESS.match(line):
                        self.share = int(found[1]) / max(1, int(found[2]))
                    else:
                        last_line = line.strip().removeprefix("riftrune: ")
        except OSError as error:
            self.failure = f"{self.output.parent}: {error.strerror}"
        else:
            if process.returncode:
                self.failure = last_line or f"status {process.returncode}"
