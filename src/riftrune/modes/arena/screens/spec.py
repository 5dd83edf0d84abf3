"""The entry points of the Arena's screens."""

from functools import partial
from typing import Final

from riftrune.modes.arena.screens.match import MatchScreen, start_match
from riftrune.modes.arena.screens.options import LOBBY
from riftrune.screens.lobby.couch import CouchLobby
from riftrune.screens.roster import Contender, Roster
from riftrune.screens.screens_spec import OnlineScreens, QuickStart, ScreensSpec
from riftrune.screens.services import Services


def _open_lobby(services: Services) -> None:
    roster, start = services.roster, partial(start_match, services)
    roster.first_bot = "normal" if services.home.progress.count("wins") else "beginner"
    title = services.tr("lobby.title")
    services.router.go_home(CouchLobby(services, title, LOBBY, roster, start, needs_opponents=True))


def _quick_start(services: Services, options: QuickStart) -> None:
    services.roster.arena = options.arena or Roster.arena
    services.roster.seat_bots(options.bots)
    contenders = services.roster.contenders([0])
    # An agent may be of any strength, so for achievements it counts as a Beginner.
    agents = [
        Contender(seat, agent.weapon, "beginner", agent=agent)
        for seat, agent in enumerate(options.agents, start=len(contenders))
    ]
    start_match(services, contenders + agents, options.seed)


SPEC: Final = ScreensSpec(
    _open_lobby, _quick_start, takes_agents=True, online=OnlineScreens(LOBBY, MatchScreen)
)
