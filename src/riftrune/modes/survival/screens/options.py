"""Survival's options, as the couch's lobby and an online one both offer them."""

from riftrune.app.game import Game
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.rows import Row
from riftrune.modes.coop.screens.loadouts import ally_rows, draw_loadout, loadout_row
from riftrune.modes.survival.screens.armoury import open_armoury
from riftrune.screens.roster import Roster


def party_rows(game: Game, roster: Roster, people: int) -> list[Row]:
    return [*loadout_rows(game), *ally_rows(game, roster, people, game.words("camp.about_bot"))]


def loadout_rows(game: Game) -> list[Row]:
    return [loadout_row(game, open_armoury)]


def draw_preview(game: Game, pen: Painter, rect: Rect, *_: object) -> None:
    """The options fill one column only, so it spreads over the other."""
    draw_loadout(pen, rect._replace(left=rect.left - 400, width=rect.width + 400), game)
