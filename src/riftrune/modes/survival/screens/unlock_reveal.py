"""The summary's page of what a run has unlocked. The rewards appear one after another."""

from collections.abc import Sequence
from math import cos, sin, tau
from typing import Final

from riftrune.engine.render.colors import CLEAR, Color, additive
from riftrune.engine.render.frame import Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.painter import Painter
from riftrune.modes.coop.rules.challenge_definitions import Challenge
from riftrune.modes.coop.screens.summary import GOLD
from riftrune.modes.coop.view.challenge_text import goal_text, reward_kind, reward_name
from riftrune.modes.survival.screens.reward_pictures import about_reward, color_of, draw_reward
from riftrune.presentation import palette
from riftrune.sim.definitions.catalog import Catalog

_FIRST_TICK: Final = 24
_GAP_TICKS: Final = 26
_BURST_TICKS: Final = 30
_MOST_ROWS: Final = 3
_IN_LINE: Final = 4
_PAGE_TICKS: Final = 360
_ON_PAGE: Final = 2 * _IN_LINE
_RAYS: Final = 12


class UnlockReveal:
    def __init__(self, tr: Translator, catalog: Catalog, met: Sequence[Challenge]) -> None:
        self.met = sorted(met, key=lambda challenge: not challenge.unlocks.character)
        self._tr = tr
        self._catalog = catalog
        self._age = 0

    def tick(self) -> Challenge | None:
        """The challenge whose reward has just appeared for the first time, if any."""
        self._age += 1
        page, age = divmod(self._age, _PAGE_TICKS)
        number, rest = divmod(age - _FIRST_TICK, _GAP_TICKS)
        shown = self.met[page * _ON_PAGE :][:_ON_PAGE]
        return shown[number] if not rest and 0 <= number < len(shown) else None

    def draw(self, painter: Painter, rect: Rect) -> None:
        """A few get a row with their text. More get tiles, on pages that turn by themselves."""
        pages = -(-len(self.met) // _ON_PAGE)
        page = self._age // _PAGE_TICKS % pages
        page_age = self._age - _PAGE_TICKS * min(self._age // _PAGE_TICKS, pages - 1)
        shown = self.met[page * _ON_PAGE :][:_ON_PAGE]
        for number, challenge in enumerate(shown):
            if (age := page_age - _FIRST_TICK - number * _GAP_TICKS) < 0:
                break
            if len(self.met) <= _MOST_ROWS:
                height = rect.height / len(shown)
                row = rect._replace(top=rect.top + number * height, height=height)
                self._draw_row(painter, row, challenge, age)
            else:
                line, column = divmod(number, _IN_LINE)
                width, height = rect.width / _IN_LINE, rect.height / -(-len(shown) // _IN_LINE)
                tile = Rect(rect.left + column * width, rect.top + line * height, width, height)
                self._draw_tile(painter, tile, challenge, age)

    def _draw_row(self, painter: Painter, rect: Rect, challenge: Challenge, age: int) -> None:
        tr, size = self._tr, min(rect.height * 0.78, 150)
        y, height = rect.top + rect.height / 2, min(rect.height - 6, 170)
        self._draw_picture(painter, rect.left + size * 0.6, y, size, challenge, age)
        left, top, color = (
            rect.left + size * 1.3,
            y - height / 2,
            color_of(self._catalog, challenge),
        )
        room = rect.right - left
        title = f"{reward_name(tr, challenge)} · {reward_kind(tr, challenge)}"
        painter.text(left, top + height * 0.15, title, 18, color, room, bold=True)
        about = Rect(left, top + height * 0.3, room, height * 0.44)
        painter.paragraph(about, about_reward(tr, self._catalog, challenge), 14, palette.TEXT)
        goal = Rect(left, top + height * 0.74, room, height * 0.26)
        painter.paragraph(goal, goal_text(tr, challenge), 12, GOLD)

    def _draw_tile(self, painter: Painter, rect: Rect, challenge: Challenge, age: int) -> None:
        tr, x, y = self._tr, rect.left + rect.width / 2, rect.top + rect.height / 2
        self._draw_picture(painter, x, y - 28, 78, challenge, age)
        name = Rect(rect.left + 2, y + 13, rect.width - 4, 38)
        painter.paragraph(name, reward_name(tr, challenge), 14, palette.TEXT, "center")
        painter.text(x, y + 60, reward_kind(tr, challenge), 12, GOLD, rect.width - 8, "center")

    def _draw_picture(
        self, painter: Painter, x: float, y: float, size: float, challenge: Challenge, age: int
    ) -> None:
        color, left = color_of(self._catalog, challenge), max(0, 1 - age / _BURST_TICKS)
        _draw_rays(painter, x, y, size * (0.62 + 0.3 * left), color)
        painter.canvas.glow(x, y, size * 0.6, additive(color, 0.2 + 0.6 * left))
        if left:
            painter.canvas.ring(x, y, size * (1.1 - 0.6 * left), additive(GOLD, left), 3)
        draw_reward(painter, self._catalog, x, y, round(size * (1 + 0.35 * left**3)), challenge)


def _draw_rays(painter: Painter, x: float, y: float, length: float, color: Color) -> None:
    for ray in range(_RAYS):
        angle = painter.seconds * 0.3 + ray * tau / _RAYS
        dx, dy = cos(angle) * length, sin(angle) * length
        start = x + dx * 0.6, y + dy * 0.6
        painter.canvas.line(*start, x + dx, y + dy, additive(color, 0.7), 3, end_color=CLEAR)
