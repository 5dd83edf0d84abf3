"""The main menu lists the registry's modes without importing any."""

import os
import subprocess
import sys

from support.couch import couch_in

SCRIPT = """
import sys
from riftrune.app.launch import SOUND_BANK, AudioSystem, Game, Home

game = Game(Home(), AudioSystem(SOUND_BANK))
game.tick()
game.frame()
print([name for name in sys.modules if name.startswith(("riftrune.modes", "numba"))])
"""


def test_it_opens_without_a_mode_or_the_compiler(tmp_path):
    env = os.environ | {"RIFTRUNE_HOME": str(tmp_path), "SDL_VIDEODRIVER": "dummy"}
    printed = subprocess.check_output([sys.executable, "-c", SCRIPT], env=env, text=True)
    assert printed.splitlines()[-1] == "[]"


def test_the_tutorial_is_marked_as_new_until_a_match_is_played(tmp_path):
    with couch_in(tmp_path) as couch:
        assert "Tutorial ◆ new" in couch.texts()
        couch.game.home.progress.add("matches")
        assert "Tutorial ◆ new" not in couch.texts()
