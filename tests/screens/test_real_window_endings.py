"""The real window is ended from outside in the middle of a run."""

import signal
import subprocess
import sys

import pytest
from support.couch import couch_in
from support.xvfb import xvfb

pytestmark = pytest.mark.slow

PLAYED_TICKS = 30
GAME = f"""
import signal
from riftrune.app import launch
from riftrune.screens.screens_spec import QuickStart, screens_spec

def start_run(game):
    def tick(*arguments):
        type(game).tick(game, *arguments)
        if game.top.is_play and game.top.world.state.tick == {PLAYED_TICKS}:
            print("playing", flush=True)

    game.tick = tick
    screens_spec("survival").quick_start(game.services, QuickStart(seed=1))

signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may run under nohup
launch.run(start_run)
"""


def close_the_terminal(game, display):
    game.stdout.close()
    game.send_signal(signal.SIGHUP)


def end_the_display(game, display):
    display.server.terminate()


@pytest.mark.parametrize(
    ("end", "status", "message"),
    [(close_the_terminal, 0, ""), (end_the_display, 1, "riftrune: the display has gone away\n")],
)
def test_the_run_resumes_where_the_game_was_ended(tmp_path, end, status, message):
    (tmp_path / "settings.toml").write_text("[video]\nresolution = [640, 360]\nfps_limit = 30\n")
    with xvfb() as display:
        env = display.env | {"RIFTRUNE_HOME": str(tmp_path), "SDL_AUDIODRIVER": "none-such"}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen([sys.executable, "-c", GAME], env=env, text=True, **pipes) as game:
            try:
                assert "playing\n" in game.stdout
                end(game, display)
                game.wait(60)
                told = game.stderr.read()
            finally:
                game.kill()
    with couch_in(tmp_path) as couch:
        couch.choose("main.survival", "camp.continue")
        assert couch.game.stack[1].world.state.tick >= PLAYED_TICKS
    assert (game.returncode, told) == (status, message)
