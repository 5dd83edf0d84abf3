"""Draws the climb as stairs: a step for each rival, with their figure on their arena."""

from collections.abc import Callable
from functools import partial
from math import pi, sin
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, additive, fade
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.painter import Hotspot, Painter
from riftrune.engine.widgets.theme import FAINT, MUTED, PANEL
from riftrune.modes.arena.ladder.fights import NODE_RUNGS
from riftrune.modes.arena.screens.ladder import figures
from riftrune.modes.arena.screens.ladder.session import LadderSession
from riftrune.presentation import palette
from riftrune.presentation.floor.thumbnail import paint_thumbnail
from riftrune.presentation.hud import icons
from riftrune.screens.screen import MARGIN

_LOWEST: Final = 238  # the top of the first step
_RISE: Final = 88  # to the last
_BOTTOM: Final = 322
_GAP: Final = 6


def step_rect(place: float, count: int) -> Rect:
    width, top = (WIDTH - 2 * MARGIN + _GAP) / count, _LOWEST - _RISE * place / max(1, count - 1)
    return Rect(MARGIN + place * width, top, width - _GAP, _BOTTOM - top)


def draw_stairs(
    painter: Painter,
    session: LadderSession,
    shown: int,
    arrival: float,
    show: Callable[[int], object],
) -> None:
    """`arrival` runs from 0 to 1 while the player hops up from the last step."""
    services, canvas, ladder, step = session.services, painter.canvas, session.ladder, session.step
    catalog, signs = services.catalog, icons.icons_of(services.catalog)
    for place, rival in enumerate(ladder):
        rect, color = step_rect(place, len(ladder)), figures.color_of(services, rival)
        is_shown, is_beaten, x = place == shown, place < step, rect.left + rect.width / 2
        edge = color if is_shown else palette.HP_FULL if is_beaten else fade(color, 0.5)
        canvas.rect(*rect, PANEL, color if is_shown else FAINT, 1.5 if is_shown else 1, corner=2)
        canvas.line(rect.left, rect.top, rect.right, rect.top, edge, 3, 8 * is_shown)
        picture, area = Canvas(), Rect(rect.left + 6, rect.top + 7, rect.width - 12, 54)
        area = area._replace(height=min(rect.width - 12, rect.height - 30))
        paint_thumbnail(picture, catalog, catalog.arenas[rival.arena], area)
        canvas.extend(picture, opacity=1 if is_shown or place == step else 0.55)
        y = rect.bottom - 12
        canvas.text(rect.left + 8, y, str(rival.rung), 14, color if is_shown else MUTED, bold=True)
        marks = [f"goal.{rival.goal}", *(f"variant.{name}" for name in rival.variants[:2])]
        marks += ["craft"] * (rival.rung in NODE_RUNGS)
        for number, mark in enumerate(marks):
            icons.draw(canvas, rect.right - 13 - 19 * number, y, 14, signs[mark])
        if is_shown:
            canvas.glow(x, rect.top - 26, 62, additive(color, 0.2))
        aside = min(28, rect.width / 4) * (place == step)
        at = x + aside, rect.top - 21
        figures.draw_rival(canvas, services, rival, at, 58, 0.25 if is_beaten else 1)
        if is_beaten:
            canvas.disc(x, rect.top - 20, 13, PANEL, CLEAR)
            icons.draw(canvas, x, rect.top - 20, 22, signs["ready"], palette.HP_FULL)
        area = Rect(rect.left, rect.top - 60, rect.width, rect.height + 60)
        painter.hotspots.append(Hotspot(area, partial(show, place)))
    rect = step_rect(max(0, step - 1 + arrival), len(ladder))
    at = rect.left + rect.width / 2 - 32, rect.top - 21 - 46 * sin(pi * arrival)
    figures.draw_player(canvas, session, ladder[step].rung, at, 58)
