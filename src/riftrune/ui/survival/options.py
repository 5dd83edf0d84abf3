"""Survival's options, as the couch's lobby and an online one both offer them."""

from riftrune.ui.coop.loadouts import ally_rows, draw_loadout, loadout_row
from riftrune.ui.game import Game
from riftrune.ui.roster import Roster
from riftrune.ui.survival.armoury import open_armoury
from riftrune.ui.widgets.pen import Pen
from riftrune.ui.widgets.rows import Row
from riftrune.view.gl.frame import Rect


def party_rows(game: Game, roster: Roster, people: int) -> list[Row]:
    return [*loadout_rows(game), *ally_rows(game, roster, people, game.words("camp.about_bot"))]


def loadout_rows(game: Game) -> list[Row]:
    return [loadout_row(game, open_armoury)]


def draw_preview(game: Game, pen: Pen, rect: Rect, *_: object) -> None:
    """The options fill one column only, so it spreads over the other."""
    draw_loadout(pen, rect._replace(left=rect.left - 400, width=rect.width + 400), game)
