"""The real window, under Xvfb."""

import json
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from support.xvfb import wait_until, xvfb

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent


def environment(display, home):
    extra = {
        "RIFTRUNE_HOME": home,
        "PYTHONPATH": HERE.parent,
        "SDL_AUDIODRIVER": "dummy",
        "PYGAME_HIDE_SUPPORT_PROMPT": 1,
    }
    return display.env | {name: str(value) for name, value in extra.items()}


@pytest.mark.parametrize(("device", "style"), [("keys", "keyboard"), ("pad", "snes")])
@pytest.mark.long
def test_two_join_a_fireball_hits_and_the_match_reaches_the_score_screen(tmp_path, device, style):
    with xvfb() as display:
        played = subprocess.run(
            [sys.executable, HERE / "real_window_player.py", "couch", device],
            env=environment(display, tmp_path),
            capture_output=True,
            text=True,
            timeout=600,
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


def test_the_pointer_stays_in_the_window_only_while_it_aims(tmp_path):
    (tmp_path / "settings.toml").write_text("[video]\nresolution = [640, 360]\n")
    with xvfb() as display:
        command = [sys.executable, HERE / "real_window_player.py", "mouse"]
        env = environment(display, tmp_path) | {"SDL_AUDIODRIVER": "none-such"}
        told = subprocess.check_output(command, env=env, text=True, timeout=600)
    assert json.loads(told.splitlines()[-1]) == {"idle": True, "aiming": False, "paused": True}


@pytest.mark.long
def test_two_windows_meet_through_the_menus_and_play_a_round(tmp_path):
    with ExitStack() as cleanup:

        def start(name, *arguments):
            home = tmp_path / name
            home.mkdir()
            (home / "online.json").write_text('{"bind": "127.0.0.1", "port": 0}')
            (home / "settings.toml").write_text("[video]\nresolution = [960, 540]\n")
            command = [sys.executable, HERE / "real_window_player.py", "online", *arguments]
            env = environment(cleanup.enter_context(xvfb()), home)
            player = subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True)
            cleanup.enter_context(player)
            cleanup.callback(player.kill)
            return player

        host = start("host")
        guest = start("guest", host.stdout.readline().strip())
        outputs = [player.communicate(timeout=600)[0] for player in (guest, host)]
    theirs, own = (json.loads(output.splitlines()[-1]) for output in outputs)
    assert theirs["round_end"] == own["round_end"]
    for result in (theirs, own):
        assert (result["rounds_won"], result["guest_dodges"]) == ([1, 0], 1)
        assert result["bright_pixels"] > 500
    assert [len(list(tmp_path.glob(f"{name}/replays/*.*"))) for name in ("host", "guest")] == [1, 1]
