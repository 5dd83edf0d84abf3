"""The screen that rebinds keys and pad buttons, for each half of the keyboard and each pad."""

from functools import partial
from typing import Final

from riftrune.engine.input.device import PAD_PROFILES, DeviceStyle
from riftrune.engine.input.menu import Press
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Menu, Row, cycle
from riftrune.engine.widgets.painter import Painter
from riftrune.presentation import palette
from riftrune.presentation.input.hub import InputChange
from riftrune.profile.controls import KEYBOARD_PROFILES, SLOTS, Controls
from riftrune.profile.profiles import Profile
from riftrune.screens.profiles.naming import title_of
from riftrune.screens.screen import HINT_RECT, MARGIN, ProfileServices, Screen
from riftrune.sim.units import FPS

# Every pad button binds, so waiting is the pad's way to cancel.
CAPTURE_TICKS: Final = 5 * FPS


class RemapScreen(Screen[ProfileServices]):
    """With an `owner` it rebinds that profile's pad, and otherwise any device."""

    def __init__(self, services: ProfileServices, owner: Profile | None = None) -> None:
        super().__init__(services)
        self._owner = owner
        last_used = services.hub.seating.profile_of(services.hub.last_used)
        self.profile = PAD_PROFILES[0] if owner else last_used
        self.menu = Menu(services.feedback, self._rows)
        self._ticks_left = 0

    def press(self, press: Press) -> None:
        if not self.hub.capturing:
            self.menu.press(press.action)
            super().press(press)

    def handle_change(self, change: InputChange) -> None:
        if change.kind in ("bound", "capture_cancelled"):
            self.speaker.play("menu_join" if change.kind == "bound" else "menu_back")

    def tick(self) -> None:
        self._ticks_left -= 1
        if self._ticks_left == 0:
            self.hub.capturing = None

    def close(self) -> None:
        self.hub.capturing = None

    def draw(self, painter: Painter) -> None:
        tr = self.tr
        self.draw_title(painter, tr("remap.title"))
        painter.panel(Rect(MARGIN, 88, 1160, 506))
        self.menu.draw(painter, Rect(MARGIN + 24, 108, 1112, 468), 19)
        if self.hub.capturing:
            text = tr("remap.waiting", seconds=-(-self._ticks_left // FPS))
            painter.paragraph(HINT_RECT, text, 16, palette.HP_MEDIUM)
        else:
            self.draw_hint(painter, tr("remap.hint"))
            self.draw_prompts(painter, [("confirm", "change"), ("back", "back")])

    def _rows(self) -> list[Row]:
        tr = self.tr
        return [
            self._device_row(),
            *(self._slot_row(slot) for slot in SLOTS[self.profile]),
            Row(tr("remap.reset"), self._reset),
        ]

    def _device_row(self) -> Row:
        tr, name = self.tr, self.tr(f"remap.profile.{self.profile}")
        if self._owner:
            return Row(tr("prompt.profile"), None, title_of(tr, self._owner))
        profiles, is_pad = self.services.home.profiles, self.profile in PAD_PROFILES
        if is_pad and (owner := profiles.at(PAD_PROFILES.index(self.profile))):
            name = f"{name} · {title_of(tr, owner)}"
        return Row(tr("remap.device"), None, name, self._cycle_profile)

    def _slot_row(self, slot: str) -> Row:
        controls, table = self.services.home.bindings_of(self._owner or self.profile)
        name = controls.input_for(table, slot)
        bound = self.hub.prompts.label(name, self._style())
        value = "…" if self.hub.capturing == (self.profile, slot) else bound
        return Row(self.tr(f"remap.slot.{slot}"), partial(self._capture, slot), value)

    def _style(self) -> DeviceStyle:
        if self.profile in KEYBOARD_PROFILES:
            return "keyboard"
        hub = self.hub
        own = (device for device in hub.devices if hub.seating.profile_of(device) == self.profile)
        return next((pad.style for pad in (*own, *hub.devices) if pad.is_pad), "snes")

    def _cycle_profile(self, step: int) -> None:
        self.profile = cycle(list(SLOTS), self.profile, step)

    def _capture(self, slot: str) -> None:
        self._ticks_left = CAPTURE_TICKS
        self.hub.capture(self.profile, slot, self._owner)

    def _reset(self) -> None:
        self.services.home.rebind(self._owner or self.profile, Controls.reset)
        self.services.save_soon()
