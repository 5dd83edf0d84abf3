"""Draws a bracket from left to right, with the winners' paths and the next duel lit."""

from math import sin
from typing import Final

from riftrune.engine.render.colors import CLEAR, additive, fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED, PANEL
from riftrune.modes.arena.bracket import FEWEST_ENTRIES, Bracket, Duel
from riftrune.modes.arena.screens.bracket.store import color_of, round_name
from riftrune.presentation import palette
from riftrune.presentation.hud import icons
from riftrune.screens.screen import ProfileServices

_HEAD: Final = 30
_LINK: Final = 22
_CUP_WIDTH: Final = 120
_GOLD: Final = palette.COMBO_ACTIVE


def draw_tree(painter: Painter, services: ProfileServices, bracket: Bracket, rect: Rect) -> None:
    rounds, canvas = bracket.rounds(), painter.canvas
    column = min(290, (rect.width - _CUP_WIDTH) / len(rounds))
    start = rect.left + (rect.width - _CUP_WIDTH - column * len(rounds)) / 2
    top, height = rect.top + _HEAD, rect.height - _HEAD
    line = min(44, height / len(rounds[0]) / 2 - 3)
    next_sides = next((sides for _, sides in bracket.upcoming()), None)
    for number, duels in enumerate(rounds):
        left, width, pitch = start + number * column, column - _LINK, height / len(duels)
        title = round_name(services.tr, bracket, number).upper()
        painter.text(left + width / 2, rect.top + 12, title, 12, MUTED, width, "center")
        for index, duel in enumerate(duels):
            y, is_won = top + (index + 0.5) * pitch, duel.winner is not None and not duel.is_bye
            to_y = y + (pitch - line) / 2 * (-1 if index % 2 else 1) * (len(duels) > 1)
            ink, bend = _GOLD if is_won else FAINT, left + width + _LINK / 2
            for ends in ((left + width, y, bend, y), (bend, y, bend, to_y)):
                canvas.line(*ends, ink, 1.5, 3 * is_won)
            canvas.line(bend, to_y, left + column, to_y, ink, 1.5, 3 * is_won)
            box = Rect(left, y - line, width, 2 * line)
            _draw_duel(painter, services, bracket, duel, box, duel.sides == next_sides)
    x, y = start + column * len(rounds) + _CUP_WIDTH / 2, top + height / 2
    ink = MUTED if bracket.champion is None else _GOLD
    icons.medallion(canvas, x, y, 96, icons.icons_of(services.catalog)["trophy"], ink)
    if bracket.champion is not None:
        name = bracket.entries[bracket.champion].name
        painter.text(x, y + 70, name, 18, ink, _CUP_WIDTH, "center", bold=True)


def _draw_duel(
    painter: Painter,
    services: ProfileServices,
    bracket: Bracket,
    duel: Duel,
    box: Rect,
    is_next: bool,
) -> None:
    canvas, line = painter.canvas, box.height / 2
    glow = 6 + 2 * sin(painter.seconds * 4) if is_next else 0
    canvas.rect(*box, PANEL, ACCENT if is_next else FAINT, 1.5, glow, corner=4)
    if is_next:
        canvas.rect(*box, additive(ACCENT, 0.1), CLEAR, corner=4)
    canvas.line(box.left + 4, box.top + line, box.right - 4, box.top + line, FAINT, 1)
    size = min(line * 0.58, line * 0.7 / painter.scale, 20)
    for side, place in enumerate(duel.sides):
        x, y, room = box.left + 8, box.top + (side + 0.5) * line, box.width - 14
        if place is None:
            if duel.is_bye and len(bracket.entries) >= FEWEST_ENTRIES:
                painter.text(x, y, services.tr("bracket.bye"), size * 0.85, fade(MUTED, 0.7), room)
            continue
        entry, result = bracket.entries[place], None if duel.is_bye else duel.result
        has_won = result is not None and result.winner == side
        ink = _GOLD if has_won else fade(MUTED, 0.8) if result else color_of(services, entry)
        if result and result.rounds:
            painter.text(box.right - 7, y, str(result.rounds[side]), size, ink, 16, "right", True)
            room -= 18
        painter.text(x, y, entry.name, size, ink, room, bold=has_won or is_next)
