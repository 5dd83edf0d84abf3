"""Draws a profile's record: its totals, its favourites, and how it stands against the others."""

from typing import Final

from riftrune.engine.render.colors import Color, additive
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED, TEXT
from riftrune.presentation.hud import icons
from riftrune.profile.career import record
from riftrune.profile.profiles import Profile
from riftrune.screens.looks import outfit_of, wished_colors
from riftrune.screens.profiles.naming import title_of
from riftrune.screens.screen import ProfileServices

_MOST_RIVALS: Final = 4


def draw_record(painter: Painter, rect: Rect, services: ProfileServices, profile: Profile) -> None:
    (left, top, width, _), tr, outfit = rect, services.tr, outfit_of(services, profile)
    color = (wished_colors(outfit, profile.data.color) or (ACCENT,))[0]
    painter.panel(rect, color, lit=True)
    painter.text(left + 28, top + 40, title_of(tr, profile), 26, color, width - 330, bold=True)
    if title := outfit["title"]:
        name = tr(f"unlock.{title.id}")
        painter.text(left + width - 28, top + 40, name, 16, MUTED, 260, "right")
    count = profile.progress.count
    figures = {name: count(name) for name in ("matches", "wins", "rounds", "knockouts", "falls")}
    figures["streak"] = record.best_streak(profile)
    pitch = (width - 32) / len(figures)
    for place, (name, value) in enumerate(figures.items()):
        x = left + 16 + pitch * place
        painter.text(x + pitch / 2, top + 104, str(value), 28, TEXT, pitch - 14, "center", True)
        label = Rect(x + 4, top + 128, pitch - 8, 40)
        painter.paragraph(label, tr(f"profiles.figure.{name}"), 13, MUTED, "center")
    for place, kind in enumerate(("weapon", "spell")):
        area = Rect(left + 28 + place * width / 2, top + 190, width / 2 - 48, 76)
        _draw_favorite(painter, area, services, profile, kind, color)
    for y in (top + 178, top + 280):
        painter.canvas.line(left + 20, y, left + width - 20, y, FAINT, 1)
    _draw_rivals(painter, Rect(left + 28, top + 290, width - 56, 200), services, profile, color)


def _draw_favorite(
    painter: Painter,
    rect: Rect,
    services: ProfileServices,
    profile: Profile,
    kind: str,
    color: Color,
) -> None:
    (left, top, width, _), tr = rect, services.tr
    favorite = record.favorite(profile, kind, services.catalog.entries[kind])
    painter.canvas.ring(left + 34, top + 38, 32, color if favorite else FAINT, 1.5)
    if favorite:
        painter.canvas.glow(left + 34, top + 38, 50, additive(color, 0.16))
        icon = icons.icons_of(services.catalog).get(f"{kind}.{favorite}")
        icons.draw(painter.canvas, left + 34, top + 38, 42, icon, color)
    painter.text(left + 82, top + 22, tr(f"profiles.favorite.{kind}"), 13, MUTED, width - 82)
    name = tr.name(kind, favorite) if favorite else "–"
    painter.text(left + 82, top + 52, name, 19, TEXT, width - 82)


def _draw_rivals(
    painter: Painter, rect: Rect, services: ProfileServices, profile: Profile, color: Color
) -> None:
    """Those met most often. Each bar is split by the two players' wins."""
    (left, top, width, _), tr = rect, services.tr
    painter.text(left, top + 16, tr("profiles.head_to_head"), 13, MUTED, width)
    scores = [(record.head_to_head(profile, other), other) for other in services.home.profiles]
    met = sorted((each for each in scores if any(each[0])), key=lambda each: -sum(each[0]))
    if not met:
        painter.paragraph(Rect(left, top + 40, width, 120), tr("profiles.no_rivals"), 15, MUTED)
    for line, ((won, lost), other) in enumerate(met[:_MOST_RIVALS]):
        y, start, length = top + 56 + line * 39, left + 350, width - 410
        painter.text(left, y, title_of(tr, other), 17, TEXT, 270)
        painter.text(start - 14, y, str(won), 17, color, 56, "right", True)
        painter.bar(start, y, length, won / max(1, won + lost), color)
        painter.text(start + length + 14, y, str(lost), 17, MUTED, 50, bold=True)
