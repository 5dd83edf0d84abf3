"""The real window, under Xvfb."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from support.xvfb import wait_until, xvfb

HERE = Path(__file__).parent


def environment(display, home):
    extra = {"RIFTRUNE_HOME": home, "PYTHONPATH": HERE.parent, "SDL_AUDIODRIVER": "dummy"}
    return display.env | {name: str(value) for name, value in extra.items()}


@pytest.mark.parametrize(("device", "style"), [("keys", "keyboard"), ("pad", "snes")])
def test_two_join_a_fireball_hits_and_the_match_reaches_the_score_screen(tmp_path, device, style):
    with xvfb() as display:
        played = subprocess.run(
            [sys.executable, HERE / "real_window_player.py", device],
            env=environment(display, tmp_path),
            capture_output=True,
            text=True,
            timeout=180,
        )
    assert played.returncode == 0, played.stderr
    result = json.loads(played.stdout.splitlines()[-1])
    assert (result["screen"], result["winner"]) == ("ScoreScreen", 0)
    assert result["devices"] == [style, style]
    assert result["fireball_damage"] > 0
    assert result["bright_pixels"] > 2000
    assert json.loads((tmp_path / "progress.json").read_text())["counters"]["wins"] == 1


def test_the_command_opens_the_stored_size_in_any_home_and_quits_from_the_menu(tmp_path):
    home = tmp_path / "Spiel stände"
    home.mkdir()
    (home / "settings.toml").write_text("[video]\nresolution = [960, 540]\n")
    with xvfb() as display:
        command = [sys.executable, "-m", "riftrune"]
        with subprocess.Popen(command, env=environment(display, home)) as game:
            try:
                window = display.find_game(game.pid)
                display.focus(window)
                assert "960x540" in display.xdotool("getwindowgeometry", window)
                wait_until(lambda: display.press("Escape", "Return") or game.poll() is not None)
                assert game.returncode == 0
            finally:
                game.kill()
