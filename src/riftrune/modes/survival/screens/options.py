"""Survival's options, for the local and the online lobby."""

from typing import Final

from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Row
from riftrune.engine.widgets.painter import Painter
from riftrune.modes.coop.screens.loadouts import ally_rows, draw_loadout, loadout_row, plain_loadout
from riftrune.modes.survival.rules.setup import SurvivalSetup
from riftrune.modes.survival.screens.pages import open_loadout
from riftrune.screens.roster import Roster
from riftrune.screens.screens_spec import LobbyOptions
from riftrune.screens.services import LobbyServices


def party_rows(services: LobbyServices, roster: Roster, people: int) -> list[Row]:
    return [
        *loadout_rows(services),
        *ally_rows(services, roster, people, services.tr("camp.about_bot")),
    ]


def loadout_rows(services: LobbyServices) -> list[Row]:
    return [loadout_row(services, open_loadout)]


def draw_preview(services: LobbyServices, painter: Painter, rect: Rect, *_: object) -> None:
    """The options fill one column only, so it spreads over the other."""
    draw_loadout(painter, rect._replace(left=rect.left - 400, width=rect.width + 400), services)


LOBBY: Final = LobbyOptions(
    lambda services, roster: SurvivalSetup(entrants=(), online=True),
    party_rows,
    lambda services, rules: loadout_rows(services),
    draw_preview,
    plain_loadout,
)
