"""The settings screen, its rows, and the countdown that confirms a new video mode."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Final

from riftrune.engine.input.menu import Action, Press
from riftrune.engine.input.seating import MAX_SEATS
from riftrune.engine.render.colors import BLACK
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.menu import Menu, Row, Tabs, cycle, draw_row, press_row
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT
from riftrune.presentation import palette
from riftrune.presentation.style import identities
from riftrune.presentation.text.languages import OWN_NAME
from riftrune.profile import settings
from riftrune.profile.career.goals import has_earned
from riftrune.profile.settings import TABS
from riftrune.screens.screen import MARGIN, TABS_RECT, ProfileServices, Screen, SettingsServices
from riftrune.screens.settings.pad_setup import PadSetupScreen
from riftrune.screens.settings.remap import RemapScreen
from riftrune.sim.units import FPS

_VIDEO_MODE: Final = ("fullscreen", "resolution")
TRIAL_TICKS: Final = 10 * FPS


class SettingsScreen(Screen[SettingsServices]):
    def __init__(self, services: SettingsServices) -> None:
        super().__init__(services)
        self.menu = Menu(services.feedback, self._rows)
        self.tabs = Tabs(services.feedback, list(TABS), lambda: self.menu.focus(0))

    def press(self, press: Press) -> None:
        self.tabs.press(press.action)
        self.menu.press(press.action)
        super().press(press)

    def draw(self, painter: Painter) -> None:
        tr = self.tr
        self.draw_title(painter, tr("main.settings"))
        self.tabs.draw(painter, TABS_RECT, lambda tab: tr(f"setting.tab.{tab}"), self.key)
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
        if "combo_assist" in (names := TABS[self.tabs.name]):
            label, hint = tr("setting.assist_spells.label"), tr("setting.assist_spells.hint")
            arrows = Row(label, partial(self.router.when_loaded, self._open_arrows), hint=hint)
            rows.insert(names.index("combo_assist") + 1, arrows)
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
        progress = self.services.home.progress
        if name == "momentum" and not has_earned(progress, "achievement.momentum_master"):
            return Row(row.label, value=self.tr("value.locked"), hint=row.hint, dimmed=True)
        # Or a player would wonder why the setting does nothing for them.
        chosen = self.services.home.own_options
        if seats := [str(seat + 1) for seat in range(MAX_SEATS) if name in chosen(seat)]:
            return replace(row, hint=self.tr("player_options.overridden", seats=", ".join(seats)))
        return row

    def _open_arrows(self) -> None:
        from riftrune.screens.settings.assist_arrows import AssistArrowsScreen

        self.router.push(AssistArrowsScreen(self.services))

    def _try_video(self, **changes: object) -> None:
        self.router.push(VideoTrialScreen(self.services, changes))


class VideoTrialScreen(Screen[SettingsServices]):
    """Tries a new video mode, and reverts it unless the player confirms in time."""

    def __init__(self, services: SettingsServices, changes: dict[str, object]) -> None:
        super().__init__(services)
        self._try(**changes)

    def press(self, press: Press) -> None:
        if press.action == "confirm":
            value = getattr(self.services.settings, self._name)
            self.services.change_settings(**{self._name: value})
            self.leave()
        elif not press.repeated:
            row = setting_row(self.services, self._name, self._try)
            press_row(self.feedback, row, press.action)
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
        draw_row(painter, self.feedback, row, Rect(320, 305, 640, 54), 20, ACCENT)
        reverts = self.tr("video.reverts", seconds=-(-left // FPS))
        painter.text(WIDTH / 2, 402, reverts, 17, palette.TEXT_SECONDARY, 700, "center")
        painter.bar(320, 448, 640, left / TRIAL_TICKS, ACCENT)
        self.draw_prompts(painter, [("confirm", "keep"), ("back", "revert")])

    def _try(self, **changes: object) -> None:
        (self._name,), self.age = changes, min(self.age, FPS // 2)
        self.services.video_trial = self.services.home.settings.replace(**changes)


def setting_row(
    services: ProfileServices, name: str, change: Callable[..., object] | None = None
) -> Row:
    """`change(name=value)` is called with a new value; by default it is kept at once."""
    options, value = settings.options(name), getattr(services.settings, name)
    if name == "language":
        options = tuple(dict.fromkeys((*options, *services.languages, value)))
    row = setting_text_row(services.tr, name, value)

    def choose(option: object) -> None:
        if option != getattr(services.settings, name):
            (change or services.change_settings)(**{name: option})

    if not settings.is_percentage(name):
        return replace(row, adjust=lambda step: choose(cycle(options, value, step)))

    def adjust(step: int) -> None:
        beyond = [option for option in options[::step] if (option - value) * step > 0]
        choose(beyond[0] if beyond else value)

    def slide(share: float) -> None:
        choose(options[round(share * (len(options) - 1))])

    share = (value - options[0]) / (options[-1] - options[0])
    return replace(row, adjust=adjust, share=share, slide=slide)


def setting_text_row(tr: Translator, name: str, value: object) -> Row:
    """A row that shows a setting's value and cannot change it."""
    text = f"{value}%" if settings.is_percentage(name) else _value_text(tr, name, value)
    about = f"setting.{name}.about.{value}" if name == "steering" else f"setting.{name}.hint"
    return Row(tr(f"setting.{name}.label"), value=text, hint=tr(about))


def _value_text(tr: Translator, name: str, value: object) -> str:
    match value:
        case bool():
            return tr("value.on" if value else "value.off")
        case str() if name == "language" and value != "auto":
            return tr(OWN_NAME) if value == tr.language else tr("setting.language.off", code=value)
        case (width, height):
            return f"{width}×{height}"
        case int() if value:
            return tr(f"setting.{name}.number", number=value)
    return tr(f"setting.{name}.{value}")
