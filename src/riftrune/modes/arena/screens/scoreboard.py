"""The scoreboard above the move list during a match."""

from typing import Final

from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import FAINT
from riftrune.modes.arena.rules.mode import arena_of
from riftrune.presentation import palette
from riftrune.presentation.style import Style
from riftrune.sim.units import ONE
from riftrune.sim.world import World

_GAP: Final = 12


def draw_scoreboard(painter: Painter, rect: Rect, world: World, style: Style) -> None:
    arena = arena_of(world)
    width = (rect.width + _GAP) / len(style.looks) - _GAP
    for player, (look, standing) in enumerate(zip(style.looks, arena.state.standings, strict=True)):
        left, color = rect.left + player * (width + _GAP), look.identity.primary
        painter.panel(Rect(left, rect.top, width, rect.height), color)
        y, pips = rect.top + 26, arena.setup.rounds_to_win
        painter.canvas.emblem(left + 22, y, 7, look.identity.shape, color)
        painter.text(left + 40, y, look.name, 17, color, width - 60 - 18 * pips, bold=True)
        for pip in range(pips):
            fill = color if pip < standing.rounds_won else FAINT
            painter.canvas.polygon(left + width - 4 - 18 * (pips - pip), y, 7.5, 4, fill)
        tally, damage = standing.tally, standing.tally.damage // ONE
        figures = style.tr("score.line", kills=tally.kills, deaths=tally.deaths, damage=damage)
        painter.text(left + 14, rect.top + 60, figures, 14, palette.TEXT_SECONDARY, width - 28)
