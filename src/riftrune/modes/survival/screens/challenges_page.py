"""The camp's list of challenges, the nearest first, with the selected one's reward."""

from functools import partial
from typing import Final

from riftrune.engine.input.menu import Action
from riftrune.engine.render.colors import additive, fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import ListCursor, draw_scroll_marks
from riftrune.engine.widgets.painter import Hotspot, Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED
from riftrune.modes.coop import challenges
from riftrune.modes.coop.challenges import Standing
from riftrune.modes.coop.screens.pages import TabPage
from riftrune.modes.coop.screens.summary import GOLD
from riftrune.modes.coop.view.challenge_text import count_text, goal_text, reward_kind, reward_name
from riftrune.modes.survival import records
from riftrune.modes.survival.screens.reward_pictures import about_reward, color_of, draw_reward
from riftrune.presentation import palette
from riftrune.screens.screen import ProfileServices

_ROWS: Final = 6
_DETAILS_WIDTH: Final = 350


def standings_of(services: ProfileServices) -> list[Standing]:
    """Under the player's own mods, since only those count."""
    progress, catalog = services.home.progress, services.home.mods.catalog
    return challenges.nearest_first(progress, catalog, records.deepest_open(progress))


class ChallengesPage(TabPage):
    prompts = (("right", "next_page"),)

    def __init__(self, services: ProfileServices) -> None:
        super().__init__(services)
        self.catalog = services.home.mods.catalog
        self.cursor = ListCursor(services.feedback)
        self.standings = standings_of(services)

    def press(self, action: Action) -> None:
        count = len(self.standings)
        if action in ("up", "down"):
            self.cursor.step(action == "down", count)
        elif action in ("left", "right"):
            step = _ROWS if action == "right" else -_ROWS
            self.cursor.top += step
            self.cursor.focus(min(max(self.cursor.index + step, 0), count - 1))

    def hint(self) -> str:
        met = sum(standing.is_met for standing in self.standings)
        return self.tr("armoury.hint.challenges", met=met, total=len(self.standings))

    def draw(self, painter: Painter, rect: Rect) -> None:
        area, pitch = (
            rect._replace(width=rect.width - _DETAILS_WIDTH - 12),
            (rect.height + 6) / _ROWS,
        )
        shown = self.cursor.scroll(len(self.standings), _ROWS)
        draw_scroll_marks(painter, area, shown, len(self.standings))
        for line, index in enumerate(shown):
            row = area._replace(top=area.top + line * pitch, height=pitch - 6)
            self._draw_row(painter, row, self.standings[index], index == self.cursor.index)
            painter.hotspots.append(Hotspot(row, hover=partial(self.cursor.focus, index)))
        details = rect._replace(left=rect.right - _DETAILS_WIDTH, width=_DETAILS_WIDTH)
        self._draw_details(painter, details, self.standings[self.cursor.index])

    def _draw_row(self, painter: Painter, rect: Rect, standing: Standing, is_focused: bool) -> None:
        tr, challenge, (left, top, width, height) = self.tr, standing.challenge, rect
        y, right, color = top + height / 2, left + width - 20, GOLD if standing.is_met else ACCENT
        painter.panel(rect, GOLD if standing.is_met else FAINT)
        if is_focused:
            tint = fade(color_of(self.catalog, challenge), 0.12)
            painter.canvas.rect(*rect, tint, palette.TEXT, 2, 7, corner=3)
        draw_reward(painter, self.catalog, left + 40, y, 54, challenge)
        ink, name = GOLD if standing.is_met else palette.TEXT, tr.name("challenge", challenge.id)
        painter.text(left + 82, y - 16, name, 16, ink, width - 280, bold=True)
        goal = Rect(left + 82, y - 3, width - 270, height / 2)
        painter.paragraph(goal, goal_text(tr, challenge), 14, palette.TEXT_SECONDARY)
        count = tr("challenge.met") if standing.is_met else count_text(tr, standing)
        painter.text(right, y - 11, count, 14, color if standing.share else MUTED, 150, "right")
        painter.bar(right - 150, y + 14, 150, standing.share, color)

    def _draw_details(self, painter: Painter, rect: Rect, standing: Standing) -> None:
        tr, challenge, (left, top, width, height) = self.tr, standing.challenge, rect
        x, room, color = left + width / 2, width - 36, color_of(self.catalog, challenge)
        painter.panel(rect, color, lit=True)
        key = "challenge.unlocked" if standing.is_met else "challenge.unlocks"
        painter.text(
            x, top + 28, tr(key, kind=reward_kind(tr, challenge)), 15, GOLD, room, "center"
        )
        painter.canvas.glow(x, top + 122, 80, additive(color, 0.25), 1.8)
        draw_reward(painter, self.catalog, x, top + 122, 124, challenge)
        name = reward_name(tr, challenge)
        painter.text(x, top + 212, name, 21, room=room, align="center", bold=True)
        about = Rect(left + 18, top + 238, room, height - 322)
        text = about_reward(tr, self.catalog, challenge)
        painter.paragraph(about, text, 15, palette.TEXT_SECONDARY, "center")
        if tip := tr.name("about_challenge", challenge.id):
            bottom = top + height - 78
            painter.canvas.line(left + 14, bottom, left + width - 14, bottom, FAINT, 1)
            painter.paragraph(Rect(left + 14, bottom + 4, width - 28, 70), tip, 14, MUTED, "center")
