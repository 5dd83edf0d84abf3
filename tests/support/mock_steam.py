"""Steam clients on the stand-in in `steam_stand_in.c`, and bots that play through them."""

import ctypes
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import pytest

from riftrune.content.loader import built_in_catalog
from riftrune.match.mode_specs import MODE_SPECS, mode_spec_of
from riftrune.online.connection import host_here
from riftrune.online.host import Host
from riftrune.online.lobby import HostOptions
from riftrune.online.messages import PlayerPrefs
from riftrune.online.steam import lobbies
from riftrune.online.steam.client import Steam
from riftrune.online.steam.library import VARIABLE
from riftrune.profile.career.goals import ACHIEVEMENTS
from riftrune.profile.home import Home

SOURCE = Path(__file__).with_name("steam_stand_in.c")


def build(folder, *flags):
    if sys.platform == "win32" or not shutil.which("cc"):
        pytest.skip("the stand-in for Steam needs a C compiler, and Linux or macOS")
    library = folder / "stand_in.so"
    subprocess.run(["cc", "-shared", "-fPIC", *flags, "-o", library, SOURCE], check=True)
    return library


class Account:
    """One user's client. Each `stand_in_<name>` of the library is a method."""

    def __init__(self, built, folder, number):
        self.folder = folder / f"user_{number}"
        self.path = Path(shutil.copy(built, folder / f"user_{number}.so"))
        self.env = {
            VARIABLE: str(self.path),
            "STAND_IN_WORLD": str(folder / "world"),
            "STAND_IN_USER": str(number),
        }
        with patch.dict(os.environ, self.env):
            self._library = ctypes.CDLL(str(self.path))

    def __getattr__(self, name):
        return getattr(self._library, f"stand_in_{name}")

    @property
    def achievements(self):
        """Those that have reached the servers."""
        return {name for index, name in enumerate(ACHIEVEMENTS) if self.stored() >> index & 1}


class Player:
    """A game without screens. A bot plays for them."""

    def __init__(self, account):
        self.account, self.steam = account, Steam(account.path)
        self.home = Home(account.folder)
        self.online = self._known = None
        self.prefs = [PlayerPrefs(ready=True)]

    @property
    def guest(self):
        return self.online.guest

    def wait(self, answer):
        self.steam.tick()
        return answer.result(timeout=0)

    def host(self, mode="arena", password="", **plan):
        host = Host(
            built_in_catalog(),
            HostOptions(MODE_SPECS[mode].online_rules, seed=4, **plan),
            password,
            self.home.identity,
        )
        self.wait(self.steam.create_lobby(lobbies.MAX_MEMBERS))
        hosting = lobbies.SteamServer(self.home, host, self.steam)
        self.online = host_here(self.home, hosting, self._prefs)
        self.tick()
        return self

    def join(self, lobby, password=""):
        self.wait(self.steam.enter_lobby(lobby))
        self.online = lobbies.join(self.home, built_in_catalog(), self.steam, self._prefs, password)
        return self

    def tick(self):
        self.steam.tick()
        if self.online:
            self.online.tick()
            if (match := self.guest.match) and match is not self._known:
                self._known, new_bot = match, mode_spec_of(match.setup).new_bot
                match.players = {seat: new_bot(seat, "master", 1) for seat in match.own_seats}

    def leave(self):
        if self.online:
            self.online.close()
            self.online = None

    def _prefs(self, mode):
        return [
            PlayerPrefs(self.guest.name, ready=player_prefs.ready) for player_prefs in self.prefs
        ]


class MockSteam(ExitStack):
    def __init__(self, built, folder):
        super().__init__()
        self.players = []
        self._built, self._folder, self._count = built, folder, 0

    def account(self, name=None):
        """Without a name, its client is not running."""
        self._count += 1
        account = Account(self._built, self._folder, self._count)
        for index, achievement in enumerate(ACHIEVEMENTS):
            account.define(index, achievement.encode())
        if name is not None:
            account.start(name if isinstance(name, bytes) else name.encode())
        return account

    def player(self, name):
        self.players.append(player := Player(self.account(name)))
        self.callback(player.steam.api.close)
        self.callback(player.leave)
        return player

    def tick(self):
        for player in self.players:
            player.tick()

    def run_until(self, condition, patience=3000):
        for _ in range(patience):
            if condition():
                return
            self.tick()
        raise AssertionError("waited in vain")
