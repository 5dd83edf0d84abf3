"""A virtual screen and keyboard. Time is counted in pictures, so a busy machine does no harm."""

import struct
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from install_check.program import PATIENCE_SECONDS, CheckError, Program, output_of
from numpy.typing import NDArray

from riftrune.engine.render.frame import HEIGHT, WIDTH
from riftrune.engine.render.offscreen import save_png

_MOST_EXPOSURES = 20


class Desk:
    def __init__(self, display: str, program: Program, game: subprocess.Popen[str]) -> None:
        self.game = game
        self._display = display
        self._program = program
        screen_file = program.folder.parent / "Xvfb_screen0"
        # An XWD file, which the server draws into: a header, a palette, and pixels as BGRX.
        with screen_file.open("rb") as file:
            header = struct.unpack(">25I", file.read(100))
        header_bytes, palette_bytes = header[0], 12 * header[19]
        self._screen: NDArray[np.uint8] = np.memmap(
            screen_file, np.uint8, "r", header_bytes + palette_bytes, (HEIGHT, WIDTH, 4)
        )

    def wait_until(self, condition: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            self._program.refuse_crashes()
            if self.game.poll() is not None:
                raise CheckError(f"the game ended with status {self.game.returncode} before {what}")
            if time.monotonic() > deadline:
                raise CheckError(f"waited in vain for {what}")
            time.sleep(1 / 30)

    def wait_pictures(self, count: int) -> None:
        """Something moves on each screen of the game."""
        for _ in range(count):
            last = self._glance()
            self.wait_until(lambda last=last: self._glance() != last, "the next picture")

    def focus(self) -> None:
        self.wait_pictures(1)
        window = self._xdotool("search", "--sync", "--onlyvisible", "--class", "riftrune")
        self._xdotool("windowfocus", "--sync", window.split()[0])

    def press(self, *keys: str, pictures: int = 2) -> None:
        self._xdotool("keydown", *keys)
        self.wait_pictures(pictures)
        self._xdotool("keyup", *keys)
        self.wait_pictures(4)

    def white_pixels(self, width: int, height: int) -> int:
        """In the top left corner."""
        return int((self._screen[:height, :width, :3].min(axis=2) > 200).sum())

    def photograph(self, path: Path) -> None:
        """The server draws a picture in strips, so this waits for a pause between two."""
        for _ in range(_MOST_EXPOSURES):
            taken = np.array(self._screen)
            time.sleep(0.005)
            if np.array_equal(taken, self._screen):
                break
        save_png(taken[:, :, 2::-1], path)

    def _glance(self) -> bytes:
        return self._screen[::4].tobytes()

    def _xdotool(self, *arguments: str) -> str:
        env = {"DISPLAY": self._display, "PATH": "/usr/bin:/bin"}
        return output_of("xdotool", *arguments, env=env, timeout=PATIENCE_SECONDS)


@contextmanager
def desk_with(program: Program, sound_file: Path) -> Iterator[Desk]:
    """The game is started without arguments, and its sound card writes to a file."""
    screen = ["-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", str(program.folder.parent)]
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", *screen]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            if not (number := server.stdout.readline().decode().strip()):
                raise CheckError("Xvfb did not start")
            sound = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(sound_file)}
            with program.started(DISPLAY=f":{number}", **sound) as game:
                yield Desk(f":{number}", program, game)
        finally:
            server.terminate()
