"""The five tabs of settings. Each applies at once."""

from functools import partial
from typing import Final

from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.colors import BLACK
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Menu
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.rows import Row
from riftrune.engine.widgets.tabs import Tabs
from riftrune.presentation.style import identities
from riftrune.profile.career.goals import has_earned
from riftrune.profile.settings import TABS
from riftrune.screens.screen import MARGIN, TABS_PLACE, Screen
from riftrune.screens.services import Services
from riftrune.screens.settings.pad_setup import PadSetupScreen
from riftrune.screens.settings.remap import RemapScreen
from riftrune.screens.settings.setting_rows import setting_row
from riftrune.screens.settings.video_trial import VideoTrialScreen

_VIDEO_MODE: Final = ("fullscreen", "resolution")


class SettingsScreen(Screen):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.services = services
        self.menu = Menu(services.speaker, self._rows)
        self.tabs = Tabs(services.speaker, list(TABS), lambda: self.menu.focus(0))

    def press(self, press: Press) -> None:
        self.tabs.press(press.action)
        self.menu.press(press.action)
        super().press(press)

    def draw(self, painter: Painter) -> None:
        tr = self.tr
        self.draw_title(painter, tr("main.settings"))
        self.tabs.draw(painter, TABS_PLACE, lambda tab: tr(f"setting.tab.{tab}"), self.key)
        painter.panel(Rect(MARGIN, 152, 1160, 442))
        self.menu.draw(painter, Rect(MARGIN + 24, 170, 940, 406))
        if self.tabs.name == "accessibility":
            for seat, (color, accent, shape) in enumerate(identities(self.services.settings)):
                painter.canvas.emblem(1125, 226 + seat * 98, 24, shape, BLACK, color, 3, 9)
                painter.canvas.disc(1125, 226 + seat * 98, 4, accent)
        row = self.menu.row
        self.draw_hint(painter, row.hint)
        verb: tuple[Action, str] = ("right", "change") if row.adjust else ("confirm", "choose")
        self.draw_prompts(painter, [verb, ("back", "back")])

    def _rows(self) -> list[Row]:
        tr = self.tr
        rows = [self._row(name) for name in TABS[self.tabs.name]]
        if self.tabs.name == "controls":
            label, hint = tr("remap.open"), tr("remap.open_hint")
            remap = Row(label, lambda: self.router.push(RemapScreen(self.services)), hint=hint)
            return [remap, *rows, *self._pad_rows()]
        return rows

    def _pad_rows(self) -> list[Row]:
        tr = self.tr
        label, hint = tr("pad_setup.open"), tr("pad_setup.open_hint")
        rows = [Row(label, lambda: self.router.push(PadSetupScreen(self.services)), hint=hint)]
        for model, pad in {device.model: device for device in self.hub.devices}.items():
            if model in self.services.home.controls.layouts:
                label, hint = tr("pad_setup.forget"), tr("pad_setup.forget_hint")
                rows.append(Row(label, partial(self._forget_layout, model), pad.name, hint=hint))
        return rows

    def _forget_layout(self, model: str) -> None:
        self.services.home.controls = self.services.home.controls.with_layout(model, None)
        self.services.save_soon()

    def _row(self, name: str) -> Row:
        row = setting_row(self.services, name, self._try_video if name in _VIDEO_MODE else None)
        if name == "momentum" and not has_earned(
            self.services.home.progress, "achievement.momentum_master"
        ):
            return Row(row.label, value=self.tr("value.locked"), hint=row.hint, dimmed=True)
        return row

    def _try_video(self, **changes: object) -> None:
        self.router.push(VideoTrialScreen(self.services, changes))
