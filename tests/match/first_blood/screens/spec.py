"""A lobby and a match, both from the shared screens."""

from functools import partial

from riftrune.match.mode_specs import new_world
from riftrune.modes.versus.rules.state import Entrant
from riftrune.screens.couch_lobby import CouchLobby
from riftrune.screens.drivers import LocalDriver
from riftrune.screens.lobby import bot_rows
from riftrune.screens.play import PlayScreen
from riftrune.screens.screens_spec import LobbyOptions, OnlineScreens, ScreensSpec
from tests.match.first_blood.rules import FirstBloodSetup

_LOBBY = LobbyOptions(
    rules=lambda *_: FirstBloodSetup(entrants=()),
    host_rows=bot_rows,
    guest_rows=lambda services, rules: [],
    draw_preview=lambda *_: None,
)


class FirstBloodScreen(PlayScreen):
    def finish(self):
        self.router.go_home()


def _open_lobby(services):
    start = partial(_start, services)
    services.router.go_home(CouchLobby(services, "First blood", _LOBBY, services.roster, start))


def _quick_start(services, options):
    services.roster.seat_bots(options.bots)
    _start(services, services.roster.participants([0]))


def _start(services, participants):
    entrants = tuple(Entrant(weapon=each.weapon or "blade") for each in participants)
    setup = FirstBloodSetup(entrants=entrants)

    def show():
        driver = LocalDriver(services, setup, new_world(services.catalog, setup), participants)
        services.router.go_home(FirstBloodScreen(services, driver))

    services.router.when_loaded(show, "first_blood")


SPEC = ScreensSpec(_open_lobby, _quick_start, online=OnlineScreens(_LOBBY, PlayScreen))
