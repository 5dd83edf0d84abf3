"""The real game in a real window, played from outside with real keys.

It waits for the game's ticks and not for the clock, so a busy machine cannot spoil a motion.
"""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from support import input_scripts
from support.xvfb import Display, xvfb

from riftrune.app import launch
from riftrune.app.loop import Pacer
from riftrune.sim import buttons

KEYS = dict(zip(("up", "down", "left", "right", *"abxylr"), "wsadkjuiqe", strict=True))
KEYPAD = {"b": "87", "a": "88"}


class Keyboard:
    def __init__(self, display, keys):
        self._display = display
        self._keys = {buttons.BY_NAME[name]: key for name, key in keys.items()}
        self._held = 0

    def hold(self, bits):
        changed = [bit for bit in self._keys if (bits ^ self._held) & bit]
        self._held = bits
        for bit in changed:
            (self._display.key_down if bits & bit else self._display.key_up)(self._keys[bit])


class RealWindow:
    def __init__(self, loop, tick_seconds, ticks_per_frame):
        self.loop, self.game = loop, loop.game
        self.display = Display(os.environ["DISPLAY"])
        self.display.focus(self.display.find_game(os.getpid()))
        self.hands = Keyboard(self.display, KEYS)
        self._tick_seconds, self._ticks_per_frame = tick_seconds, ticks_per_frame
        self._due = time.monotonic()

    @property
    def screen(self):
        return type(self.game.top).__name__

    def play(self, moves, hands=None):
        for bits in moves:
            (hands or self.hands).hold(bits)
            if self.game.services.ticks % self._ticks_per_frame:
                self.loop.poll_events()
            else:
                self.loop.run_frame()
            self.game.tick()
            self._due = max(self._due + self._tick_seconds, time.monotonic() - 0.2)
            time.sleep(max(0, self._due - time.monotonic()))

    def wait_for(self, condition):
        self.play(input_scripts.wait_for(condition, patience=10**6))

    def reach(self, screen):
        self.wait_for(lambda: self.screen == screen)

    def bright_pixels(self):
        return int((self.loop.window.capture(self.game.frame()).max(axis=2) > 200).sum())


@contextmanager
def real_window(tick_seconds=0, ticks_per_frame=20):
    Pacer.ticks_due = lambda *_: 0
    with launch.opened() as loop:
        window = RealWindow(loop, tick_seconds, ticks_per_frame)
        window.reach("MainMenu")
        window.play(input_scripts.hold(0, 40))
        yield window


def played_by(script, home):
    """Run a player's script under a display of its own. Returns its last line, which is JSON."""
    own = {"RIFTRUNE_HOME": home, "PYTHONPATH": Path(__file__).parents[1]}
    (home / "settings.toml").write_text('[video]\nresolution = [640, 360]\nquality = "low"')
    with xvfb() as display:
        env = display.env | own | {"SDL_AUDIODRIVER": "dummy"}
        played = subprocess.run(
            [sys.executable, script], env=env, capture_output=True, text=True, timeout=600
        )
    assert played.returncode == 0, played.stderr
    return json.loads(played.stdout.splitlines()[-1])
