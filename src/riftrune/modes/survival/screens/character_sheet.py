"""Draws all about one character: its figure in motion, its rule, its first skill and its record."""

from math import pi
from typing import Final

from riftrune.engine.render.colors import CLEAR, additive, fade
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import FAINT, MUTED
from riftrune.modes.coop import challenges
from riftrune.modes.coop.rules.challenge_definitions import Challenge
from riftrune.modes.coop.screens.pages import TabPage
from riftrune.modes.coop.view.challenge_text import count_text, goal_text
from riftrune.modes.survival.records import records_of
from riftrune.modes.survival.rules.builds.character_definitions import CHARACTERS
from riftrune.modes.survival.view.characters import portrait
from riftrune.presentation import palette
from riftrune.presentation.hud import icons
from riftrune.presentation.hud.icons import icons_of
from riftrune.presentation.style import Look
from riftrune.presentation.text.numbers import abbreviated
from riftrune.screens.screen import MARGIN, ProfileServices

_STAGE_WIDTH: Final = 290
_FOOTER: Final = 104


def draw_sheet(
    services: ProfileServices,
    painter: Painter,
    rect: Rect,
    name: str,
    look: Look,
    weapon: str,
    ticks: float,
    challenge: Challenge | None = None,
) -> None:
    """With a `challenge`, the character is locked."""
    tr, catalog, (left, top, width, height) = services.tr, services.catalog, rect
    color = MUTED if challenge else look.identity.primary
    painter.panel(rect, color, lit=not challenge)
    body = height - _FOOTER
    x, y = left + _STAGE_WIDTH / 2, top + body / 2
    painter.canvas.glow(x, y, 170, additive(color, 0.3))
    painter.canvas.ring(x, y, 128, fade(color, 0.4), 1.5, dashes=6, angle=painter.seconds * 0.3)
    is_locked = challenge is not None
    size = 204
    portrait(painter.canvas, catalog, (x, y), size, name, look, weapon, ticks, True, is_locked)

    start, room = left + _STAGE_WIDTH + 8, width - _STAGE_WIDTH - 28
    accent = icons_of(catalog)[f"character.{name}"].color
    painter.text(start, top + 40, tr.name("character", name), 30, accent, room, bold=True)
    space = body - 136
    gift = Rect(start, top + 68, room, space * 0.57)
    price = Rect(start, gift.bottom + 6, room, space * 0.43 - 6)
    _draw_point(painter, gift, "+", tr.name("about_character", name))
    _draw_point(painter, price, "−", tr.name("about_price", name))
    skill, y = catalog[CHARACTERS][name].skill, top + body - 33
    icons.medallion(painter.canvas, start + 24, y, 48, icons_of(catalog)[f"skill.{skill}"])
    painter.text(start + 58, y - 14, tr("characters.first_skill"), 13, MUTED, room - 58)
    painter.text(start + 58, y + 12, tr.name("skill", skill), 17, room=room - 58, bold=True)

    painter.canvas.line(left + 14, top + body, left + width - 14, top + body, FAINT, 1)
    footer = Rect(left + 22, top + body, width - 44, _FOOTER)
    if challenge:
        _draw_challenge(services, painter, footer, challenge)
    else:
        _draw_records(services, painter, footer, name)


def _draw_point(painter: Painter, rect: Rect, sign: str, text: str) -> None:
    if text:
        color = palette.HP_FULL if sign == "+" else palette.HP_CRITICAL
        painter.canvas.line(rect.left + 24, rect.top + 4, rect.left + 24, rect.bottom - 4, color, 2)
        painter.canvas.text(
            rect.left + 9, rect.top + rect.height / 2, sign, 22, color, "center", True
        )
        painter.paragraph(rect._replace(left=rect.left + 36, width=rect.width - 36), text, 17)


def _draw_challenge(
    services: ProfileServices, painter: Painter, rect: Rect, challenge: Challenge
) -> None:
    tr, (left, top, width, _) = services.tr, rect
    standing = challenges.standing_of(services.home.progress, challenge)
    goal = tr("characters.to_unlock", goal=goal_text(tr, challenge))
    painter.paragraph(Rect(left, top + 8, width, 60), goal, 17, palette.COMBO_ACTIVE)
    painter.bar(left, top + 82, width - 150, standing.share, palette.COMBO_ACTIVE)
    painter.text(left + width, top + 82, count_text(tr, standing), 15, room=136, align="right")


def _draw_records(services: ProfileServices, painter: Painter, rect: Rect, name: str) -> None:
    """The best wave at each depth. A win is gold."""
    tr, (left, top, width, _) = services.tr, rect
    records = records_of(services.home.progress, name)
    painter.paragraph(Rect(left, top + 8, 150, 88), tr("characters.best_wave"), 15, MUTED)
    pitch = (width - 160) / len(records)
    for depth, record in enumerate(records):
        x = left + 160 + (depth + 0.5) * pitch
        color = palette.COMBO_ACTIVE if record.is_won else palette.TEXT if record.wave else MUTED
        painter.text(
            x, top + 24, tr("characters.depth", depth=depth), 12, MUTED, pitch - 6, "center"
        )
        fill = fade(color, 0.18) if record.is_won else CLEAR
        rim = color if record.is_won else FAINT
        painter.canvas.box(x, top + 66, pitch - 14, 44, fill, rim, 1.2, corner=3)
        if record.is_won:
            painter.canvas.star(x + pitch / 2 - 11, top + 47, 9, 4, 5, color, angle=-pi / 2)
        wave = abbreviated(tr, record.wave) if record.wave else "–"
        painter.text(x, top + 66, wave, 18, color, pitch - 20, "center", True)


class CharacterPage(TabPage):
    """The player's character, in the pause menu."""

    def __init__(self, services: ProfileServices, name: str, look: Look, weapon: str) -> None:
        super().__init__(services)
        self._name, self._look, self._weapon = name, look, weapon

    def draw(self, painter: Painter, rect: Rect) -> None:
        ticks = painter.seconds * 60
        draw_sheet(self.services, painter, rect, self._name, self._look, self._weapon, ticks)

    def draw_badge(self, painter: Painter) -> None:
        """The figure and the name, in the corner of each of the screen's pages."""
        left, color = WIDTH - MARGIN - 270, self._look.identity.primary
        painter.panel(Rect(left, 12, 270, 68), color)
        at, ticks = (left + 40, 46), painter.seconds * 60
        portrait(painter.canvas, self.catalog, at, 58, self._name, self._look, "", ticks)
        painter.text(
            left + 82, 46, self.tr.name("character", self._name), 19, color, 178, bold=True
        )
