"""A save keeps what the player has written in `settings.toml` and `controls.toml`."""

import pytest

from riftrune.profile.controls import Controls
from riftrune.profile.home import Home
from riftrune.profile.settings import Settings

SETTINGS = """\
# Jörg’s set-up – for the “big” screen
version = 1

[Audio]
# the neighbours
MUSIC = 10  # was 40
sfx=55

# for the television
[video]
quality = "Low"  # the fan is loud
"""
LAYOUTS = {
    "dotted keys": "audio.music = 10 # a\n# b\naudio.sfx = 55 # c",
    "inline table": "# a\naudio = { music = 10, sfx = 55 } # b\n# c",
    "typographic": "[audio] # a\nsfx = 55\nmono = False # b\n[game]\nlanguage = “auto” # c",
    "long list": "[video]\nresolution = [ # a\n  1280, # b\n  720,\n]\n[audio]\nsfx = 55 # c",
    "unknown key": "[audio]\nmusik = 10 # a\n# b\nsfx = 55 # c",
    "unknown table": "[vidoe] # a\n# b\nvsync = false # c\n[audio]\nsfx = 55",
    "wrong value": "[audio]\nmusic = 250 # a\nsfx = 55 # b\nSFX = 1 # c",
    "wrong shape": "game = 4 # a\n[[video]] # b\n[audio]\nsfx = 55 # c",
    "a table too many": "[audio.more] # a\n[video] # b\n[audio]\nsfx = 55 # c",
    "after the last line": "[audio] # a\nsfx = 55 # b\n# End of file.\n# c",
}


def saved_with(folder, **changes):
    home = Home(folder)
    home.settings = home.settings.replace(**changes)
    assert home.save()
    return (folder / "settings.toml").read_text("utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_save_changes_only_the_changed_value(tmp_path, encoding):
    (tmp_path / "settings.toml").write_text(SETTINGS, encoding, newline="\r\n")
    first = saved_with(tmp_path, music=25)
    assert SETTINGS.replace("MUSIC = 10", "MUSIC = 25") in first
    assert saved_with(tmp_path, music=30) == first.replace("MUSIC = 25", "MUSIC = 30")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_comments_stay_in_any_layout(tmp_path, layout):
    (tmp_path / "settings.toml").write_text(LAYOUTS[layout], "utf-8")
    changes = {"music": 25, "mono": True, "resolution": (1600, 900), "language": "de"}
    text = saved_with(tmp_path, **changes)
    assert [text.count(f"# {letter}\n") for letter in "abc"] == [1, 1, 1]
    assert text.endswith("\n# End of file.\n")
    home = Home(tmp_path)
    assert (home.settings, home.take_notices()) == (Settings(sfx=55, **changes), [])


def test_comments_stay_beside_their_bindings(tmp_path):
    path = tmp_path / "controls.toml"
    path.write_text('[Keyboard-1]\nx = "Left Shift" # little finger\nb = "j" # attack\n')
    home = Home(tmp_path)
    home.controls = home.controls.rebound("keyboard_1", "b", "k")
    assert home.save()
    assert 'x = "Left Shift" # little finger\nb = "k" # attack\n' in path.read_text()
    wanted = Controls().rebound("keyboard_1", "x", "left_shift").rebound("keyboard_1", "b", "k")
    assert Home(tmp_path).controls == wanted


def test_a_comment_typed_while_the_game_runs_stays(tmp_path):
    text, path = saved_with(tmp_path, music=25), tmp_path / "settings.toml"
    home = Home(tmp_path)
    path.write_text(text.replace("music = 25", "music = 25 # quiet"))
    home.settings = home.settings.replace(music=30)
    assert home.save()
    assert "music = 30 # quiet\n" in path.read_text()


def test_the_last_good_copy_comes_back_with_its_comments(tmp_path):
    (path := tmp_path / "settings.toml").write_text(SETTINGS, "utf-8")
    Home(tmp_path)
    path.write_text("[audio")
    home = Home(tmp_path)
    home.settings = home.settings.replace(shake=5)
    assert (home.save(), home.settings.music) == (True, 10)
    assert set(SETTINGS.splitlines()) <= set(path.read_text("utf-8").splitlines())
