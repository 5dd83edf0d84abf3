"""A private X display with no window manager, driven by xdotool."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest

PATIENCE_SECONDS = 120


class Display:
    """A key is a keysym such as "Return", or an X keycode such as 25 for a physical key."""

    def __init__(self, name, server=None):
        self.name, self.server = name, server

    @property
    def env(self):
        """The environment for a program that is to open its window here."""
        return {**os.environ, "DISPLAY": self.name, "SDL_VIDEODRIVER": "x11"}

    def xdotool(self, *arguments):
        return self._run("xdotool", *arguments)

    def press(self, *keys):
        self.xdotool("key", *keys)

    def key_down(self, *keys):
        self.xdotool("keydown", *keys)

    def key_up(self, *keys):
        self.xdotool("keyup", *keys)

    def click(self, window, x, y, button=1):
        self.xdotool("mousemove", "--window", window, x, y, "click", button)

    def find_window(self, title):
        """Wait for a visible window whose title matches."""
        return int(self.xdotool("search", "--sync", "--onlyvisible", "--name", title).split()[0])

    def find_game(self, process):
        """Wait for the window of a process. By its title, xdotool misses one that has OpenGL."""
        return int(self.xdotool("search", "--sync", "--onlyvisible", "--pid", process).split()[0])

    def focus(self, window):
        self.xdotool("windowfocus", "--sync", window)

    def set_layout(self, layout):
        # xdotool types on a keyboard of its own, whose first key would bring back the old layout.
        self.press("Shift_L")
        self._run("setxkbmap", *layout.split())

    def _run(self, *command):
        return subprocess.run(
            [str(word) for word in command],
            env=self.env,
            check=True,
            stdout=subprocess.PIPE,
            text=True,
            timeout=PATIENCE_SECONDS,
        ).stdout


@contextmanager
def xvfb(size=(1280, 720)):
    """Skips the test where the X tools are not installed."""
    if missing := [tool for tool in ("Xvfb", "xdotool", "setxkbmap") if not shutil.which(tool)]:
        pytest.skip(f"needs {', '.join(missing)}")
    screen = f"{size[0]}x{size[1]}x24"
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", screen]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            number = server.stdout.readline().decode().strip()
            assert number, "Xvfb did not start"
            yield Display(f":{number}", server)
        finally:
            server.terminate()


def wait_until(condition):
    """Poll until `condition()` gives something true, and return that."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.01)
    return result
