"""The end of a run: its figures on the left, and its shards on the right."""

from collections.abc import Mapping
from typing import Final, Protocol

from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.menu import Row
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import FAINT, MUTED
from riftrune.modes.coop.rewards import RunRewards
from riftrune.modes.coop.screens.loadout import own_workshop
from riftrune.presentation import palette
from riftrune.presentation.hud import icons
from riftrune.presentation.text.numbers import abbreviated, format_duration
from riftrune.profile.career import seeds
from riftrune.screens.drivers import Driver
from riftrune.screens.result import ResultButtons, draw_headline
from riftrune.screens.screen import MARGIN, ProfileServices, Screen

LEFT: Final = Rect(MARGIN, 112, 290, 446)
MIDDLE: Final = LEFT._replace(left=362, width=566)
RIGHT: Final = LEFT._replace(left=940, width=280)
GOLD: Final = palette.COMBO_ACTIVE


class SummaryContent(Protocol):
    """What a mode puts into the summary."""

    def headline(self) -> tuple[str, Color]: ...

    def figures(self) -> tuple[Mapping[str, int], bool]:
        """The left panel's numbers, and whether they are those of a local player."""

    def rows(self) -> list[Row]:
        """Offline, the first two buttons: play again, and go back."""

    def press(self, action: Action) -> None:
        """Called with every press, before the buttons get it."""
        return

    def tick(self) -> None:
        """Called 60 times a second."""
        return

    def prompts(self) -> list[tuple[Action, str]]:
        """Those between "choose" and "back"."""
        return []

    def draw_details(self, painter: Painter, count_up: float) -> None:
        """Fills the `MIDDLE` panel. `count_up` runs from 0 to 1 as the screen opens."""

    def draw_earnings(self, painter: Painter) -> None:
        """Fills the `RIGHT` panel under the shards, which take its upper 200 pixels."""


class SummaryScreen(Screen[ProfileServices]):
    def __init__(
        self,
        services: ProfileServices,
        driver: Driver,
        rewards: RunRewards,
        content: SummaryContent,
    ) -> None:
        super().__init__(services)
        self.buttons = ResultButtons(self, self._rows)
        self._driver = driver
        self._rewards = rewards
        self._content = content
        self._shards = own_workshop(services).shards

    def press(self, press: Press) -> None:
        self._content.press(press.action)
        self.buttons.press(press.action)

    def tick(self) -> None:
        self.buttons.tick()
        self._content.tick()

    def _rows(self) -> list[Row]:
        main_menu = Row(self.tr("pause.main_menu"), self.router.go_home)
        return self._driver.result_rows() or [*self._content.rows(), main_menu]

    def draw(self, painter: Painter) -> None:
        draw_headline(painter, *self._content.headline())
        self._draw_figures(painter, *self._content.figures())
        self._content.draw_details(painter, self.buttons.count_up)
        self._draw_shards(painter)
        self._content.draw_earnings(painter)
        self.buttons.draw(painter)
        self.draw_prompts(
            painter, [("confirm", "choose"), *self._content.prompts(), ("back", "back")]
        )

    def _draw_figures(self, painter: Painter, figures: Mapping[str, int], are_own: bool) -> None:
        tr, left, pitch = self.tr, LEFT.left + 16, (LEFT.height - 14) / len(figures)
        painter.panel(LEFT)
        for line, name in enumerate(figures):
            y = LEFT.top + 7 + (line + 0.5) * pitch
            value = round(figures[name] * self.buttons.count_up)
            is_record = are_own and self._rewards.is_record(name, figures[name])
            label, text = feat_text(tr, name, value)
            painter.text(left, y - 9 * is_record, label, 15, palette.TEXT_SECONDARY, 150)
            if is_record:
                painter.canvas.text(left, y + 13, tr("summary.record"), 12, GOLD, bold=True)
            ink = GOLD if is_record else palette.TEXT
            painter.text(LEFT.left + LEFT.width - 16, y, text, 21, ink, 100, "right", bold=True)

    def _draw_shards(self, painter: Painter) -> None:
        tr, rewards, (left, top, width, _) = self.tr, self._rewards, RIGHT
        x, room = left + width / 2, width - 28
        painter.panel(RIGHT, GOLD if rewards.shards else FAINT)
        icons.medallion(
            painter.canvas, x, top + 56, 76, icons.icons_of(self.services.catalog)["shards"]
        )
        gained = f"+{abbreviated(tr, rewards.shards * self.buttons.count_up)}"
        painter.canvas.text(x, top + 128, gained, 40, GOLD, "center", bold=True, glow=4)
        total = tr("summary.shards", shards=abbreviated(tr, self._shards))
        painter.text(x, top + 170, total, 14, MUTED, room, "center")
        painter.canvas.line(left + 14, top + 196, left + width - 14, top + 196, FAINT, 1)


def seed_name(tr: Translator, seed: str) -> str:
    return tr("camp.of_day" if seeds.is_daily(seed) else "camp.of_seed", seed=seed)


def feat_text(tr: Translator, name: str, value: int) -> tuple[str, str]:
    """The label and the value of one of a run's figures, such as its kills."""
    text = format_duration(value) if name == "seconds" else abbreviated(tr, value)
    return tr(f"feat.name.{name}"), text
