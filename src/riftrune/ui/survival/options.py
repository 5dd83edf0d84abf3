"""Survival's options, as the couch's lobby and an online one both offer them."""

from dataclasses import replace
from math import pi

from riftrune.career.loadout import loadout_of
from riftrune.content.loader import built_in_catalog
from riftrune.modes.coop.loadout import EQUIPPED_CARDS, Loadout
from riftrune.ui.game import Game
from riftrune.ui.roster import Roster
from riftrune.ui.screens.arena_options import bot_rows
from riftrune.ui.survival.armoury import open_armoury
from riftrune.ui.widgets.pen import FAINT, MUTED, Pen
from riftrune.ui.widgets.rows import Row
from riftrune.view import palette
from riftrune.view.gl.frame import Rect
from riftrune.view.hud import badges


def own_loadout(game: Game) -> Loadout:
    return loadout_of(game.home.progress, built_in_catalog())


def party_rows(game: Game, roster: Roster, people: int) -> list[Row]:
    hint = game.words("camp.about_bot")
    bots = [
        row if row.dimmed else replace(row, hint=hint) for row in bot_rows(game, roster, people)
    ]
    return [*loadout_rows(game), *bots]


def loadout_rows(game: Game) -> list[Row]:
    words = game.words
    hint = words("camp.loadout_hint")
    return [Row(words("camp.loadout"), lambda: open_armoury(game, "cards"), hint=hint)]


def draw_loadout(pen: Pen, rect: Rect, game: Game) -> None:
    """The Ultimate and the three Cards, side by side."""
    words, loadout = game.words, own_loadout(game)
    slots = [
        (loadout.ultimate, words.name("ultimate", loadout.ultimate)),
        *((card, words.name("card", card)) for card in loadout.cards),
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


def draw_preview(game: Game, pen: Pen, rect: Rect, *_: object) -> None:
    """The options fill one column only, so it spreads over the other."""
    draw_loadout(pen, rect._replace(left=rect.left - 400, width=rect.width + 400), game)
