"""Survival's options, as the couch's lobby and an online one both offer them."""

from collections.abc import Sequence
from dataclasses import replace

from riftrune.career.loadout import loadout_of
from riftrune.content.loader import built_in_catalog
from riftrune.modes.survival.setup import EQUIPPED_CARDS, Loadout
from riftrune.ui.game import Game
from riftrune.ui.roster import Roster
from riftrune.ui.screens.arena_options import bot_rows
from riftrune.ui.survival.armoury import open_armoury
from riftrune.ui.widgets.pen import FAINT, Pen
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


def draw_loadout(pen: Pen, rect: Rect, loadout: Loadout) -> None:
    """The Ultimate and the three Cards, in a square."""
    slots: Sequence[str] = loadout.ultimate, *loadout.cards, *[""] * EQUIPPED_CARDS
    for number in range(1 + EQUIPPED_CARDS):
        line, column = divmod(number, 2)
        x, y = (
            rect.left + rect.width * (0.25 + column / 2),
            rect.top + rect.height * (0.25 + line / 2),
        )
        draw_slot(pen, x, y, rect.height * 0.46, slots[number])


def draw_slot(pen: Pen, x: float, y: float, size: float, content_id: str) -> None:
    if content_id:
        badges.medallion(pen.canvas, x, y, size, content_id)
    else:
        pen.canvas.polygon(x, y, size / 2, 6, palette.CLEAR, FAINT, 1.5, angle=1.5708)
