"""The loadout that the people at this screen take along, and the lobby's rows for a party."""

from collections.abc import Callable
from dataclasses import replace
from math import pi

from riftrune.career.loadout import loadout_of
from riftrune.modes.coop.loadout import EQUIPPED_CARDS, Loadout
from riftrune.ui.game import Game
from riftrune.ui.roster import Roster
from riftrune.ui.screens.arena_options import bot_rows
from riftrune.ui.widgets.pen import FAINT, MUTED, Pen
from riftrune.ui.widgets.rows import Row
from riftrune.view import palette
from riftrune.view.gl.frame import Rect
from riftrune.view.hud import badges


def own_loadout(game: Game) -> Loadout:
    return loadout_of(game.home.progress, game.catalog)


def loadout_row(game: Game, open_armoury: Callable[[Game, str], None]) -> Row:
    label, hint = game.words("camp.loadout"), game.words("camp.loadout_hint")
    return Row(label, lambda: open_armoury(game, "cards"), hint=hint)


def ally_rows(game: Game, roster: Roster, people: int, hint: str) -> list[Row]:
    rows = bot_rows(game, roster, people)
    return [row if row.dimmed else replace(row, hint=hint) for row in rows]


def draw_loadout(pen: Pen, rect: Rect, game: Game) -> None:
    """The Ultimate and the three Cards, side by side."""
    words, loadout = game.words, own_loadout(game)
    slots = [
        (loadout.ultimate, words.name("ultimate", loadout.ultimate)),
        *((game.catalog.cards[card].look, words.name("card", card)) for card in loadout.cards),
        *[("", words("camp.empty"))] * (EQUIPPED_CARDS - len(loadout.cards)),
    ]
    pitch, y = rect.width / len(slots), rect.top + rect.height / 2 - 18
    for number, (content_id, name) in enumerate(slots):
        x = rect.left + (number + 0.5) * pitch
        if content_id:
            badges.medallion(pen.canvas, x, y, 92, content_id)
        else:
            pen.canvas.polygon(x, y, 46, 6, palette.CLEAR, FAINT, 1.5, angle=pi / 2)
        pen.text(x, y + 74, name, 14, palette.TEXT if content_id else MUTED, pitch - 10, "center")
