"""Run by `test_real_window`: opens the real game, and plays it from outside by keys or by pad.

It waits for the game's ticks and not for the clock, so a busy machine cannot spoil a motion.
"""

import json
import os
import subprocess
import sys

from support import thumbs
from support.virtual_pad import VirtualPad
from support.xvfb import Display

from riftrune.modes.arena.rules import arena_of
from riftrune.sim import buttons
from riftrune.ui import launch, pacing

KEYS = {"up": "w", "down": "s", "left": "a", "right": "d", "a": "k", "b": "j", "r": "e"}
KEYPAD_1 = "87"


def xdotool(*arguments):
    subprocess.run(["xdotool", *arguments], check=True)


class Keyboard:
    def __init__(self, keys):
        self._keys = {buttons.BY_NAME[name]: key for name, key in keys.items()}
        self._held = 0

    def hold(self, bits):
        changed = [bit for bit in self._keys if (bits ^ self._held) & bit]
        self._held = bits
        for bit in changed:
            xdotool("keydown" if bits & bit else "keyup", self._keys[bit])


def main(device):
    pacing.Pacer.ticks_due = lambda self, now: 0
    with launch.opened() as loop:
        game = loop.game
        if device == "keys":
            display = Display(os.environ["DISPLAY"])
            display.focus(display.find_game(os.getpid()))
            first, second = Keyboard(KEYS), Keyboard({"b": KEYPAD_1, "a": "88"})
        else:
            first, second = VirtualPad().plug(), VirtualPad().plug()

        def play(moves, hands=first):
            for bits in moves:
                hands.hold(bits)
                if game.ticks % 20:
                    loop.hear()
                else:
                    loop.turn()
                game.tick()

        def reach(screen):
            play(thumbs.wait_for(lambda: type(game.top).__name__ == screen, patience=10**6))

        reach("MainMenu")
        play(thumbs.hold(0, 40))
        play(thumbs.tap(buttons.B))
        for hands in (first, second) * 2:
            play(thumbs.tap(buttons.B), hands)
        reach("MatchScreen")
        match = game.top
        play(thumbs.fight_standing_foe(game))
        play(thumbs.hold(0, 60))
        state = arena_of(match.world).state
        result = {
            "screen": type(game.top).__name__,
            "devices": [seated.style for seated in game.hub.seating.seated.values()],
            "winner": state.winner,
            "fireball_damage": state.standings[0].tally.damage_by_move.get("fireball", 0),
            "bright_pixels": int((loop.window.capture(game.frame()).max(axis=2) > 200).sum()),
        }
        print(json.dumps(result))


if __name__ == "__main__":
    main(sys.argv[1])
