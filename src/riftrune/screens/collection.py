"""The Collection screen: achievements, and the wardrobe in which cosmetics are chosen."""

from functools import partial
from typing import Final

from riftrune.engine.input.menu import Press
from riftrune.engine.render.colors import CLEAR
from riftrune.engine.render.frame import Frame, Rect
from riftrune.engine.widgets.menu import Menu, Row, Tabs, cycle, draw_scroll_marks
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED
from riftrune.presentation import palette
from riftrune.profile.career import goals
from riftrune.profile.career.goals import (
    ACHIEVEMENTS,
    CATEGORIES,
    Category,
    Criterion,
    has_earned,
    progress_toward,
)
from riftrune.screens.looks import outfit_of, style_of
from riftrune.screens.roster import SEATS, Participant
from riftrune.screens.screen import MARGIN, TABS_RECT, ProfileServices, Screen
from riftrune.screens.viewer.turntable import Turntable

_PREVIEW: Final = Rect(760, 152, 460, 442)
_LIST: Final = Rect(MARGIN, 152, 1160, 442)
_ON_PAGE: Final = 7


def _pages() -> int:
    return -(-len(ACHIEVEMENTS) // _ON_PAGE)


class CollectionScreen(Screen[ProfileServices]):
    def __init__(self, services: ProfileServices) -> None:
        super().__init__(services)
        self.tabs = Tabs(services.feedback, ("achievements", "wardrobe"))
        self.menu = Menu(services.feedback, self._rows)
        self._progress = services.home.progress
        self._catalog = services.catalog
        self._seat = 0
        self._page = 0  # of the achievements
        self._cycle_seat(0)

    def press(self, press: Press) -> None:
        self.tabs.press(press.action)
        if self.tabs.name == "wardrobe":
            self.menu.press(press.action)
        elif step := (press.action in ("down", "right")) - (press.action in ("up", "left")):
            self._page = (self._page + step) % _pages()
            self.feedback("move")
        super().press(press)

    def tick(self) -> None:
        if self.tabs.name == "wardrobe":
            self._turntable.tick()

    def scene(self, between: float) -> Frame | None:
        return self._turntable.frame(between) if self.tabs.name == "wardrobe" else None

    def draw(self, painter: Painter) -> None:
        tr, count = self.tr, self._progress.count
        self.draw_title(painter, tr("main.collection"))
        self.tabs.draw(painter, TABS_RECT, lambda tab: tr(f"collection.{tab}"), self.key)
        if self.tabs.name == "wardrobe":
            painter.panel(Rect(MARGIN, 152, 684, 442))
            self.menu.draw(painter, Rect(MARGIN + 20, 172, 644, 402))
            painter.canvas.rect(*_PREVIEW, CLEAR, FAINT, 1)
            self.draw_hint(painter, self.menu.row.hint)
            self.draw_prompts(painter, [("right", "change"), ("back", "back")])
            return
        draw_scroll_marks(painter, _LIST, range(self._page, self._page + 1), _pages())
        shown = list(ACHIEVEMENTS.items())[self._page * _ON_PAGE :][:_ON_PAGE]
        for line, (name, goal) in enumerate(shown):
            self._draw_achievement(painter, name, goal, Rect(MARGIN, 152 + line * 64, 1160, 58))
        hours = tr.decimal(count("seconds") / 3600)
        totals = tr("collection.totals", matches=count("matches"), wins=count("wins"), hours=hours)
        self.draw_hint(painter, totals)
        self.draw_prompts(painter, [("right", "next_page"), ("back", "back")])

    def _draw_achievement(self, painter: Painter, name: str, goal: Criterion, rect: Rect) -> None:
        left, top, width, height = rect
        have, needed = progress_toward(goal, self._progress, self._catalog)
        is_earned = has_earned(self._progress, f"achievement.{name}")
        color, y = palette.COMBO_ACTIVE if is_earned else MUTED, top + height / 2
        painter.panel(rect, color if is_earned else FAINT)
        fill = color if is_earned else CLEAR
        painter.canvas.star(left + 34, y, 16, 7, 5, fill, color, 1.2, 6 * is_earned, -1.5708)
        title = self.tr(f"achievement.{name}")
        painter.text(left + 66, y, title, 18, color if is_earned else palette.TEXT, 250, bold=True)
        area = Rect(left + 336, top + 2, 620, height - 4)
        painter.paragraph(area, self._describe(goal), 15, palette.TEXT_SECONDARY)
        painter.text(left + width - 24, y - 9, f"{have}/{needed}", 14, color, 150, "right")
        painter.bar(left + width - 174, y + 15, 150, have / needed, color if is_earned else ACCENT)

    def _describe(self, goal: Criterion) -> str:
        tr = self.tr
        element = tr.name("element", goal.element)
        return tr(f"goal.{goal.measure}", count=goal.needed, element=element)

    def _rows(self) -> list[Row]:
        tr = self.tr
        player = tr("lobby.player_name", number=self._seat + 1)
        if profile := self.services.home.profiles.at(self._seat):
            player = profile.name or player
        seat = Row(tr("collection.for"), None, player, self._cycle_seat, hint=tr("collection.seat"))
        return [seat, *map(self._category_row, CATEGORIES)]

    def _category_row(self, category: Category) -> Row:
        tr, unlock = self.tr, self._outfit[category]
        label, adjust = tr(f"collection.{category}"), partial(self._try_on, category)
        if unlock is None:
            all_of_kind = goals.unlocks_of(category)
            owned = sum(has_earned(self._progress, each.id) for each in all_of_kind)
            hint = tr("collection.owned", owned=owned, total=len(all_of_kind))
            return Row(label, None, tr("collection.default"), adjust, hint=hint)
        is_locked = not has_earned(self._progress, unlock.id)
        have, needed = progress_toward(unlock.goal, self._progress, self._catalog)
        key = "collection.locked" if is_locked else "collection.worn"
        hint = tr(key, goal=self._describe(unlock.goal), have=have, needed=needed)
        return Row(label, None, tr(f"unlock.{unlock.id}"), adjust, hint=hint, dimmed=is_locked)

    def _cycle_seat(self, step: int) -> None:
        self._seat = (self._seat + step) % SEATS
        self._outfit = dict(outfit_of(self.services, self._seat))
        self._update_preview()

    def _try_on(self, category: Category, step: int) -> None:
        """What is still locked shows in the preview, and is not kept."""
        unlock = cycle([None, *goals.unlocks_of(category)], self._outfit[category], step)
        self._outfit[category] = unlock
        if unlock is None or has_earned(self._progress, unlock.id):
            self.services.home.wear(self._seat, category, unlock)
            self.services.save_soon()
        self._update_preview()

    def _update_preview(self) -> None:
        pair = Participant(self._seat), Participant((self._seat + 1) % SEATS, bot="beginner")
        style = style_of(self.services, pair, trying_on=self._outfit)
        self._turntable = Turntable(self._catalog, style, "weapon.blade", rect=_PREVIEW)
