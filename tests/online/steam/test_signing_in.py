"""Finding the library, what happens when it does not work, and achievements."""

import os
import re
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest
from support import input_scripts
from support.command_line import command_in, environment_in
from support.couch import couch_in
from support.mock_steam import Account, build
from support.xvfb import wait_until, xvfb

from riftrune.devtools.doctor import steam_finding
from riftrune.online.steam.client import Steam
from riftrune.online.steam.library import FILE_NAME, VARIABLE, find_library
from riftrune.online.steam.sign_in import sign_in
from riftrune.presentation.text.languages import translator_for
from riftrune.profile.career.goals import ACHIEVEMENTS


def finding_with(env):
    with patch.dict(os.environ, env):
        return steam_finding()


def test_without_the_library_nothing_is_loaded_not_even_from_the_working_directory(
    tmp_path, monkeypatch
):
    monkeypatch.delenv(VARIABLE, raising=False)
    monkeypatch.chdir(tmp_path)
    (tmp_path / FILE_NAME).touch()
    assert (sign_in(), steam_finding()) == (None, None)


def test_the_standalone_game_finds_the_library_beside_itself(tmp_path, monkeypatch):
    monkeypatch.delenv(VARIABLE, raising=False)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "riftrune"))
    assert find_library() is None
    (tmp_path / FILE_NAME).touch()
    assert find_library() == tmp_path / FILE_NAME


def test_a_file_that_is_no_library_is_named(tmp_path):
    (tmp_path / "text").write_text("hello")
    for path in (tmp_path / "text", tmp_path / "missing"):
        status, detail, _ = finding_with({VARIABLE: str(path)})
        assert status == "warning" and "cannot be loaded" in detail and path.name in detail
    assert "absolute path" in finding_with({VARIABLE: FILE_NAME}).detail


def test_an_old_library_is_refused_by_the_symbol_that_it_lacks(tmp_path):
    account = Account(build(tmp_path, "-DOLD"), tmp_path, 1)
    account.start(b"Ada")
    _, detail, fix = finding_with(account.env)
    assert "lacks SteamAPI_SteamFriends_v018" in detail and "1.62" in fix
    with couch_in(account.folder, steam=Steam(account.path)) as couch:
        assert "goes on without Steam" in couch.game.services.toasts.waiting[0].text


@pytest.mark.parametrize("flags", [[], ["-DSDK_164"]], ids=["1.65", "1.64"])
def test_the_library_of_each_supported_sdk_signs_in(tmp_path, flags):
    account = Account(build(tmp_path, *flags), tmp_path, 1)
    for index, achievement in enumerate(ACHIEVEMENTS):
        account.define(index, achievement.encode())
    account.start(b"Ada")
    assert finding_with(account.env)[:2] == ("ok", "signed in to app 480")


def test_the_doctor_names_a_missing_client_and_missing_achievements(mock_steam):
    account = mock_steam.account()
    assert finding_with(account.env).detail.endswith("Steam is probably not running")
    account.start(b"Ada")
    assert finding_with(account.env)[:2] == ("ok", "signed in to app 480")
    account.define(2, b"other")
    assert finding_with(account.env).detail == "app 480 lacks achievements: architect"


def test_a_kill_while_steam_was_closed_reaches_it_on_the_next_start(mock_steam):
    account = mock_steam.account()
    with couch_in(account.folder, steam=Steam(account.path)) as couch:
        game = couch.game
        assert "Steam is not running" in game.services.toasts.waiting[0].text
        couch.start_match(couch.plug())
        couch.play(
            input_scripts.fight_standing_foe(game, lambda: game.home.progress.count("kills"))
        )
    assert account.achievements == set()
    account.start(b"Ada")
    with couch_in(account.folder, steam=Steam(account.path)):
        assert account.achievements == {"first_kill"}


def test_achievements_follow_within_a_second_are_tried_anew_and_go_out_on_quitting(mock_steam):
    account = mock_steam.account("Ada")
    with couch_in(account.folder, steam=Steam(account.path)) as couch:
        mark = couch.game.home.progress.mark
        account.refuse_stats(True)
        mark("earned", "achievement.survivor")
        mark("earned", "title.architect")
        couch.tick(60)
        assert account.achievements == set()
        account.refuse_stats(False)
        couch.tick(60)
        assert account.achievements == {"survivor"}
        mark("earned", "achievement.craftsman")
    assert account.achievements == {"survivor", "craftsman"}


def test_the_manual_lists_each_achievement_by_its_api_name():
    page = (Path(__file__).parents[3] / "docs/players/steam.md").read_text("utf-8")
    listed = re.findall(r"^\| `([a-z_]+)` \| (.+) \| (.+) \|$", page, re.MULTILINE)
    assert listed == [
        (name, *(translator_for(language)(f"achievement.{name}") for language in ("en", "de")))
        for name in ACHIEVEMENTS
    ]


@pytest.mark.parametrize("lobby", ["", "x", "0", 2**64])
def test_connect_lobby_refuses_what_is_no_lobby(tmp_path, lobby):
    finished = command_in(tmp_path)(f"+connect_lobby {lobby}")
    assert finished.returncode == 2 and "'ID'" in finished.stderr


@pytest.mark.slow
def test_started_by_an_invitation_the_real_window_joins_the_lobby(mock_steam, tmp_path):
    host, account = mock_steam.player("Ada").host(), mock_steam.account("Bo")
    command = [sys.executable, "-m", "riftrune", "+connect_lobby", str(host.steam.lobby)]
    (tmp_path / "home").mkdir()
    (tmp_path / "home/settings.toml").write_text(
        '[video]\nresolution = [640, 360]\nquality = "low"'
    )
    with xvfb() as display:
        own = {"DISPLAY": display.env["DISPLAY"], "SDL_AUDIODRIVER": "dummy"}
        with subprocess.Popen(command, env=environment_in(tmp_path) | account.env | own) as game:
            try:
                members = host.online.hosting.host.members
                wait_until(lambda: host.tick() or len(members) == 2 or game.poll() is not None)
                assert [member.name for member in members] == ["Ada", "Bo"]
            finally:
                game.kill()
