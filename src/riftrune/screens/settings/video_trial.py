"""A new video mode stays only if the player can see well enough to confirm it."""

from typing import Final

from riftrune.engine.input.menu import Press
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.rows import draw_row, press_row
from riftrune.engine.widgets.theme import ACCENT
from riftrune.presentation import palette
from riftrune.screens.screen import Screen
from riftrune.screens.services import Services
from riftrune.screens.settings.setting_rows import setting_row
from riftrune.sim.units import FPS

TRIAL_TICKS: Final = 10 * FPS


class VideoTrialScreen(Screen):
    def __init__(self, services: Services, changes: dict[str, object]) -> None:
        super().__init__(services)
        self.services = services
        self._try(**changes)

    def press(self, press: Press) -> None:
        if press.action == "confirm":
            self.services.change_settings(
                **{self._name: getattr(self.services.settings, self._name)}
            )
            self.leave()
        elif not press.repeated:
            press_row(self.speaker, setting_row(self.services, self._name, self._try), press.action)
            super().press(press)

    def tick(self) -> None:
        if self.age >= TRIAL_TICKS:
            self.leave()

    def close(self) -> None:
        self.services.video_trial = None

    def draw(self, painter: Painter) -> None:
        left = TRIAL_TICKS - self.age
        painter.panel(Rect(260, 210, 760, 280), ACCENT, lit=True)
        painter.text(WIDTH / 2, 260, self.tr("video.keep"), 26, room=700, align="center", bold=True)
        row = setting_row(self.services, self._name, self._try)
        draw_row(painter, self.speaker, row, Rect(320, 305, 640, 54), 20, ACCENT)
        reverts = self.tr("video.reverts", seconds=-(-left // FPS))
        painter.text(WIDTH / 2, 402, reverts, 17, palette.TEXT_SECONDARY, 700, "center")
        painter.bar(320, 448, 640, left / TRIAL_TICKS, ACCENT)
        self.draw_prompts(painter, [("confirm", "keep"), ("back", "revert")])

    def _try(self, **changes: object) -> None:
        (self._name,), self.age = changes, min(self.age, FPS // 2)
        self.services.video_trial = self.services.home.settings.replace(**changes)
